# The failures of `docsite mcp`. The server embeds this file, so a change here changes what it sends.
service:
  name: docsite mcp
  version: "1"
  meta_key: docsite/errors
  unknown_code: Show the message, and do not send the same call again.

site:
  description: How the MCP server of docsite fails, and what an agent should do about it.

envelope:
  mcp: {text: "$code: $message $fields"}

errors:
  invalid_arguments:
    title: The arguments do not fit the tool
    meaning: An argument is missing, unknown or of the wrong type, or two arguments exclude each other.
    action: Compare the arguments with the tool's `inputSchema`, and call again.
    message: The tool cannot use these arguments.
    common: mcp
    retry: after_fix
    state: rejected
    fields:
      reason: {type: string, description: What is wrong. Never branch on it., example: "missing property 'code'"}

  code_not_found:
    title: The API has no such code
    meaning: The code is neither a present nor a former code of the API's catalog. It may be mistyped, or newer than the catalog.
    action: Try one of `suggestions`, or call `list_codes`. If the API really sent the code, follow `advice`.
    message: The catalog has no code "{name}".
    retry: after_fix
    state: rejected
    fields:
      name: {type: string, description: The code that was looked for., example: not_fuond}
      suggestions: &suggestions
        type: array
        items: {type: string}
        description: Up to five near names, the likeliest first.
        example: [not_found]
      advice:
        type: string
        optional: true
        description: What the API asks of a client that meets an unknown code, where its catalog says.
        example: Show the message and do not retry.

  no_code_in_response:
    title: The response holds no error code
    meaning: Nothing stands where the API puts its code. The call may have succeeded, or a proxy may have answered.
    action: Pass the whole response, with the status line and headers where it came by HTTP.
    message: The response holds no error code where this API puts one.
    retry: after_fix
    state: rejected

  tool_not_found:
    title: The API has no such tool
    meaning: The API's catalog lists no tool of that name.
    action: Try one of `suggestions`, or leave out `tool` to list every code.
    message: The catalog has no tool "{name}".
    retry: after_fix
    state: rejected
    fields:
      name: {type: string, description: The tool that was looked for., example: brand_updat}
      suggestions: {<<: *suggestions, example: [brand_update]}

  operation_not_found:
    title: The API has no such operation
    meaning: The API's catalog lists no operation with that id, or with that method and path.
    action: Try one of `suggestions`, or leave out `operation` to list every code.
    message: The catalog has no operation "{name}".
    retry: after_fix
    state: rejected
    fields:
      name: {type: string, description: The operation that was looked for., example: updateBrnd}
      suggestions: {<<: *suggestions, example: [updateBrand]}

  unknown_tool:
    title: This server has no such tool
    meaning: The call names a tool that `docsite mcp` does not have. It describes the API's tools, and cannot call them.
    action: Call a tool from `tools/list`.
    message: unknown tool "{name}"
    lane: protocol
    rpc_code: -32602
    retry: after_fix
    state: rejected

tools:
  explain_code:
    description: >-
      Says what one of the API's error codes means, whether the failed call changed anything, whether to retry, and what to do.
    errors: [code_not_found]
  explain_response:
    description: >-
      Finds the error code in a failed response of the API, and says what it means, whether to retry, and what to do.
    errors: [code_not_found, no_code_in_response]
  list_codes:
    description: >-
      Lists the error codes that one of the API's tools or operations can send, or all of them.
    errors: [tool_not_found, operation_not_found]

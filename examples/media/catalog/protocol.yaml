# The MCP message itself failed. Business failures never use a JSON-RPC number.
errors:
  parse_error:
    title: The request is not JSON
    group: Protocol
    lane: protocol
    rpc_code: -32700
    meaning: The server could not parse the request body, so the answer has no `id`.
    action: Check how your client encodes the body, and that nothing cuts it short on the way.
    message: Parse error
    retry: after_fix
    state: rejected
    next_action: escalate

  method_not_found:
    title: The server has no such method
    group: Protocol
    lane: protocol
    rpc_code: -32601
    meaning: The JSON-RPC `method` is not one that this server offers.
    action: Correct the method. To run a tool, send `tools/call` and put the tool's name in `params.name`.
    message: Method not found
    retry: after_fix
    state: rejected
    next_action: escalate
    see: [unknown_tool]

  unknown_tool:
    title: The server has no such tool
    group: Protocol
    lane: protocol
    rpc_code: -32602
    meaning: The call is well formed, but `params.name` is not one of this server's tools.
    action: Fetch `tools/list` again, and use a name from it.
    message: "Unknown tool: {tool}"
    retry: after_fix
    state: rejected
    next_action: escalate
    fields:
      tool: {type: string, description: The name that you sent., example: paint_mural}
    see: [malformed_call]

  malformed_call:
    title: The message is not a valid tool call
    group: Protocol
    lane: protocol
    rpc_code: -32602
    meaning: The request does not have the shape of a `tools/call`; for example, `params.name` is missing.
    action: Correct the code that builds the request. Changing the values that you give the tool will not help.
    message: params.name must be a string
    retry: after_fix
    state: rejected
    next_action: escalate
    see: [unknown_tool, invalid_arguments]

  unsupported_protocol_version:
    title: The server does not speak your MCP revision
    group: Protocol
    lane: protocol
    rpc_code: -32022
    status: 400
    since: "3"
    meaning: The request names a protocol version that this server does not support.
    action: Repeat the request with a version from `supported`. If your client has none of them, upgrade it.
    message: Unsupported protocol version
    retry: after_fix
    state: rejected
    next_action: escalate
    fields:
      supported:
        type: array
        items: {type: string}
        description: The versions that the server speaks.
        example: ["2026-07-28"]
      requested: {type: string, description: The version that you sent., example: "2025-06-18"}

  protocol_fault:
    title: The server's protocol layer failed
    group: Protocol
    lane: protocol
    rpc_code: -32603
    meaning: The server failed while it read your call or wrote the answer, so the tool may or may not have run.
    action: If the call starts a job, look for that job with `list_jobs` before you call again. Report the fault if it repeats.
    message: Internal error
    retry: unsafe
    state: unknown
    next_action: escalate
    see: [service_fault]

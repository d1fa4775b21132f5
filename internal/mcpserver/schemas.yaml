# What each tool takes, and what it gives when it succeeds. Its failures are in the server's catalog.
shared:
  code: &code
    type: object
    required: [code, lane, url]
    properties:
      code: {type: string}
      title: {type: string}
      lane: {type: string, description: Where the failure travels.}
      status: {type: integer}
      retry: {type: string, description: "never, after_fix, after_wait, or unsafe when the work may have started. Absent when not stated."}
      state: {type: array, items: {type: string}, description: "rejected (nothing changed), accepted (work started) or unknown."}
      next_action: {type: string}
      url: {type: string, description: The code's page.}
      common: {type: boolean, description: "In a list: every tool, or every operation, can send it."}
      note: {type: string, description: "In a list: when this tool or operation sends it."}
      page: {type: string, description: "In an explanation: the code's page, as Markdown."}
  explanation: &explanation
    type: object
    required: [matches]
    properties:
      matches: {type: array, items: *code, description: The likeliest first.}

explain_code:
  input:
    type: object
    additionalProperties: false
    required: [code]
    properties:
      code: {type: [string, number], description: "A code, a former code, a JSON-RPC number or the address of a code's page."}
  success: *explanation

explain_response:
  input:
    type: object
    additionalProperties: false
    required: [response]
    properties:
      response: {type: string, description: "A body, a tool result, a JSON-RPC response, or an HTTP answer with its status line and headers."}
  success: *explanation

list_codes:
  input:
    type: object
    additionalProperties: false
    properties:
      tool: {type: string, description: The name of one of the API's tools.}
      operation: {type: string, description: "An operation's id, or its method and path. Not together with tool."}
      offset: {type: integer, minimum: 0, description: The next_offset of an earlier answer.}
  success:
    type: object
    required: [codes, total]
    properties:
      codes: {type: array, items: *code}
      total: {type: integer}
      next_offset: {type: integer, description: Present when the list goes on.}
      page: {type: string, description: "The tool's or operation's page as Markdown, when one answer holds all its codes."}

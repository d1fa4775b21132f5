# A call for each failure of `docsite mcp`. From this folder:
#   docsite verify --mcp-command "docsite mcp" --probes probes.yaml
probes:
  - {code: code_not_found, tool: explain_code, arguments: {code: code_not_fuond}}
  - {code: code_not_found, tool: explain_response, arguments: {response: '{"error": "never_heard_of"}'}}
  - {code: no_code_in_response, tool: explain_response, arguments: {response: '{"ok": true}'}}
  - {code: tool_not_found, tool: list_codes, arguments: {tool: explain_cod}}
  - {code: operation_not_found, tool: list_codes, arguments: {operation: GET /nothing}}
  - {code: invalid_arguments, tool: explain_code, arguments: {}}
  - {code: invalid_arguments, tool: explain_response, arguments: {response: 1}}
  - {code: invalid_arguments, tool: list_codes, arguments: {tool: a, operation: b}}
  - {code: unknown_tool, tool: no_such_tool}

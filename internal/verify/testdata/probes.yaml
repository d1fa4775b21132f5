- {code: not_found, tool: note_get, arguments: {id: none}, rest: GET /notes/none}
- code: revision_mismatch
  tool: note_update
  arguments: {id: "1", revision: 1}
  rest: {method: PATCH, path: /notes/1, body: {revision: 1}}
- {code: busy, rest: GET /notes/hot}
- {code: export_failed, tool: job_get, arguments: {id: too-large}}
- {code: unknown_tool, tool: no_such_tool}

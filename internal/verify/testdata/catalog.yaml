service: {name: Notes, meta_key: com.example/errors}
envelope:
  body: {error: $code, message: $message, retryable: $retry, ...: $fields}
  values: {retry: {never: false, after_fix: false, after_wait: true, unsafe: false}}
  async: {status: failed, failure: $body}
errors:
  not_found: {status: 404, retry: never, aliases: [missing]}
  revision_mismatch:
    status: 409
    retry: after_fix
    fields:
      currentRevision: {type: integer}
      editor: {type: string, pattern: "^user_", example: user_1, optional: true}
  busy: {status: 503, retry: after_wait, headers: {Retry-After: "5"}, only: {rest: Tool calls queue.}}
  export_failed: {lane: async, reported_by: job_get}
  unknown_tool: {lane: protocol, rpc_code: -32602, message: "unknown tool {name}"}
  bad_params: {lane: protocol, rpc_code: -32602}
  invalid_token:
    lane: http
    status: 401
    headers: {WWW-Authenticate: 'Bearer resource_metadata="https://notes.example/metadata"'}
  tripwire: {internal: true}
tools:
  note_get: {errors: [not_found], rest: getNote}
  note_update: {errors: [not_found, revision_mismatch], rest: updateNote}
  note_export: {errors: [export_failed]}
  job_get: {}
operations:
  getNote: {method: GET, path: "/notes/{id}", errors: [not_found, busy]}
  updateNote: {method: PATCH, path: "/notes/{id}", errors: [not_found, revision_mismatch]}

# A service that is true to catalog.yaml. The servers of both SDKs play it, and tests make it drift.
auth: {accepts: the-right-token, metadata: "https://notes.example/metadata"}
tools:
  - {name: note_export, inputSchema: {type: object}}
  - {name: job_get, inputSchema: {type: object}}
  - name: note_get
    inputSchema: {type: object}
    _meta: {com.example/errors: [not_found]}
  - name: note_update
    inputSchema: {type: object}
    _meta: {com.example/errors: [not_found, revision_mismatch]}
    outputSchema:
      type: object
      anyOf:
        - {required: [revision]}
        - {required: [error, message], properties: {error: {enum: [not_found, revision_mismatch]}}}
calls:
  note_get:
    result: {content: [], isError: true, structuredContent: {error: not_found, message: No such note., retryable: false}}
  note_update:
    result: {content: [], isError: true, structuredContent: {error: revision_mismatch, message: Stale., retryable: false, currentRevision: 7}}
  job_get:
    result: {content: [], structuredContent: {status: failed, failure: {error: export_failed, message: Too large.}}}
  no_such_tool:
    error: {code: -32602, message: unknown tool no_such_tool}
requests:
  GET /notes/none: {status: 404, body: {error: not_found, message: Nothing there., retryable: false}}
  GET /notes/hot: {status: 503, headers: {Retry-After: "9"}, body: {error: busy, message: Later., retryable: true}}
  PATCH /notes/1: {status: 409, body: {error: revision_mismatch, message: Old., retryable: false, currentRevision: 8}}

# An envelope with the status where JSON-RPC has its code, and the code deep in a list.
envelope:
  body:
    error:
      code: $status
      message: $message
      trace: $value
      details: [{reason: $code, domain: deep.example, metadata: $fields}]
  fields: {trace: {type: string}}
errors:
  KEY_INVALID: {status: 400, message: The key is not one of ours.}
  SITE_BLOCKED:
    status: 403
    message: "This site is blocked, domain: {domain}."
    fields: {domain: {type: string}, id: {type: string}}
  SITE_UNPAID: {status: 402, meaning: The last invoice is **overdue**., fields: {id: {type: string}}}
  NO_SUCH_JOB: {lane: protocol, rpc_code: 4004, fields: {id: {type: string}}}

# Codes and envelopes that are hard to tell apart.
service:
  name: Hard
  unknown_code: Show the **message** and stop.
site:
  base_url: https://hard.example/docs/
envelope:
  body: {ok: false, error: {code: $code, message: $message, details: $fields}}
  mcp: {text: "[$code] $message"}
errors:
  timeout: {status: 504, retry: unsafe, group: Time, message: The call took too long.}
  TIMEOUT: {status: 504, slug: timeout-upper, retry: after_wait, group: Time, message: The queue gave up on the call.}
  forbidden: {status: 403, common: true}
  not_found: {status: 404, retry: never, aliases: [missing_object], message: "No object has the id {id}."}
  not_found_yet: {status: 404, retry: after_wait, message: "Unlike not_found, this object is on its way."}
  user.not_found: {status: 404}
  "20404": {status: 404, title: The resource is gone}
  4.2.1: {status: 450, title: The mailbox is busy}
  Out of stock: {status: 409}
  https://hard.example/problems/out-of-credit: {status: 402}
  https://hard.example/problems/out-of-credit/monthly: {status: 402}
  <img src=x onerror=alert(1)>: {title: <b>Markup</b> stays text, message: <i>A sentence</i> in angle brackets is still a sentence.}
  too_large:
    title: The upload is too large
    meaning: The file passes the limit of your plan.
    action: Send a smaller file.
    status: 413
    retry: after_fix
    state: rejected
    message: The file has {size}MB, and the limit is {limit} on your plan.
    fields:
      size: {type: integer, description: What you sent., example: 12}
      limit: {type: integer, description: The most that you may send., example: 10}
      code: {type: string, description: What the storage said., example: forbidden}
  quota_ja: {message: "利用上限{limit}件を超えました"}
  printf_style: {message: "Cannot move %s to %s in %d steps"}
  linked: {status: 400, envelope: {body: {type: $url, title: $title}}, title: A body that links to its page}
  "7001": {status: 400, envelope: {body: {errno: $number}}}
  titled: {status: 400, title: QuotaSpent, envelope: {body: {exception: $title}, mcp: {text: $title}}}
  legacy: {status: 400, envelope: {body: {error: E_OLD_STYLE}, mcp: {text: $message}}}
  no_token: {lane: http, status: 401, headers: {WWW-Authenticate: Bearer realm="hard"}}
  token_expired: {lane: http, status: 401, headers: {WWW-Authenticate: 'Bearer realm="hard", error="invalid_token"'}}
  slow_down: {lane: http, status: 429, headers: {Retry-After: "20"}}
  unknown_tool: {lane: protocol, rpc_code: -32602, message: "Unknown tool: {name}"}
  bad_params: {lane: protocol, rpc_code: -32602, message: Invalid params}
  vault_sealed: {internal: true, aliases: [vault_shut], message: The vault is sealed for maintenance.}
tools:
  file_upload:
    description: Stores a **file**.
    errors: {too_large: {status: 400, message: This tool takes only small attachments.}, timeout: null, vault_sealed: null}
  file_get: {errors: [not_found, not_found_yet]}
operations:
  getFile: {method: GET, path: "/files/{id}", errors: [not_found]}

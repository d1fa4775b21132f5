# The endpoint refused the request before it read the MCP message.
errors:
  invalid_token:
    title: The endpoint does not accept your token
    group: Connection
    lane: http
    status: 401
    meaning: The token is missing, has expired or was issued for another service. No job or charge exists.
    action: Get a valid token and repeat the request. Limit the attempts, and ask a person when a fresh token fails too.
    message: The access token is missing or invalid.
    retry: after_fix
    state: rejected
    next_action: reauthorize
    headers:
      WWW-Authenticate: Bearer error="invalid_token", scope="media:read", resource_metadata="https://media.example/.well-known/oauth-protected-resource"
    see: [insufficient_scope]

  insufficient_scope:
    title: Your token lacks a scope for this call
    group: Connection
    lane: http
    status: 403
    meaning: The token is valid, but the tool needs a scope that it was not granted. No job or charge exists.
    action: Authorize again. Ask for the scopes that the challenge names **and** those you already had, or you will lose them.
    message: This call needs the media:generate scope.
    retry: after_fix
    state: rejected
    next_action: reauthorize
    headers:
      WWW-Authenticate: Bearer error="insufficient_scope", scope="media:generate", resource_metadata="https://media.example/.well-known/oauth-protected-resource"
    see: [invalid_token]

  too_many_requests:
    title: You are calling the endpoint too fast
    group: Connection
    lane: http
    status: 429
    meaning: Your client passed the endpoint's request limit, which counts calls to every tool. No job or charge exists.
    action: Pause all calls for as long as `Retry-After` says, then repeat the request. Give up after a few attempts.
    message: Too many requests.
    retry: after_wait
    state: rejected
    next_action: wait
    headers:
      Retry-After: "20"
    see: [provider_rate_limited]

errors:
  invalid_token:
    title: AdCrunch does not accept your token
    group: Access
    lane: http
    status: 401
    meaning: The token is missing, has expired or does not verify. The request stopped before any tool ran.
    action: Authorize again from your client's connection settings, then repeat the call.
    message: The access token is missing, expired or invalid.
    retry: after_fix
    state: rejected
    headers:
      WWW-Authenticate: Bearer error="invalid_token", resource_metadata="https://api.adcrunch.example/.well-known/oauth-protected-resource"
    see: [insufficient_scope, forbidden]

  insufficient_scope:
    title: Your token grants nothing in AdCrunch
    group: Access
    lane: http
    status: 403
    meaning: The token is valid, but none of its scopes is one of AdCrunch's. The request stopped before any tool ran.
    action: Authorize again from your client's connection settings, and grant at least one AdCrunch scope.
    message: The access token has no AdCrunch scope.
    retry: after_fix
    state: rejected
    headers:
      WWW-Authenticate: Bearer error="insufficient_scope", scope="brand:read ads:read", resource_metadata="https://api.adcrunch.example/.well-known/oauth-protected-resource"
    see: [invalid_token, forbidden]

  forbidden:
    title: Your token lacks the scope for this call
    group: Access
    common: true
    status: 403
    meaning: The connection works, but the token was not granted the scope that this tool or operation needs.
    action: Authorize again and grant the scope. The page of each tool and operation names the one it needs.
    message: This call needs the brand:write scope. Authorize again and grant it.
    retry: after_fix
    state: rejected
    see: [insufficient_scope]

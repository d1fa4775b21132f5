format: 1

service:
  name: AdCrunch
  version: "2026-11"
  mcp_revision: "2025-11-25"
  meta_key: dev.adcrunch/errors
  unknown_code: >-
    Show `message` to the person, and do not send the call again on your own. New codes
    can arrive at any time, so keep a default branch wherever you switch on `error`.

site:
  title: AdCrunch errors
  description: What each AdCrunch failure means, whether it changed anything, and what to do next, on MCP and on REST.
  language: en
  logo: logo.svg
  accent: "#4f46e5"

envelope:
  body: {error: $code, message: $message, ...: $fields}
  async: {status: complete, result: $body}

scopes:
  brand:read: List and read brands.
  brand:write: Edit a brand.
  ads:read: Read ad accounts, campaigns, previews and the status of queued changes.
  ads:write: Create campaigns, and change their budget or status on Meta.
  insights:read: Query and export performance figures.

waivers:
  - rule: scope-lane
    code: forbidden
    reason: >-
      AdCrunch checks a tool's scope inside the tool, and refuses with an ordinary result.
      Clients already branch on that code, so it cannot move to an HTTP 403.

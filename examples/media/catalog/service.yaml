format: 1

service:
  name: Example Media
  version: "3"
  mcp_revision: "2026-07-28"
  meta_key: com.example.media/errors
  unknown_code: >-
    Show `message`, and do not retry blindly: a new call could start, and pay for, the same
    job twice. Escalate with the `correlationId`.

site:
  title: Example Media errors
  description: Where an image or video call failed, whether a job or a charge exists, and the one step to take next.
  language: en
  accent: "#0f766e"

envelope:
  body:
    code: $code
    message: $message
    retryClass: $retry
    nextAction: $next_action
    operationState: $state
    ...: $fields
  fields:
    correlationId:
      type: string
      description: Identifies this failure in the service's logs. Quote it when you escalate.
      example: corr_7f3a9c21
  values:
    retry: {never: never, after_fix: after_change, after_wait: after_delay, unsafe: reconcile_first}
  async: {status: failed, failure: $body}
  mcp:
    text: "$code: $message"

scopes:
  media:read: Read jobs and the credit balance.
  media:upload: Upload source images and video.
  media:generate: Start and cancel jobs, which spends credits.

# yaml-language-server: $schema=../catalog.schema.json

# A made-up API, to edit into yours. Every key is optional.
# `docsite import` takes this example and its pages away, as long as you have changed none of them.

service:
  name: Example API
  unknown_code: Show the message, and do not send the request again.

# The body of a failure, as it goes on the wire. Every example on the site is made from it.
envelope:
  body: {error: $code, message: $message, ...: $fields}

errors:
  not_found:
    title: There is no such note
    meaning: The note was deleted, or it belongs to another account.
    action: Check the note's id, and which account the token is for.
    message: No note has this id.
    status: 404
    retry: never          # or after_fix, after_wait, unsafe
    state: rejected       # nothing changed; or accepted, unknown

  revision_mismatch:
    title: The note changed after you read it
    meaning: Someone saved a newer revision. Your edit was not applied.
    action: Read the note again, and resend the edit if it still applies.
    message: The note is now at revision {currentRevision}.
    status: 409
    retry: after_fix
    state: rejected
    fields:
      currentRevision: {type: integer, description: The note's revision now., example: 7}

  rate_limited:
    title: Too many requests
    meaning: The account has used up its requests for this minute.
    action: Wait for `retryAfter` seconds, then send the same request again.
    message: Try again in {retryAfter} seconds.
    common: true          # every tool and operation can send it
    status: 429
    retry: after_wait
    state: rejected
    headers: {Retry-After: "30"}
    fields:
      retryAfter: {type: integer, description: The seconds to wait., example: 30}

# MCP tools. Without an MCP server, delete this section.
tools:
  note_update:
    description: Change a note's text.
    errors: [not_found, revision_mismatch]
    rest: updateNote      # the operation that does the same job; check compares their codes

# REST operations. Without a REST API, delete this section, and the line that names one above.
operations:
  updateNote:
    method: PATCH
    path: /notes/{id}
    description: Change a note's text.
    errors: [not_found, revision_mismatch]

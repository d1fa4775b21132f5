errors:
  invalid_request:
    title: The arguments are not valid
    group: Requests
    common: true
    status: 400
    meaning: The arguments break the input schema, or a rule that spans several of them. The same call will fail again.
    action: Correct each argument that `issues` points to, then send the call again.
    message: The arguments are not valid. base_revision must be an integer.
    retry: after_fix
    state: rejected
    fields:
      issues:
        type: array
        description: One entry for each bad argument.
        items:
          type: object
          properties:
            in:
              type: string
              only: rest
              enum: [path, query, header, body]
              description: The part of the HTTP request that `path` points into.
              example: body
            path:
              type: string
              description: A JSON Pointer to the argument. The empty string stands for all the arguments together.
              example: /base_revision
            message:
              type: string
              description: What is wrong, for a person. Never branch on it.
              example: Must be an integer.

  not_found:
    title: Your organization has nothing with this id
    group: Requests
    status: 404
    meaning: The id does not exist, or it belongs to another organization. AdCrunch gives the same answer to both.
    action: List the objects again, and use an id from that list.
    message: Your organization has no brand with this id.
    retry: after_fix
    state: rejected

  unsupported_media_type:
    title: The request body is not JSON
    group: Requests
    status: 415
    only: {rest: A tool call carries its arguments as JSON and has no content type of its own.}
    meaning: The request has a body, and its `Content-Type` is missing or is not `application/json`.
    action: "Send the body as JSON, with `Content-Type: application/json`."
    message: Send the request body as application/json.
    retry: after_fix
    state: rejected
    headers:
      Accept: application/json

  idempotency_key_reused:
    title: This idempotency key belongs to another request
    group: Requests
    since: "2026-11"
    status: 422
    meaning: An earlier request used the same `Idempotency-Key` header with a different body. That request still stands.
    action: Use a new key for a new campaign. To repeat the earlier request, send its body unchanged.
    message: This Idempotency-Key was already used for a different request.
    retry: after_fix
    state: rejected

  internal_error:
    title: AdCrunch failed on its side
    group: Service
    common: true
    status: 500
    meaning: The server hit a fault, or produced output that breaks the tool's own schema. The message never reveals which.
    action: Try again later. If the call was a write, read the object first, since the fault may have come after the change.
    message: Something went wrong on our side. Try again later.
    retry: unsafe
    state: unknown

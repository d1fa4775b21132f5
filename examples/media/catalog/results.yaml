# A tool ran and refused, or could not finish.
errors:
  invalid_arguments:
    title: The tool cannot use these arguments
    group: Input
    common: true
    meaning: An argument is missing, has the wrong type or is out of range.
    action: Hand the failure to whoever wrote the call, the model or a developer, to correct the argument at `path`.
    message: The argument {path} must be between 1 and 60.
    retry: after_fix
    state: rejected
    next_action: escalate
    fields:
      path: {type: string, description: A JSON Pointer to the first bad argument., example: /durationSeconds}
    see: [malformed_call]

  upload_type_unsupported:
    title: The service cannot read this type of file
    group: Input
    meaning: The file's content is not of a media type that the tool accepts. Renaming the file does not change that.
    action: Convert the file to a type that the tool documents, and upload it again. Do not try other types at random.
    message: This file type is not supported. Use one of {acceptedMediaTypes}.
    retry: after_fix
    state: rejected
    next_action: reupload
    fields:
      acceptedMediaTypes:
        type: array
        items: {type: string}
        optional: true
        description: The documented alternatives, and no others.
        example: [image/png, image/jpeg, video/mp4]
    see: [upload_too_large]

  upload_too_large:
    title: The file is too large
    group: Input
    meaning: The file is larger than the upload limit, and none of it was kept.
    action: Compress, crop or shorten the file, and upload it again.
    message: The file is larger than {maxUploadBytes} bytes.
    retry: after_fix
    state: rejected
    next_action: reupload
    fields:
      maxUploadBytes: {type: integer, optional: true, description: The size of the largest file that you may upload., example: 52428800}
    see: [upload_type_unsupported]

  source_expired:
    title: The uploaded source is gone
    group: Input
    since: "2"
    meaning: The call names an upload that has expired, or that your account never made.
    action: Upload the file again with `upload_media`, and repeat the call with the new id.
    message: The source file is no longer available.
    retry: after_fix
    state: rejected
    next_action: reupload

  job_not_found:
    title: Your account has no job with this id
    group: Input
    meaning: The id is mistyped, or belongs to another account. It does not show that your job was never started.
    action: Find the job with `list_jobs`. If it is not there and you were given its id, escalate before you start another.
    message: There is no job with this id.
    retry: after_fix
    state: rejected
    next_action: escalate

  insufficient_credits:
    title: The account has too few credits
    group: Account
    aliases: [payment_required]
    meaning: The job costs more than the account's balance. It was not started, and nothing was charged.
    action: Ask a person to approve a top-up, and call again only after they have. Never buy credits on your own.
    message: This job needs {requiredCredits} credits, and the account has {availableCredits}.
    retry: after_fix
    state: rejected
    next_action: top_up
    fields:
      requiredCredits: {type: integer, optional: true, description: What the job would cost., example: 120}
      availableCredits: {type: integer, optional: true, description: The balance now., example: 45}

  job_already_running:
    title: The same job is already running
    group: Account
    since: "3"
    meaning: An earlier call started this very job, and it has not ended. You are charged for it once.
    action: Do not start it again. Poll `get_job` with the `jobId`.
    message: This request is already running as {jobId}.
    retry: never
    state: accepted
    next_action: poll
    fields:
      jobId: &jobId
        type: string
        optional: true
        description: The job, where the service knows of one.
        example: job_5821

  provider_unavailable:
    title: The model provider is unavailable
    group: Provider
    meaning: The provider that runs the model is down, and did not take the job. Nothing was charged.
    action: Wait for `retryAfterMs`, or back off when it is absent, then send the same call. Give up after a few attempts.
    message: The model provider is unavailable. Try again shortly.
    retry: after_wait
    state: rejected
    next_action: wait
    fields:
      retryAfterMs: &retryAfterMs
        type: integer
        minimum: 0
        optional: true
        description: The least time to wait, in milliseconds, where the service knows it.
        example: 30000
    see: [provider_rate_limited, provider_outcome_unknown]

  provider_rate_limited:
    title: The model provider is limiting new jobs
    group: Provider
    since: "2"
    meaning: The provider refused the job because of its own rate limit. This is not the endpoint's 429, so other tools still work.
    action: Hold back new jobs for `retryAfterMs`, or back off when it is absent. You can keep polling those that are running.
    message: The model provider is limiting new jobs. Try again shortly.
    retry: after_wait
    state: rejected
    next_action: wait
    fields:
      retryAfterMs: *retryAfterMs
    see: [too_many_requests, provider_unavailable]

  provider_policy_rejection:
    title: The provider's content policy refused the request
    group: Provider
    meaning: The provider will not process this prompt or source file. The same request will be refused again.
    action: Tell the person, and let them decide what to ask for instead. Do not reword the prompt to get around the policy.
    message: The model provider refused this request under its content policy.
    retry: never
    state: rejected
    next_action: escalate

  provider_outcome_unknown:
    title: Nobody knows yet whether the job started
    group: Provider
    since: "2"
    meaning: The request reached the provider, but no answer came back. A job, and its charge, may or may not exist.
    action: Do not call again, since no retry is known to be safe. Poll `get_job` if there is a `jobId`; otherwise escalate.
    message: The provider did not confirm the job. It may have started.
    retry: unsafe
    state: unknown
    next_action: poll
    fields:
      jobId: *jobId
    see: [provider_unavailable]

  video_backend_timeout:
    title: The video provider did not answer in time
    group: Provider
    deprecated: "2"
    replaced_by: provider_outcome_unknown
    meaning: The older video models send this when the provider does not answer. The job may have started all the same.
    action: Handle it as you handle `provider_outcome_unknown`. It has no `jobId`, so escalate before you call again.
    message: The video provider timed out.
    retry: unsafe
    state: unknown
    next_action: escalate

  service_fault:
    title: The tool failed unexpectedly
    group: Service
    common: true
    meaning: The tool hit a fault of its own. `operationState` says how far this particular call got.
    action: Call again only when `operationState` is `rejected`. Otherwise, escalate with the `correlationId`.
    message: The service could not complete this call.
    retry: unsafe
    state: [unknown, rejected, accepted]
    next_action: escalate
    see: [protocol_fault]

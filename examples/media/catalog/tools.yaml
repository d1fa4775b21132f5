tools:
  upload_media:
    description: Stores an image or a video, to be the source of a later job.
    scope: media:upload
    errors: [upload_type_unsupported, upload_too_large]

  generate_image:
    description: Starts a job that makes an image from a prompt and, optionally, an uploaded image.
    scope: media:generate
    errors:
      source_expired:
      insufficient_credits:
      job_already_running:
      provider_unavailable:
      provider_rate_limited:
      provider_policy_rejection:
      provider_outcome_unknown:
      render_failed:

  generate_video:
    description: Starts a job that makes a video from a prompt and, optionally, an uploaded image or clip.
    scope: media:generate
    errors:
      source_expired:
      insufficient_credits: The cost grows with the duration, so a shorter video may fit the balance.
      job_already_running:
      provider_unavailable:
      provider_rate_limited:
      provider_policy_rejection:
      provider_outcome_unknown:
      video_backend_timeout: Only from the older video models.
      render_failed:

  get_job:
    description: >-
      Reports a job's progress, its result or its failure. It is the tool that settles whether
      a job exists, and it is always safe to repeat.
    scope: media:read
    errors: [job_not_found]

  list_jobs:
    description: Lists the account's jobs, newest first. A job that the provider has not confirmed may be missing.
    scope: media:read

  cancel_job:
    description: Asks the provider to stop a running job.
    scope: media:generate
    errors:
      job_not_found:
      provider_unavailable: The job is still running.

  get_credits:
    description: Reads the account's credit balance.
    scope: media:read

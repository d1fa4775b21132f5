# A job was accepted, and failed afterwards.
errors:
  render_failed:
    title: The job started, and then failed
    group: Jobs
    lane: async
    reported_by: get_job
    meaning: The provider took the job but could not produce a result. The job has ended, and polling will not revive it.
    action: Stop polling and tell the person. A new call is a new job with its own charge, so let them decide.
    message: The job {jobId} failed while rendering.
    retry: never
    state: accepted
    next_action: escalate
    fields:
      jobId: {type: string, description: The job that failed., example: job_5821}
    see: [provider_outcome_unknown]

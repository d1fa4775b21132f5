errors:
  meta_rate_limited:
    title: Meta is limiting requests for this ad account
    group: Service
    since: "2026-06"
    status: 429
    meaning: The call needs fresh data from Meta, which has paused requests for the ad account. Other ad accounts still work.
    action: Wait for `retryAfterSeconds`, then send the same call again.
    message: Meta is limiting requests for this ad account. Try again in {retryAfterSeconds} seconds.
    retry: after_wait
    state: rejected
    headers:
      Retry-After: "60"
    fields:
      retryAfterSeconds:
        type: integer
        minimum: 1
        description: The least time to wait, in seconds.
        example: 60

  too_many_rows:
    title: The result is too large for one answer
    group: Insights
    since: "2026-06"
    status: 422
    meaning: The query is valid, but it matches more rows than one answer may hold. No partial result is returned.
    action: Shorten the period, drop a breakdown or name fewer campaigns, then query again.
    message: The query matches {rowCount} rows, and the limit is {maxRows}.
    retry: after_fix
    state: rejected
    fields:
      rowCount: {type: integer, description: How many rows the query matches., example: 18250}
      maxRows: {type: integer, description: The most rows that one answer holds., example: 5000}

  bad_date_range:
    title: The period ends before it starts
    group: Insights
    deprecated: "2026-11"
    replaced_by: invalid_request
    status: 400
    meaning: The end of the requested period is earlier than its start.
    action: Swap or correct the two dates. Handle `invalid_request` too, which will take over this case.
    message: The period ends before it starts.
    retry: after_fix
    state: rejected

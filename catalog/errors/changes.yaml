errors:
  revision_mismatch:
    title: The object changed after you read it
    group: Changes
    status: 409
    meaning: Someone saved a newer revision after you read the object. Your edit was not applied, and theirs is intact.
    action: Read the object again with `brand_get`. If your edit still applies, resend it with the new `base_revision`.
    message: The brand is now at revision {currentRevision}. Read it again before you edit.
    retry: after_fix
    state: rejected
    fields:
      currentRevision:
        type: integer
        description: The revision that the object has now.
        example: 7

  budget_cap_exceeded:
    title: A queued change would pass a budget cap
    group: Changes
    lane: async
    reported_by: get_mutation_status
    status: 200
    meaning: The change was queued, and then AdCrunch or Meta refused it because it would take spending past a cap.
    action: Tell the person who asked for the change. Queue it again with a lower budget, or after they raise the cap.
    message: The new budget is above the cap for this ad account.
    retry: after_fix
    state: rejected

  account_disconnected:
    title: The ad account is no longer connected
    group: Changes
    aliases: [meta_token_expired]
    status: 409
    meaning: Meta has withdrawn AdCrunch's access to the ad account. Your own token is fine, so authorizing again will not help.
    action: Ask an administrator of your organization to reconnect the ad account in AdCrunch, then repeat the call.
    message: The ad account {adAccountId} is disconnected from Meta. Reconnect it in AdCrunch.
    retry: after_fix
    state: rejected
    fields:
      adAccountId:
        type: string
        description: The ad account to reconnect.
        example: act_20481
    see: [invalid_token]

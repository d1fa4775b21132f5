tools:
  brand_list:
    description: Lists your organization's brands.
    scope: brand:read
    rest: listBrands

  brand_get:
    description: Reads one brand, with the revision that an edit must name.
    scope: brand:read
    errors: [not_found]
    rest: getBrand

  brand_update:
    description: Edits a brand, provided that it is still at `base_revision`.
    scope: brand:write
    errors:
      not_found:
      revision_mismatch: The brand is no longer at `base_revision`.
    rest: updateBrand

  ad_account_list:
    description: Lists your organization's Meta ad accounts, and says which are connected.
    scope: ads:read
    rest: listAdAccounts

  campaign_list:
    description: Lists the campaigns of an ad account. An ad account that is not yours gives an empty list.
    scope: ads:read
    errors: [account_disconnected, meta_rate_limited]
    rest: listCampaigns

  campaign_create:
    description: Queues a new campaign for a brand. Follow it to its end with `get_mutation_status`.
    scope: [brand:read, ads:write]
    errors:
      not_found: The brand or the ad account is unknown.
      invalid_request: Give `dailyBudget` or `lifetimeBudget`, not both. The issue for this rule has an empty `path`.
      account_disconnected:
      budget_cap_exceeded:
    rest: createCampaign
    gaps:
      idempotency_key_reused: The key travels in an HTTP header, and a tool call has no headers of its own.

  campaign_set_budget:
    description: Queues a change of a campaign's budget. Follow it to its end with `get_mutation_status`.
    scope: ads:write
    errors:
      not_found: {message: Your organization has no campaign with this id.}
      account_disconnected:
      budget_cap_exceeded: The campaign keeps its old budget.
    rest: setCampaignBudget

  campaign_set_status:
    description: Queues a pause or a resume of a campaign. Follow it to its end with `get_mutation_status`.
    scope: ads:write
    errors:
      not_found: {message: Your organization has no campaign with this id.}
      account_disconnected:
      budget_cap_exceeded: Only when resuming. The campaign stays paused.
    rest: [pauseCampaign, resumeCampaign]

  get_mutation_status:
    description: >-
      Reports how a queued change ended. A refused change does not make this call fail:
      look in `result.error`, even under `status: complete`.
    scope: ads:read
    errors:
      not_found:
        note: The id of the queued change is unknown. This says nothing about the campaign.
        message: Your organization has no queued change with this id.
    rest: getMutation

  query_insights:
    description: >-
      Returns performance figures for a period. An empty result means either that the ids
      belong to another organization or that the period has no data.
    scope: insights:read
    errors: [too_many_rows, bad_date_range, meta_rate_limited]
    rest: queryInsights

  ad_preview:
    description: Renders an ad as an image, for an assistant to show in the conversation.
    scope: ads:read
    errors:
      not_found: {message: Your organization has no ad with this id.}
      account_disconnected:
      meta_rate_limited:

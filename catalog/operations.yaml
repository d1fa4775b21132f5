operations:
  listBrands:
    method: GET
    path: /v1/brands
    description: Lists your organization's brands.
    scope: brand:read

  getBrand:
    method: GET
    path: /v1/brands/{brandId}
    description: Reads one brand, with the revision that an edit must name.
    scope: brand:read
    errors: [not_found]

  updateBrand:
    method: PATCH
    path: /v1/brands/{brandId}
    description: Edits a brand, provided that it is still at `base_revision`.
    scope: brand:write
    errors:
      not_found:
      revision_mismatch: The brand is no longer at `base_revision`. Read it again with `getBrand`.
      unsupported_media_type:

  listAdAccounts:
    method: GET
    path: /v1/ad-accounts
    description: Lists your organization's Meta ad accounts, and says which are connected.
    scope: ads:read

  listCampaigns:
    method: GET
    path: /v1/campaigns
    description: Lists the campaigns of an ad account. An ad account that is not yours gives an empty list.
    scope: ads:read
    errors: [account_disconnected, meta_rate_limited]

  createCampaign:
    method: POST
    path: /v1/campaigns
    description: Queues a new campaign for a brand. Send an `Idempotency-Key` header to make a repeat harmless.
    scope: [brand:read, ads:write]
    errors:
      not_found: The brand or the ad account is unknown.
      invalid_request: Give `dailyBudget` or `lifetimeBudget`, not both. The issue for this rule has an empty `path`.
      account_disconnected:
      budget_cap_exceeded:
      idempotency_key_reused:
      unsupported_media_type:

  setCampaignBudget:
    method: PUT
    path: /v1/campaigns/{campaignId}/budget
    description: Queues a change of a campaign's budget.
    scope: ads:write
    errors:
      not_found: {message: Your organization has no campaign with this id.}
      account_disconnected:
      budget_cap_exceeded: The campaign keeps its old budget.
      unsupported_media_type:

  pauseCampaign:
    method: POST
    path: /v1/campaigns/{campaignId}/pause
    description: Queues a pause of a campaign.
    scope: ads:write
    errors:
      not_found: {message: Your organization has no campaign with this id.}
      account_disconnected:

  resumeCampaign:
    method: POST
    path: /v1/campaigns/{campaignId}/resume
    description: Queues a resume of a paused campaign.
    scope: ads:write
    errors:
      not_found: {message: Your organization has no campaign with this id.}
      account_disconnected:
      budget_cap_exceeded: The campaign stays paused.

  getMutation:
    method: GET
    path: /v1/mutations/{mutationId}
    description: Reports how a queued change ended. A refused change still answers 200, with its code in `result.error`.
    scope: ads:read
    errors:
      not_found: {message: Your organization has no queued change with this id.}

  queryInsights:
    method: GET
    path: /v1/insights
    description: >-
      Returns performance figures for a period. An empty result means either that the ids
      belong to another organization or that the period has no data.
    scope: insights:read
    errors:
      too_many_rows: For the whole result, use `exportInsights`.
      bad_date_range:
      meta_rate_limited:

  exportInsights:
    method: GET
    path: /v1/insights/export
    description: Streams performance figures as CSV, with no limit on rows.
    scope: insights:read
    errors: [meta_rate_limited]

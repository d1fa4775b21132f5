# One of everything that the theme can show, with names of 70 characters wherever a name can stand.
service:
  name: Parcels
  version: "2027-01"
  meta_key: example.parcels/errors
  unknown_code: Show the message and stop.
site:
  title: Parcels errors and what to do about them
  description: Every way in which a call to Parcels can fail.
  logo: logo.svg
  accent: "#ffe600"
  edit_url: https://git.example/parcels/edit/main/{path}
  links:
    API reference: https://parcels.example/api/
    Status: https://status.parcels.example/
    Writing: /writing/
envelope:
  body: {error: $code, message: $message, ...: $fields}
  async: {status: failed, result: $body}
scopes:
  parcels:write: Send a parcel.
errors:
  too_heavy:
    title: The parcel weighs more than the carrier takes
    meaning: Each carrier has a limit. See `not_found` for a parcel that is gone.
    action: Split the parcel, or choose another carrier.
    message: The parcel weighs {grams} g <or more> & is "too heavy".
    group: Sending
    status: [422, 413]
    retry: after_fix
    state: rejected
    next_action: split
    since: "2026-07"
    aliases: [overweight]
    see: [the_customs_declaration_of_this_parcel_names_goods_that_we_cannot_send]
    headers: {X-Limit: "30000"}
    fields:
      grams: {type: integer, description: What the parcel weighs., example: 12345678901234567890}
      carrier: {type: string, enum: [post, courier], description: Who refused it., example: post, optional: true, only: rest}
  the_customs_declaration_of_this_parcel_names_goods_that_we_cannot_send:
    title: Customs would refuse the goods
    meaning: The list is at https://parcels.example/customs/goods/that/cannot/be/sent/to/any/country/at/all.
    action: Take out `the_goods_that_the_declaration_names_and_that_customs_would_not_let_in`.
    message: See https://parcels.example/customs/goods/that/cannot/be/sent/to/any/country/at/all
    group: AGroupWhoseNameHasNoSpaceInItAndIsFarWiderThanTheScreenOfASmallPhone
    status: 451
    retry: never
    state: [rejected, unknown]
    next_action: remove_the_goods_from_the_parcel_and_declare_what_is_left_of_it_again_
    common: true
    since: "2027-01"
    aliases: [TheCustomsDeclarationOfThisParcelNamesGoodsThatWeAreNotAllowedToSendOn]
    fields:
      the_goods_that_the_declaration_names_and_that_customs_would_not_let_in: {type: string, description: The goods., example: matches}
  not_found: {status: 404, title: There is no such parcel, retry: never, state: rejected, common: true}
  banned_goods:
    title: The goods cannot be sent
    status: 422
    deprecated: "2027-01"
    replaced_by: the_customs_declaration_of_this_parcel_names_goods_that_we_cannot_send
  etag_required: {status: 428, title: If-Match is missing, retry: after_fix}
  busy: {status: 429, title: Too many calls, retry: after_wait, headers: {Retry-After: "30"}}
  bare: {}
  no_token: {lane: http, status: 401, title: The call has no token, retry: after_fix, headers: {WWW-Authenticate: Bearer realm="parcels"}}
  bad_params: {lane: protocol, rpc_code: -32602, title: The arguments do not fit, message: Invalid params}
  lost_on_the_way: {lane: async, reported_by: parcel_track, title: The carrier lost it, retry: unsafe, state: accepted}
tools:
  parcel_send:
    description: Send a parcel.
    scope: parcels:write
    errors: {too_heavy: Weigh it first., busy: , lost_on_the_way: , banned_goods: }
    rest: sendParcel
    gaps: {etag_required: A tool call has no headers.}
  parcel_track: {description: Ask where a parcel is., rest: trackParcel}
  declare_the_goods_of_a_parcel_to_the_customs_of_the_country_it_goes_to:
    errors: [too_heavy]
    rest: declareTheGoodsOfAParcelToTheCustomsOfTheCountryThatItIsGoingToBeSentTo
  ping: {errors: [bare]}
operations:
  sendParcel: {method: POST, path: /parcels, description: Send a parcel., errors: [too_heavy, etag_required, lost_on_the_way, banned_goods]}
  trackParcel: {method: GET, path: "/parcels/{id}"}
  declareTheGoodsOfAParcelToTheCustomsOfTheCountryThatItIsGoingToBeSentTo:
    method: PUT
    path: /organisations/{organisationId}/parcels/{parcelId}/customs/declarations/{declarationId}
    errors: [too_heavy]

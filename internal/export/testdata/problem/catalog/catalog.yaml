site: {base_url: "https://example.com/"}
service: {surfaces: [rest]}
envelope:
  rest:
    content_type: application/problem+json
    body: {type: $url, title: $title, status: $status, detail: $message, code: $code, ...: $fields}
errors:
  out_of_credit: {title: Out of credit, status: 403, fields: {balance: {type: integer, example: 30}}}
  frozen: {title: The account is frozen, status: 403}
operations:
  buy: {method: POST, path: /purchases, errors: [out_of_credit, frozen]}

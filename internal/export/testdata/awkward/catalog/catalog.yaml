# Names that collide or are reserved, and text that tries to leave its string or comment.
service:
  name: "Evil */ \"\"\" \n import os"
  version: "1\n//go:build never"
  meta_key: com.example/errors
  unknown_code: "%s %!d \" \\ ` ${x} </script> \u2028 \U0001F600"
site: {base_url: "https://example.com/it's/"}
envelope:
  body: {ok: false, errors: [{code: $code, message: $message, status: $status, details: $fields}]}
errors:
  not_found:
    title: "*/ throw 1; /* \"\"\" ; raise SystemExit(3) \\"
    meaning: "a\n// +build never\r\n\u2028 \u202E \uFEFF \0 \e[31m @ts-expect-error \\N{x} \\u12 \""
    action: "=HYPERLINK(\"https://example.com\");@SUM(1)\n+1"
    next_action: "\" + x + \""
    status: [404, 410]
    retry: never
    state: [rejected, unknown]
    aliases: [missing, __proto__x, toString]
    headers: {Retry-After: "3"}
  NOT_FOUND: {status: 404, deprecated: true, replaced_by: not_found}
  NotFound: {status: 200}
  notFound: {deprecated: "2 */"}
  not-found: {}
  Not_Found: {}
  not.found: {}
  not__found: {}
  not found: {}
  __proto__: {fields: {__proto__: {type: string}}}
  constructor: {}
  index: {}
  class: {}
  class_: {}
  name: {}
  title: {}
  None: {}
  _missing_: {}
  404: {}
  007: {}
  code_404: {}
  -32602: {lane: protocol, fields: {why: {type: string}}}
  =1+1: {}
  "it's \"quoted\" \\ `x`": {status: 400}
  見つかりません: {}
  https://example.com/problems/out-of-credit: {status: 403}
  expired: {lane: http, status: 401, common: true}
  hidden_from_all: {internal: true, status: 500, common: true}
  typed:
    status: 422
    fields:
      user_id: {type: string, description: "*/ \n x \"\"\""}
      userId: {type: integer, example: 1}
      "a,b": {type: boolean, example: true}
      "-": {type: number, exclusiveMinimum: 0, example: 1.5}
      "`": {optional: true}
      9lives: {type: [string, "null"], example: null}
      class: {enum: [a, "\"", 1, -2.5, true, null], example: a}
      level: {const: 3}
      list: {type: array, items: {enum: [a, b]}, example: [a]}
      pair: {type: array, prefixItems: [{type: string}, {type: integer}], example: [a, 1]}
      counts: {type: object, additionalProperties: {type: integer}, example: {a: 1}}
      where: {type: string, only: rest}
      either:
        example: {a: x}
        oneOf: [{type: object, properties: {a: {type: string}}, required: [a]}, {type: object, properties: {b: {type: string}}, required: [b]}]
      cause:
        $defs: {node: {type: object, properties: {text: {type: string}, cause: {$ref: "#/$defs/node"}}}}
        $ref: "#/$defs/node"
        example: {text: a, cause: {text: b}}
tools:
  get: {errors: [not_found, typed, hidden_from_all, not-found]}
  quiet: {}
operations:
  getThing:
    method: GET
    path: /things/{id}
    errors: {not_found: {status: 400, message: Gone.}, NOT_FOUND: , NotFound: , notFound: , typed: , "it's \"quoted\" \\ `x`": }
  "it's by id": {errors: [not_found]}
  quotedPath: {method: POST, path: "/it's/\"a\"", errors: [not_found]}

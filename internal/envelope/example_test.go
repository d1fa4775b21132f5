package envelope_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

func TestExamples(t *testing.T) {
	const jsonType = `"headers":{"Content-Type":"application/json"}`
	for _, c := range []struct{ name, yaml, mcp, rest string }{
		{"nothing stated", "errors: {a: }",
			`{"resultType":"complete","content":[{"type":"text","text":"<message>"}],"isError":true,"structuredContent":{"error":"a","message":"<message>"}}`,
			`{` + jsonType + `,"body":{"error":"a","message":"<message>"}}`},
		{"fields in a sentence", `
service: {surfaces: rest}
envelope: {fields: {requestId: {example: req_1}, n: {example: 0}}}
errors:
  a:
    status: [409, 412]
    message: "{{n}} of {types}, {blank}, {other} {"
    fields: {n: {example: 12345678901234567890}, types: {example: [a, "{n}"]}, blank: , tool: {only: mcp}}`, "",
			`{"status":409,` + jsonType + `,"body":{"error":"a","message":"{12345678901234567890} of a, {n}, <blank>, {other} {",` +
				`"requestId":"req_1","n":12345678901234567890,"types":["a","{n}"],"blank":"<blank>"}}`},
		{"wire values, and what is not stated", `
service: {surfaces: rest}
envelope:
  body: {ok: false, errors: [{code: $code, title: $title, again: $retry, state: $state, next: $next_action, details: $fields}]}
  values: {retry: {after_wait: true}, state: {accepted: started}}
errors: {a: {status: 200, retry: never, state: [rejected, accepted]}}`, "",
			`{"status":200,` + jsonType + `,"body":{"ok":false,"errors":[{"code":"a","state":"rejected"}]}}`},
		{"problem details beside a text result", `
service: {mcp_revision: 2025-06-18}
site: {base_url: "https://example.com/docs"}
envelope:
  rest: {content_type: application/problem+json, body: {type: $url, title: $title, status: $status}}
  mcp: {text: "$code costs $5: $body", structured: false, body: [$code]}
errors: {a: {title: A, status: 402, headers: {Retry-After: 5, Link: }}}`,
			`{"content":[{"type":"text","text":"a costs $5: [\"a\"]"}],"isError":true}`,
			`{"status":402,"headers":{"Content-Type":"application/problem+json","Retry-After":"5","Link":"<Link>"},` +
				`"body":{"type":"https://example.com/docs/errors/a/","title":"A","status":402}}`},
		{"an override, key by key", `
service: {surfaces: rest}
envelope: {fields: {id: {example: 1}}, rest: {content_type: application/x+json}}
errors: {1e3: {envelope: {rest: {body: {n: $number, ...: $fields}}}}}`, "",
			`{"headers":{"Content-Type":"application/x+json"},"body":{"n":1e3,"id":1}}`},
		{"fields with a place of their own", `
service: {surfaces: rest}
envelope: {body: {id: $value, hint: $value, error: {code: $code, id: 1, ...: $fields}}, fields: {id: {example: r1}}}
errors: {a: {fields: {n: {example: 2}}}}`, "",
			`{` + jsonType + `,"body":{"id":"r1","error":{"code":"a","id":1,"n":2}}}`},
		{"lane http with a place for one field", "service: {surfaces: rest}\nenvelope: {fields: {id: , n: }, http: {body: {id: $value}}}\nerrors: {a: {lane: http}}", "",
			`{` + jsonType + `,"body":{"id":"<id>"}}`},
		{"lane http", "envelope: {fields: {id: }}\nerrors: {a: {lane: http, status: 429, headers: {Retry-After: 5}}}",
			`{"status":429,"headers":{"Retry-After":"5"}}`, `{"status":429,"headers":{"Retry-After":"5"}}`},
		{"lane http with nothing to show", "errors: {a: {lane: http}}", "", ""},
		{"lane protocol", "envelope: {fields: {id: }}\nerrors: {a: {lane: protocol, rpc_code: -32602, message: Bad, fields: {tool: {example: t}}}}",
			`{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"Bad","data":{"tool":"t"}}}`, ""},
		{"a request that was never read", "errors: {-32700: {lane: protocol, message: Bad}}",
			`{"jsonrpc":"2.0","error":{"code":-32700,"message":"Bad"}}`, ""},
		{"lane async", `
envelope: {async: {status: done, ...: $body}, rest: {content_type: application/problem+json}}
errors: {a: {lane: async, message: Late}}`,
			`{"resultType":"complete","content":[{"type":"text","text":"Late"}],"structuredContent":{"status":"done","error":"a","message":"Late"}}`,
			`{` + jsonType + `,"body":{"status":"done","error":"a","message":"Late"}}`},
		{"lane async has no default", "errors: {a: {lane: async}}", "", ""},
	} {
		loaded := testproject.Catalog(t, c.yaml)
		got := map[catalog.Surface]string{}
		for _, example := range envelope.Examples(loaded, loaded.Errors[0]) {
			got[example.Surface] = example.JSON().JSON()
		}
		if got[catalog.MCP] != c.mcp || got[catalog.REST] != c.rest {
			t.Errorf("%s:\n mcp: %s\nrest: %s", c.name, got[catalog.MCP], got[catalog.REST])
		}
	}
}

func TestAnOperationsOwnStatusAndMessage(t *testing.T) {
	c := testproject.Catalog(t, "errors: {a: {status: 404, message: Gone}}\noperations: {o: {errors: {a: {status: 410, message: Deleted}}}}")
	example := envelope.For(c, c.Entry("a"), catalog.REST, c.Operation("o").Listed[0])
	if example.Status != 410 || example.Body.Get("message").Text != "Deleted" {
		t.Errorf("got %s", example.JSON().JSON())
	}
}

func TestMembersOfATemplate(t *testing.T) {
	c := testproject.Catalog(t, "envelope: {body: {ok: false, errors: [{code: $code, ...: $fields}], tags: [a, b]}}")
	var got []string
	for _, m := range envelope.Members(c.Envelope.Body) {
		got = append(got, fmt.Sprintf("%s %s %s %v", m.Path, m.Slot, m.Constant.JSON(), m.Identifies()))
	}
	if want := []string{"ok  false false", "errors[].code $code null true", "errors[] $fields null false", `tags  ["a","b"] false`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestExamplesAreValidMCPInEveryRevision(t *testing.T) {
	for revision, definitions := range map[string][2]string{
		catalog.Revision20250618: {"definitions/CallToolResult", "definitions/JSONRPCError"},
		catalog.Revision20251125: {"$defs/CallToolResult", "$defs/JSONRPCErrorResponse"},
		catalog.Revision20260728: {"$defs/CallToolResult", "$defs/JSONRPCErrorResponse"},
	} {
		compiler, file := jsonschema.NewCompiler(), testproject.Shared(t, "mcp-schema", revision+".json")
		result, failure := compiler.MustCompile(file+"#/"+definitions[0]), compiler.MustCompile(file+"#/"+definitions[1])
		lanes := map[catalog.Lane]bool{}
		for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media"), testproject.Shared(t, "catalogs", "slack")} {
			c := testproject.Load(t, dir)
			c.Service.MCPRevision = revision
			for _, e := range c.Errors {
				lanes[e.Lane] = true
				example, schema := envelope.For(c, e, catalog.MCP, nil), result
				switch e.Lane {
				case catalog.LaneHTTP:
					// MCP's schema does not describe HTTP answers.
					if !example.IsHTTP || example.Status < 400 {
						t.Errorf("%s is not an HTTP failure", e.Code)
					}
					continue
				case catalog.LaneProtocol:
					schema = failure
				}
				value, err := jsonschema.UnmarshalJSON(strings.NewReader(example.Body.JSON()))
				if err == nil {
					err = schema.Validate(value)
				}
				if err != nil || example.Body.Get("isError").IsTrue() != (e.Lane == catalog.LaneResult) {
					t.Errorf("%s in %s: %v\n%s", e.Code, revision, err, example.Body.JSON())
				}
			}
		}
		if len(lanes) != len(catalog.Lanes) {
			t.Errorf("only tried %v", lanes)
		}
	}
}

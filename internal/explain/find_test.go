package explain

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"docsite/internal/testproject"
)

func open(t testing.TB, yaml string) *Reference {
	t.Helper()
	r, findings, err := Open(t.Context(), testproject.New(t, testproject.Files{"catalog/catalog.yaml": yaml}), "")
	if r == nil {
		t.Fatal(findings, err)
	}
	return r
}

const listing = `
envelope: {body: {errors: [{code: $code, message: $message}]}}
errors:
  not_found: {status: 404, aliases: [no_such_thing]}
  card.declined: {status: 402}
  timeout: {}
  invalid_token: {lane: http, status: 401}
  bad_params: {lane: protocol, rpc_code: -32602}
  disk_fault: {internal: true}
`

var responses = [][2]string{
	{`{"errors": [{"code": "timeout"}, {"code": "not_found"}, {"code": "timeout"}]}`, "timeout not_found"},
	{`{"errors": [{"code": "disk_fault"}, {"code": "no_such_thing"}]}`, "not_found (former) (and another)"},
	{`{"errors": [{"code": "timeout"}, {"code": "brand_new"}]}`, "timeout (and another)"},
	{`12:00 {id=7} failed: {"errors": [{"code": "timeout", "message": "m"}]} after 3s`, "timeout"},
	{`{"level": "error", "body": "{\"errors\": [{\"code\": \"timeout\", \"message\": \"a \\\"b\\\"\"}]}"}`, "timeout"},
	{"McpError: MCP error -32602: Unknown tool\n    at call", "bad_params"},
	{"event: message\ndata: {\"jsonrpc\": \"2.0\", \"id\": 1, \"result\": {\"isError\": true, \"structuredContent\": {\"errors\": [{\"code\": \"timeout\"}]}}}\n\n", "timeout"},
	{"HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Bearer error=\"invalid_token\"\r\n\r\n", "invalid_token"},
	{"timeout\n", "timeout"},
	{"12:00 ERROR after a timeout: card.declined.", "card.declined (named)"},
	{`{"wrapped": {"reason": "not_found"}}`, "not_found (named)"},
	{`{"errors": [{"code": "not_fuond"}]}`, `the catalog has no code "not_fuond"; did you mean not_found?`},
	{`{"errors": [{"code": "disk_fault"}]}`, `the catalog has no code "disk_fault"`},
	{`12:00 failed: {"errors": [{"code": "brand_new", "message": "Once not_found."}]}`, `the catalog has no code "brand_new"`},
	{`12:00 {"errors": [{"code": "call failed", "message": "With not_found."}]}`, "not_found (named)"},
	{`{"timeout": 404}`, ErrNoCode.Error()},
	{"HTTP/1.1 502 Bad Gateway\n\n<html>", ErrNoCode.Error()},
	{" \n", ErrNoCode.Error()},
}

func TestResponses(t *testing.T) {
	r := open(t, listing)
	for _, c := range responses {
		matches, err := r.Response([]byte(c[0]))
		var got []string
		for _, match := range matches {
			got = append(got, match.Entry.Code)
			if strings.Contains(match.Note, "former") {
				got = append(got, "(former)")
			} else if strings.Contains(match.Note, "but it names") {
				got = append(got, "(named)")
			}
			if strings.Contains(match.Note, "also has") {
				got = append(got, "(and another)")
			}
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != c[1] {
			t.Errorf("%q gives %q, want %s", c[0], got, c[1])
		}
	}
}

func TestManyCandidatesAreCutShort(t *testing.T) {
	yaml := "errors:\n"
	for i := range 3 * maxMatches {
		yaml += fmt.Sprintf("  code_%d: {lane: protocol, rpc_code: 7}\n", i)
	}
	matches, err := open(t, yaml).Code("7")
	if err != nil || len(matches) != maxMatches || !strings.Contains(matches[0].Note, "first 10 of 30") {
		t.Errorf("got %v, %v", matches, err)
	}
}

func TestAnUnknownCodeRepeatsNoCredential(t *testing.T) {
	token := "ghp_" + testproject.Generated(1, 36)
	_, err := open(t, listing).Response([]byte(token))
	if _, isUnknown := errors.AsType[*NotFound](err); !isUnknown || strings.Contains(err.Error(), token) {
		t.Errorf("got %v", err)
	}
}

func FuzzResponse(f *testing.F) {
	for _, c := range responses {
		f.Add(c[0])
	}
	r := open(f, listing)
	f.Fuzz(func(t *testing.T, text string) {
		matches, err := r.Response([]byte(text))
		if (err == nil) == (len(matches) == 0) {
			t.Errorf("%v with %v", matches, err)
		}
		for _, match := range matches {
			if match.Entry.Internal {
				t.Error("an internal code")
			}
		}
	})
}

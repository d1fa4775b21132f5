package verify

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"docsite/internal/catalog"
	"docsite/internal/mcpclient"
	"docsite/internal/tree"
)

const (
	getResult  = `result: {content: [], isError: true, structuredContent: {error: not_found, message: No such note., retryable: false}}`
	mustGive   = `error probe-failed: the tool "note_get" must give "not_found", and it `
	getMeta    = `errors: [not_found]}`
	errorShape = `- {required: [error, message], properties: {error: {enum: [not_found, revision_mismatch]}}}`
)

// serverDrifts are the ways in which an MCP server leaves its catalog behind, as edits of service.yaml.
var serverDrifts = []struct {
	name     string
	edits    []string
	want     []string
	httpOnly bool
}{
	{name: "a new tool", edits: []string{"tools:", "tools:\n  - {name: note_delete, inputSchema: {type: object}}"},
		want: []string{`error undocumented-endpoint: the server has the tool "note_delete", and the catalog does not`}},
	{name: "a tool removed", edits: []string{"  - {name: note_export, inputSchema: {type: object}}\n", ""},
		want: []string{`catalog.yaml:26: error absent-endpoint: the catalog has the tool "note_export", and the server does not`}},
	{name: "a new code in _meta", edits: []string{getMeta, "errors: [not_found, locked]}"},
		want: []string{`error undocumented-code: the tool "note_get" declares the code "locked"`}},
	{name: "another tool's code in _meta", edits: []string{getMeta, "errors: [not_found, revision_mismatch]}"},
		want: []string{`error unlisted-code: the tool "note_get" declares "revision_mismatch"`}},
	{name: "a code gone from _meta", edits: []string{"errors: [not_found, revision_mismatch]", "errors: [not_found]"},
		want: []string{`error undeclared-code: the catalog lists "revision_mismatch" for the tool "note_update"`}},
	{name: "a former name in _meta", edits: []string{getMeta, "errors: [missing]}"},
		want: []string{`error former-name: the tool "note_get" declares "not_found" under its former name "missing"`}},
	{name: "no _meta", edits: []string{"_meta: {com.example/" + getMeta, ""},
		want: []string{`error no-meta: the tool "note_get" has no list of codes in _meta["com.example/errors"]`}},
	{name: "a schema for success alone", edits: []string{errorShape, ""},
		want: []string{`catalog.yaml:25: error output-schema: the outputSchema of the tool "note_update" rejects "not_found"`,
			`catalog.yaml:25: error output-schema: the outputSchema of the tool "note_update" rejects "revision_mismatch"`,
			`probes.yaml:3: error output-schema: the outputSchema of the tool "note_update" rejects "revision_mismatch"`}},
	{name: "a schema that forbids an optional field", edits: []string{"properties: {error:", "properties: {editor: false, error:"},
		want: []string{`error output-schema: the outputSchema of the tool "note_update" rejects "revision_mismatch"`}},
	{name: "a schema that refers to another document", edits: []string{errorShape, "- {$ref: failure.json}"},
		want: []string{`warning not-compared: the outputSchema of the tool "note_update" cannot be checked: it is no valid JSON Schema`}},
	{name: "a schema that doubles its work", edits: []string{"      anyOf:", "      not: {$ref: '#/$defs/40'}\n      $defs: " + doublingDefinitions() + "\n      anyOf:"},
		want: []string{`catalog.yaml:25: error server-fault: the outputSchema of the tool "note_update" cannot be checked`}},
	{name: "a new code in the schema", edits: []string{"enum: [", "enum: [locked, "},
		want: []string{`error undocumented-code: the tool "note_update" declares the code "locked"`}},
	{name: "a new code sent", edits: []string{"error: not_found", "error: gone"},
		want: []string{`probes.yaml:1: error undocumented-code: the tool "note_get" sent the code "gone"`, mustGive + `gave "gone"`}},
	{name: "a success", edits: []string{getResult, "result: {content: [{type: text, text: Hello}]}"}, want: []string{mustGive + "succeeded"}},
	{name: "no code", edits: []string{getResult, "result: {content: [{type: text, text: Oops}], isError: true}"},
		want: []string{`error codeless-failure: the tool "note_get" failed with no code`, mustGive + "failed without a known code"}},
	{name: "isError forgotten", edits: []string{"isError: true, ", ""},
		want: []string{`error wrong-lane: the tool "note_get" sent "not_found" inside a successful result`}},
	{name: "thrown, not returned", edits: []string{getResult, "error: {code: -32603, message: Gone, data: {error: not_found, message: Gone}}"},
		want: []string{`error wrong-lane: the tool "note_get" sent "not_found" as a JSON-RPC error`}},
	{name: "a field retyped", edits: []string{"currentRevision: 7", "currentRevision: seven"},
		want: []string{`error wrong-field: the tool "note_update" sent "revision_mismatch" with a field "currentRevision" that breaks its schema`}},
	{name: "a field dropped", edits: []string{", currentRevision: 7", ""}, want: []string{`wrong-field: the tool "note_update" sent "revision_mismatch" without the field "currentRevision"`}},
	{name: "a field on one twin", edits: []string{"currentRevision: 7", "currentRevision: 7, editor: user_2"},
		want: []string{`error twins-differ: "revision_mismatch" has the field "editor" on MCP, and not on REST`}},
	{name: "other advice", edits: []string{"note., retryable: false", "note., retryable: true"},
		want: []string{`error wrong-envelope: the tool "note_get" sent "not_found" with true in the place of $retry, and the catalog says false`}},
	{name: "a stack trace", edits: []string{"No such note.", `"Error: no row\n    at get (/app/notes.js:3:9)"`},
		want: []string{`error leak: a failure of the tool "note_get" holds a JavaScript stack trace in "message"`}},
	{name: "a new code from a job", edits: []string{"error: export_failed", "error: export_expired"},
		want: []string{`undocumented-code: the tool "job_get" sent the code "export_expired"`, `probe-failed: the tool "job_get"`}},
	{name: "no token needed", httpOnly: true, edits: []string{"auth:", "x-auth:"}, want: []string{"error no-refusal: the server lists its tools for a made-up token"}},
	{name: "any token will do", httpOnly: true, edits: []string{rightToken, "any"}, want: []string{"error no-refusal"}},
}

func doublingDefinitions() string {
	definitions := `{"0": false`
	for i := range 40 {
		definitions += fmt.Sprintf(`, "%d": {anyOf: [$ref: "#/$defs/%d", $ref: "#/$defs/%[2]d"]}`, i+1, i)
	}
	return definitions + "}"
}

func verifyService(t *testing.T, play player, revision string, s *service) (Sources, *catalog.Catalog) {
	return Sources{MCP: play(t, s, revision), Probes: fileOf(t, "probes.yaml", fixture(t, "probes.yaml")),
			REST: Service{URL: listen(t, s.restHandler()), Credentials: mcpclient.Bearer(rightToken)}},
		notes(t, "name: Notes", "name: Notes, mcp_revision: "+revision)
}

func checkFaithful(t *testing.T, play player, revision string) {
	sources, c := verifyService(t, play, revision, newService(t))
	findings, summary := Run(t.Context(), c, sources)
	expect(t, findings)
	if summary.Revision != revision || summary.Tools != 4 || summary.Calls != 7 {
		t.Errorf("%+v", summary)
	}
	if sources.MCP.URL != "" {
		expectCodes(t, "not checked", summary.NotChecked, "bad_params")
	} else {
		expectCodes(t, "seen", summary.Seen, "busy export_failed not_found revision_mismatch unknown_tool")
		expectCodes(t, "not checked", summary.NotChecked, "bad_params invalid_token")
	}
}

func checkDrifts(t *testing.T, play player, revision string) {
	for _, drift := range serverDrifts {
		t.Run(drift.name, func(t *testing.T) {
			t.Parallel()
			sources, c := verifyService(t, play, revision, newService(t, drift.edits...))
			findings, _ := Run(t.Context(), c, sources)
			if drift.httpOnly && sources.MCP.URL == "" {
				expect(t, findings)
			} else {
				expect(t, findings, drift.want...)
			}
		})
	}
}

func TestServersOfTheGoSDK(t *testing.T) {
	t.Parallel()
	for _, revision := range []string{catalog.Revision20250618, catalog.Revision20251125, catalog.Revision20260728} {
		for transport, play := range map[string]player{"http": goOverHTTP, "stdio": goOnStdio} {
			t.Run(revision+" "+transport, func(t *testing.T) {
				checkFaithful(t, play, revision)
				checkDrifts(t, play, revision)
			})
		}
	}
}

func TestServersOfTheTypeScriptSDK(t *testing.T) {
	t.Parallel()
	overHTTP := typeScriptOverHTTP(t)
	for _, revision := range []string{catalog.Revision20250618, catalog.Revision20251125} {
		t.Run(revision, func(t *testing.T) {
			checkFaithful(t, overHTTP, revision)
			checkDrifts(t, overHTTP, revision)
		})
	}
	checkFaithful(t, typeScriptOnStdio, catalog.Revision20250618)
	// This SDK does not know the newest revision, so the client must fall back.
	for _, play := range []player{overHTTP, typeScriptOnStdio} {
		sources, c := verifyService(t, play, catalog.Revision20260728, newService(t, getMeta, "errors: [not_found, locked]}"))
		findings, _ := Run(t.Context(), c, sources)
		expect(t, findings, "warning other-revision: asked for MCP 2026-07-28, the server chose 2025-11-25", `declares the code "locked"`)
	}
}

func TestAnOutputSchemaIsTriedWithValuesOfTheFieldsTypes(t *testing.T) {
	c := notes(t, "currentRevision: {type: integer}", `currentRevision: {type: integer, minimum: 3}
      by: {type: object, required: [human, tags, kind], properties: {human: {type: boolean}, tags: {type: array}, kind: {enum: [a, b]}, id: {}}}`)
	for property, want := range map[string][]string{
		"by: {properties: {human: {type: boolean}}}, currentRevision: {minimum: 3}": nil,
		"by: {properties: {tags: {type: string}}}":                                  {`output-schema: the outputSchema of the tool "note_update" rejects "revision_mismatch"`},
	} {
		findings, _ := Run(t.Context(), c, Sources{MCP: goOnStdio(t, newService(t, "properties: {error:", "properties: {"+property+", error:"), "")})
		expect(t, findings, want...)
	}
}

func TestTheRefusalAndItsChallenge(t *testing.T) {
	refuse := func(status int, challenge string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if challenge != "" {
				w.Header().Set("WWW-Authenticate", challenge)
			}
			w.WriteHeader(status)
		}
	}
	const noToken = "warning not-compared: the server wants a token"
	for name, test := range map[string]struct {
		handler http.Handler
		catalog []string
		want    []string
	}{
		"as documented": {handler: newService(t).mcpHandler(""), want: []string{noToken}},
		"no challenge":  {handler: refuse(401, ""), want: []string{noToken, `error wrong-challenge: the service sent "invalid_token" without a WWW-Authenticate challenge`}},
		"no metadata": {handler: refuse(401, `Bearer realm="notes"`),
			want: []string{noToken, `error wrong-challenge: the service sent "invalid_token" with a challenge that has no resource_metadata`,
				"warning wrong-challenge: the challenge of the 401 has no resource_metadata, and nothing is at /.well-known/"}},
		"not in the catalog": {handler: newService(t).mcpHandler(""), catalog: []string{"status: 401", "status: 403"},
			want: []string{noToken, "error undocumented-code: the service answered HTTP 401"}},
		"an open server": {handler: newService(t, "auth:", "x-auth:").mcpHandler(""), want: []string{"warning not-compared: this server wants no token"}},
	} {
		t.Run(name, func(t *testing.T) {
			findings, _ := Run(t.Context(), notes(t, test.catalog...), Sources{MCP: mcpclient.Server{URL: listen(t, test.handler)}})
			expect(t, findings, test.want...)
		})
	}
}

func TestOnlyWhatAProbeNamesIsCalled(t *testing.T) {
	var mutex sync.Mutex
	var called []string
	handler := newService(t).mcpHandler(catalog.Revision20260728)
	server := mcpclient.Server{Credentials: mcpclient.Bearer(rightToken), URL: listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if request, _ := tree.ParseJSON("", body); request.Get("method").Scalar() == "tools/call" {
			mutex.Lock()
			called = append(called, request.Get("params", "name").Scalar()+" "+request.Get("params", "arguments").JSON())
			mutex.Unlock()
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		handler.ServeHTTP(w, r)
	}))}
	rest := Service{URL: listen(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was requested", r.URL) }))}
	findings, summary := Run(t.Context(), notes(t), Sources{MCP: server, REST: rest})
	expect(t, findings)
	expectCodes(t, "declared alike", summary.DeclaredAlike, "not_found revision_mismatch")

	const probe = "- {code: not_found, tool: note_get, arguments: {id: 12345678901234567890}}\n"
	findings, _ = Run(t.Context(), notes(t), Sources{MCP: server, REST: rest, Probes: fileOf(t, "p.yaml", probe+"- {code: busy, tool: note_get, args: {}}")})
	expect(t, findings, "p.yaml:2: error bad-probe")
	findings, _ = Run(t.Context(), notes(t), Sources{MCP: server, REST: rest, Probes: fileOf(t, "p.yaml", probe)})
	expect(t, findings)
	if !slices.Equal(called, []string{`note_get {"id":12345678901234567890}`}) {
		t.Errorf("called: %q", called)
	}
}

// Package mcpclient tests each way to misbehave. Here it must end in one finding, and never in a pass.
func TestAServerThatFailsMidway(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		play    player
		call    string
		timeout time.Duration
		want    string
	}{
		"hangs on stdio":  {goOnStdio, "hangs: true", 3 * time.Second, "the server did not answer tools/call within 3s"},
		"hangs over HTTP": {goOverHTTP, "hangs: true", 3 * time.Second, "the server did not answer tools/call within 3s"},
		"dies":            {goOnStdio, "dies: true", 0, "tools/call got no answer: the server ended (exit status 3), and its last words were: out of memory"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sources, c := verifyService(t, test.play, catalog.Revision20251125, newService(t, getResult, test.call))
			sources.MCP.Timeout = test.timeout
			findings, summary := Run(t.Context(), c, sources)
			expect(t, findings, "probes.yaml:1: error server-fault: "+test.want)
			if summary.CallsLeft != 3 || slices.Contains(summary.Seen, "export_failed") {
				t.Errorf("%+v", summary)
			}
		})
	}
}

func TestSomethingThatIsNoServer(t *testing.T) {
	page := listen(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") }))
	for want, server := range map[string]mcpclient.Server{
		"exit status 127":                       {Command: "./no-such-server"},
		"(logs belong on stderr): Starting":     {Command: "echo Starting; cat >/dev/null"},
		"with HTTP 404 Not Found":               {URL: listen(t, http.NotFoundHandler())},
		`"text/html", so it is no MCP endpoint`: {URL: page},
	} {
		findings, summary := Run(t.Context(), notes(t), Sources{MCP: server})
		expect(t, findings, want)
		if findings[0].Rule != serverFault || !strings.Contains(summary.Text(false), "7 not checked") {
			t.Errorf("%s: %s", findings[0].Rule.ID, summary.Text(false))
		}
	}
}

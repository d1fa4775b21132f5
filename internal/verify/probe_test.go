package verify

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/mcpclient"
	"docsite/internal/testproject"
)

func TestRESTDrifts(t *testing.T) {
	for _, test := range []struct {
		old, new string
		want     []string
	}{
		{"status: 404", "status: 400", []string{`error wrong-status: the operation "getNote" sent "not_found" with the status 400, and the catalog says 404`}},
		{`headers: {Retry-After: "9"}, `, "", []string{`error missing-header: the operation "getNote" sent "busy" without the header Retry-After`}},
		{"message: Later., ", "", []string{`error wrong-envelope: the operation "getNote" sent "busy" in another shape: "message" is missing`}},
		{"Later.,", "Later., queue: 4,", []string{`warning undocumented-field: the operation "getNote" sent "busy" with the field "queue"`}},
		{"{error: busy, message: Later., retryable: true}", "Unavailable", []string{"error codeless-failure", `must give "busy", and it failed without a known code`}},
		{`status: 503, headers: {`, `status: 307, headers: {Location: /notes/none, `, []string{"error wrong-status"}},
		{`status: 503, headers: {Retry-After: "9"}, body: {error: busy, message: Later., retryable: true}`, `status: 307, headers: {Location: /notes/none}`,
			[]string{"it answered HTTP 307, and a probe follows no redirect"}},
	} {
		sources, c := verifyService(t, goOverHTTP, catalog.Revision20260728, newService(t, test.old, test.new))
		findings, _ := Run(t.Context(), c, sources)
		expect(t, findings, test.want...)
	}
}

func TestAProbeCannotPassOnAnotherCodeOfTheSameNumber(t *testing.T) {
	findings, summary := Run(t.Context(), notes(t), Sources{MCP: goOnStdio(t, newService(t), ""), Probes: fileOf(t, "p.yaml", "- {code: bad_params, tool: note_gte}")})
	expect(t, findings, `must give "bad_params", and it gave "unknown_tool"`)
	expectCodes(t, "contradicted", summary.Contradicted, "bad_params")
}

func TestAProbeChoosesItsToken(t *testing.T) {
	t.Setenv("OLD", "an-expired-token")
	for _, revision := range []string{catalog.Revision20251125, catalog.Revision20260728} {
		sources, c := verifyService(t, goOverHTTP, revision, newService(t))
		sources.Probes = fileOf(t, "p.yaml", `probes:
- {code: invalid_token, tool: note_get, rest: GET /notes/none, token: none}
- {code: invalid_token, tool: note_get, rest: GET /notes/none, token: invalid}
- {code: invalid_token, tool: note_get, rest: GET /notes/none, token_env: OLD}
- {code: not_found, tool: note_get, rest: GET /notes/none}`)
		findings, summary := Run(t.Context(), c, sources)
		if expect(t, findings); summary.Calls != 8 {
			t.Errorf("%+v", summary)
		}
	}
}

func TestACallThatIsNotMadeIsNotPassed(t *testing.T) {
	findings, summary := Run(t.Context(), notes(t), Sources{MCP: goOnStdio(t, newService(t), ""), Probes: fileOf(t, "p.yaml", fixture(t, "probes.yaml"))})
	expect(t, findings, "p.yaml:1: warning not-compared: this call was not made, because it needs --rest-url (3 times)")
	expectCodes(t, "not checked", summary.NotChecked, "bad_params busy invalid_token")
}

func TestARESTServiceThatMisbehaves(t *testing.T) {
	t.Parallel()
	for want, handler := range map[string]http.HandlerFunc{
		"the service did not answer within 1s": func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
		"one answer is larger than 16 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<20))
			}
		},
		"the request got no answer: EOF": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		service := Service{URL: listen(t, handler)}
		if strings.Contains(want, "1s") {
			service.Timeout = time.Second
		}
		findings, summary := Run(t.Context(), notes(t), Sources{REST: service, Probes: fileOf(t, "p.yaml", strings.Repeat("- {code: busy, rest: GET /notes/1}\n", 3))})
		if expect(t, findings, want); summary.CallsLeft != 2 {
			t.Errorf("%+v", summary)
		}
	}
}

func TestMistakesInProbes(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "p.yaml:0: error bad-probe: the file holds no probes",
		"probes: {}":                         "the probes are a mapping, not a list",
		"- note_get":                         "a probe is a mapping, and this is text",
		"- {tool: note_get}":                 "the probe has no code",
		"- {code: not_fond, tool: a}":        `the catalog has no code "not_fond"`,
		"- {code: busy}":                     "the probe names neither a tool nor a rest request",
		"- {code: busy, tool: [a]}":          "tool is the name of a tool",
		"- code: busy\n  tool: a\n  tool: b": `p.yaml:3: error bad-probe: the key "tool" is here twice`,
		"- {code: busy, tool: a, arguments: [1]}":                                                                   "arguments is a mapping",
		"- {code: busy, tool: a, argument: {}}":                                                                     `unknown key "argument"`,
		"- {code: busy, rest: 'GET https://other.example/a'}":                                                       "a path that starts with /",
		"- {code: busy, rest: {method: GET, path: /a, headers: {a b: c}}}":                                          `"a b" is no header`,
		"- {code: busy, tool: a, token: hunter2}":                                                                   "a probe never holds a token",
		"- {code: busy, tool: a, token_env: NOT_SET_ANYWHERE}":                                                      "NOT_SET_ANYWHERE is empty or not set",
		"- {code: busy, rest: {method: GET, path: /a, headers: {X-Api-Key: " + testproject.Generated(1, 32) + "}}}": "the header X-Api-Key holds a credential",
		"- {code: busy": "error syntax",
	} {
		findings, _ := Run(t.Context(), notes(t), Sources{Probes: fileOf(t, "p.yaml", text)})
		expect(t, findings, want)
	}
}

// everyFormat prints findings as each --format does.
func everyFormat(t *testing.T, findings diag.List) string {
	var out strings.Builder
	for _, format := range diag.Formats {
		if err := format.Write(diag.Report{Findings: findings, All: true, RepoPath: func(name string) string { return name }}, &out); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestCredentialsStayOutOfTheOutput(t *testing.T) {
	// Nothing in its shape gives this one away, and it is longer than any text that a finding quotes.
	token := strings.Repeat("opensesame", 30)
	t.Setenv("NOTES_TOKEN", token)
	for name, edits := range map[string][]string{
		"as a code":       {"error: not_found", "error: " + token, "error: busy", "error: " + token},
		"in a message":    {"No such note.", "Not for " + token},
		"as a value":      {"currentRevision: 7", "editor: " + token, "note., retryable: false", "note., retryable: " + token},
		"as a field":      {"currentRevision: 8", token + ": 1"},
		"as a tool":       {"name: note_export", "name: " + token[:100]},
		"in _meta":        {getMeta, "errors: [" + token + "]}"},
		"in an RPC error": {getResult, "error: {code: -32603, message: " + token + "}"},
	} {
		t.Setenv("OTHER_TOKEN", "")
		if name == "as a tool" {
			t.Setenv("OTHER_TOKEN", token[:100])
		}
		s := newService(t, append(edits, rightToken, token)...)
		for _, play := range []player{goOverHTTP, goOnStdio} {
			sources, c := verifyService(t, play, catalog.Revision20260728, s)
			sources.MCP.Credentials, sources.REST.Credentials = mcpclient.Bearer(token), mcpclient.Bearer(token)
			findings, _ := Run(t.Context(), c, sources)
			if out := everyFormat(t, findings); strings.Contains(out, "opensesame") || !findings.Fails(false) {
				t.Errorf("%s:\n%s", name, out)
			}
		}
	}
}

func TestEachCredentialGoesOnlyToItsOwnAddress(t *testing.T) {
	echo := func(own string) string {
		return listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			sent := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
			if sent != own && sent != "" && sent != madeUpToken {
				t.Errorf("%s was sent in place of %s", sent, own)
			}
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer resource_metadata="https://notes.example/", error_description="%s"`, sent))
			w.WriteHeader(http.StatusUnauthorized)
			_, _ = io.WriteString(w, `{"error":{"message":"Unknown: `+sent+`"}}`)
		}))
	}
	findings, _ := Run(t.Context(), notes(t), Sources{Probes: fileOf(t, "p.yaml", "- {code: invalid_token, rest: GET /notes/1}"),
		MCP:  mcpclient.Server{URL: echo("token-for-mcp"), Credentials: mcpclient.Bearer("token-for-mcp")},
		REST: Service{URL: echo("token-for-rest"), Credentials: mcpclient.Bearer("token-for-rest")}})
	expect(t, findings, `with HTTP 401 Unauthorized: "Unknown: [redacted]"`, `leak: a failure of the operation "getNote" repeats a credential`,
		"leak: a failure of the service repeats a credential")
}

func TestAPasswordThatIsAWordChangesNoName(t *testing.T) {
	t.Setenv("DATABASE_PASSWORD", "revision")
	checkFaithful(t, goOnStdio, catalog.Revision20260728)
}

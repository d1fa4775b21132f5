package mcpserver

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/explain"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

const acme = `
service: {name: Acme, unknown_code: Stop.}
site: {base_url: https://acme.example/}
errors:
  not_found: {status: 404, retry: never, state: rejected, aliases: [missing]}
  busy: {common: true}
  7: {}
  disk_fault: {internal: true, common: true}
operations:
  getBrand: {method: GET, path: /brand, errors: {not_found: {status: 410, note: It was deleted.}}}
`

// call gives a tool's text and its structured content, which has passed the tool's outputSchema.
type call func(tool, arguments string) (string, *tree.Node)

func connect(t *testing.T, yaml, revision string) (*explain.Reference, call) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	asTree := func(value any) *tree.Node {
		text, err := json.Marshal(value)
		must(err)
		node, _ := tree.ParseJSON("answer", text)
		return node
	}
	api, _, err := explain.Open(t.Context(), testproject.New(t, testproject.Files{"catalog/catalog.yaml": yaml}), "")
	must(err)
	server, err := New(api, "1")
	must(err)
	near, far := mcp.NewInMemoryTransports()
	_, err = server.Connect(t.Context(), far, nil)
	must(err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	must(err)
	t.Cleanup(func() { _ = session.Close() })
	list, err := session.ListTools(t.Context(), nil)
	must(err)
	schemas := map[string]*tree.Node{}
	for _, tool := range list.Tools {
		schemas[tool.Name] = asTree(tool.OutputSchema)
	}
	return api, func(tool, arguments string) (string, *tree.Node) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		must(err)
		structured := asTree(result.StructuredContent)
		if fault := new(conform.Checker).Check(schemas[tool], structured); fault != nil || result.IsError != (structured.Get("error") != nil) {
			t.Errorf("%s gives %s: %v", arguments, structured.JSON(), fault)
		}
		return result.Content[0].(*mcp.TextContent).Text, structured
	}
}

func TestAnswersAreThePages(t *testing.T) {
	for _, revision := range []string{catalog.Revision20250618, catalog.Revision20251125, catalog.Revision20260728} {
		api, call := connect(t, acme, revision)
		matches, _ := api.Code("missing")
		for tool, arguments := range map[string]string{"explain_code": `{"code": "missing"}`, "explain_response": `{"response": "{\"error\": \"missing\"}"}`} {
			text, structured := call(tool, arguments)
			match := structured.Get("matches").Items[0]
			if text != api.Pages(matches)[0] || match.Get("page").Text != text || match.Get("retry").Text != "never" ||
				match.Get("url").Text != "https://acme.example/errors/not_found/" {
				t.Errorf("%s on %s gives %s", tool, revision, structured.JSON())
			}
		}
		text, structured := call("list_codes", `{"operation": "GET /brand"}`)
		codes := structured.Get("codes").Items
		if text != api.EndpointPage(api.Catalog.Operations[0]) || len(codes) != 2 || codes[0].Get("status").Text != "410" || !codes[1].Get("common").IsTrue() {
			t.Errorf("list_codes on %s gives %s", revision, structured.JSON())
		}
	}
}

func TestTextOfEachAnswer(t *testing.T) {
	_, call := connect(t, acme, "")
	for _, c := range [][3]string{
		{"explain_code", `{"code": 7}`, "# `7`"},
		{"explain_code", `{"code": "not_fuond"}`,
			`code_not_found: The catalog has no code "not_fuond". {"name":"not_fuond","suggestions":["not_found"],"advice":"Stop."}`},
		{"explain_code", `{"code": "disk_fault"}`, `code_not_found: The catalog has no code "disk_fault". {"name":"disk_fault","suggestions":[]`},
		{"explain_code", `{"code": "$message {name}"}`, `code_not_found: The catalog has no code "$message {name}".`},
		{"explain_code", `{"code": null}`, "invalid_arguments: "},
		{"explain_code", `null`, "invalid_arguments: "},
		{"explain_code", `[]`, "invalid_arguments: "},
		{"list_codes", `{"offset": -1}`, "invalid_arguments: "},
		{"list_codes", `{"offset": 1e99}`, `{"codes":[],"total":3}`},
	} {
		if text, _ := call(c[0], c[1]); !strings.HasPrefix(text, c[2]) {
			t.Errorf("%s gives %s\nwant %s", c[1], text, c[2])
		}
	}
}

func TestALongListComesInParts(t *testing.T) {
	const total = 2*listLength + 1
	yaml := "tools: {t: {}}\nerrors:\n"
	for i := range total {
		yaml += fmt.Sprintf("  code_%d: {common: true}\n", i)
	}
	_, call := connect(t, yaml, "")
	seen, answers := map[string]bool{}, 0
	for offset := "0"; offset != ""; answers++ {
		_, part := call("list_codes", `{"tool": "t", "offset": `+offset+`}`)
		for _, code := range part.Get("codes").Items {
			seen[code.Get("code").Text] = true
		}
		offset = part.Get("next_offset").Scalar()
	}
	if len(seen) != total || answers != 3 {
		t.Errorf("%d codes in %d answers", len(seen), answers)
	}
}

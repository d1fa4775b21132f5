package importer

import (
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

const nestedError = `{example: {request_id: r1, error: {code: a, param: p, hint: h}}}`

func TestTheBodyShownIsTheBodyOfTheSource(t *testing.T) {
	for _, body := range []string{
		`{"request_id":"r1","error":{"code":"a","message":"A.","param":"p","hint":"h"}}`,
		`{"error":{"code":"a","wait":3},"request_id":"r1","path":"/a"}`,
		`{"error":{"code":400,"message":"A.","status":"INVALID","details":[{"reason":"bad_field","domain":"a.example","zone":"z"}]}}`,
		`{"jsonapi":{"version":"1.1"},"errors":[{"code":"a","detail":"A.","status":"400","source":{"pointer":"/a"}}]}`,
	} {
		dir, api := t.TempDir(), written(t, "openapi", "api.yaml", document("{example: "+body+"}", ""))
		run(t, dir, api)
		c := testproject.Load(t, dir)
		if got := envelope.Body(c, c.Errors[0], catalog.REST, nil).JSON(); got != body {
			t.Errorf("got  %s\nwant %s", got, body)
		}
		if again := run(t, dir, api); again.Changes != nil || again.Findings != nil {
			t.Errorf("the second import differs: %s", messages(again))
		}
		builds(t, dir)
	}
}

func TestAFieldIsNeverShownInAnotherObject(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"catalog/a.yaml": "envelope: {body: {error: {code: $code, ...: $fields}}}\n"})
	result := run(t, dir, written(t, "openapi", "api.yaml", document(nestedError, "")))
	if fields := testproject.Load(t, dir).Entry("a").Fields; len(fields) != 2 || !strings.Contains(messages(result), "`request_id: $value`") {
		t.Errorf("got %v and %s", contents(t, dir), messages(result))
	}
	result = run(t, t.TempDir(), written(t, "openapi", "api.yaml", document(`{example: {id: r1, error: {code: a, id: 2}}}`, "")))
	if !strings.Contains(messages(result), "or are too many: /id.") {
		t.Error(messages(result))
	}
}

func TestFailuresUnderStatus200(t *testing.T) {
	const (
		union   = `{schema: {oneOf: [{properties: {ok: {const: true}, code: {enum: [made]}}}, {properties: {ok: {const: false}, error: {enum: [a, b]}}}]}}`
		graphQL = `{schema: {properties: {data: {}, errors: {items: {properties: {extensions: {properties: {code: {enum: [a, b]}}}}}}}}}`
		job     = `{schema: {properties: {id: {}, error: {properties: {code: {enum: [a, b]}}}}}}`
	)
	for _, c := range []struct{ success, others, codes string }{
		{union, "", "a b"},
		{graphQL, "", "a b"},
		{`{example: {data: null, errors: [{message: No., extensions: {code: a}}]}}`, "", "a"},
		{job, "", ""},
		{union, "404: {content: {application/json: {example: {error: gone}}}}", "gone"},
	} {
		dir := t.TempDir()
		run(t, dir, written(t, "openapi", "api.yaml",
			"paths: {/a: {post: {operationId: a, responses: {200: {content: {application/json: "+c.success+"}}, "+c.others+"}}}}"))
		got := testproject.Load(t, dir)
		if codes := strings.Join(codesSent(got, got.Operation("a")), " "); codes != c.codes || got.Entry("a") != nil && got.Entry("a").Status() != 200 {
			t.Errorf("%s gives %v", c.success, contents(t, dir))
		}
	}
}

func TestOperationsUnderAnExtension(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, written(t, "openapi", "api.yaml", "paths: {/a: {get: {operationId: a}}}\nx-ms-paths: {'/a?op=b': {get: {operationId: b}}}\nx-old-paths: {note: {get: {}}}\n"))
	if got := testproject.Load(t, dir); len(got.Operations) != 2 || got.Operation("b").Path != "/a?op=b" {
		t.Errorf("got %v", contents(t, dir))
	}
}

func TestThePythonServersToolsAsCurlSavesThem(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, written(t, "mcp", "tools.txt", "event: message\r\n"+`data: {"result": {"tools": [{"name": "a", "description": "Gets.\n\n    Or fails.\n    ", `+
		`"outputSchema": {"properties": {"result": {"anyOf": [{"properties": {"code": {"enum": ["made"]}}}, `+
		`{"properties": {"status": {"const": "error"}, "code": {"enum": ["gone"]}}}]}}}}]}}`+"\r\n\r\n"))
	c := testproject.Load(t, dir)
	if tool := c.Tool("a"); strings.Join(codesSent(c, tool), " ") != "gone" || tool.Description != "Gets.\n\nOr fails." || statedPlace(c, catalog.MCP).String() != "/result/code" {
		t.Errorf("got %v", contents(t, dir))
	}
}

func TestTheTablesOfAReadme(t *testing.T) {
	dir := t.TempDir()
	result := run(t, dir, written(t, "list", "README.md", "|Code|Fix|\n|-|-|\n|a|See [tokens](#tokens).|\n\n|Error|Fix|\n|-|-|\n|b|Wait.|\n"))
	builds(t, dir)
	if got := testproject.Load(t, dir).Entry("a").Action; got != "See tokens." || !strings.Contains(messages(result), `the code from "Code" or "Error", action from "Fix".`) {
		t.Errorf("got %q and %s", got, messages(result))
	}
}

func TestRetryCells(t *testing.T) {
	for cell, want := range map[string]string{"Y": "after_wait", "✅": "after_wait", "Yes, with backoff": "after_wait", "After fix": "after_fix", "NEVER": "never",
		"❌": "", "No (fix the request)": "", "Yes, with a new token": "yes, with a new token"} {
		if got, isNo := retryClass(cell); got != want || isNo != (want == "") {
			t.Errorf("%s gives %q and %v", cell, got, isNo)
		}
	}
}

func TestMergedGroupCellsAreReported(t *testing.T) {
	result := run(t, t.TempDir(), written(t, "list", "a.csv", "group,code\nAuth,a\n,b\n"))
	if !strings.Contains(messages(result), "gave 1 row the group above") {
		t.Error(messages(result))
	}
}

func TestCellsThatNameOperations(t *testing.T) {
	for list, want := range map[string]string{
		"code,operation\na,\"Create payment, Refund\"\nb,getCart get_item\n": "Create payment, getCart, get_item, Refund",
		"code,method,path\na,GET/POST,/a\nb,GET,/b\nc,PUT,/c\n":              "GET /a, GET /b, POST /a, PUT /c",
		"code,endpoint\na,All endpoints\nb,/all\nc,/c\n":                     "/all, /c, a: rest",
		"code,operation,tool\na,*,all\nb,get,Any\n":                          "a: true, b: mcp, get",
		"operation,errors\nAll,a\nsend,b\n":                                  "a: rest, send",
	} {
		dir := t.TempDir()
		run(t, dir, written(t, "list", "a.csv", list))
		c := testproject.Load(t, dir)
		got := slices.Collect(c.EndpointNames(catalog.REST))
		for _, e := range c.Errors {
			if e.Common != "" {
				got = append(got, e.Code+": "+e.Common)
			}
		}
		slices.SortFunc(got, func(a, b string) int { return strings.Compare(strings.ToUpper(a), strings.ToUpper(b)) })
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q", list, got)
		}
	}
}

func TestNamesBesideASharedNumberInMeta(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, written(t, "mcp", "tools.json", `[{"name": "a", "_meta": {"errors": [{"code": -32001, "reason": "gone", "when": "Deleted."},
		{"code": -32001, "reason": "hidden", "when": "Private."}, {"code": 7, "reason": "late", "when": "Too late."}]}}]`))
	if c := testproject.Load(t, dir); strings.Join(codesSent(c, c.Tool("a")), " ") != "7 gone hidden" || c.Entry("hidden").Meaning != "Private." {
		t.Errorf("got %v", contents(t, dir))
	}
}

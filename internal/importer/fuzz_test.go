package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/patch"
	"docsite/internal/testproject"
)

// holds wants a source either refused for its own faults, or imported to a catalog that loads and
// that the same source then leaves alone.
func holds(t *testing.T, kind, name, text string) {
	dir, from := t.TempDir(), written(t, kind, name, text)
	result := Plan(dir, from)
	if result.Findings.Fails(false) {
		if slices.ContainsFunc(result.Findings, func(f diag.Finding) bool {
			return slices.Contains(patch.Rules, f.Rule) || strings.HasPrefix(f.Pos.File, "catalog")
		}) {
			t.Fatal(messages(result))
		}
		return
	}
	for _, change := range result.Changes {
		testproject.Write(t, dir, testproject.Files{change.Name: string(change.New)})
	}
	testproject.Load(t, dir)
	again := Plan(dir, from)
	if again.Changes != nil || slices.ContainsFunc(again.Findings, func(f diag.Finding) bool { return strings.HasPrefix(f.Pos.File, "catalog") }) {
		t.Fatalf("the second import differs: %s\n%v", messages(again), contents(t, dir))
	}
}

func FuzzOpenAPI(f *testing.F) {
	f.Add(smallAPI)
	f.Add(document(`{schema: {$ref: "#/components/schemas/E"}, example: {errors: [{code: 7, n: 1}], id: x}}`,
		`E: {allOf: [{$ref: "#/components/schemas/E"}], properties: {errors: {items: {properties: {code: {enum: [7, b]}, n: {type: integer, example: 2}}}}}}`))
	f.Add(document(`{schema: {discriminator: {propertyName: type}, oneOf: [{$ref: "#/components/schemas/NotFound"}]}}`,
		`NotFound: {required: [at], properties: {title: {const: T}, at: {enum: [1, 2]}, ok: {const: false}}}`) + "x-errors: {NotFound: {resolution: Go.}}\n")
	f.Add("swagger: '2.0'\nsecurity: [{o: [s]}]\npaths: {/a: {get: {responses: {401: {description: '- `b`: B', headers: {H: {example: v}}, examples: {j: {error: b}}}}}}}")
	f.Fuzz(func(t *testing.T, text string) { holds(t, "openapi", "api.yaml", text) })
}

func FuzzTools(f *testing.F) {
	f.Add(`{"result": {"tools": [{"name": "a", "_meta": {"a.example/errors": ["x", {"code": "y", "status": 404}]}}]}}`)
	f.Add(`[{"name": "a", "outputSchema": {"anyOf": [{}, {"$ref": "#/$defs/Error"}], "$defs": {"Error": {"properties": {"error": {"enum": ["x"]}, "n": {}}}}}}]`)
	f.Add(`{"tools": [{"name": "a", "_meta": {"errors": {"x": "Why."}}}], "errors": [{"code": "y", "retryable": true}]}`)
	f.Fuzz(func(t *testing.T, text string) { holds(t, "mcp", "tools.json", text) })
}

func FuzzList(f *testing.F) {
	f.Add("Title\ncode;status;message;retry;lane;rpc_code;state\n007;400 403;\"a\nb\";yes;protocol;-1;rejected, unknown\n007;9;c;x;y;z;\n")
	f.Add("method,path,tool,errors\nGET,/a,get_a,A B\n")
	f.Add("# A\n| Code | Fix |\n|-|-|\n| `a` | b |\n")
	f.Add("errors:\n  auth: {1: {name: A, http_code: 401}, 2: [404, x y]}\n  more: [a, {code: b}]\n")
	f.Fuzz(func(t *testing.T, text string) { holds(t, "list", "codes", text) })
}

func BenchmarkList(b *testing.B) {
	var list strings.Builder
	list.WriteString("code,status,message\n")
	for i := range 10_000 {
		fmt.Fprintf(&list, "code_%d,400,Something went wrong with item %[1]d.\n", i)
	}
	benchmark(b, written(b, "list", "a.csv", list.String()))
}

func BenchmarkOpenAPI(b *testing.B) {
	benchmark(b, open("openapi", testproject.Shared(b, "corpus", "openapi", "box", "openapi.json")))
}

func benchmark(b *testing.B, from Source) {
	dir := b.TempDir()
	for b.Loop() {
		if result := Plan(dir, from); result.Changes == nil {
			b.Fatal(messages(result))
		}
	}
}

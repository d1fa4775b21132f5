package importer

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/site"
	"docsite/internal/source"
	"docsite/internal/testproject"
	"docsite/internal/toollist"
)

func open(kind, path string) Source {
	file := source.File{Name: filepath.ToSlash(path), Path: path}
	switch kind {
	case "openapi":
		return OpenAPI(file, declared.Options{})
	case "mcp":
		return ToolFile(file, toollist.Options{})
	}
	return List(file, codelist.Options{})
}

func written(t testing.TB, kind, name, text string) Source {
	return open(kind, filepath.Join(testproject.New(t, testproject.Files{name: text}), name))
}

func run(t testing.TB, dir string, sources ...Source) *Result {
	t.Helper()
	result, err := Run(dir, sources...)
	if err != nil || result.Findings.Fails(false) {
		t.Fatal(err, messages(result))
	}
	return result
}

func messages(result *Result) string {
	lines := slices.Clone(result.Summary)
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s: %s; %s [%s]", f.Pos, f.Message, f.Fix, f.Rule.ID))
	}
	return strings.Join(lines, "\n")
}

func contents(t testing.TB, dir string) testproject.Files {
	t.Helper()
	files := testproject.Files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// builds wants a site without a dead link.
func builds(t *testing.T, dir string) {
	t.Helper()
	_, _, findings := site.Plan(dir, site.Options{})
	for _, f := range findings {
		if f.Severity == diag.Error || f.Rule.ID == "dead-link" {
			t.Errorf("%s: %s", f.Pos, f.Message)
		}
	}
}

func codesSent(c *catalog.Catalog, p *catalog.Endpoint) []string {
	var codes []string
	for _, e := range c.Codes(p) {
		codes = append(codes, e.Code)
	}
	slices.Sort(codes)
	return codes
}

// document is an OpenAPI document whose one operation fails with this body under status 400.
func document(media, components string) string {
	return "openapi: 3.1.0\npaths: {/a: {get: {operationId: getA, responses: {'200': {}, '400': {content: {application/json: " + media + "}}}}}}\n" +
		"components: {schemas: {" + components + "}}\n"
}

func TestWhereCodesAreFound(t *testing.T) {
	const ref = `{schema: {$ref: "#/components/schemas/E"}}`
	for name, c := range map[string]struct{ media, components, codes, body string }{
		"a narrower enum before its base": {`{schema: {allOf: [{properties: {code: {enum: [a]}}}, {$ref: "#/components/schemas/E"}]}}`,
			`E: {properties: {code: {enum: [a, b]}}}`, "a", `{"code":"$code","...":"$fields"}`},
		"types that only name a status": {`{examples: {a: {value: {type: "https://a.example/rfc9110#section-15.5.1", code: late}}, b: {value: {type: "https://a.example/rfc9110#section-15.5.5"}}}}`, "",
			"late", `{"code":"$code","...":"$fields"}`},
		"codes in the place of a sentence": {`{examples: {a: {value: {detail: BAD_LOGIN}}, b: {value: {detail: NOT_VERIFIED}}}}`, "",
			"BAD_LOGIN NOT_VERIFIED", `{"detail":"$code","...":"$fields"}`},
		"sentences of one word": {`{examples: {a: {value: {detail: Unauthorized}}, b: {value: {detail: Forbidden}}}}`, "", "", ""},
		"a default":             {ref, `E: {properties: {code: {type: string, default: not_found}}}`, "not_found", `{"code":"$code","...":"$fields"}`},
		"a default of zero":     {ref, `E: {properties: {code: {type: integer, default: 0}}}`, "", ""},
		"a nested enum": {ref, `E: {properties: {ok: {const: false}, error: {properties: {code: {enum: [a, b]}, message: {type: string}}}}}`,
			"a b", `{"ok":false,"error":{"code":"$code","message":"$message","...":"$fields"}}`},
		"numbers in a list": {`{example: {errors: [{code: 1001, detail: One.}, {code: 1002, detail: Two.}]}}`, "",
			"1001 1002", `{"errors":[{"code":"$number","detail":"$message","...":"$fields"}]}`},
		"a discriminator": {ref, `E: {properties: {message: {type: string}}, discriminator: {propertyName: kind, mapping: {sold_out: A}}, oneOf: [{$ref: "#/components/schemas/A"}]}, A: {type: object}`,
			"sold_out", `{"message":"$message","kind":"$code","...":"$fields"}`},
		"a cycle": {ref, `E: {allOf: [{$ref: "#/components/schemas/E"}], properties: {code: {oneOf: [{const: a}, {const: b}]}, cause: {$ref: "#/components/schemas/E"}}}`,
			"a b", `{"code":"$code","...":"$fields"}`},
		"problem types": {`{example: {type: "https://a.example/p#late", title: Late, status: 400}}`, "",
			"https://a.example/p#late", `{"type":"$code","title":"$title","status":"$status","...":"$fields"}`},
		"examples under captions": {ref, `E: {example: {Case 1: {code: a}, Case 2: {code: b}}}`, "a b", `{"code":"$code","...":"$fields"}`},
		"a resource's own enums":  {ref, `E: {properties: {type: {enum: [bus, tram]}, status: {enum: [up, down]}}}`, "", ""},
		"statuses":                {`{example: {code: 400, message: Bad.}}`, "", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			run(t, dir, written(t, "openapi", "api.yaml", document(c.media, c.components)))
			got := testproject.Load(t, dir)
			if codes := strings.Join(codesSent(got, got.Operation("getA")), " "); codes != c.codes {
				t.Errorf("codes = %q, want %q", codes, c.codes)
			}
			if body := got.Envelope.Node.Get("body"); c.body != "" && body.JSON() != c.body || c.body == "" && (body != nil || got.Shows(catalog.REST)) {
				t.Errorf("body = %s, want %s", body.JSON(), c.body)
			}
		})
	}
}

func TestAToolWhoseResultHoldsItsFailure(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, written(t, "mcp", "tools.json", `[{"name": "a", "_meta": {"errors": {"gone": "The id is wrong."}},
		"outputSchema": {"properties": {"data": {}, "error": {"properties": {"code": {"enum": ["gone"]}, "id": {}}}}}}]`))
	e := testproject.Load(t, dir).Entry("gone")
	if fields := e.AllFields(); len(fields) != 1 || fields[0].Name != "id" || e.Meaning != "The id is wrong." {
		t.Errorf("got %v", contents(t, dir))
	}
}

func TestCredentialsAreNeverWritten(t *testing.T) {
	key := testproject.Generated(1, 40)
	dir := t.TempDir()
	api := strings.ReplaceAll(`
openapi: 3.1.0
info: {title: API sk_live_KEY}
paths:
  /a:
    get:
      description: "Send Authorization: Bearer KEY"
      responses:
        401:
          description: Open https://a.example/?sig=KEY again.
          headers: {X-Api-Key: {example: KEY}}
          content:
            application/json:
              schema: {properties: {code: {enum: [bad_key, ghp_KEY]}, access_token: {type: string, enum: [KEY], example: KEY}}}
              example: {code: bad_key, message: The key ghp_KEY is wrong., given: {api_key: KEY, ghp_KEY: 1}, secret: [KEY]}
`, "KEY", key)
	result := run(t, dir, written(t, "openapi", "api.yaml", api))
	if all := fmt.Sprint(contents(t, dir), messages(result)); strings.Contains(all, key) {
		t.Errorf("the credential is in %s", all)
	}
	builds(t, dir)
	if e := testproject.Load(t, dir).Entry("bad_key"); e.Message != "The key ghp_[redacted] is wrong." {
		t.Errorf("message = %q", e.Message)
	}
}

func TestLimits(t *testing.T) {
	var chain, product, operations strings.Builder
	for i := range 300 {
		fmt.Fprintf(&chain, `S%d: {$ref: "#/components/schemas/S%d"}, `, i, i+1)
	}
	for i := range 60 {
		fmt.Fprintf(&product, `S%d: {oneOf: [{$ref: "#/components/schemas/S%[2]d"}, {$ref: "#/components/schemas/S%[2]d"}]}, `, i, i+1)
	}
	codes := make([]string, 1000)
	operations.WriteString("openapi: 3.1.0\npaths:\n")
	for i := range codes {
		codes[i] = fmt.Sprint("c", i)
		fmt.Fprintf(&operations, "  /%d: {get: {responses: {400: {$ref: '#/r'}}}}\n", i)
	}
	const first = `{schema: {$ref: "#/components/schemas/S0"}}`
	for want, api := range map[string]string{
		"more than 200 times":           document(first, chain.String()),
		"too many alternatives":         document(first, product.String()+"S60: {type: object}"),
		"combine into too many":         document(`{schema: {allOf: [`+strings.Repeat(`{$ref: "#/components/schemas/S46"}, {}, `, 100)+`]}}`, product.String()+"S60: {type: object}"),
		"alternatives: more than 20000": document(first, "S0: {oneOf: ["+strings.Repeat("{},", declared.MaxAlternatives+1)+"]}"),
		"share a body of 1001":          document(first, "S0: {properties: {code: {enum: ["+strings.Join(codes, ",")+"]}, "+strings.Join(codes, ": {}, ")+": {}}}"),
		"more than 500000 times":        operations.String() + "r: {schema: {properties: {code: {enum: [" + strings.Join(codes, ",") + "]}}}}",
	} {
		dir := filepath.Join(t.TempDir(), "new")
		result, err := Run(dir, written(t, "openapi", "api.yaml", api))
		if _, statErr := os.Stat(dir); err != nil || !strings.Contains(messages(result), want) || statErr == nil {
			t.Errorf("want %q and no folder, got %v, %v and %.300s", want, err, statErr, messages(result))
		}
	}
}

const smallAPI = `
openapi: 3.1.0
info: {title: Shop}
paths:
  /v1/carts/{id}:
    get:
      responses:
        404: {content: {application/problem+json: {example: {code: no_cart, message: No such cart., trace: t1}}}}
`

func TestAnImportThatWasCutShortIsFinishedByTheNext(t *testing.T) {
	api := written(t, "openapi", "api.yaml", smallAPI)
	for _, before := range []testproject.Files{{}, {"catalog/tools.yaml": "tools: {get_cart: {}}\n"}} {
		clean := testproject.New(t, before)
		changes := run(t, clean, api).Changes
		for done := range changes {
			dir := testproject.New(t, before)
			testproject.Write(t, dir, testproject.Files{lockName: "", "catalog/" + stageName + "/0": "half a fi"})
			for _, change := range changes[:done] {
				testproject.Write(t, dir, testproject.Files{change.Name: string(change.New)})
				testproject.Load(t, dir)
			}
			if run(t, dir, api); !maps.Equal(contents(t, dir), contents(t, clean)) {
				t.Errorf("after %d files: %v, want %v", done, contents(t, dir), contents(t, clean))
			}
		}
	}
}

func TestAFileThatCannotBeWrittenChangesNoOther(t *testing.T) {
	before := testproject.Files{"catalog/service.yaml": "service:\n", "catalog/operations.yaml/in-the-way.txt": ""}
	dir := testproject.New(t, before)
	if _, err := Run(dir, written(t, "openapi", "api.yaml", smallAPI)); err == nil || !maps.Equal(contents(t, dir), before) {
		t.Errorf("got %v and %v", err, contents(t, dir))
	}
}

func TestImportsAtOnceLoseNothing(t *testing.T) {
	const imports = 8
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range imports {
		list := written(t, "list", "a.csv", fmt.Sprintf("code\nc%d\n", i))
		group.Go(func() {
			if _, err := Run(dir, list); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := testproject.Load(t, dir).Errors; len(got) != imports || len(contents(t, dir)) != 2 {
		t.Errorf("got %v", contents(t, dir))
	}
}

func TestPairs(t *testing.T) {
	operations := []side{{name: "updateBrand"}, {name: "getBrand"}, {name: "getBrands"}, {name: "createAd"}, {name: "addAd"}, {name: "sendInvoice"},
		{"GET /api/v2/notes", "GET", "/api/v2/notes"}, {"n1", "GET", "/api/v2/notes/{id}"}, {"n2", "POST", "/notes"}, {"n3", "POST", "/web/notes"},
		{"n4", "PUT", "/notes/{id}"}, {"n5", "PATCH", "/notes/{id}"}}
	want := map[string]string{"brand_update": "updateBrand", "get_brand": "getBrand", "brand_list": "getBrands", "invoice_send": "sendInvoice",
		"list_notes": "GET /api/v2/notes", "read_note": "n1", "create_note": "n2"}
	for _, prefix := range []string{"", "acme_"} {
		var tools []side
		for _, name := range append(slices.Collect(maps.Keys(want)), "ad_create", "update_note", "search") {
			tools = append(tools, side{name: prefix + name})
		}
		got := map[string]string{}
		for tool, operation := range pairs(tools, operations) {
			got[strings.TrimPrefix(tool, prefix)] = operation
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

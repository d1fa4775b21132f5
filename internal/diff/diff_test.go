package diff

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docsite/internal/published"
	"docsite/internal/site"
	"docsite/internal/testproject"
)

// inventor writes catalogs that load, from a seed.
type inventor struct{ *rand.Rand }

func (r inventor) one(choices ...string) string { return choices[r.IntN(len(choices))] }

// some keeps about half of the items, in another order.
func (r inventor) some(items ...string) []string {
	items = slices.DeleteFunc(slices.Clone(items), func(string) bool { return r.IntN(2) == 0 })
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func (r inventor) mapping(members ...string) string {
	return "{" + strings.Join(r.some(members...), ", ") + "}"
}

func (r inventor) schema(depth int) string {
	shape := r.one("type: string, enum: [x, y]", "type: [integer, 'null'], example: 12345678901234567890", "const: 1.50", "format: date", "anyOf: [{type: string}, {x-note: a}]")
	if depth > 0 && r.IntN(2) == 0 {
		shape = r.one("type: array, items: "+r.schema(depth-1), "type: object, required: [p], properties: {p: "+r.schema(depth-1)+", q: {}}")
	}
	return r.mapping(shape, "description: Some *text*.", "optional: true", "only: "+r.one("rest", "mcp"), "x-column: c")
}

func (r inventor) entry(i int, codes []string) string {
	return r.mapping("title: A title", "meaning: \"Two\\nlines.\"", "message: 'At {f}.'", "group: G", "status: "+r.one("404", "[409, 400]", "200"),
		r.one("lane: result", "lane: http, envelope: {http: {body: $fields}}", "lane: protocol, rpc_code: -32602", "lane: async, reported_by: t0",
			"envelope: {body: {code: $code, more: $fields}}", "envelope: {mcp: {text: $body}}"),
		"retry: "+r.one("never", "after_wait"), "state: "+r.one("rejected", "[unknown, accepted]"), "next_action: poll",
		"fields: "+r.mapping("f: "+r.schema(2), "g: "+r.schema(1)), `headers: {Retry-After: 3, WWW-Authenticate: Bearer error="x"}`,
		r.one("common: true", "common: mcp", "only: {rest: Why.}", "internal: true"), fmt.Sprintf("aliases: [former %d]", i), fmt.Sprintf("slug: own-%d", i),
		"since: v1", "deprecated: "+r.one("true", "v2"), "see: ["+codes[(i+1)%len(codes)]+"]", "replaced_by: "+codes[(i+2)%len(codes)])
}

// project returns the same project twice: in one file, and with its entries spread over several in another order.
func (r inventor) project() (whole, spread testproject.Files) {
	codes := append(r.some("TIMEOUT", "Timeout", "007", "auth.expired", "'https://acme.example/p#a'", "é", "no"), "a", "b", "c")
	documents := append(r.some("service: {name: Acme, version: 1.10, meta_key: com.acme/errors}", "site: {base_url: https://acme.example/docs/}",
		"scopes: {read: Read., write: Write.}", "waivers: [{rule: no-action, reason: Later.}]",
		"envelope: "+r.mapping("body: {ok: false, error: {code: $code, again: $retry, details: $fields}}", "fields: {id: "+r.schema(1)+"}",
			"values: {retry: {never: false, after_wait: true}}", "async: {result: $body}", "http: {body: {error: $code, ...: $fields}}",
			"rest: {content_type: application/problem+json}", "mcp: {structured: false, text: '$code: $message'}")), "format: 1")
	for i, code := range codes {
		documents = append(documents, "errors: {"+code+": "+r.entry(i, codes)+"}")
	}
	sends := func() string {
		var listed []string
		for _, code := range r.some(codes...) {
			listed = append(listed, code+": "+r.one("", "A note.", "{status: 410, message: Gone.}"))
		}
		return "errors: {" + strings.Join(listed, ", ") + "}"
	}
	for i := range 1 + r.IntN(3) {
		documents = append(documents,
			fmt.Sprintf("tools: {t%d: %s}", i, r.mapping(sends(), "scope: [write, read]", fmt.Sprint("rest: Op", i), "gaps: {"+r.one(codes...)+": Why.}")),
			fmt.Sprintf("operations: {Op%d: %s}", i, r.mapping(sends(), "method: get", "path: '/a/{id}'", "description: Text.")))
	}
	whole, spread = testproject.Files{"catalog/all.yaml": strings.Join(documents, "\n---\n")}, testproject.Files{}
	for _, i := range r.Perm(len(documents)) {
		spread[fmt.Sprintf("catalog/%d.yaml", r.IntN(3))] += "---\n" + documents[i] + "\n"
	}
	for _, name := range r.some("content/a b.md", "content/guides/café.md", "content/errors.md") {
		whole[name] = "---\naliases: [/was/" + name + "]\n---\n"
		spread[name] = whole[name]
	}
	return whole, spread
}

func open(t *testing.T, dir string) *published.Site {
	t.Helper()
	side := OpenProject(dir)
	if side.Site == nil {
		t.Fatalf("it does not load: %v", side.Findings)
	}
	return side.Site
}

// deployed returns the errors.json of a build under another base path, read back.
func deployed(t *testing.T, dir string) *published.Site {
	t.Helper()
	planned, _, _ := site.Plan(dir, site.Options{BaseURL: "/preview/7/"})
	var text bytes.Buffer
	if err := planned.Published().Write(&text); err != nil {
		t.Fatal(err)
	}
	read, findings := published.Read(published.FileName, text.Bytes())
	if read == nil {
		t.Fatal(findings)
	}
	return read
}

func wantAlike(t *testing.T, sides ...*published.Site) {
	t.Helper()
	for i, before := range sides {
		for j, after := range sides {
			for _, f := range Compare(before, after) {
				t.Errorf("from side %d to side %d: %s [%s]", i, j, f.Message, f.Rule.ID)
			}
		}
	}
}

func TestAProjectHasNoDiffAgainstItselfOrItsErrorsJSON(t *testing.T) {
	for seed := range uint64(30) {
		whole, spread := inventor{rand.New(rand.NewPCG(seed, 0))}.project()
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			t.Log(whole)
			dir := testproject.New(t, whole)
			wantAlike(t, open(t, dir), open(t, testproject.New(t, spread)), deployed(t, dir))
		})
	}
}

func TestRealProjectsHaveNoDiffAgainstTheirErrorsJSON(t *testing.T) {
	for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media")} {
		wantAlike(t, open(t, dir), deployed(t, dir))
	}
	for _, name := range []string{"slack", "telegram", "cloudfoundry"} {
		dir := testproject.Shared(t, "catalogs", name)
		wantAlike(t, open(t, dir), deployed(t, dir))
	}
}

func TestTheFurtherPagesOfAListAreNoPromise(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"catalog/c.yaml": "errors: {a: {}}"})
	longer := open(t, dir)
	longer.Pages = append(longer.Pages, "errors/~2/", "errors/a/~2/")
	wantAlike(t, longer, open(t, dir))
}

func TestAMergedCodesChangesAreToldUnderItsOldName(t *testing.T) {
	side := func(catalog string) *published.Site {
		return open(t, testproject.New(t, testproject.Files{"catalog/c.yaml": catalog}))
	}
	const want = `the status of "a" (now "b") changes from 400 to 404`
	got := Compare(side("errors: {a: {status: 400}, b: {status: 404}}"), side("errors: {b: {status: 404, aliases: [a]}}"))
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v", got)
	}
}

func TestAPageCanBecomeAFileInStatic(t *testing.T) {
	const catalog = "errors: {a: {}}"
	before := testproject.New(t, testproject.Files{"catalog/c.yaml": catalog, "content/app.md": "# App"})
	for file, lost := range map[string]int{"static/app/index.html": 0, "static/other/index.html": 1} {
		after := testproject.New(t, testproject.Files{"catalog/c.yaml": catalog, file: "<h1>App</h1>"})
		if got := Compare(open(t, before), open(t, after)); len(got) != lost {
			t.Errorf("with %s: %v", file, got)
		}
	}
}

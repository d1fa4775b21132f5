package published_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"docsite/internal/catalog"
	"docsite/internal/published"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

func write(t testing.TB, site *published.Site) []byte {
	t.Helper()
	var out bytes.Buffer
	// This check also refuses an object that repeats a name.
	if err := site.Write(&out); err != nil || !jsontext.Value(out.Bytes()).IsValid() {
		t.Fatalf("not JSON: %v\n%s", err, out.Bytes())
	}
	return out.Bytes()
}

func siteOf(c *catalog.Catalog) *published.Site {
	return &published.Site{Catalog: c, BasePath: "/docs/", Pages: []string{"", "errors/"},
		Redirects: []published.Redirect{{From: "old/", To: "errors/"}}}
}

// relations spells out what pages show and errors.json leaves to be worked out again.
func relations(c *catalog.Catalog) string {
	var out strings.Builder
	for _, e := range c.Errors {
		fmt.Fprintln(&out, e.Code, e.Slug, len(e.Tools), len(e.Operations), e.Surfaces)
	}
	return out.String()
}

func readsBack(t *testing.T, c *catalog.Catalog) {
	t.Helper()
	first := write(t, siteOf(c))
	site, findings := published.Read("errors.json", first)
	if site == nil {
		t.Fatalf("%s: %s\n%s", findings[0].Pos, findings[0].Message, first)
	}
	if second := write(t, site); !bytes.Equal(first, second) {
		t.Errorf("wrote\n%.3000s\nand then\n%.3000s", first, second)
	}
	if before, after := relations(c), relations(site.Catalog); before != after {
		t.Errorf("had\n%.3000s\nand then\n%.3000s", before, after)
	}
}

func TestReadsBackWhatItWrote(t *testing.T) {
	readsBack(t, testproject.Load(t, testproject.Repo()))
	readsBack(t, testproject.Load(t, testproject.Repo("examples", "media")))
	for _, name := range []string{"slack", "telegram", "cloudfoundry"} {
		t.Run(name, func(t *testing.T) { readsBack(t, testproject.Load(t, testproject.Shared(t, "catalogs", name))) })
	}
}

// Everything here that must stay unpublished holds the word "private".
const guarded = `
x-owner: private
service: {name: Acme, x-team: private}
site: {links: [{title: Home, url: /, x-id: private}]}
envelope: {x-why: private, values: {retry: {never: false, x-why: private}, next_action: {x-why: private}}, mcp: {x-why: private}}
errors:
  private_code: {internal: true, common: true, aliases: [private_alias], title: private}
  007:
    x-ticket: private
    see: [private_code]
    replaced_by: private_code
    only: {rest: Why., x-why: private}
    fields: {n: {x-column: private, example: 12345678901234567890, items: {anyOf: [{x-why: private}]}}}
  always: {common: true}
  listed: {common: true}
tools:
  t: {x-team: private, errors: {private_code: private, listed: }, rest: o, gaps: {private_code: private}}
operations:
  o: {method: get, path: /a, errors: {private_code: , 007: {status: 410, x-why: private}}}
waivers: [{rule: slug-case, code: private_code, reason: private}]
`

func TestNothingPrivateIsPublished(t *testing.T) {
	c := testproject.Catalog(t, guarded)
	if text := string(write(t, siteOf(c))); strings.Contains(text, "private") || strings.Contains(text, `"x-`) {
		t.Errorf("got\n%s", text)
	}
	readsBack(t, c)
}

func TestThePublicShape(t *testing.T) {
	root, _ := tree.ParseJSON("errors.json", write(t, siteOf(testproject.Catalog(t, guarded))))
	first := func(list string) *tree.Node { return root.Get(list).Items[0] }
	for _, c := range []struct {
		got  *tree.Node
		want string
	}{
		{root.Get("format"), `1`},
		{root.Get("service", "name"), `"Acme"`},
		{root.Get("pages"), `["/docs/","/docs/errors/"]`},
		{first("redirects"), `{"from":"/docs/old/","to":"/docs/errors/"}`},
		{first("errors").Get("code"), `"007"`},
		{first("errors").Get("url"), `"/docs/errors/007/"`},
		{first("errors").Get("operations"), `["o"]`},
		{first("errors").Get("examples", "rest", "body", "n"), `12345678901234567890`},
		{root.Get("errors").Items[1].Get("tools"), `["t"]`},
		{first("tools").Get("errors"), `["always","listed"]`},
		{first("operations"), `{"id":"o","url":"/docs/operations/o/","method":"GET","path":"/a","errors":["007","always","listed"],"notes":{"007":{"status":410}}}`},
		{first("parity"), `{"tool":"t","code":"007","state":"explained","side":"rest","reason":"Why."}`},
	} {
		if c.got.JSON() != c.want {
			t.Errorf("got %s, want %s", c.got.JSON(), c.want)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, rule := range map[string]string{
		"": "not-errors-json", "[]": "not-errors-json", `{"format": 1, "errors": {}}`: "not-errors-json",
		"<!doctype html>": "syntax", `{"format": 1, "errors": [`: "syntax", "\xff": "encoding",
		`{"format": 2, "errors": [], "new": 1}`: "newer-format", `{"format": 1, "errors": [{}]}`: "invalid-value",
	} {
		if site, findings := published.Read("f", []byte(text)); site != nil || len(findings) != 1 || findings[0].Rule.ID != rule {
			t.Errorf("%q gave %v", text, findings)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsReported(t *testing.T) {
	if siteOf(testproject.Catalog(t, guarded)).Write(fullDisk{}) == nil {
		t.Error("no error")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(write(f, siteOf(testproject.Catalog(f, guarded))))
	f.Add([]byte(`{"format":1,"errors":[{"code":"a","common":"mcp"}],"tools":[{"name":"t","errors":["a"],"notes":{"a":"n"}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		site, findings := published.Read("errors.json", data)
		if (site == nil) != findings.Fails(false) {
			t.Fatalf("got %v with %v", site, findings)
		}
		if site != nil {
			readsBack(t, site.Catalog)
		}
	})
}

// FuzzCatalog holds that any catalog that loads can be published and read back.
func FuzzCatalog(f *testing.F) {
	f.Add(guarded)
	f.Add("envelope: {async: {s: 1, ...: $body}, mcp: {text: $body}}\nerrors: {a: {lane: async, message: '{f}', fields: {f: {example: [1]}}}}")
	f.Add("errors: {1: {lane: protocol}, A: {lane: http, headers: {B: c}, envelope: {http: {body: $fields}}}, a: {deprecated: true, state: []}}")
	f.Fuzz(func(t *testing.T, yaml string) {
		if c, findings := catalog.Merge([]*catalog.Part{catalog.NewPart(tree.ParseYAML("c.yaml", []byte(yaml)))}); !findings.Fails(false) {
			readsBack(t, c)
		}
	})
}

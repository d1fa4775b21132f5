package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

func codes(entries []*catalog.Entry) string {
	var names []string
	for _, e := range entries {
		names = append(names, e.Code)
	}
	return strings.Join(names, " ")
}

func TestACodeIsItsCharactersAsTyped(t *testing.T) {
	c := testproject.Catalog(t, `
service: {version: 1.10}
errors: {007: , 7: , 1e3: , 0x1F: , no: , null: , true: , 12345678901234567890: {since: 2026-07-28, see: [007, no]}}
tools: {t: {errors: [007, 1e3, 0x1F, no, null, true]}}`)
	if got := codes(c.Errors); got != "0x1F 1e3 7 007 12345678901234567890 no null true" {
		t.Errorf("codes: %s", got)
	}
	if got := codes(c.Tool("t").Own()); got != "0x1F 1e3 007 no null true" {
		t.Errorf("the tool's codes: %s", got)
	}
	long := c.Entry("12345678901234567890")
	if c.Service.Version != "1.10" || long.Since != "2026-07-28" || !slices.Equal(catalog.Names(long.See), []string{"007", "no"}) {
		t.Errorf("got %q, %q, %v", c.Service.Version, long.Since, long.See)
	}
}

func TestNothingIsGuessed(t *testing.T) {
	c := testproject.Load(t, testproject.New(t, testproject.Files{"catalog/c.json": `{"$schema": "s.json", "errors":
		{"timeout": {"title": null, "deprecated": false, "fields": {"f": {"description": null, "example": null}}}}}`}))
	e := c.Entry("timeout")
	if got := e.Encode(tree.NewMap()).JSON(); got != `{"lane":"result","fields":{"f":{"example":null}}}` {
		t.Errorf("got %s", got)
	}
	if c.Service.MCPRevision != catalog.Revision20260728 || e.Address() != "errors/timeout/" {
		t.Errorf("got %s, %s", c.Service.MCPRevision, e.Address())
	}
}

func TestValuesAsOtherProgramsWriteThem(t *testing.T) {
	e := testproject.Catalog(t, "\ufefferrors:\r\n  a: {status: [404.0, '410'], retry: Never, internal: False}\r\n").Entry("a")
	if !slices.Equal(e.Statuses, []int{404, 410}) || e.Retry != catalog.RetryNever {
		t.Errorf("got %v, %q", e.Statuses, e.Retry)
	}
}

func TestWhichSurfacesHaveExamples(t *testing.T) {
	const both = "tools: {t: {errors: onTool}}\noperations: {o: {errors: onOperation}}\n"
	for _, c := range []struct{ rest, code, want string }{
		{"", "unlisted", "[mcp rest]"},
		{"tools: {t: }", "unlisted", "[mcp]"},
		{"operations: {o: }", "unlisted", "[rest]"},
		{"service: {surfaces: []}", "unlisted", "[]"},
		{"service: {surfaces: []}", "rpc", "[]"},
		{both, "onTool", "[mcp]"},
		{both, "onOperation", "[rest]"},
		{both, "common", "[rest]"},
		{both, "restOnly", "[rest]"},
		{both, "rpc", "[mcp]"},
		{both + "service: {surfaces: rest}", "onTool", "[]"},
	} {
		loaded := testproject.Catalog(t, `errors: {unlisted: , onTool: , onOperation: , common: {common: rest},
  restOnly: {only: {rest: Why.}}, rpc: {lane: protocol, rpc_code: 0}}`+"\n"+c.rest)
		if got := fmt.Sprint(loaded.Entry(c.code).Surfaces); got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.code, c.rest, got, c.want)
		}
	}
}

func TestAToolsCodes(t *testing.T) {
	c := testproject.Catalog(t, `
errors: {own: , later: {lane: async, reported_by: t}, always: {common: true}, web: {common: rest}, hidden: {internal: true}}
tools: {t: {errors: [own, later, always, hidden]}}`)
	if got := codes(c.Codes(c.Tool("t"))); got != "later own always" {
		t.Errorf("codes: %s", got)
	}
	if got := c.MetaCodes(c.Tool("t")); !slices.Equal(got, []string{"own", "always"}) {
		t.Errorf("_meta: %v", got)
	}
	if c.Entry("hidden") != nil || !c.Tool("t").Sends(c.Known("hidden")) {
		t.Error("an internal code must be known, and not published")
	}
}

func TestAOneSidedPropertyLeavesTheOtherSurface(t *testing.T) {
	field := testproject.Catalog(t, `
errors:
  a:
    fields:
      issues:
        example: [{in: body, path: /a, at: {line: 1, tool: t}}]
        items:
          required: [in, path]
          examples: [{in: query, path: /b}]
          properties: {in: {only: rest}, path: {}}
          allOf: [{properties: {at: {properties: {line: {only: rest}, tool: {only: mcp}}}}}]`).Entry("a").Fields[0]
	for _, c := range []struct {
		got  *tree.Node
		want string
	}{
		{field.Example(catalog.MCP), `[{"path":"/a","at":{"tool":"t"}}]`},
		{field.Example(catalog.REST), `[{"in":"body","path":"/a","at":{"line":1}}]`},
		{field.JSONSchema(catalog.MCP), `{"items":{"required":["path"],"examples":[{"path":"/b"}],"properties":{"path":{}},` +
			`"allOf":[{"properties":{"at":{"properties":{"tool":{}}}}}]}}`},
	} {
		if c.got.JSON() != c.want {
			t.Errorf("got %s, want %s", c.got.JSON(), c.want)
		}
	}
}

func TestParity(t *testing.T) {
	c := testproject.Catalog(t, `
errors:
  shared: {fields: {etag: {only: rest}, issues: {items: {properties: {in: {only: rest}, path: {}}}}}}
  second: {}
  tool_gap: {}
  rest_gap: {}
  excused: {}
  rest_only: {only: {rest: No headers.}}
  wrong_side: {only: {rest: No headers.}}
  always: {common: true}
  web: {common: rest}
  later: {lane: async}
  door: {lane: http}
  hidden: {internal: true}
tools:
  t: {errors: [shared, second, tool_gap, wrong_side, later, hidden], rest: [a, b, a], gaps: {excused: On purpose.}}
  alone: {errors: shared}
operations:
  a: {errors: [shared, rest_gap, excused, door, web]}
  b: {errors: [second, rest_gap, rest_only, later]}`)
	var got []string
	for _, row := range c.Parity(c.Tool("t")) {
		words := []string{row.Entry.Code, string(row.State), string(row.Side), row.Reason}
		for _, field := range row.Differs {
			words = append(words, field.Name)
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	want := []string{
		"tool_gap gap mcp", "wrong_side gap mcp", "rest_gap gap rest", "web gap rest",
		"excused explained rest On purpose.", "rest_only explained rest No headers.",
		"later both", "second both", "shared both etag issues[].in", "always both",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if c.Parity(c.Tool("alone")) != nil || len(c.Tool("t").Counterparts) != 2 {
		t.Error("a tool with no counterpart has no rows, and an operation counts once")
	}
}

func TestAPartCanBeMergedAgain(t *testing.T) {
	kept := catalog.NewPart(tree.ParseYAML("a.yaml", []byte("errors: {a: {see: [b]}}\ntools: {t: {errors: [b, a], rest: o}}\noperations: {o: }")))
	catalog.Merge([]*catalog.Part{kept})
	c, findings := catalog.Merge([]*catalog.Part{kept, catalog.NewPart(tree.ParseYAML("b.yaml", []byte("errors: {b: }")))})
	a, tool := c.Entry("a"), c.Tool("t")
	if len(findings) > 0 || len(a.See) != 1 || len(a.Tools) != 1 || len(tool.Counterparts) != 1 || codes(tool.Own()) != "a b" {
		t.Errorf("the first merge left its mark: %+v %+v %s", a, tool, describe(findings))
	}
}

func FuzzLoad(f *testing.F) {
	for _, m := range slices.Concat(misshapen, inconsistent) {
		f.Add(m.source())
	}
	f.Fuzz(func(t *testing.T, yaml string) {
		c, findings := loadText(yaml)
		for _, finding := range findings {
			if finding.Pos.File == "" || finding.Fix == "" {
				t.Errorf("no place or no fix: %+v", finding)
			}
		}
		// Commands go on with a broken catalog, to report the rest.
		for _, tool := range c.Tools {
			c.Parity(tool)
		}
		addresses := map[string]bool{}
		for _, e := range c.Errors {
			for _, field := range e.AllFields() {
				field.Example(catalog.MCP)
				field.JSONSchema(catalog.REST)
			}
			if !safeSlug.MatchString(e.Slug) || addresses[e.Slug] && !findings.Fails(false) {
				t.Errorf("%q has the slug %q", e.Code, e.Slug)
			}
			addresses[e.Slug] = true
		}
	})
}

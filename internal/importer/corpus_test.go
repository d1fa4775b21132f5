package importer

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testproject"
)

type truth struct {
	Kind              string
	Operations, Tools int
	At                string `json:"code_location"`
	Codes             []string
	Optional          []string `json:"optional_codes"`
	Spot              map[string][]string
	ByStatus          map[string]map[string][]string `json:"spot_by_status"`
}

func TestCorpus(t *testing.T) {
	data, err := os.ReadFile(testproject.Shared(t, "corpus", "truth.json"))
	var truths map[string]truth
	if err = cmp.Or(err, json.Unmarshal(data, &truths)); err != nil {
		t.Fatal(err)
	}
	for name, want := range truths {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, from := t.TempDir(), open(want.Kind, testproject.Shared(t, "corpus", name))
			first := run(t, dir, from)
			want.check(t, testproject.Load(t, dir))
			builds(t, dir)
			if again := run(t, dir, from); again.Changes != nil || len(again.Findings) != len(first.Findings) {
				t.Errorf("the second import differs: %s", messages(again))
			}
		})
	}
}

func (want truth) check(t *testing.T, c *catalog.Catalog) {
	same := func(what string, got, codes []string) {
		isOptional := func(code string) bool { return slices.Contains(want.Optional, code) }
		if got = slices.DeleteFunc(slices.Sorted(slices.Values(got)), isOptional); !slices.Equal(got, codes) {
			t.Errorf("%s: got %q, want %q", what, got, codes)
		}
	}
	same("codes", slices.Collect(c.CodeNames()), want.Codes)
	if len(c.Operations) != want.Operations || len(c.Tools) != want.Tools {
		t.Errorf("got %d operations and %d tools", len(c.Operations), len(c.Tools))
	}
	if at := statedPlace(c, catalog.REST); strings.HasPrefix(want.At, "/") && at.String() != want.At || !strings.HasPrefix(want.At, "/") && len(c.Service.Surfaces) > 0 {
		t.Errorf("the envelope has the code at %q, with examples for %v", at, c.Service.Surfaces)
	}
	for name, codes := range want.Spot {
		if want.Operations+want.Tools > 0 {
			same(name, codesSent(c, cmp.Or(c.Operation(name), c.Tool(name))), codes)
		}
	}
	for name, byStatus := range want.ByStatus {
		got := map[string][]string{}
		for _, send := range c.Operation(name).Listed {
			status := strconv.Itoa(cmp.Or(send.Status, send.Entry.Status()))
			got[status] = append(got[status], send.Code)
		}
		for status, codes := range byStatus {
			same(name+" "+status, got[status], codes)
		}
	}
}

func TestBothSurfacesOfOneServiceGiveOneCatalog(t *testing.T) {
	api := open("openapi", testproject.Shared(t, "corpus", "openapi", "marginalis", "openapi.json"))
	tools := open("mcp", testproject.Shared(t, "corpus", "mcp", "marginalis", "mcp-tools.json"))
	for _, order := range [][]Source{{api, tools}, {tools, api}} {
		dir := t.TempDir()
		for _, from := range order {
			if result := run(t, dir, from); len(result.Findings) > 0 {
				t.Error(messages(result))
			}
		}
		c := testproject.Load(t, dir)
		if len(c.Errors) != 20 || slices.ContainsFunc(c.Errors, func(e *catalog.Entry) bool { return len(e.Surfaces) != 2 || e.Override != nil }) {
			t.Errorf("want 20 codes on both surfaces, got %s", contents(t, dir)["catalog/errors.yaml"])
		}
		if got := catalog.Names(c.Tool("get_note").REST); !slices.Equal(got, []string{"GET /api/v3/notes/{note_id}"}) {
			t.Errorf("get_note is paired with %q", got)
		}
	}
}

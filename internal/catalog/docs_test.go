package catalog_test

import (
	"cmp"
	"regexp"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

// A JSON block in the manual is the REST body of the first code of the YAML block before it.
func TestTheManualsExamplesHold(t *testing.T) {
	schema := formatSchema(t)
	var c *catalog.Catalog
	for _, block := range testproject.Examples(t, "catalog.md") {
		documents, findings := tree.Parse("example."+block.Language, []byte(block.Code))
		if findings != nil {
			t.Fatalf("%s\n%s", block.Code, describe(findings))
		}
		if block.Language == "json" {
			if got := envelope.Body(c, c.Errors[0], catalog.REST, nil).JSON(); got != documents[0].JSON() {
				t.Errorf("the manual shows %s, and the catalog gives %s", block.Code, got)
			}
			continue
		}
		c, findings = loadText(block.Code)
		if err := schema.Validate(plain(t, documents[0])); err != nil || len(c.Apply(findings)) > 0 {
			t.Errorf("%s\n%v\n%s", block.Code, err, describe(findings))
		}
	}
}

func TestTheManualsSlugsHold(t *testing.T) {
	_, table, _ := strings.Cut(testproject.Manual(t, "catalog.md"), "| Name | Slug |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := regexp.MustCompile("`(.+)` \\| `(.+)`").FindAllStringSubmatch(table, -1)
	if len(rows) == 0 {
		t.Fatal("no slugs")
	}
	for _, row := range rows {
		if got := catalog.Slug(row[1]); got != row[2] {
			t.Errorf("%s has the slug %s", row[1], got)
		}
	}
}

func TestTheManualHasEveryKeyInItsSection(t *testing.T) {
	text, format := testproject.Manual(t, "catalog.md"), catalog.JSONSchema().Get("properties")
	expect := func(heading, word string) {
		_, section, _ := strings.Cut(text, "\n## "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		if !strings.Contains(section, "`"+word+"`") && !strings.Contains(section, "`"+word+": ") && !strings.Contains(section, "`{"+word+": ") {
			t.Errorf("docs/catalog.md does not give %s under %q", word, heading)
		}
	}
	headings := map[string]string{"service": "Service", "site": "Site", "envelope": "The envelope", "errors": "Errors",
		"tools": "Tools and operations", "operations": "Tools and operations", "waivers": "Waivers"}
	var visit func(heading string, schema *tree.Node)
	visit = func(heading string, schema *tree.Node) {
		if schema == nil {
			return
		}
		for _, key := range schema.Get("properties").Entries() {
			// A code's envelope, and the words under values, are given in another section.
			if expect(heading, key.Name); key.Name != "envelope" && schema != format.Get("envelope", "properties", "values") {
				visit(heading, key.Value)
			}
		}
		for _, word := range schema.Get("enum").Elements() {
			expect(heading, word.Text)
		}
		for _, inner := range append([]*tree.Node{schema.Get("additionalProperties"), schema.Get("items")}, schema.Get("anyOf").Elements()...) {
			visit(heading, inner)
		}
	}
	for _, key := range format.Members {
		expect("Files", key.Name)
		visit(cmp.Or(headings[key.Name], "Files"), key.Value)
	}
	for _, slot := range catalog.Slots {
		expect("The envelope", slot)
	}
}

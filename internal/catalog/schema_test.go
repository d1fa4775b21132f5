package catalog_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"docsite/internal/catalog"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

func plain(t *testing.T, node *tree.Node) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(node.JSON()))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func formatSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("catalog.json", plain(t, catalog.JSONSchema())); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("catalog.json")
}

func TestSchemaAcceptsRealCatalogs(t *testing.T) {
	schema := formatSchema(t)
	accepts := func(t *testing.T, dir string) {
		files, _ := catalog.Files(dir)
		if len(files) == 0 {
			t.Fatalf("no catalog in %s", dir)
		}
		for _, file := range files {
			documents, _ := tree.Read(file)
			for _, document := range documents {
				if err := schema.Validate(plain(t, document)); err != nil {
					t.Errorf("%s: %v", file.Path, err)
				}
			}
		}
	}
	accepts(t, testproject.Repo())
	accepts(t, testproject.Repo("examples", "media"))
	for _, name := range []string{"slack", "telegram", "cloudfoundry"} {
		t.Run(name, func(t *testing.T) { accepts(t, testproject.Shared(t, "catalogs", name)) })
	}
}

func TestSchemaRefusesWhatTheLoaderRefuses(t *testing.T) {
	schema := formatSchema(t)
	for _, m := range misshapen {
		documents, _ := tree.ParseYAML("c.yaml", []byte(m.source()))
		if schema.Validate(plain(t, documents[0])) == nil {
			t.Errorf("accepted: %s", m.source())
		}
	}
}

package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	speakeasy "github.com/speakeasy-api/openapi-overlay/pkg/overlay"
	"gopkg.in/yaml.v3"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/envelope"
	"docsite/internal/importer"
	"docsite/internal/source"
	"docsite/internal/testproject"
)

// apply gives the document after another team's implementation of Overlays has applied ours.
func apply(t *testing.T, c *catalog.Catalog, document []byte) []byte {
	t.Helper()
	dir := testproject.New(t, testproject.Files{"overlay.json": string(render(t, "openapi", &Input{Catalog: c}))})
	parsed, err := speakeasy.Parse(filepath.Join(dir, "overlay.json"))
	if err != nil {
		t.Fatal(err)
	}
	var root yaml.Node
	if err := yaml.Unmarshal(document, &root); err != nil {
		t.Fatal(err)
	}
	if err := parsed.Validate(); err != nil {
		t.Fatal(err)
	}
	if err := parsed.ApplyTo(&root); err != nil {
		t.Fatal(err)
	}
	if document, err = yaml.Marshal(&root); err != nil {
		t.Fatal(err)
	}
	return document
}

// validated also holds each example against its schema.
func validated(t *testing.T, document []byte, options ...openapi3.ValidationOption) *openapi3.T {
	t.Helper()
	loaded, err := openapi3.NewLoader().LoadFromData(document)
	if err == nil {
		err = loaded.Validate(t.Context(), options...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// successOnly describes the catalog's operations without any failure.
func successOnly(t *testing.T, c *catalog.Catalog) []byte {
	t.Helper()
	type object = map[string]any
	paths, inBraces := map[string]object{}, regexp.MustCompile(`\{(.*?)\}`)
	for _, p := range c.Operations {
		path, method, parameters := p.Path, strings.ToLower(p.Method), []object{}
		if path == "" || method == "" {
			path, method = "/"+p.Slug, "post"
		}
		for _, name := range inBraces.FindAllStringSubmatch(path, -1) {
			parameters = append(parameters, object{"name": name[1], "in": "path", "required": true, "schema": object{"type": "string"}})
		}
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][method] = object{"operationId": p.Name, "parameters": parameters, "responses": object{"200": object{"description": "Done."}}}
	}
	document, err := yaml.Marshal(object{"openapi": "3.0.3", "info": object{"title": "API", "version": "1"}, "paths": paths})
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func importsToTheSameCodes(t *testing.T, c *catalog.Catalog, document []byte) {
	t.Helper()
	dir := testproject.New(t, testproject.Files{"api.yaml": string(document)})
	result, err := importer.Run(dir, importer.OpenAPI(source.File{Name: "api.yaml", Path: filepath.Join(dir, "api.yaml")}, declared.Options{}))
	if err != nil || len(result.Findings) > 0 {
		t.Fatal(err, result.Findings)
	}
	imported, reader := testproject.Load(t, dir), envelope.NewReader(c)
	compare := func(what string, found, stated []*catalog.Entry) {
		got, want := map[string]bool{}, map[string]bool{}
		for _, e := range found {
			// A body may give the code as the address of its page.
			named, _ := reader.Named(e.Code)
			got[cmp.Or(named, e).Code] = true
		}
		for _, e := range stated {
			if e.Lane != catalog.LaneAsync && slices.Contains(e.Surfaces, catalog.REST) {
				want[e.Code] = true
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s has %v, want %v", what, got, want)
		}
	}
	// Only an operation can tell of a code that has no body.
	compare("the catalog", imported.Errors, slices.DeleteFunc(slices.Clone(c.Errors), func(e *catalog.Entry) bool {
		return envelope.CodeSchema(c, e, catalog.REST) == nil && !slices.ContainsFunc(c.Operations, func(p *catalog.Endpoint) bool { return p.Sends(e) })
	}))
	for _, operation := range c.Operations {
		compare(operation.Name, imported.Codes(imported.Operation(operation.Name)), c.Codes(operation))
	}
}

func TestOverlayGivesAValidDocumentWithTheSameCodes(t *testing.T) {
	for name, c := range catalogs(t) {
		if !c.Shows(catalog.REST) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The library walks the whole document for each action.
			c.Operations = c.Operations[:min(len(c.Operations), 30)]
			document := apply(t, c, successOnly(t, c))
			validated(t, document)
			importsToTheSameCodes(t, c, document)
			// In 3.1 this library refuses null without type: null, which JSON Schema does not, so examples go to another.
			newer := validated(t, bytes.Replace(document, []byte("openapi: 3.0.3"), []byte("openapi: 3.1.0"), 1), openapi3.DisableExamplesValidation())
			for key, example := range newer.Components.Examples {
				schema, err := json.Marshal(newer.Components.Schemas[key])
				if err == nil {
					err = compile(t, schema, "").Validate(example.Value.Value)
				}
				if err != nil {
					t.Errorf("%s: %v", key, err)
				}
			}
		})
	}
}

func TestOverlayKeepsWhatTheCatalogDoesNotDescribe(t *testing.T) {
	c := testproject.Load(t, "testdata/awkward")
	// No operationId, a shared response, an example beside which examples may not stand, and a header of another type.
	once := apply(t, c, []byte(`
openapi: 3.0.3
info: {title: API, version: "1"}
components: {responses: {Shared: {description: Shared.}}}
paths:
  /things/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        200: {description: Done.}
        "404": {$ref: "#/components/responses/Shared"}
        400:
          description: Old.
          headers: {Trace: {schema: {type: string}}, Retry-After: {schema: {type: integer, minimum: 1}}}
          content: {application/json: {schema: {type: string}, example: old}, text/html: {}}
`))
	for _, document := range [][]byte{once, apply(t, c, once)} {
		responses := validated(t, document).Paths.Value("/things/{id}").Get.Responses
		if got, want := slices.Sorted(maps.Keys(responses.Map())), []string{"200", "400", "401", "404", "422", "default"}; !slices.Equal(got, want) {
			t.Errorf("responses %v, want %v", got, want)
		}
		refused := responses.Status(400).Value
		if refused.Headers["Trace"] == nil || refused.Content["text/html"] == nil || *responses.Status(200).Value.Description != "Done." {
			t.Error("something of the team's is gone")
		}
		for key, want := range map[string]int{"400": 2, "404": 1, "default": 2} {
			if body := responses.Value(key).Value.Content["application/json"]; len(body.Schema.Value.AnyOf) != want || len(body.Examples) != want {
				t.Errorf("%s has %d schemas and %d examples, want %d", key, len(body.Schema.Value.AnyOf), len(body.Examples), want)
			}
		}
	}
}

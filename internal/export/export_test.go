package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

// catalogs loads the reference sites, the test catalogs, and the public ones where they are present.
func catalogs(t *testing.T) map[string]*catalog.Catalog {
	t.Helper()
	all := map[string]*catalog.Catalog{
		"adcrunch": testproject.Load(t, testproject.Repo()),
		"media":    testproject.Load(t, testproject.Repo("examples", "media")),
		"awkward":  testproject.Load(t, "testdata/awkward"),
		"problem":  testproject.Load(t, "testdata/problem"),
		"bare":     testproject.Catalog(t, "errors: {timeout: {}}"),
	}
	t.Run("public catalogs", func(t *testing.T) {
		for _, name := range []string{"slack", "telegram", "cloudfoundry"} {
			all[name] = testproject.Load(t, testproject.Shared(t, "catalogs", name))
		}
	})
	return all
}

func render(t testing.TB, format string, in *Input) []byte {
	t.Helper()
	content, err := Find(format).Render(in)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func decode(t *testing.T, text []byte) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func compile(t *testing.T, text []byte, fragment string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:test", decode(t, text)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("urn:test" + fragment)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// carried returns the part of an example that a schema describes.
func carried(e *catalog.Entry, example *envelope.Example) *tree.Node {
	if example.IsHTTP || e.Lane == catalog.LaneProtocol {
		return example.Body
	}
	return example.Body.Get("structuredContent")
}

func TestEveryExamplePassesItsSchema(t *testing.T) {
	for name, c := range catalogs(t) {
		document, schemas, checked := render(t, "schema", &Input{Catalog: c}), map[catalog.Surface]*jsonschema.Schema{}, 0
		for _, e := range c.Errors {
			for _, example := range envelope.Examples(c, e) {
				body := carried(e, example)
				if body == nil {
					continue
				}
				if schemas[example.Surface] == nil {
					schemas[example.Surface] = compile(t, document, "#/$defs/"+string(example.Surface))
				}
				if err := schemas[example.Surface].Validate(decode(t, body.AppendJSON(nil))); err != nil {
					t.Errorf("%s: %s on %s: %v", name, e.Code, example.Surface, err)
				}
				checked++
			}
		}
		if checked == 0 {
			t.Errorf("%s has no example", name)
		}
	}
}

func TestAToolsSchemaTakesItsOwnCodesAlone(t *testing.T) {
	for name, c := range catalogs(t) {
		for _, tool := range c.Tools {
			exported := Tool(c, tool).Get("outputSchema")
			if exported == nil {
				continue
			}
			if exported.Get("type").Scalar() != "object" {
				t.Errorf("%s: strict clients refuse the root of %s", name, tool.Name)
			}
			schema := compile(t, exported.AppendJSON(nil), "")
			for _, e := range c.Errors {
				if e.Lane != catalog.LaneResult {
					continue
				}
				err := schema.Validate(decode(t, envelope.Body(c, e, catalog.MCP, tool.Listing(e)).AppendJSON(nil)))
				if (err == nil) != tool.Sends(e) {
					t.Errorf("%s: %s sends %s: %v, but validation gives %v", name, tool.Name, e.Code, tool.Sends(e), err)
				}
			}
		}
	}
}

func TestEndpointsThatShareCodesKeepWhatIsTheirOwn(t *testing.T) {
	c := testproject.Catalog(t, `
service: {meta_key: com.example/errors}
errors: {busy: {status: 503, common: true}, gone: {status: 404}}
tools: {a: {}, b: {errors: [gone]}, c: {}}
operations:
  a: {errors: [gone]}
  b: {errors: {gone: Deleted since.}}
  c: {errors: {gone: {message: No such brand.}}}
`)
	tools, _ := tree.ParseJSON("", render(t, "mcp", &Input{Catalog: c}))
	for i, tool := range c.Tools {
		if got, want := tools.Get("tools").Items[i].JSON(), Tool(c, tool).JSON(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, own := range []string{"Deleted since.", "No such brand."} {
		if count := bytes.Count(render(t, "openapi", &Input{Catalog: c}), []byte(own)); count != 1 {
			t.Errorf("the Overlay has %q %d times", own, count)
		}
	}
}

func TestSchemaHoldsABodyToItsCode(t *testing.T) {
	c := testproject.Catalog(t, `
envelope:
  body: {ok: false, error: {code: $code, retryable: $retry, details: $fields}}
  values: {retry: {after_wait: true, never: false}}
errors:
  busy: {retry: after_wait, fields: {seconds: {type: integer}, path: {type: string, only: rest}}}
  gone: {retry: never}`)
	schema := compile(t, render(t, "schema", &Input{Catalog: c, Surface: catalog.MCP}), "")
	for body, valid := range map[string]bool{
		`{"ok":false,"error":{"code":"busy","retryable":true,"details":{"seconds":1}}}`:   true,
		`{"ok":false,"error":{"code":"gone","retryable":false},"added":1}`:                true,
		`{"ok":true,"error":{"code":"gone","retryable":false}}`:                           false,
		`{"ok":false,"error":{"code":"gone","retryable":true}}`:                           false,
		`{"ok":false,"error":{"code":"new","retryable":false}}`:                           false,
		`{"ok":false,"error":{"code":"busy","retryable":true}}`:                           false,
		`{"ok":false,"error":{"code":"busy","retryable":true,"details":{"seconds":"1"}}}`: false,
	} {
		if err := schema.Validate(decode(t, []byte(body))); (err == nil) != valid {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestNoFormatPublishesAnInternalCode(t *testing.T) {
	for _, format := range Formats {
		exported := func() string {
			in := planned(t, "testdata/awkward")
			if format.Folder != nil {
				return fmt.Sprint(contents(t, format.Folder(in)))
			}
			return string(render(t, format.Name, in))
		}
		first := exported()
		if strings.Contains(first, "hidden_from_all") {
			t.Errorf("%s names an internal code", format.Name)
		}
		if first != exported() {
			t.Errorf("%s differs between two runs", format.Name)
		}
	}
}

func TestCellsAreNoFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-a": "'-a", "@x": "'@x", " \t=x": " \t'=x", "a;=x": "a;'=x", "a\n=x": "a\n'=x",
		"-32602": "-32602", "a-b = c": "a-b = c", "": "",
	} {
		if got := inert(cell); got != want {
			t.Errorf("inert(%q) = %q, want %q", cell, got, want)
		}
	}
	c := testproject.Load(t, "testdata/awkward")
	rows, err := csv.NewReader(bytes.NewReader(render(t, "csv", &Input{Catalog: c}))).ReadAll()
	if err != nil || len(rows) != 1+len(c.Errors) {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, cell := range slices.Concat(rows...) {
		if cell != "" && strings.Contains("=+-@", cell[:1]) && cell != "-32602" {
			t.Errorf("%q can run", cell)
		}
	}
}

func TestIdentifiers(t *testing.T) {
	for code, want := range map[string][2]string{
		"not_found":     {"not_found", "CodeNotFound"},
		"NOT_FOUND":     {"NOT_FOUND", "Code_NOT_FOUND"},
		"NotFound":      {"NotFound", "Code_NotFound"},
		"not-found":     {"Not_Found", "Code_Not_Found"},
		"card.declined": {"card__declined", "Code_card__declined"},
		"10001":         {"code_10001", "Code10001"},
		"-32602":        {"code_minus_32602", "Code_code_minus_32602"},
		"not found":     {"not_found___907ba78b", "Code_not_found___907ba78b"},
	} {
		if got := [2]string{identifier(code), goName(code)}; got != want {
			t.Errorf("%q gives %v, want %v", code, got, want)
		}
	}
}

func TestAnyCodeHasALegalIdentifierOfItsOwn(t *testing.T) {
	pieces := []string{"a", "A", "ab", "Ab", "1", "_", "_", "-", "-", ".", " ", "code", "minus", "é", "in"}
	legal := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	for _, name := range []func(string) string{identifier, goName, pyMember} {
		random, owners := rand.New(rand.NewPCG(1, 2)), map[string]string{}
		for range 100_000 {
			code := ""
			for range 1 + random.IntN(5) {
				code += pieces[random.IntN(len(pieces))]
			}
			made := name(code)
			if owner, taken := owners[made]; taken && owner != code || !legal.MatchString(made) {
				t.Fatalf("%q gives %s, which is illegal or belongs to %q", code, made, owner)
			}
			owners[made] = code
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	c := testproject.Load(b, testproject.Repo())
	for _, format := range Formats {
		if format.Render != nil {
			b.Run(format.Name, func(b *testing.B) {
				for b.Loop() {
					render(b, format.Name, &Input{Catalog: c})
				}
			})
		}
	}
}

// Package export turns a catalog into what a team's code and tools need: schemas, an OpenAPI
// Overlay, source files, a spreadsheet. Internal codes are in none of them, and the same catalog
// always gives the same bytes.
package export

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// Format is one thing that can be exported. To add one, write its function and list it in Formats.
type Format struct {
	Name, Summary string
	Options       []string // the flags that apply to it, beside --out
	Standalone    bool     // it needs no project
	Render        func(*Input) ([]byte, error)
}

// The names of the options.
const (
	OptionBaseURL   = "base-url"
	OptionSurface   = "surface"
	OptionTool      = "tool"
	OptionOperation = "operation"
	OptionPackage   = "package"
)

// Formats lists the formats in the order of the help text.
var Formats = []*Format{
	{Name: "schema", Summary: "the JSON Schema of a failure, per surface", Render: failureSchema,
		Options: []string{OptionSurface, OptionTool, OptionOperation}},
	{Name: "mcp", Summary: "each tool's _meta and failure outputSchema, for tools/list", Render: toolList},
	{Name: "openapi", Summary: "an Overlay that adds each operation's error responses", Render: overlay},
	{Name: "ts", Summary: "a TypeScript module", Render: typeScript, Options: []string{OptionBaseURL}},
	{Name: "go", Summary: "a Go file", Render: golang, Options: []string{OptionBaseURL, OptionPackage}},
	{Name: "python", Summary: "a Python module", Render: python, Options: []string{OptionBaseURL}},
	{Name: "csv", Summary: "one row for each code, for a spreadsheet", Render: spreadsheet, Options: []string{OptionBaseURL}},
	{Name: "catalog-schema", Summary: "the JSON Schema of a catalog file, for editors", Standalone: true,
		Render: func(*Input) ([]byte, error) { return jsonFile(catalog.JSONSchema()), nil }},
}

// Find returns the format of that name, or nil.
func Find(name string) *Format {
	if i := slices.IndexFunc(Formats, func(f *Format) bool { return f.Name == name }); i >= 0 {
		return Formats[i]
	}
	return nil
}

// Input is what a format is made from.
type Input struct {
	Catalog         *catalog.Catalog
	BaseURL         string // ends in a slash, and takes the place of site.base_url in page addresses
	Surface         catalog.Surface
	Tool, Operation string
	Package         string

	Notes []string // what the format had to leave out, for the person who runs it
}

func (in *Input) url(address string) string {
	return cmp.Or(in.BaseURL, in.Catalog.Site.BaseURL, "/") + address
}

func jsonFile(document *tree.Node) []byte { return append(document.AppendIndented(nil, nil), '\n') }

// stated is nil for text that the catalog leaves out, so that the member is left out too.
func stated(text string) *tree.Node {
	if text == "" {
		return nil
	}
	return tree.NewString(text)
}

// oneLine keeps only what is visible, so that no character can end a comment or reorder source text.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

func joined[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

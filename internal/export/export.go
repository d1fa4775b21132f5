// Package export turns a catalog into what a team's code and tools need: schemas, an OpenAPI
// Overlay, source files, a spreadsheet, pages. Internal codes are in none of them, and the same catalog
// always gives the same bytes.
package export

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/output"
	"docsite/internal/site"
	"docsite/internal/tree"
)

// Format is one thing that can be exported. To add one, write its function and list it in Formats.
type Format struct {
	Name, Summary string
	Options       []string // the flags that apply to it, beside --out
	Needs         Need
	Render        func(*Input) ([]byte, error)
	Folder        func(*Input) []output.File // in place of Render, for a format of many files
}

// Need is how much of the project a format is made from.
type Need int

// The needs.
const (
	NeedsCatalog Need = iota
	NeedsSite
	NeedsNothing
)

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
	{Name: "json", Summary: "the errors.json that a build publishes", Render: errorsJSON, Needs: NeedsSite, Options: []string{OptionBaseURL}},
	{Name: "schema", Summary: "the JSON Schema of a failure, per surface", Render: failureSchema,
		Options: []string{OptionSurface, OptionTool, OptionOperation}},
	{Name: "mcp", Summary: "each tool's _meta and failure outputSchema, for tools/list", Render: toolList},
	{Name: "openapi", Summary: "an Overlay that adds each operation's error responses", Render: overlay},
	{Name: "ts", Summary: "a TypeScript module", Render: typeScript, Options: []string{OptionBaseURL}},
	{Name: "go", Summary: "a Go file", Render: golang, Options: []string{OptionBaseURL, OptionPackage}},
	{Name: "python", Summary: "a Python module", Render: python, Options: []string{OptionBaseURL}},
	{Name: "csv", Summary: "one row for each code, for a spreadsheet", Render: spreadsheet, Options: []string{OptionBaseURL}},
	{Name: "markdown", Summary: "a folder of pages for Docusaurus, Starlight or Hugo", Folder: markdownFolder, Needs: NeedsSite},
	{Name: "catalog-schema", Summary: "the JSON Schema of a catalog file, for editors", Needs: NeedsNothing,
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
	Site            *site.Site // for a format that needs it
	BaseURL         string     // ends in a slash, and takes the place of site.base_url in page addresses
	Surface         catalog.Surface
	Tool, Operation string
	Package         string

	Notes []string // what the format had to leave out, for the person who runs it
}

func (in *Input) url(address string) string {
	return cmp.Or(in.BaseURL, in.Catalog.Site.BaseURL, "/") + address
}

func errorsJSON(in *Input) ([]byte, error) {
	var file bytes.Buffer
	err := in.Site.Published().Write(&file)
	return file.Bytes(), err
}

func jsonFile(document *tree.Node) []byte { return append(document.AppendIndented(nil, nil), '\n') }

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

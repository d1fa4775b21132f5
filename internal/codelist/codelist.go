// Package codelist reads a list of codes as teams keep them: CSV, TSV, Markdown tables, or JSON and
// YAML of any nesting. It works out which column is which, and returns the rows in the catalog's words.
package codelist

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Options overrides what is otherwise worked out.
type Options struct {
	Columns  map[string]string // by the Key of a Column: its name in the file, or its number from 1
	Encoding encoding.Encoding // nil for UTF-8, and for UTF-16 with a byte order mark
}

// List is what a file says.
type List struct {
	Rows       []Row
	ByEndpoint bool     // each row is an operation or a tool
	IsPage     bool     // Markdown, whose links start from the site that showed it
	Regrouped  int      // how many rows took the group of the row above
	Used       []Choice // the columns that were read, the code's first
	Rivals     []Choice // other columns that could hold the code
	Unused     []string // the names of the columns that were not read
	Ignored    []string // tables and keys that hold no codes
}

// Choice says what a column of the file was, or could be, taken for.
type Choice struct{ Key, Name, Example string }

// Row is one code with what the list says of it, or one operation or tool with its codes.
type Row struct {
	Pos    diag.Pos
	Codes  []string
	Values map[string]string // by the Key of a Column; none is empty
}

// The most that the tables of one list may hold.
const (
	MaxCells   = 5_000_000
	MaxColumns = 1000
)

var noCode = &diag.Rule{ID: "no-code", Severity: diag.Warning,
	Reason: "A row without a code cannot become a page.",
	Fix:    "give the row its code, unless it is a heading or a remark"}

// Rules lists this package's rules.
var Rules = []*diag.Rule{noCode}

// Read reads a list from a file. The result is nil when the findings hold an error.
func Read(file source.File, options Options) (*List, diag.List) {
	text, findings := decode(file, options.Encoding)
	if findings != nil {
		return nil, findings
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	r := &reader{options: options, whole: diag.Pos{File: file.Name}}
	switch format(file.Name, text) {
	case ".md":
		r.list.IsPage = true
		r.markdown(text)
	case ".csv":
		r.delimited(text)
	default:
		r.documents(text)
	}
	return r.result()
}

// FromValue reads a list that is part of another document.
func FromValue(value *tree.Node) (*List, diag.List) {
	r := &reader{whole: value.Pos}
	r.structured(value)
	return r.result()
}

func decode(file source.File, named encoding.Encoding) ([]byte, diag.List) {
	data, findings := file.Bytes(source.MaxSize)
	whole := diag.Pos{File: file.Name}
	switch {
	case findings != nil:
		return nil, findings
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, diag.List{declared.NotSource.At(whole, "this is a workbook or an archive, not text").WithFix("save the sheet as CSV")}
	case named != nil:
		data, _, _ = transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data) // a decoder replaces what it cannot read
	}
	text, findings := source.Decode(file.Name, data)
	for i := range findings {
		findings[i].Fix = "name its encoding, such as --encoding windows-1252, shift_jis or utf-16le, or save it as UTF-8"
	}
	return text, findings
}

// format returns ".csv", ".md" or ".yaml": by the file's name, and where that tells nothing, by its text.
func format(name string, text []byte) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".csv", ".tsv", ".tab", ".psv":
		return ".csv"
	case ".md", ".markdown", ".mdx":
		return ".md"
	case ".json", ".jsonl", ".ndjson", ".yaml", ".yml":
		return ".yaml"
	}
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, []byte("|")) && bytes.Contains(line, []byte("-")) && len(bytes.Trim(line, "|-: \t\r\n")) == 0 {
			return ".md"
		}
	}
	if document, _ := declared.Parse(name, text); document != nil && !document.IsScalar() {
		return ".yaml"
	}
	return ".csv"
}

type reader struct {
	options  Options
	whole    diag.Pos
	tables   []*table
	cells    int
	names    map[string]bool // of columns, in their plain form
	list     List
	findings diag.List
}

// table is rows under one header. A row may be shorter than the header.
type table struct {
	pos    diag.Pos
	header []string
	rows   []tableRow
	plain  func(string) string // takes the markup off a cell that is not prose; nil where there is none

	isStructured bool // its rows are records of JSON or YAML
}

type tableRow struct {
	pos     diag.Pos
	cells   []string
	heading string // of the part of the list that holds the row
}

func (row tableRow) cell(column int) string {
	if column < 0 || column >= len(row.cells) {
		return ""
	}
	return row.cells[column]
}

// spend counts cells, and reports whether the list may have them.
func (r *reader) spend(cells int) bool {
	if r.cells <= MaxCells && r.cells+cells > MaxCells {
		r.findings.Add(source.Limit.At(r.whole, "the list has more than %d cells", MaxCells).WithFix("split it, or remove the columns that are not needed"))
	}
	r.cells += cells
	return r.cells <= MaxCells
}

func (r *reader) result() (*List, diag.List) {
	r.tables = slices.DeleteFunc(r.tables, func(t *table) bool { return len(t.rows) == 0 })
	for _, t := range r.tables {
		if len(t.header) > MaxColumns && r.cells <= MaxCells {
			r.findings.Add(source.Limit.At(t.pos, "the list has more than %d columns", MaxColumns).WithFix("remove the columns that are not needed"))
		}
	}
	if !r.findings.Fails(false) {
		r.readTables()
	}
	if r.findings.Fails(false) {
		return nil, r.findings
	}
	return &r.list, r.findings
}

// trim also takes off what a spreadsheet or a web page leaves unseen around a cell.
func trim(cell string) string { return strings.Trim(cell, " \t\r\n\u00a0\u200b\u202f\u3000\ufeff") }

// Package patch adds members and items to the text of a YAML or JSON file, and leaves every byte
// around them as it is. It reads its result back, and gives none that holds anything else.
package patch

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// The rules that adding to a file can report.
var (
	anchored = &diag.Rule{ID: "not-added", Severity: diag.Warning,
		Reason: "An addition to a value that has a YAML anchor would change every place that uses it.",
		Fix:    "add it by hand, or write the value out without the anchor"}
	layout = &diag.Rule{ID: "cannot-add", Severity: diag.Error,
		Reason: "In this layout an addition would change what the file already says.",
		Fix:    "write this part as plain indented YAML, and import again"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{anchored, layout}

// File is a parsed file, which may be empty.
type File struct {
	Name      string
	Bytes     []byte
	Documents []*tree.Node

	text  []byte     // Bytes as UTF-8, without a byte order mark
	grown []growth   // since the file that Apply was given
	blank *tree.Node // the root of a file that has no mapping yet
}

// growth says that a line, and each below it, has moved down by so many lines in all.
type growth struct{ line, by int }

// Moved returns where a place of the file that Apply was given now is.
func (f *File) Moved(pos diag.Pos) diag.Pos {
	if i := sort.Search(len(f.grown), func(i int) bool { return f.grown[i].line > pos.Line }); i > 0 && pos.Line > 0 {
		pos.Line += f.grown[i-1].by
	}
	return pos
}

// Parse reads a file's bytes.
func Parse(name string, data []byte) (*File, diag.List) {
	f := &File{Name: name, Bytes: data, blank: tree.NewMap()}
	var findings diag.List
	if f.text, findings = source.Decode(name, data); findings == nil {
		f.Documents, findings = tree.Parse(name, f.text)
	}
	return f, findings
}

// Root returns the mapping that takes the file's new top-level keys.
func (f *File) Root() *tree.Node {
	for _, document := range slices.Backward(f.Documents) {
		if document.Is(tree.Map) {
			return document
		}
	}
	return f.blank
}

func (f *File) isJSON() bool { return strings.EqualFold(path.Ext(f.Name), ".json") }

// encoded returns text in the file's own encoding.
func (f *File) encoded(text []byte) []byte {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(f.Bytes, []byte(mark)) {
			data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text) // any UTF-8 has a UTF-16 form
			return data
		}
	}
	return slices.Concat(f.Bytes[:len(f.Bytes)-len(f.text)], text)
}

// Additions says what to add to the values of any number of files.
type Additions struct {
	more     map[*tree.Node]*tree.Node
	comments map[*tree.Node]string
}

// NewAdditions returns an empty set.
func NewAdditions() *Additions {
	return &Additions{more: map[*tree.Node]*tree.Node{}, comments: map[*tree.Node]string{}}
}

// To returns the Map or List whose content will follow what a value holds. An empty value can
// take either, and a scalar becomes the first item of a list.
func (a *Additions) To(value *tree.Node, kind tree.Kind) *tree.Node {
	if a.more[value] == nil {
		a.more[value] = &tree.Node{Kind: kind}
	}
	return a.more[value]
}

// Comment puts a line above the key of a new value.
func (a *Additions) Comment(value *tree.Node, text string) { a.comments[value] = text }

// Apply returns the file with its additions, or the same file when it gets none.
func (a *Additions) Apply(f *File) (*File, diag.List) {
	e := newEditor(f, a)
	wanted := slices.DeleteFunc(slices.Clone(f.Documents), isNull)
	for _, document := range wanted {
		e.visit(document, context{})
	}
	if a.more[f.blank] != nil {
		e.appendDocument(f.blank)
		wanted = append(wanted, f.blank)
	}
	if len(e.edits) == 0 {
		return f, e.findings
	}
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var text []byte
	var grown []growth
	done, lines := 0, 0
	for _, change := range e.edits {
		text = append(append(text, f.text[done:max(done, change.start)]...), change.text...)
		done, lines = max(done, change.end), lines+strings.Count(change.text, "\n")
		grown = append(grown, growth{sort.SearchInts(e.lines, change.start) + 1, lines})
	}
	result, findings := Parse(f.Name, f.encoded(append(text, f.text[done:]...)))
	if len(result.Bytes) > source.MaxSize {
		return f, diag.List{source.Limit.At(diag.Pos{File: f.Name}, "the file would be larger than %d MiB", source.MaxSize>>20)}
	}
	if findings != nil || !slices.EqualFunc(wanted, slices.DeleteFunc(slices.Clone(result.Documents), isNull), e.became) {
		return f, diag.List{layout.At(cmp.Or(e.suspect, diag.Pos{File: f.Name}), "docsite cannot add to this file without changing what it says")}
	}
	result.grown = grown
	return result, e.findings
}

func isNull(n *tree.Node) bool { return n.Kind == tree.Null }

// became reports whether a value that was read back is the old one with its additions.
func (e *editor) became(old, now *tree.Node) bool {
	want := *old
	if more := e.added[old]; more != nil {
		if old.IsScalar() && !isNull(old) {
			want.Items = []*tree.Node{{Kind: old.Kind, Text: old.Text}}
		}
		want.Kind, want.Items, want.Members = more.Kind, slices.Concat(want.Items, more.Items), slices.Concat(old.Members, more.Members)
	}
	same := want.Kind == now.Kind && len(want.Members) == len(now.Members) && slices.EqualFunc(want.Items, now.Items, e.became)
	if same && want.IsScalar() && !isNull(now) {
		// A block of text at the very end of a file gains a line break with the first line below it.
		same = strings.TrimRight(want.Text, "\n") == strings.TrimRight(now.Text, "\n")
	}
	// What a merge key brings is read after a mapping's own members, new ones included.
	var byName map[string]*tree.Node
	for i := 0; same && i < len(want.Members); i++ {
		value := now.Members[i].Value
		if now.Members[i].Name != want.Members[i].Name {
			if byName == nil {
				byName = now.ByName()
			}
			value = byName[want.Members[i].Name]
		}
		same = value != nil && e.became(want.Members[i].Value, value)
	}
	if !same && e.suspect.Line == 0 && old.Pos.File == e.file.Name {
		e.suspect = old.Pos
	}
	return same
}

package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// File is a page's source, with its front matter read.
type File struct {
	Title, Description string
	Order              *float64
	Aliases            []*tree.Node // scalars, with their positions
	Draft              bool

	body    []byte
	bodyPos diag.Pos
}

// Read splits the front matter off a page. The text comes from package source, so it is UTF-8.
func Read(name string, text []byte) (*File, diag.List) {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	var matter *tree.Node
	var findings diag.List
	// Blank lines in place of what precedes the front matter keep its positions true.
	lead := len(text) - len(bytes.TrimLeft(text, " \t\n"))
	padding := bytes.Repeat([]byte("\n"), bytes.Count(text[:lead], []byte("\n"))+1)
	format := func(mark string, parse func(string, []byte) (*tree.Node, diag.List)) *frontmatter.Format {
		return frontmatter.NewFormat(mark, mark, func(data []byte, _ any) error {
			matter, findings = parse(name, append(padding, data...))
			return nil
		})
	}
	body, err := frontmatter.Parse(bytes.NewReader(text), nil, format("---", parseYAML), format("+++", parseTOML))
	if err != nil || matter != nil && matter.Kind != tree.Map && matter.Kind != tree.Null {
		body = text // two rules with prose between them
	}
	start := diag.Pos{File: name, Line: 1 + bytes.Count(text[:len(text)-len(body)], []byte("\n")), Column: 1}
	switch {
	case len(body) < len(text) || !frontMatterStart().Match(text[lead:]):
	case matter != nil:
		findings.Add(frontMatter.At(matter.Pos, "the front matter holds no keys").WithFix("write each line like title: Text, with a space after the colon"))
	default:
		findings.Add(frontMatter.At(diag.Pos{File: name, Line: len(padding), Column: 1}, "the front matter never ends").
			WithFix("end it with a line of %s", text[lead:lead+3]))
	}
	file := &File{body: body, bodyPos: start}
	for _, member := range matter.Entries() {
		if want := file.set(strings.ToLower(member.Name), member.Value); want != "" {
			findings.Add(frontMatter.At(member.Value.Pos, "%s must be %s", member.Name, want).WithFix("write %s here", want))
		}
	}
	return file, findings
}

// frontMatterStart tells broken front matter, which may hide draft: true, from an opening rule.
// The first key stands right under the mark, or is one that this package reads.
var frontMatterStart = pattern(`^(---|\+\+\+)[ \t]*\n([ \t]*[\w.-]+[ \t]*[:=]|([ \t]*(#.*)?\n)*(?i:title|description|order|aliases|draft)[ \t]*[:=])`)

// set takes one key of the front matter. It returns what a value that it cannot take should be.
func (f *File) set(key string, value *tree.Node) (want string) {
	if value.Kind == tree.Null {
		return ""
	}
	switch key {
	case "title", "description":
		if !value.IsScalar() {
			return "text"
		}
		if text := strings.Join(strings.Fields(value.Text), " "); key == "title" {
			f.Title = text
		} else {
			f.Description = text
		}
	case "order":
		order, err := strconv.ParseFloat(value.Text, 64)
		if err != nil || math.IsNaN(order) {
			return "a number"
		}
		f.Order = &order
	case "draft":
		if value.Kind != tree.Bool {
			return "true or false"
		}
		f.Draft = value.IsTrue()
	case "aliases":
		if f.Aliases = value.Items; value.Kind != tree.List {
			f.Aliases = []*tree.Node{value}
		}
		for _, alias := range f.Aliases {
			if alias.Scalar() == "" {
				f.Aliases = nil
				return "a list of addresses"
			}
		}
	}
	return ""
}

func parseYAML(name string, text []byte) (*tree.Node, diag.List) {
	documents, findings := tree.ParseYAML(name, text)
	if len(documents) == 0 {
		return nil, findings
	}
	return documents[0], findings
}

func parseTOML(name string, text []byte) (*tree.Node, diag.List) {
	// Each dot may open a table, and the library's time grows with the square of their depth.
	if open := bytes.Count(text, []byte("[")) + bytes.Count(text, []byte("{")) + bytes.Count(text, []byte(".")); len(text) > 1<<20 || open > 10*maxNesting {
		return nil, diag.List{source.Limit.At(diag.Pos{File: name, Line: 1, Column: 1}, "the front matter is too large or too deeply nested")}
	}
	var values map[string]any
	meta, err := toml.Decode(string(text), &values)
	if mistake, ok := errors.AsType[toml.ParseError](err); ok {
		pos := diag.Pos{File: name, Line: mistake.Position.Line, Column: mistake.Position.Col}
		return nil, diag.List{source.Syntax.At(pos, "invalid TOML: %s", mistake.Message)}
	}
	matter, locator := tree.NewMap(), source.NewLocator(name, text)
	offset := 0
	for _, key := range meta.Keys() {
		if len(key) == 1 {
			// The library keeps no positions, but it keeps the order, and a key starts its line.
			offset = findKey(text, offset, key[0])
			matter.With(key[0], fromTOML(values[key[0]], locator.At(offset)))
		}
	}
	return matter, nil
}

// findKey returns where the first line at or after offset names the key, or else offset.
func findKey(text []byte, offset int, key string) int {
	start := offset
	for line := range bytes.Lines(text[offset:]) {
		if rest := bytes.TrimLeft(line, " \t\"'["); bytes.HasPrefix(rest, []byte(key)) {
			return start + len(line) - len(rest)
		}
		start += len(line)
	}
	return offset
}

func fromTOML(value any, pos diag.Pos) *tree.Node {
	node := &tree.Node{Kind: tree.String, Pos: pos}
	switch v := value.(type) {
	case []any:
		node.Kind = tree.List
		for _, item := range v {
			node.Items = append(node.Items, fromTOML(item, pos))
		}
	case map[string]any, []map[string]any:
		node.Kind = tree.Map
	case bool:
		node.Kind, node.Text = tree.Bool, strconv.FormatBool(v)
	default:
		node.Text = fmt.Sprint(v)
	}
	return node
}

package codelist

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"docsite/internal/declared"
	"docsite/internal/source"
)

// maxMarkup is the longest cell whose markup is read. Markdown's rules are slow on long runs of brackets.
const maxMarkup = 2000

// markdown reads every table of a page. Those with the same header are one table.
func (r *reader) markdown(page []byte) {
	width := 0 // the parser fills each row up to its header's
	for line := range bytes.Lines(page) {
		if width = max(width, bytes.Count(line, []byte("|"))); len(bytes.TrimSpace(line)) == 0 {
			width = 0
		}
		if !r.spend(width) {
			return
		}
		if opening := len(line) - len(bytes.TrimLeft(line, ">-*+ \t")); opening > maxMarkup {
			r.findings.Add(source.Limit.At(r.whole, "a line starts with more than %d marks of lists and quotes", maxMarkup))
			return
		}
	}
	blocks := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)))
	inline := goldmark.DefaultParser()
	plain := func(cell string) string { return plainText(inline, cell) }
	locator, heading := source.NewLocator(r.whole.File, page), ""
	byHeader := map[string]*table{}
	var current *table
	_ = ast.Walk(blocks.Parse(text.NewReader(page)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch kind := n.Kind(); {
		case !entering:
		case kind == ast.KindHeading:
			title, _, _ := strings.Cut(string(n.Lines().Value(page)), " {#")
			heading = plain(title)
		case kind == tables.KindTableHeader:
			row := markdownRow(n, page, locator)
			for i, cell := range row.cells {
				row.cells[i] = plain(cell)
			}
			key := strings.ToLower(strings.Join(row.cells, "|"))
			if byHeader[key] == nil {
				byHeader[key] = &table{pos: row.pos, header: row.cells, plain: plain}
				r.tables = append(r.tables, byHeader[key])
			}
			current = byHeader[key]
		case kind == tables.KindTableRow:
			if row := markdownRow(n, page, locator); filled(row.cells) > 0 {
				row.heading = heading
				current.rows = append(current.rows, row)
			}
		}
		return ast.WalkContinue, nil
	})
	if start := bytes.Index(page, []byte("|")); current == nil && start >= 0 {
		r.findings.Add(declared.NotSource.At(locator.At(start), "these lines are no Markdown table").
			WithFix("put a line such as |---|---| below the header, with as many cells as the header has"))
	}
}

func markdownRow(n ast.Node, page []byte, locator *source.Locator) tableRow {
	var row tableRow
	for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
		if cell.Lines().Len() > 0 && row.pos.Line == 0 {
			row.pos = locator.At(cell.Lines().At(0).Start)
		}
		row.cells = append(row.cells, trim(strings.ReplaceAll(string(cell.Lines().Value(page)), `\|`, "|")))
	}
	return row
}

// plainText returns what a reader sees of a cell. A word in angle brackets is a placeholder, unless it is a usual tag.
func plainText(inline parser.Parser, cell string) string {
	if !strings.ContainsAny(cell, "`*[<&\\") && !strings.HasPrefix(cell, "_") || len(cell) > maxMarkup {
		return cell
	}
	// The opening keeps the cell from being read as a list or a heading.
	const opening = ". "
	markup := []byte(opening + cell)
	var out strings.Builder
	_ = ast.Walk(inline.Parse(text.NewReader(markup)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			if value := n.Value(markup); n.IsRaw() {
				out.Write(value)
			} else {
				out.WriteString(html.UnescapeString(string(util.UnescapePunctuations(value))))
			}
		case *ast.AutoLink:
			out.Write(n.Label(markup))
		case *ast.RawHTML:
			tag := string(n.Segments.Value(markup))
			switch name, _, _ := strings.Cut(strings.ToLower(strings.Trim(tag, "</>")), " "); {
			case name == "br" || name == "p" || name == "li":
				out.WriteByte(' ')
			case !slices.Contains(strings.Fields("a b i em strong code tt span div nobr wbr small sup sub ul ol !--"), name):
				out.WriteString(tag)
			}
		}
		return ast.WalkContinue, nil
	})
	return trim(strings.TrimPrefix(out.String(), opening[:1]))
}

package gfm

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"docsite/internal/markdown"
	"docsite/internal/words"
)

// Portable rewrites a page's body into the Markdown that MDX, remark and Hugo all read alike. Text
// stays text: nothing in the result is an expression, a component, an import, a directive or a
// shortcode, and it holds no raw HTML, which Hugo would drop.
//
// Each destination goes through resolve, and a link for which that returns "" leaves only its words.
func Portable(source []byte, resolve func(destination string) string) string {
	// The generator shows the title as the page's only level 1.
	w := &writer{source: source, resolve: resolve, topLevel: 2}
	// Hugo runs shortcodes even inside code, and its own escape would show in the others.
	const wordJoiner = "\u2060"
	body := strings.ReplaceAll(w.blocks(Parse(source), "\n\n"), "{{<", "{{"+wordJoiner+"<")
	return strings.ReplaceAll(body, "{{%", "{{"+wordJoiner+"%") + "\n"
}

// Simplified rewrites a page without raw HTML, alerts, indented code or stated ids.
func Simplified(source []byte) []byte {
	w := &writer{source: source, resolve: func(destination string) string { return destination }}
	return []byte(w.blocks(Parse(source), "\n\n") + "\n")
}

type writer struct {
	source   []byte
	resolve  func(string) string
	topLevel int // of headings
}

func (w *writer) blocks(parent ast.Node, separator string) string {
	var blocks []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if block := w.block(node); block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, separator)
}

func (w *writer) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return paragraph(w.inlines(node))
	case *ast.Heading:
		title, _ := splitHeading(w.inlines(node))
		if title = oneLine(title); strings.HasSuffix(title, "#") {
			title = title[:len(title)-1] + `\#`
		}
		return "######"[:max(node.Level, w.topLevel)] + " " + title
	case *ast.ThematicBreak:
		return "***"
	case *ast.FencedCodeBlock:
		return fence(string(node.Language(w.source)), node.Lines().Value(w.source))
	case *ast.CodeBlock:
		return fence("", node.Lines().Value(w.source))
	case *ast.HTMLBlock:
		return w.htmlBlock(node)
	case *ast.Blockquote:
		return prefixed(alertTitled(w.blocks(node, "\n\n")), "> ", "> ")
	case *ast.List:
		return w.list(node)
	case *extast.Table:
		return w.table(node)
	case *extast.Footnote:
		return prefixed(w.blocks(node, "\n\n"), footnoteMark(node.Index)+": ", "    ")
	}
	return w.blocks(node, "\n\n")
}

func fence(language string, code []byte) string {
	// Docusaurus compiles what a block of this language holds.
	if language == "mdx-code-block" || strings.ContainsAny(language, "`{\\&") {
		language = ""
	}
	if len(code) > 0 && !bytes.HasSuffix(code, []byte("\n")) {
		code = append(bytes.Clone(code), '\n')
	}
	return strings.TrimSuffix(markdown.Fence(language, string(code)), "\n")
}

// alertTitled spells out the marker of an alert, which only Hugo knows.
func alertTitled(quote string) string {
	marker, rest, _ := strings.Cut(quote, `\]`)
	kind, opens := strings.CutPrefix(marker, `\[!`)
	if title := words.Alerts[strings.ToLower(kind)]; opens && title != "" {
		return strings.TrimSpace("**" + title + "**\n\n" + guardLine(strings.TrimSpace(rest)))
	}
	return quote
}

func (w *writer) list(list *ast.List) string {
	separator := "\n\n"
	if list.IsTight {
		separator = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		// Two lists in a row stay apart by their markers.
		marker := string(list.Marker) + " "
		if list.IsOrdered() {
			marker = strconv.Itoa(list.Start+len(items)) + marker
		}
		items = append(items, prefixed(w.blocks(item, separator), marker, strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, separator)
}

func (w *writer) table(table *extast.Table) string {
	var out strings.Builder
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			out.WriteString("| " + oneLine(w.inlines(cell)) + " ")
		}
		if out.WriteString("|\n"); row == table.FirstChild() {
			for _, alignment := range table.Alignments {
				out.WriteString("|" + cmp.Or(rules[alignment], "---"))
			}
			out.WriteString("|\n")
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

var rules = [...]string{extast.AlignLeft: ":--", extast.AlignRight: "--:", extast.AlignCenter: ":-:", extast.AlignNone: ""}

func prefixed(text, first, rest string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if lines[i] = first + line; line == "" {
			lines[i] = strings.TrimRight(first, " ")
		}
		first = rest
	}
	return strings.Join(lines, "\n")
}

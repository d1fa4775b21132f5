package explain

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"golang.org/x/text/width"

	"docsite/internal/diag"
	"docsite/internal/gfm"
)

// Terminal lays Markdown out as text. No character of the Markdown can drive the terminal.
type Terminal struct {
	Width  int
	Colour bool
}

// The parameters of the escape sequences that style text.
const (
	bold   = ";1"
	faint  = ";2"
	italic = ";3"
	cyan   = ";36"
)

const (
	indent   = "  "
	minWidth = 20
)

// Render returns the text. Links to the site's own pages keep only their words.
func (t Terminal) Render(page, siteURL string) string {
	l := layout{Terminal: t, source: gfm.Simplified([]byte(page)), siteURL: siteURL}
	root := gfm.Parse(l.source)
	return strings.Join(l.blocks(root, t.Width, true), "\n") + "\n"
}

type layout struct {
	Terminal
	source  []byte
	siteURL string
	bare    bool // names go without backticks
}

func (l layout) blocks(parent ast.Node, width int, spaced bool) []string {
	var lines []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := l.block(node, max(width, minWidth))
		if spaced && len(lines) > 0 && len(block) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

func (l layout) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Heading:
		l.bare = true
		lines := wrap(l.inline(node, bold), width)
		if node.Level > 2 || len(lines) == 0 {
			return lines
		}
		return append(lines, l.paint(strings.Repeat("=-"[node.Level-1:node.Level], min(columns(lines[0]), width)), faint))
	case *ast.List:
		return l.list(node, width)
	case *ast.Blockquote:
		bar := l.paint("|", faint) + " "
		return prefixed(l.blocks(node, width-2, true), bar, bar)
	case *ast.FencedCodeBlock:
		var lines []string
		for line := range strings.Lines(string(node.Lines().Value(l.source))) {
			lines = append(lines, diag.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", indent)))
		}
		return prefixed(lines, indent+indent, indent+indent)
	case *ast.ThematicBreak:
		return []string{l.paint("* * *", faint)}
	case *extast.FootnoteList:
		return l.blocks(node, width, false)
	case *extast.Footnote:
		mark := fmt.Sprintf("[%d] ", node.Index)
		return prefixed(l.blocks(node, width-len(mark), true), mark, strings.Repeat(" ", len(mark)))
	case *extast.Table:
		return l.table(node, width)
	}
	return wrap(l.inline(node, ""), width)
}

func (l layout) list(list *ast.List, width int) []string {
	var lines []string
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "- "
		if list.IsOrdered() {
			marker, number = fmt.Sprintf("%d. ", number), number+1
		}
		lines = append(lines, prefixed(l.blocks(item, width-len(marker), !list.IsTight), marker, strings.Repeat(" ", len(marker)))...)
	}
	return lines
}

func (l layout) inline(parent ast.Node, style string) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			value := string(node.Value(l.source))
			if !node.IsRaw() {
				value = gfm.Unescaped(node.Value(l.source))
			}
			if out.WriteString(l.paint(diag.Printable(value), style)); node.SoftLineBreak() || node.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.CodeSpan:
			if name := l.inline(node, style+cyan); l.Colour || l.bare {
				out.WriteString(name)
			} else {
				out.WriteString("`" + name + "`")
			}
		case *ast.Emphasis:
			out.WriteString(l.inline(node, style+[]string{italic, bold}[node.Level-1]))
		case *extast.Strikethrough:
			out.WriteString("~" + l.inline(node, style+faint) + "~")
		case *extast.TaskCheckBox:
			out.WriteString(map[bool]string{true: "[x] ", false: "[ ] "}[node.IsChecked])
		case *extast.FootnoteLink:
			fmt.Fprintf(&out, "[%d]", node.Index)
		case *ast.AutoLink:
			out.WriteString(l.paint(diag.Printable(string(node.Label(l.source))), style))
		case *ast.Link:
			label, target := l.inline(node, style), diag.Printable(gfm.Unescaped(node.Destination))
			if out.WriteString(label); strings.Contains(target, ":") && !strings.HasPrefix(target, l.siteURL) && label != l.paint(target, style) {
				out.WriteString(" " + l.paint("<"+target+">", faint))
			}
		default:
			out.WriteString(l.inline(node, style))
		}
	}
	return out.String()
}

// paint styles each word alone, so that a line can break between any two.
func (l layout) paint(text, style string) string {
	if !l.Colour || style == "" {
		return text
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		if word != "" {
			words[i] = "\x1b[" + style[1:] + "m" + word + "\x1b[0m"
		}
	}
	return strings.Join(words, " ")
}

func wrap(text string, width int) []string {
	var lines []string
	used := 0
	for word := range strings.FieldsSeq(text) {
		if size := columns(word); lines == nil || used+1+size > width {
			lines, used = append(lines, word), size
		} else {
			lines[len(lines)-1], used = lines[len(lines)-1]+" "+word, used+1+size
		}
	}
	return lines
}

func prefixed(lines []string, first, rest string) []string {
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), rest
	}
	return lines
}

// columns counts the cells that styled text takes.
func columns(text string) int {
	count, inEscape := 0, false
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\x1b' || inEscape:
			inEscape = r != 'm'
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			count++
		}
	}
	return count
}

// WithoutControls makes Markdown safe to print as it is.
func WithoutControls(page string) string {
	lines := strings.Split(page, "\n")
	for i, line := range lines {
		lines[i] = diag.Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

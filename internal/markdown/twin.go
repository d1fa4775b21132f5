package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// edit replaces a range of the source in the twin, or ends a part there.
type edit struct {
	start, end int
	with       string
	directive  *Directive
}

func (r *rendering) edit(start, end int, with string) {
	r.edits = append(r.edits, edit{start: start, end: end, with: with})
}

func (r *rendering) lineEnd(offset int) int {
	if length := bytes.IndexByte(r.source[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(r.source)
}

// containerPrefix returns what a further line needs to stay in the quotes and lists around offset.
func (r *rendering) containerPrefix(offset int) string {
	before := r.source[bytes.LastIndexByte(r.source[:offset], '\n')+1 : offset]
	return strings.Map(func(c rune) rune {
		if c == '>' || c == '\t' {
			return c
		}
		return ' '
	}, string(before))
}

// writeTwin gives each part its Markdown: the source, with the edits made.
func (r *rendering) writeTwin(parts []Part) {
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out []byte
	written, part := 0, 0
	for _, e := range r.edits {
		if e.start < written {
			continue
		}
		out = append(append(out, r.source[written:e.start]...), e.with...)
		written = e.end
		if e.with == "" && e.directive == nil && r.source[written-1] != '\n' {
			out = append(out, r.filler(out, written)...)
		}
		if e.directive != nil {
			parts[part].Markdown, out = trimBlankLines(out), out[:0]
			part++
		}
	}
	rest := r.source[written:]
	if len(out) > 0 {
		rest = append(out, rest...)
	}
	parts[part].Markdown = trimBlankLines(rest)
}

// filler takes the place of something that was cut out of a line, where that kept the text
// before it and the source from offset from making a link or opening a block.
func (r *rendering) filler(before []byte, offset int) string {
	const zeroWidthSpace = "&#8203;"
	if bytes.HasSuffix(before, []byte("]")) && r.continuesWith(offset, "(:") {
		return `\`
	}
	before = bytes.TrimRight(before, containerMarks)
	if (len(before) == 0 || before[len(before)-1] == '\n') && bytes.ContainsAny(r.source[offset:r.lineEnd(offset)], "<~") {
		return zeroWidthSpace
	}
	return ""
}

// separator shows nothing, and keeps an indented block out of a list that comes before it.
const separator = "<!-- -->"

func trimBlankLines(text []byte) string {
	text = bytes.TrimRight(text, " \t\n")
	blank := text[:len(text)-len(bytes.TrimLeft(text, " \t\n"))]
	if start := bytes.LastIndexByte(blank, '\n') + 1; start < len(blank) {
		return separator + "\n\n" + string(text[start:])
	}
	return string(text[len(blank):])
}

func (r *rendering) continuesWith(offset int, anyOf string) bool {
	return offset < len(r.source) && strings.IndexByte(anyOf, r.source[offset]) >= 0
}

// escapeStrays escapes each mark that opens nothing here, but could with what follows it in a twin.
func (r *rendering) escapeStrays(n *ast.Text) {
	for i := n.Segment.Start; i < n.Segment.Stop; i++ {
		if c := r.source[i]; c == '`' || c == '<' && !r.continuesWith(i+1, " \n=") || c == '(' && i > 0 && r.source[i-1] == ']' {
			if before := r.source[:i]; (len(before)-len(bytes.TrimRight(before, `\`)))%2 == 0 {
				r.edit(i, i, `\`)
			}
		}
	}
}

// closeFence ends a code block that runs to the end of the text, and would take the rest of the twin.
func (r *rendering) closeFence(n *ast.FencedCodeBlock) {
	end := r.lineEnd(n.Pos())
	opening := bytes.TrimSpace(r.source[n.Pos():end])
	if lines := n.Lines(); lines.Len() > 0 {
		end = lines.At(lines.Len() - 1).Stop
	}
	if end == len(r.source) && n.Parent().Kind() == ast.KindDocument {
		fence := string(opening[:len(opening)-len(bytes.TrimLeft(opening, string(opening[:1])))])
		if r.source[end-1] != '\n' {
			fence = "\n" + fence
		}
		r.edit(end, end, fence)
	}
}

// endLead puts a blank line after the opening paragraph, which is where Lead cuts the twin.
func (r *rendering) endLead(root ast.Node) {
	if first, ok := root.FirstChild().(*ast.Paragraph); ok && first.NextSibling() != nil && first.Lines().Len() > 0 {
		if end := r.lineEnd(first.Lines().At(first.Lines().Len() - 1).Start); !r.continuesWith(end, "\n") {
			r.edit(end, end, "\n")
		}
	}
}

// Indent puts a prefix before every line of text but the first.
func Indent(text, prefix string) string {
	body, ended := strings.CutSuffix(text, "\n")
	body = strings.ReplaceAll(body, "\n", "\n"+prefix)
	if ended {
		return body + "\n"
	}
	return body
}

// Fence returns code, which ends in a line break, as a fenced block that it cannot break out of.
func Fence(language, code string) string { return string(AppendFence(nil, language, []byte(code))) }

// AppendFence appends what Fence returns.
func AppendFence(out []byte, language string, code ...[]byte) []byte {
	fence := "```"
	for _, piece := range code {
		for bytes.Contains(piece, []byte(fence)) {
			fence += fence
		}
	}
	out = append(append(append(out, fence...), language...), '\n')
	for _, piece := range code {
		out = append(out, piece...)
	}
	return append(append(out, fence...), '\n')
}

// AppendCode appends text as inline code.
func AppendCode(out []byte, text string) []byte {
	if !strings.Contains(text, "`") {
		return append(append(append(out, '`'), text...), '`')
	}
	ticks := "``"
	for strings.Contains(text, ticks) {
		ticks += ticks
	}
	return append(out, ticks+" "+text+" "+ticks...)
}

// Escape returns Markdown that shows text as it is, on one line.
func Escape(text string) string { return string(AppendEscaped(nil, text)) }

// AppendEscaped appends what Escape returns.
func AppendEscaped(out []byte, text string) []byte {
	isWord := func(i int) bool {
		return i >= 0 && i < len(text) && ('a' <= text[i]|0x20 && text[i]|0x20 <= 'z' || '0' <= text[i] && text[i] <= '9')
	}
	written, opener := 0, blockOpener(text)
	for i := range len(text) {
		c := text[i]
		shapesBlock := i == opener || c == '#' && i == len(text)-1
		if !shapesBlock && (!markup[c] || c == '"' || c == '\'' || c == '@' || c == '|' || c == '_' && isWord(i-1) && isWord(i+1)) {
			continue
		}
		out, written = append(out, text[written:i]...), i+1
		switch {
		case c < ' ':
			out = append(out, ' ')
		case c == '<':
			out = append(out, "&lt;"...)
		default:
			out = append(out, '\\', c)
		}
	}
	return append(out, text[written:]...)
}

// blockOpener returns the index of the mark that would make a heading, a rule or a list of text, or -1.
func blockOpener(text string) int {
	i := 0
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	if i == len(text) {
		return -1
	}
	c, endsWord := text[i], i+1 == len(text) || text[i+1] == ' '
	if i == 0 && (c == '#' || c == '-' && (endsWord || text[1] == '-') || c == '+' && endsWord) || i > 0 && (c == '.' || c == ')') && endsWord {
		return i
	}
	return -1
}

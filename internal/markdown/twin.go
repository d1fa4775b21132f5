package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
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
		if e.directive != nil && e.directive == parts[part].Directive {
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

func trimBlankLines(text []byte) string {
	return string(bytes.TrimRight(bytes.TrimLeft(text, "\n"), " \n"))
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
	written := 0
	for i := range len(text) {
		c := text[i]
		opensBlock := i == 0 && (c == '#' || len(text) > 1 && text[1] == ' ' && (c == '-' || c == '+'))
		if !opensBlock && (!markup[c] || c == '"' || c == '\'' || c == '@' || c == '|' || c == '_' && isWord(i-1) && isWord(i+1)) {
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

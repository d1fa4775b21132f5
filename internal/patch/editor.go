package patch

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"docsite/internal/diag"
	"docsite/internal/tree"
)

// edit puts text in the place of the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

// editor works out the edits of one file.
type editor struct {
	*Additions
	file    *File
	text    []byte
	lines   []int // the offset at which each starts
	newline string

	edits    []edit
	added    map[*tree.Node]*tree.Node
	findings diag.List
	suspect  diag.Pos // the first value that did not read back as it should

	last       diag.Pos // spares a file of one long line a count from its start for each value
	lastOffset int
}

func newEditor(f *File, a *Additions) *editor {
	e := &editor{Additions: a, file: f, text: f.text, lines: []int{0}, newline: "\n", added: map[*tree.Node]*tree.Node{}}
	if bytes.Contains(f.text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	breaks := "\n\r\u0085\u2028\u2029" // as the YAML parser counts lines
	if f.isJSON() {
		breaks = "\n"
	}
	for i, r := range string(f.text) {
		if (r < ' ' || r > '~') && strings.ContainsRune(breaks, r) && !bytes.HasPrefix(f.text[i:], []byte("\r\n")) {
			e.lines = append(e.lines, i+utf8.RuneLen(r))
		}
	}
	return e
}

func (e *editor) lineStart(line int) int {
	if line > len(e.lines) {
		return len(e.text)
	}
	return e.lines[line-1]
}

func (e *editor) offset(pos diag.Pos) int {
	if pos.Line != e.last.Line || pos.Column < e.last.Column {
		e.last, e.lastOffset = diag.Pos{Line: pos.Line, Column: 1}, e.lineStart(pos.Line)
	}
	for ; e.last.Column < pos.Column; e.last.Column++ {
		_, size := utf8.DecodeRune(e.text[e.lastOffset:])
		e.lastOffset += size
	}
	return e.lastOffset
}

// context is what surrounds a value.
type context struct {
	key      tree.Member
	inFlow   bool // inside brackets
	isShared bool // through an anchor
}

// visit edits the innermost values first, since their lines come first where several end together.
func (e *editor) visit(n *tree.Node, c context) {
	more := e.more[n]
	if more == nil && !n.Is(tree.Map) {
		return
	}
	start := e.offset(n.Pos)
	startsWith := func(chars string) bool { return start < len(e.text) && strings.IndexByte(chars, e.text[start]) >= 0 }
	isFlow := !n.IsScalar() && startsWith("[{")
	c.isShared = c.isShared || startsWith("&")
	for _, member := range n.Members {
		isMerged := member.Pos.Compare(n.Pos) < 0
		e.visit(member.Value, context{key: member, inFlow: isFlow, isShared: c.isShared || isMerged})
	}
	if more == nil || len(more.Items)+len(more.Members) == 0 {
		return
	}
	if c.isShared {
		e.findings.Add(anchored.At(c.key.Pos, "%.200s was not added to %q, which has or uses a YAML anchor", names(more), c.key.Name))
		return
	}
	e.added[n] = more
	switch {
	case isNull(n):
		e.fill(n, more, c, start, start+len(n.Text))
	case n.IsScalar():
		end := scalarEnd(e.text, start, c.inFlow)
		e.edits = append(e.edits, edit{start, start, "["}, edit{end, end, ", " + strings.TrimPrefix(e.inline(more), "[")})
	case isFlow && !c.inFlow && c.key.Value != nil && bytes.HasPrefix(e.text[start:], []byte("{}")) && !isFlat(more):
		e.fill(n, more, c, start, start+len("{}"))
	case isFlow:
		e.extendFlow(n, more, start)
	default:
		e.insertLines(e.blockEnd(n), e.block(more), n.Pos.Column-1)
	}
}

func names(more *tree.Node) string {
	var all []string
	for _, item := range more.Items {
		all = append(all, item.Text)
	}
	for _, member := range more.Members {
		all = append(all, member.Name)
	}
	return strings.Join(all, ", ")
}

func isFlat(n *tree.Node) bool {
	return !slices.ContainsFunc(n.Members, func(m tree.Member) bool { return !m.Value.IsScalar() || isNull(m.Value) })
}

// fill puts the additions in the place of an empty value.
func (e *editor) fill(n, more *tree.Node, c context, start, end int) {
	before := bytes.TrimRight(e.text[:start], " \t\r\n")
	if !c.inFlow {
		e.edits = append(e.edits, edit{len(bytes.TrimRight(e.text[:start], " \t")), end, ""})
		e.insertLines(n.Pos.Line+1, e.block(more), c.key.Pos.Column-1+indentStep)
		return
	}
	text := e.inline(more)
	if !bytes.HasSuffix(before, []byte(":")) {
		text = ": " + text
	} else if len(before) == start {
		text = " " + text
	}
	e.edits = append(e.edits, edit{start, end, text})
}

// blockEnd returns the first line after an indented mapping or list. Blank lines and comments at
// its end belong to what follows.
func (e *editor) blockEnd(n *tree.Node) int {
	indent, end := n.Pos.Column-1, n.Pos.Line+1
	for line := end; line <= len(e.lines); line++ {
		text := e.text[e.lineStart(line):e.lineStart(line+1)]
		depth := len(text) - len(bytes.TrimLeft(text, " "))
		rest := bytes.TrimSpace(text)
		isMarker := depth == 0 && (bytes.HasPrefix(rest, []byte("---")) || string(rest) == "...")
		switch {
		case len(rest) == 0 || rest[0] == '#' && depth <= indent:
			continue
		case rest[0] == ']' || rest[0] == '}' || depth > indent:
		case isMarker || depth < indent || n.Is(tree.List) && rest[0] != '-':
			return end
		}
		end = line + 1
	}
	return end
}

func (e *editor) insertLines(line int, text string, indent int) {
	at := e.lineStart(line)
	text = indented(text, strings.Repeat(" ", indent), e.newline)
	isEnded := at == 0 || line <= len(e.lines) || e.text[at-1] == '\n' ||
		len(e.edits) > 0 && e.edits[len(e.edits)-1].start == at && strings.HasSuffix(e.edits[len(e.edits)-1].text, "\n")
	if !isEnded {
		text = e.newline + text
	}
	e.edits = append(e.edits, edit{at, at, text})
}

// indented shifts each line that is not blank, and gives it this ending.
func indented(text, indent, newline string) string {
	if indent == "" && newline == "\n" {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		line, isEnded := strings.CutSuffix(line, "\n")
		if line != "" {
			out.WriteString(indent)
			out.WriteString(line)
		}
		if isEnded {
			out.WriteString(newline)
		}
	}
	return out.String()
}

func (e *editor) appendDocument(root *tree.Node) {
	e.added[root] = e.more[root]
	e.insertLines(len(e.lines)+1, e.block(e.more[root]), 0)
}

// extendFlow adds to a value in brackets: on lines of their own if its first entry has one.
func (e *editor) extendFlow(n, more *tree.Node, start int) {
	first := n.Pos
	if len(n.Members) > 0 {
		first = n.Members[0].Pos
	} else if len(n.Items) > 0 {
		first = n.Items[0].Pos
	}
	isTall, indent := first.Line > n.Pos.Line, ""
	if isTall {
		line := e.text[e.lineStart(first.Line):]
		indent = string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
	}
	var entries []string
	for _, entry := range split(more) {
		text := e.inline(entry)
		if text = text[1 : len(text)-1]; isTall && e.file.isJSON() {
			text = entry.Indented()
			text = strings.ReplaceAll(text[1:len(text)-2], "\n  ", "\n")[1:]
		}
		entries = append(entries, text)
	}
	end := flowEnd(e.text, start)
	text := " " + strings.Join(entries, ", ")
	if isTall {
		text = indented("\n"+strings.Join(entries, ",\n"), indent, e.newline)
	}
	comma := ","
	if end == start+1 {
		comma, text = "", text[1:]
	} else if e.text[end-1] == ',' {
		comma = ""
	}
	// A comment after the last entry stays beside it.
	after := end
	if rest, _, _ := bytes.Cut(e.text[end:], []byte("\n")); isTall && bytes.HasPrefix(bytes.TrimLeft(rest, " \t"), []byte("#")) {
		after += len(bytes.TrimRight(rest, "\r"))
	}
	e.edits = append(e.edits, edit{end, end, comma}, edit{after, after, text})
}

// split returns each member or item in a Map or List of its own.
func split(n *tree.Node) []*tree.Node {
	var parts []*tree.Node
	for _, item := range n.Items {
		parts = append(parts, tree.NewList(item))
	}
	for _, member := range n.Members {
		parts = append(parts, tree.NewMap().With(member.Name, member.Value))
	}
	return parts
}

// flowEnd returns the offset after the last token before the bracket that closes the one at start.
func flowEnd(text []byte, start int) int {
	end := start + 1
	for i, depth := end, 1; i < len(text); {
		switch c := text[i]; c {
		case ' ', '\t', '\r', '\n':
			i++
			continue
		case '#':
			line, _, _ := bytes.Cut(text[i:], []byte("\n"))
			i += len(line)
			continue
		case ']', '}':
			if depth--; depth == 0 {
				return end
			}
			i++
		case '[', '{':
			depth++
			i++
		case ',', ':':
			i++
		default:
			i = max(i+1, scalarEnd(text, i, true))
		}
		end = i
	}
	return end
}

// scalarEnd returns the offset after the quoted text at start, or after one line of unquoted text.
func scalarEnd(text []byte, start int, inFlow bool) int {
	quote := text[start]
	if quote == '"' || quote == '\'' {
		for i := start + 1; i < len(text); i++ {
			if quote == '"' && text[i] == '\\' || quote == '\'' && bytes.HasPrefix(text[i:], []byte("''")) {
				i++
			} else if text[i] == quote {
				return i + 1
			}
		}
	}
	end := start
	for ; end < len(text); end++ {
		c, rest := text[end], text[end:]
		if c == '\r' || c == '\n' || inFlow && strings.IndexByte(",[]{}", c) >= 0 ||
			bytes.HasPrefix(rest, []byte(" #")) || bytes.HasPrefix(rest, []byte(": ")) {
			break
		}
	}
	return start + len(bytes.TrimRight(text[start:end], " \t"))
}

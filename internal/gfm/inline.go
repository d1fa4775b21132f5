package gfm

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"docsite/internal/markdown"
)

// inlines returns a block's inline content, with "\n" for each hard break.
func (w *writer) inlines(parent ast.Node) string {
	l := &line{writer: w, inCell: parent.Kind() == extast.KindTableCell}
	l.children(parent)
	return l.end()
}

// line collects inline content. Text waits until its run ends, since its escapes depend on its neighbours.
type line struct {
	*writer
	out, text []byte
	inCell    bool
	inLink    bool
	anchorEnd string // what will end the <a> that is open
}

func (l *line) markup(text string) {
	if strings.HasPrefix(text, "[") && bytes.HasSuffix(l.text, []byte("!")) {
		l.text, text = l.text[:len(l.text)-1], `\!`+text
	}
	l.out, l.text = append(appendEscaped(l.out, l.text), text...), l.text[:0]
}

func (l *line) end() string {
	l.endAnchor()
	l.markup("")
	return string(l.out)
}

func (l *line) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		l.inline(node)
	}
}

func (l *line) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		if l.text = append(l.text, Unescaped(node.Value(l.source))...); node.HardLineBreak() {
			l.markup("\n")
		} else if node.SoftLineBreak() {
			l.text = append(l.text, ' ')
		}
	case *ast.CodeSpan:
		var code []byte
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			code = append(code, part.(*ast.Text).Value(l.source)...)
		}
		l.code(string(code))
	case *ast.Emphasis:
		l.between("**"[:node.Level], node)
	case *extast.Strikethrough:
		l.between("~~", node)
	case *ast.Link:
		l.link("[", Unescaped(node.Destination), Unescaped(node.Title), func() { l.children(node) })
	case *ast.Image:
		l.link("![", Unescaped(node.Destination), Unescaped(node.Title), func() { l.children(node) })
	case *ast.AutoLink:
		address := string(node.URL(l.source))
		if node.AutoLinkType == ast.AutoLinkEmail && !strings.HasPrefix(strings.ToLower(address), "mailto:") {
			address = "mailto:" + address
		}
		l.link("[", address, "", func() { l.text = append(l.text, node.Label(l.source)...) })
	case *ast.RawHTML:
		l.html(node.Segments.Value(l.source))
	case *extast.TaskCheckBox:
		if node.IsChecked {
			l.markup("[x] ")
		} else {
			l.markup("[ ] ")
		}
	case *extast.FootnoteLink:
		l.markup(footnoteMark(node.Index))
	}
}

func footnoteMark(index int) string { return "[^" + strconv.Itoa(index) + "]" }

func (l *line) between(mark string, node ast.Node) {
	l.markup(mark)
	l.children(node)
	l.markup(mark)
}

func (l *line) code(code string) {
	code = strings.ReplaceAll(strings.ReplaceAll(code, "\n", " "), "\r", " ")
	if l.inCell {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	if code != "" {
		l.markup(string(markdown.AppendCode(nil, code)))
	}
}

func (l *line) link(opening, destination, title string, label func()) {
	closing := l.openLink(opening, destination, title)
	wasInLink := l.inLink
	l.inLink = wasInLink || closing != ""
	label()
	if l.inLink = wasInLink; closing != "" {
		l.markup(closing)
	}
}

// openLink starts a link or an image, unless it leads nowhere, and returns what ends it.
func (l *line) openLink(opening, destination, title string) string {
	if l.inLink && opening == "[" {
		return ""
	}
	if destination = l.resolve(destination); destination == "" {
		return ""
	}
	l.markup(opening)
	if title != "" {
		title = ` "` + strings.ReplaceAll(string(appendEscaped(nil, []byte(title))), `"`, `\"`) + `"`
	}
	return "](" + escapeDestination(destination) + title + ")"
}

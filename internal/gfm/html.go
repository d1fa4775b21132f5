package gfm

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// htmlBlock keeps the words, links, images and code blocks of raw HTML, with a paragraph for each block or row in it.
func (w *writer) htmlBlock(block *ast.HTMLBlock) string {
	raw := bytes.Clone(block.Lines().Value(w.source))
	if block.HasClosure() {
		raw = append(raw, block.ClosureLine.Value(w.source)...)
	}
	var blocks []string
	l, inPre := &line{writer: w}, false
	endBlock := func() {
		if inPre {
			blocks = append(blocks, fence("", bytes.Trim(l.text, "\n")))
		} else if text := paragraph(strings.Join(strings.FieldsFunc(l.end(), func(r rune) bool { return r == ' ' }), " ")); text != "" {
			blocks = append(blocks, text)
		}
		l = &line{writer: w}
	}
	for tokens := html.NewTokenizer(bytes.NewReader(raw)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			l.token(token)
		case token.Data == "pre":
			endBlock()
			inPre = token.Type == html.StartTagToken
		case inPre:
		case isBlock(token.Data):
			endBlock()
		default:
			l.token(token)
		}
	}
	endBlock()
	return strings.Join(blocks, "\n\n")
}

func isBlock(name string) bool {
	switch name {
	case "blockquote", "caption", "center", "dd", "details", "div", "dt", "figcaption", "figure",
		"h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "summary", "table", "tr":
		return true
	}
	return false
}

// html takes one tag inside a line.
func (l *line) html(tag []byte) {
	tokens := html.NewTokenizer(bytes.NewReader(tag))
	tokens.Next()
	l.token(tokens.Token())
}

func (l *line) token(token html.Token) {
	attribute := func(key string) string {
		if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
			return token.Attr[i].Val
		}
		return ""
	}
	switch name := token.Data; {
	case token.Type == html.TextToken:
		l.text = append(l.text, token.Data...)
	case token.Type == html.EndTagToken:
		if name == "a" {
			l.endAnchor()
		}
	case token.Type == html.CommentToken:
	case name == "br":
		l.markup("\n")
	case name == "img":
		l.link("![", attribute("src"), attribute("title"), func() { l.text = append(l.text, attribute("alt")...) })
	case name == "a" && attribute("href") != "":
		if closing := l.openLink("[", attribute("href"), attribute("title")); closing != "" {
			l.anchorEnd, l.inLink = closing, true
		}
	case (name == "td" || name == "th") && len(l.out)+len(bytes.TrimSpace(l.text)) > 0:
		l.text = append(l.text, " · "...)
	}
}

func (l *line) endAnchor() {
	if l.anchorEnd != "" {
		l.markup(l.anchorEnd)
		l.anchorEnd, l.inLink = "", false
	}
}

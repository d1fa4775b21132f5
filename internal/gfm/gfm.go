// Package gfm reads the Markdown twin of a page, which is GitHub's Markdown, and rewrites it for
// other site generators and for the terminal.
package gfm

import (
	"bufio"
	"bytes"
	stdhtml "html"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
)

var twinParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Parser()
})

// Parse returns the tree of a twin.
func Parse(source []byte) ast.Node { return twinParser().Parse(text.NewReader(source)) }

// Unescaped resolves backslashes and entities in one pass, as a Markdown renderer does.
func Unescaped(text []byte) string {
	if !bytes.ContainsAny(text, `\&`) {
		return string(text)
	}
	var escaped strings.Builder
	w := bufio.NewWriterSize(&escaped, len(text))
	html.DefaultWriter.Write(w, text)
	_ = w.Flush() // memory does not fail
	return stdhtml.UnescapeString(escaped.String())
}

// Package markdown turns Markdown into safe HTML and into a Markdown twin with the same links.
// The caller resolves links and fills in directives; nothing here knows a catalog or a site.
package markdown

import (
	"bytes"
	"html"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/highlight"
)

// Links is what a text needs to know about the site around it.
type Links interface {
	// Resolve returns the address to publish for a destination without a scheme, or "" when it leads nowhere.
	Resolve(destination string, pos diag.Pos) string
	// Named returns the page of the thing that inline code names, or "".
	Named(code string) string
}

// Document is a rendered page.
type Document struct {
	Title    string // of a level-1 heading that opens the page; the parts leave it out
	TitleID  string
	Parts    []Part
	Sections []Section
	Anchors  map[string]bool
	Notes
}

// Notes is what rendering noticed.
type Notes struct {
	Snippets []Snippet
	Findings diag.List
}

// Snippet is a piece of inline code, or a code block.
type Snippet struct {
	Text     string
	IsBlock  bool
	Language string
	Pos      diag.Pos // of inline code's first character, or of a block's first line
}

// Section is a heading and the words under it. The first section may have no heading.
type Section struct {
	Level           int
	ID, Title, Text string
}

// Part is a run of prose, followed by a directive unless it is the last.
type Part struct {
	Markdown  string
	Directive *Directive
	pieces    []piece
}

// piece is HTML followed by a code block, which is highlighted only when the HTML is asked for.
type piece struct {
	html string
	code *Snippet
}

// IsEmpty reports whether the part shows nothing. One without Markdown may still end a list, or hold the footnotes.
func (p Part) IsEmpty() bool { return p.Markdown == "" && p.HTML() == "" }

// HTML returns the prose as HTML.
func (p Part) HTML() string {
	if len(p.pieces) == 1 && p.pieces[0].code == nil {
		return p.pieces[0].html
	}
	var out strings.Builder
	for _, piece := range p.pieces {
		out.WriteString(piece.html)
		if piece.code != nil {
			out.WriteString(`<div class="code"><pre class="chroma" tabindex="0"><code>`)
			out.WriteString(highlight.Code(piece.code.Language, piece.code.Text))
			out.WriteString("</code></pre></div>\n")
		}
	}
	return out.String()
}

// Render renders the body of a page. Headings keep clear of the reserved ids.
func Render(file *File, links Links, reserved ...string) *Document {
	r := newRendering(file.body, file.bodyPos, links)
	r.page = &Document{Anchors: map[string]bool{}, Sections: []Section{{}}}
	r.statedTitle, r.reserved = file.Title, reserved
	r.page.Parts = r.run()
	r.page.Notes = r.Notes
	return r.page
}

// Prose is a rendered text of the catalog. The zero value is a text that is not stated.
type Prose struct{ HTML, Markdown string }

// RenderProse renders a text that may stand on several pages, so it gets no anchors, footnotes
// or directives. Its notes all have the position pos.
func RenderProse(text string, pos diag.Pos, links Links) (Prose, Notes) {
	text = strings.TrimRight(text, " \n")
	if text == "" {
		return Prose{}, Notes{}
	}
	if isPlain(text) {
		return Prose{HTML: "<p>" + html.EscapeString(text) + "</p>\n", Markdown: text}, Notes{}
	}
	r := newRendering([]byte(text), pos, links)
	part := r.run()[0]
	if part.Markdown != text { // most twins are the text itself, and one copy of it is enough to keep
		text = part.Markdown
	}
	return Prose{HTML: part.HTML(), Markdown: text}, r.Notes
}

// markup holds the bytes that can mean something to Markdown inside a line.
var markup = func() (set [256]bool) {
	for _, c := range []byte("\x00\t\n\r\\`*_[]<>&|~@\"'") {
		set[c] = true
	}
	return set
}()

// isPlain reports whether text is surely one paragraph of bare words, as most descriptions are.
func isPlain(text string) bool {
	for i := range len(text) {
		if markup[text[i]] {
			return false
		}
	}
	first := text[0] | 0x20
	return ('a' <= first && first <= 'z' || first >= 0x80) && !mayHoldBareLink([]byte(text))
}

func mayHoldBareLink(text []byte) bool {
	return bytes.Contains(text, []byte("://")) || bytes.Contains(text, []byte("www.")) || bytes.IndexByte(text, '@') >= 0
}

// Lead returns the first paragraph without its tags, for a table's cell. It is empty when the text
// opens with another kind of block.
func (p Prose) Lead() Prose {
	rest, isParagraph := strings.CutPrefix(p.HTML, "<p>")
	if !isParagraph {
		return Prose{}
	}
	var lead Prose
	lead.HTML, _, _ = strings.Cut(rest, "</p>")
	lead.Markdown, _, _ = strings.Cut(p.Markdown, "\n\n")
	if strings.Contains(lead.HTML, "<p") || strings.HasPrefix(p.Markdown, "<p") {
		words := lead.Words() // raw paragraphs hide where the first one ends
		return Prose{HTML: html.EscapeString(words), Markdown: Escape(words)}
	}
	return lead.onOneLine(p)
}

// onOneLine gives a part of whole just its words as Markdown, where the source needs its other lines:
// for a code block or a table, or for the definition of a link.
func (p Prose) onOneLine(whole Prose) Prose {
	if strings.Contains(p.HTML, "<pre") || strings.Contains(p.HTML, "<table") ||
		strings.Contains(whole.Markdown, "]:") || strings.HasPrefix(p.Markdown, separator) {
		p.Markdown = Escape(p.Words())
	}
	return p
}

// InCell returns the whole text in a form that a table's cell can hold.
func (p Prose) InCell() Prose {
	if lead := p.Lead(); len(lead.HTML)+len("<p></p>\n") == len(p.HTML) {
		return lead
	}
	return p.onOneLine(p)
}

// Words returns the text without its markup.
func (p Prose) Words() string {
	var words strings.Builder
	for rest := p.HTML; rest != ""; {
		var text string
		text, rest, _ = strings.Cut(rest, "<")
		_, rest, _ = strings.Cut(rest, ">")
		words.WriteString(text)
	}
	return strings.TrimSpace(strings.ReplaceAll(html.UnescapeString(words.String()), "\n", " "))
}

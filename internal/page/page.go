// Package page is a page as plain data. The site fills it once; package templates shows it as
// HTML, and this package writes it as Markdown, so the two cannot differ.
package page

import (
	"slices"

	"docsite/internal/envelope"
	"docsite/internal/highlight"
	"docsite/internal/markdown"
)

// Kind says what a page is about.
type Kind string

// The kinds of page.
const (
	KindHome     Kind = "home"
	KindGuide    Kind = "guide"
	KindList     Kind = "list"
	KindCode     Kind = "code"
	KindEndpoint Kind = "endpoint"
	KindLookup   Kind = "lookup"
	KindNotFound Kind = "not-found"
)

// Page is one page of the site.
type Page struct {
	Kind        Kind
	Title       string
	TitleID     string
	IsName      bool   // the title is a name that goes on the wire
	Lead        string // a sentence under the title
	Description string // for search engines
	Blocks      []Block
	ProseAt     int // the place among the blocks for the prose of a file in content/
}

// Add appends blocks.
func (p *Page) Add(blocks ...Block) { p.Blocks = append(p.Blocks, blocks...) }

// Section appends a heading and the blocks under it.
func (p *Page) Section(id, title string, blocks ...Block) {
	p.Blocks = append(append(p.Blocks, Heading{Level: 2, ID: id, Text: title}), blocks...)
}

// Block is one of the types below.
type Block interface {
	appendMarkdown(out []byte) []byte
}

// Tone is the colour of a verdict; its words always say the same.
type Tone uint8

// The tones.
const (
	Neutral Tone = iota
	Note
	Good
	Caution
	Danger
)

// String is the tone's class in the stylesheet.
func (t Tone) String() string { return [...]string{"neutral", "note", "good", "caution", "danger"}[t] }

// Style is how a span shows its text.
type Style uint8

// The styles of a span.
const (
	Plain Style = iota
	Code
	Badge
	Muted
	Strong
	Rich  // rendered prose: Text is HTML, and Markdown its twin
	Break // starts a new line inside a cell
)

// Span is a run of text inside a line.
type Span struct {
	Style    Style
	Tone     Tone // of a Badge
	Text     string
	Href     string // of a Plain or Code span
	Markdown string
}

// Line is inline content.
type Line []Span

// Join appends spans, after a separator unless the line is empty.
func (l Line) Join(separator Span, spans ...Span) Line {
	if len(l) > 0 && len(spans) > 0 {
		l = append(l, separator)
	}
	return append(l, spans...)
}

// The usual separators.
var (
	Comma   = Text(", ")
	Space   = Text(" ")
	NewLine = Span{Style: Break}
	// AfterBadge parts a badge from the sentence that follows, since Markdown shows it as bare words.
	AfterBadge = Span{Style: Rich, Text: " ", Markdown: ": "}
)

// Text returns a span of plain text.
func Text(text string) Span { return Span{Text: text} }

// Name returns a span of code.
func Name(text string) Span { return Span{Style: Code, Text: text} }

// Quiet returns a span of secondary text.
func Quiet(text string) Span { return Span{Style: Muted, Text: text} }

// Label returns a badge.
func Label(tone Tone, text string) Span { return Span{Style: Badge, Tone: tone, Text: text} }

// Inline returns a line of rendered prose, which is empty when the prose is.
func Inline(prose markdown.Prose) Line {
	if prose.HTML == "" {
		return nil
	}
	return Line{{Style: Rich, Text: prose.HTML, Markdown: prose.Markdown}}
}

// To makes the span a link.
func (s Span) To(href string) Span {
	s.Href = href
	return s
}

// Heading opens a section.
type Heading struct {
	Level    int
	ID, Text string
	IsName   bool
}

// Prose is rendered Markdown of the catalog.
type Prose markdown.Prose

// Part is rendered Markdown of a page in content/.
type Part struct {
	markdown.Part
	Headings []Heading // for the outline
}

// Paragraph is one line of the interface's own words.
type Paragraph Line

// Table is rows under column titles.
type Table struct {
	ID, Label string
	Of        string // what the rows are, for the stylesheet
	Columns   []string
	Rows      []Row
}

// Row is one row of a table.
type Row struct {
	Field string // the field that the row describes, for look-up
	Class string
	Cells []Line
}

// WithoutEmptyColumns drops the columns about which the catalog says nothing.
func (t *Table) WithoutEmptyColumns() *Table {
	for column := len(t.Columns) - 1; column > 0; column-- {
		if slices.ContainsFunc(t.Rows, func(row Row) bool { return len(row.Cells[column]) > 0 }) {
			continue
		}
		t.Columns = slices.Delete(t.Columns, column, column+1)
		for i := range t.Rows {
			t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, column, column+1)
		}
	}
	return t
}

// Facts is a few labelled lines.
type Facts []Fact

// Totals is a few labelled numbers.
type Totals []Fact

// Fact is one labelled line.
type Fact struct {
	Label string
	Value Line
}

// Answer is the first screen of a code's page.
type Answer struct {
	Title    string
	Badges   Line
	Notice   Line // of a deprecation
	Meaning  markdown.Prose
	Sentence string
	Verdicts [2]Verdict // did anything change, and may I retry
	Action   markdown.Prose
	Next     string
}

// Verdict answers one question in a word, and then in a sentence.
type Verdict struct {
	Question, Word, Detail string
	Tone                   Tone
}

// Samples is one failure as each surface sends it, or one piece of JSON.
type Samples []Sample

// Sample is JSON, after a status line and headers where it travels by HTTP.
type Sample struct {
	Tab     string
	Caption string
	Status  string
	Headers []envelope.Header
	Body    *highlight.JSON
}

// Lanes is the picture of where a call can fail.
type Lanes []Lane

// Lane is one place where a call can fail.
type Lane struct {
	ID, Place, Description string
	Codes                  Line
	All                    Span
}

// Cards is links, each with a sentence.
type Cards []Card

// Card is one link with a sentence.
type Card struct{ Title, Href, Text string }

// Group is blocks that scripts treat as one.
type Group struct {
	ID, Class string
	Blocks    []Block
}

// Pager links the pages of a long list.
type Pager struct {
	Previous, Next string
	Numbers        Line // the current one has no link
}

// Widget is a control that needs scripts, and has no Markdown.
type Widget string

// The widgets.
const (
	LookupBox   Widget = "lookup"
	CodeFilters Widget = "filters"
	GapFilter   Widget = "gaps"
	Suggestions Widget = "suggestions"
)

// Package reference turns a catalog into its pages, as plain data: the errors page, a page for
// each code, tool and operation, the parity table and the changes. It shows only what the catalog states.
package reference

import (
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/parallel"
)

// The addresses of the lists that are not a surface's.
const (
	ErrorsAddress  = "errors/"
	ParityAddress  = "parity/"
	ChangesAddress = "changes/"
)

// Lists holds the addresses of the lists that a catalog can have, in the order of the menu.
var Lists = []string{ErrorsAddress, catalog.MCP.Section(), catalog.REST.Section(), ParityAddress, ChangesAddress}

// Pages makes the pages of one catalog. Its methods are safe to call from any goroutine.
type Pages struct {
	Catalog *catalog.Catalog
	Root    string                           // what every link starts with; ends in a slash
	Prose   func(text string) markdown.Prose // renders the catalog's Markdown

	reporters reporters
}

// Routes plans every page. opening gives the directives of the prose that opens the errors page,
// and is called when that page is built.
func (r *Pages) Routes(opening func() []*markdown.Directive) []page.Route {
	c := r.Catalog
	parts := []func() []page.Route{
		func() []page.Route { return r.errorsRoutes(opening) },
		func() []page.Route { return slices.Concat(parallel.Map(c.Errors, r.codeRoutes)...) },
	}
	for _, surface := range catalog.Surfaces {
		parts = append(parts, func() []page.Route { return r.endpointListRoutes(surface) },
			func() []page.Route { return slices.Concat(parallel.Map(c.Endpoints(surface), r.endpointRoutes)...) })
	}
	parts = append(parts, r.parityRoutes, r.changesRoutes)
	return slices.Concat(parallel.Map(parts, func(part func() []page.Route) []page.Route { return part() })...)
}

func (r *Pages) href(address string) string { return r.Root + address }

func (r *Pages) codeLink(e *catalog.Entry) page.Span {
	return page.Name(e.Code).To(r.Root + e.Address())
}

func (r *Pages) endpointLink(p *catalog.Endpoint) page.Span {
	return page.Name(p.Name).To(r.Root + p.Address())
}

// linkSize guesses the bytes of a link to the page of a name, with the row or item around it.
func (r *Pages) linkSize(name string) int { return 100 + len(r.Root) + 2*len(name) }

// maxLinks is the most names that one line links to.
const maxLinks = 50

// links returns names as one line of links.
func links[T any](items []T, link func(T) page.Span) page.Line {
	var line page.Line
	for i, item := range items {
		if i == maxLinks {
			return line.Join(page.Comma, page.Quiet("…"))
		}
		line = line.Join(page.Comma, link(item))
	}
	return line
}

// lead returns the first paragraph of a text, for a table's cell.
func (r *Pages) lead(text string) page.Line {
	lead := r.Prose(text).Lead()
	if len(lead.HTML) > maxLead {
		return page.Line{page.Text(r.Summary(text))}
	}
	return page.Inline(lead)
}

// maxLead is the most bytes of HTML that a cell takes from one text.
const maxLead = 20_000

// leadSize guesses the bytes of a lead before it is rendered. Any inline code may become a link.
func (r *Pages) leadSize(text string) int {
	first, _, _ := strings.Cut(text, "\n\n")
	size := 2 * len(first)
	for i := range len(first) {
		switch first[i] {
		case '`', '[', ']':
			size += 15 + len(r.Root)/2
		case '<', '>', '&', '"', '\'':
			size += 4
		}
	}
	return min(size, maxLead)
}

// Summary returns the start of a text as one short line without markup.
func (r *Pages) Summary(text string) string {
	const most = 160
	summary := r.Prose(text).Lead().Words()
	if len(summary) <= most {
		return summary
	}
	end := strings.LastIndexByte(summary[:most], ' ')
	if end < most/2 {
		return strings.ToValidUTF8(summary[:most], "") + "…"
	}
	return summary[:end] + "…"
}

// addFact appends a labelled line, unless it is empty.
func addFact(facts page.Facts, label string, value page.Line) page.Facts {
	if len(value) == 0 {
		return facts
	}
	return append(facts, page.Fact{Label: label, Value: value})
}

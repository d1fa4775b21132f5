package site

import (
	"iter"

	"docsite/internal/diag"
	"docsite/internal/page"
	"docsite/internal/source"
)

// This file serves those who show the pages outside the site: explain, and the export of Markdown.

// LookupAddress is the one page that is of no use without the site's scripts.
const LookupAddress = lookupAddress

// ForProject is ForCatalog for the project at dir, with the prose that Extend needs. It costs
// less than Plan, and has no files. It is nil when the catalog has errors.
func ForProject(dir string) (*Site, diag.List) {
	static, _ := source.List(dir, StaticFolder)
	s, c, findings := survey(dir, static, Options{})
	if s == nil {
		return nil, findings
	}
	s.Pages = ForCatalog(c)
	for _, r := range s.routes {
		if r.IsName && r.prose != nil {
			s.renderDocument(r.prose, false)
		}
	}
	return s, findings
}

// Extend gives the page of a code, a tool or an operation the prose that content/ has for its address.
func (s *Site) Extend(address string, p *page.Page) *page.Page {
	return (&route{Route: page.Route{Build: func() *page.Page { return p }}, prose: s.byAddress[address].prose}).compose()
}

// MenuOrder numbers the addresses that a menu would name, from 1.
func (s *Site) MenuOrder() map[string]int {
	order := map[string]int{}
	var add func(routes ...*route)
	add = func(routes ...*route) {
		for _, r := range routes {
			order[r.Address] = len(order) + 1
			add(r.children...)
		}
	}
	add(s.byAddress[homeAddress])
	add(s.referenceLists()...)
	return order
}

// Moves yields each former address, with the present one.
func (s *Site) Moves() iter.Seq2[string, string] {
	return func(yield func(from, to string) bool) {
		for _, m := range s.moves {
			if !yield(m.from, m.to.Address) {
				return
			}
		}
	}
}

// Headings returns the headings that a page's outline would name.
func Headings(p *page.Page) []page.Heading { return appendHeadings(nil, p.Blocks) }

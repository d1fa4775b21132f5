package site

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/reference"
	"docsite/internal/words"
)

// The addresses of the pages that every site has.
const (
	homeAddress     = ""
	lookupAddress   = "lookup/"
	notFoundAddress = "404/" // for its prose; it is published as NotFoundFile
)

// NotFoundFile is what hosts serve for a dead address.
const NotFoundFile = "404.html"

// route is a page in its place in the site.
type route struct {
	page.Route
	prose         *document // what content/ adds, or nil
	isGuide       bool      // it stands for a file or a folder of content/
	parent        *route    // of a guide
	children      []*route  // the guides below it, in order
	twin          atomic.Pointer[[]byte]
	isTwinWritten atomic.Bool
}

func (s *Site) add(planned page.Route) *route {
	r := &route{Route: planned}
	s.routes, s.byAddress[r.Address] = append(s.routes, r), r
	return r
}

func (s *Site) planRoutes() {
	generated := s.Pages.Routes(func() []*markdown.Directive { return s.byAddress[reference.ErrorsAddress].prose.directives() })
	s.byAddress = make(map[string]*route, len(generated))
	s.add(page.Route{Address: homeAddress, Title: s.Catalog.Title(), Build: s.homePage})
	s.add(page.Route{Address: lookupAddress, Title: words.Lookup, Build: s.lookupPage})
	for _, planned := range generated {
		s.add(planned)
	}
	s.notFound = &route{Route: page.Route{Address: notFoundAddress, Title: words.NotFound, Build: s.notFoundPage}}
}

func (s *Site) homePage() *page.Page {
	return &page.Page{Kind: page.KindHome, Title: s.Catalog.Title(), Lead: cmp.Or(s.Catalog.Site.Description, words.HomeLead),
		Blocks: []page.Block{page.LookupBox, s.referenceCards()}, ProseAt: 1}
}

func (s *Site) lookupPage() *page.Page {
	return &page.Page{Kind: page.KindLookup, Title: words.OpenLookup, Lead: words.LookupLead, ProseAt: 1,
		Blocks: []page.Block{page.LookupBox, page.Paragraph{page.Text(words.LookupOrList).To(s.href(reference.ErrorsAddress))}}}
}

func (s *Site) notFoundPage() *page.Page {
	return &page.Page{Kind: page.KindNotFound, Title: words.NotFound, Lead: words.NotFoundLead,
		Blocks: []page.Block{page.Suggestions, s.referenceCards()}}
}

func (s *Site) referenceCards() page.Cards {
	var cards page.Cards
	for _, r := range s.referenceLists() {
		cards = append(cards, page.Card{Title: r.Title, Href: s.href(r.Address), Text: r.description()})
	}
	return cards
}

// referenceLists returns the generated lists that this catalog has.
func (s *Site) referenceLists() []*route {
	var lists []*route
	for _, address := range reference.Lists {
		if r := s.byAddress[address]; r != nil && !r.isGuide {
			lists = append(lists, r)
		}
	}
	return lists
}

func (r *route) description() string {
	if r.prose != nil && r.prose.Description != "" {
		return r.prose.Description
	}
	return r.Summary
}

// section is the address of the list that a page belongs under.
func (r *route) section() string { return r.Address[:strings.IndexByte(r.Address, '/')+1] }

// compose builds the page, with the prose that content/ gives it.
func (r *route) compose() *page.Page {
	p, d := r.Build(), r.prose
	if d != nil {
		p.Blocks = keepClear(p.Blocks, d.rendered.Anchors)
		blocks := d.blocks
		p.Description = cmp.Or(d.Description, p.Description)
		switch heading := d.rendered.Title; {
		case !p.IsName:
			p.Title, p.TitleID = cmp.Or(d.title(), p.Title), d.rendered.TitleID
			if p.Lead = cmp.Or(d.Description, p.Lead); len(blocks) > 0 {
				p.Lead = d.Description
			}
		case heading != "" && !strings.EqualFold(heading, p.Title):
			blocks = slices.Concat([]page.Block{page.Heading{Level: 2, ID: d.rendered.TitleID, Text: heading}}, blocks)
		default:
			p.TitleID = d.rendered.TitleID
		}
		p.Blocks = slices.Insert(p.Blocks, p.ProseAt, blocks...)
	}
	p.Description = cmp.Or(p.Description, p.Lead)
	return p
}

// keepClear renames the generated headings whose anchors the prose has taken.
func keepClear(blocks []page.Block, taken map[string]bool) []page.Block {
	for i, block := range blocks {
		switch b := block.(type) {
		case page.Heading:
			for taken[b.ID] {
				b.ID += "_"
			}
			blocks[i] = b
		case page.Group:
			keepClear(b.Blocks, taken)
		}
	}
	return blocks
}

func appendHeadings(headings []page.Heading, blocks []page.Block) []page.Heading {
	for _, block := range blocks {
		switch b := block.(type) {
		case page.Heading:
			headings = append(headings, b)
		case page.Part:
			headings = append(headings, b.Headings...)
		case page.Group:
			headings = appendHeadings(headings, b.Blocks)
		}
	}
	return headings
}

package catalog

import (
	"slices"
	"strings"

	"docsite/internal/diag"
)

// Endpoint is an MCP tool or a REST operation.
type Endpoint struct {
	Origin
	Surface      Surface
	Name         string // a tool's name, or an operation's id
	Description  string // Markdown
	Method, Path string // of an operation
	Scopes       []Ref
	Listed       []*Send // the published codes that it lists, in Compare's order
	Internal     []*Send // the internal codes that it lists
	REST         []Ref   // of a tool
	Gaps         []*Pair // of a tool: code and reason
	StatedSlug   string

	Slug         string
	Counterparts []*Endpoint // the endpoints of the other surface that do the same job
}

// Send says that an endpoint can send a code, and how that differs from the code's own page.
type Send struct {
	Origin
	Code    string
	Note    string // Markdown
	Status  int
	Message string

	Entry *Entry
}

// Section is the address of the list of the surface's endpoints.
func (s Surface) Section() string {
	if s == MCP {
		return "tools/"
	}
	return "operations/"
}

// Address is the endpoint's page, from the site's root and without the leading slash.
func (p *Endpoint) Address() string { return p.Surface.Section() + p.Slug + "/" }

// Subject names the endpoint in a finding.
func (p *Endpoint) Subject() diag.Subject {
	if p.Surface == MCP {
		return diag.Subject{Tool: p.Name}
	}
	return diag.Subject{Operation: p.Name}
}

// Route is an operation's method and path, as far as they are stated.
func (p *Endpoint) Route() string { return strings.TrimSpace(p.Method + " " + p.Path) }

// Listing returns the endpoint's own mention of a code, or nil.
func (p *Endpoint) Listing(e *Entry) *Send {
	sends := p.Listed
	if e.Internal {
		sends = p.Internal
	}
	// Comparing a few pointers is much faster than comparing names.
	if len(sends) <= 64 {
		if i := slices.IndexFunc(sends, func(s *Send) bool { return s.Entry == e }); i >= 0 {
			return sends[i]
		}
		return nil
	}
	i, found := slices.BinarySearchFunc(sends, e.Code, func(s *Send, code string) int { return Compare(s.Code, code) })
	if !found {
		return nil
	}
	return sends[i]
}

// Sends reports whether the endpoint can send the code, as its own or as a common one.
func (p *Endpoint) Sends(e *Entry) bool { return e.CommonOn(p.Surface) || p.Listing(e) != nil }

// Own returns the published codes that the endpoint lists, without the common ones.
func (p *Endpoint) Own() []*Entry {
	own := make([]*Entry, 0, len(p.Listed))
	for _, send := range p.Listed {
		if !send.Entry.CommonOn(p.Surface) {
			own = append(own, send.Entry)
		}
	}
	return own
}

// Codes returns every published code that the endpoint can send: its own, then the common ones.
func (c *Catalog) Codes(p *Endpoint) []*Entry { return append(p.Own(), c.common[p.Surface]...) }

// MetaCodes returns the codes of a tool's _meta entry. Another tool reports its async codes.
func (c *Catalog) MetaCodes(tool *Endpoint) []string {
	entries := c.Codes(tool)
	codes := make([]string, 0, len(entries))
	for _, e := range entries {
		if e.Lane != LaneAsync {
			codes = append(codes, e.Code)
		}
	}
	return codes
}

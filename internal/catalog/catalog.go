// Package catalog reads a project's catalog files into one resolved, read-only Catalog, and
// remembers where each value was written. It never writes files.
//
// format.go defines every key once: the loader, the JSON Schema and errors.json all follow it.
package catalog

import (
	"slices"

	"docsite/internal/diag"
	"docsite/internal/tree"
)

// Format is the newest catalog format that this docsite reads.
const Format = 1

// Folder is where a project keeps its catalog.
const Folder = "catalog"

// Catalog says how one API fails. Codes, tools, operations and scopes are in Compare's order.
type Catalog struct {
	Service    Service
	Site       Site
	Envelope   Envelope
	Scopes     []*Scope
	Errors     []*Entry // the published codes
	Internal   []*Entry // the codes that only verify knows
	Tools      []*Endpoint
	Operations []*Endpoint
	Severities []*RuleSeverity
	Waivers    []*Waiver

	format     int
	codes      map[string]*Entry
	aliases    map[string]*Entry
	tools      map[string]*Endpoint
	operations map[string]*Endpoint
	common     map[Surface][]*Entry
}

// Origin is where a part of the catalog was written.
type Origin struct {
	Pos  diag.Pos   // of its name, where it has one
	Node *tree.Node // its mapping as written; nil when the catalog leaves it out
}

// At returns the position of the value under keys, or of the nearest thing that holds it.
func (o Origin) At(keys ...string) diag.Pos {
	for ; len(keys) > 0; keys = keys[:len(keys)-1] {
		if node := o.Node.Get(keys...); node != nil {
			return node.Pos
		}
	}
	return o.Pos
}

func (o *Origin) origin() *Origin { return o }

// Ref is a name as written, usually of something defined elsewhere.
type Ref struct {
	Name string
	Pos  diag.Pos
}

// Names returns the names of refs.
func Names(refs []Ref) []string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = ref.Name
	}
	return names
}

// Pair is a name with a text: a header and its value, or a code and a reason.
type Pair struct {
	Origin
	Name, Text string
}

// Surface is a way into the service.
type Surface string

// The surfaces.
const (
	MCP  Surface = "mcp"
	REST Surface = "rest"
)

// Surfaces lists both surfaces in the order in which pages show them.
var Surfaces = []Surface{MCP, REST}

// Other returns the opposite surface.
func (s Surface) Other() Surface {
	if s == MCP {
		return REST
	}
	return MCP
}

// Label is the surface's name in prose.
func (s Surface) Label() string {
	if s == MCP {
		return "MCP"
	}
	return "REST"
}

// Noun is what the surface calls an Endpoint.
func (s Surface) Noun() string {
	if s == MCP {
		return "tool"
	}
	return "operation"
}

// The MCP revisions. They compare as text in order of age.
const (
	Revision20250618 = "2025-06-18"
	Revision20251125 = "2025-11-25"
	Revision20260728 = "2026-07-28"
)

// Service describes the API as a whole.
type Service struct {
	Origin
	Name        string
	Version     string
	MCPRevision string    // never empty
	Surfaces    []Surface // those that get examples
	MetaKey     string
	UnknownCode string
}

// Site holds the settings of the built site.
type Site struct {
	Origin
	Title, Description, Language string
	Logo, Accent                 string
	Links                        []*Link
	EditURL                      string
	BaseURL                      string // "" or absolute, ending in a slash
}

// Link is a link in the site's header.
type Link struct {
	Origin
	Title, URL string
}

// Scope is a permission that a tool or an operation can need.
type Scope = Pair

// RuleSeverity gives the rule of that Name the severity in Text, or turns it "off".
type RuleSeverity = Pair

// Waiver accepts the findings of one rule about one subject or file.
type Waiver struct {
	Origin
	diag.Subject
	Rule, File, Reason string
}

// Entry returns the published code of that exact name, or nil.
func (c *Catalog) Entry(code string) *Entry {
	if e := c.codes[code]; e != nil && !e.Internal {
		return e
	}
	return nil
}

// Known is Entry, with internal codes too.
func (c *Catalog) Known(code string) *Entry { return c.codes[code] }

// Former returns the published code that once had this name, or nil.
func (c *Catalog) Former(alias string) *Entry { return c.aliases[alias] }

// Tool returns the tool of that name, or nil.
func (c *Catalog) Tool(name string) *Endpoint { return c.tools[name] }

// Operation returns the operation of that id, or nil.
func (c *Catalog) Operation(id string) *Endpoint { return c.operations[id] }

// Endpoints returns the tools or the operations.
func (c *Catalog) Endpoints(surface Surface) []*Endpoint {
	if surface == MCP {
		return c.Tools
	}
	return c.Operations
}

// Common returns the published codes that every endpoint of the surface can send.
func (c *Catalog) Common(surface Surface) []*Entry { return c.common[surface] }

// Shows reports whether the service has examples for the surface.
func (c *Catalog) Shows(surface Surface) bool { return slices.Contains(c.Service.Surfaces, surface) }

// Title is the name of the site.
func (c *Catalog) Title() string {
	switch {
	case c.Site.Title != "":
		return c.Site.Title
	case c.Service.Name != "":
		return c.Service.Name + " errors"
	}
	return "API errors"
}

// DropSources frees the parsed files, a third of a large catalog's memory, once no more findings
// are due. The position of a code, tool or operation then stands for those of its keys.
func (c *Catalog) DropSources() {
	for _, e := range c.Errors {
		e.Node = nil
	}
	for _, p := range slices.Concat(c.Tools, c.Operations) {
		p.Node = nil
		for _, send := range p.Listed {
			send.Node = nil
		}
	}
}

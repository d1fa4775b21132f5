// Package published writes errors.json, the resolved catalog that a site publishes, and reads
// it back into the same catalog type.
package published

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// FileName is the file's address in a site.
const FileName = "errors.json"

// Site is what errors.json holds. Addresses run from the site's root, without the leading slash.
type Site struct {
	Catalog   *catalog.Catalog
	BasePath  string // where the site's root is on its host, with a slash at both ends
	Pages     []string
	Redirects []Redirect

	waiverDigests []string // of a site that was read, whose catalog has no waivers
}

// WaiverDigests identifies the waivers that the site was built with, so that diff can tell a new one from a spent one.
func (s *Site) WaiverDigests() []string {
	digests := slices.Clone(s.waiverDigests)
	for _, w := range s.Catalog.Waivers {
		digests = append(digests, w.Digest())
	}
	slices.Sort(digests)
	return digests
}

// Redirect sends a former address to a page.
type Redirect struct{ From, To string }

// IsElsewhere reports whether a redirect's target is outside the site, and so stands as it was written.
func IsElsewhere(to string) bool { return strings.HasPrefix(to, "/") || strings.Contains(to, "://") }

// Write writes errors.json, with one entry on each line.
func (s *Site) Write(w io.Writer) error {
	out := lineWriter{Writer: bufio.NewWriterSize(w, 64<<10)}
	c := s.Catalog
	settings := c.EncodeSettings(tree.NewMap()).With("base_path", tree.NewString(s.BasePath)).JSON()
	out.text(settings[:len(settings)-1])

	out.open("errors")
	for _, e := range c.Errors {
		out.item(s.entry(e))
	}
	for _, surface := range catalog.Surfaces {
		out.open(surface.Noun() + "s")
		for _, p := range c.Endpoints(surface) {
			out.item(s.endpoint(p))
		}
	}
	out.open("parity")
	for _, tool := range c.Tools {
		for _, row := range c.Parity(tool) {
			out.item(parityRow(tool, row))
		}
	}
	out.open("pages")
	for _, address := range s.Pages {
		out.item(s.url(address))
	}
	out.open("redirects")
	for _, redirect := range s.Redirects {
		out.item(tree.NewMap().With("from", s.url(redirect.From)).With("to", s.url(redirect.To)))
	}
	if digests := s.WaiverDigests(); len(digests) > 0 {
		out.open("waiver_digests")
		for _, digest := range digests {
			out.item(tree.NewString(digest))
		}
	}
	out.text("]}\n")
	return out.Flush()
}

func (s *Site) url(address string) *tree.Node {
	if IsElsewhere(address) {
		return tree.NewString(address)
	}
	return tree.NewString(s.BasePath + address)
}

func (s *Site) entry(e *catalog.Entry) *tree.Node {
	object := &tree.Node{Kind: tree.Map, Members: make([]tree.Member, 0, 16)}
	e.Encode(object.With("code", tree.NewString(e.Code)).With("url", s.url(e.Address())))
	for _, surface := range catalog.Surfaces {
		object.With(surface.Noun()+"s", names(s.Catalog.Senders(e, surface), func(p *catalog.Endpoint) string { return p.Name }))
	}
	examples := tree.NewMap()
	for _, example := range envelope.Examples(s.Catalog, e) {
		examples.With(string(example.Surface), example.JSON())
	}
	return object.With("examples", examples)
}

// nameKey is the member that identifies an endpoint.
func nameKey(surface catalog.Surface) string {
	if surface == catalog.MCP {
		return "name"
	}
	return "id"
}

func (s *Site) endpoint(p *catalog.Endpoint) *tree.Node {
	object := tree.NewMap().With(nameKey(p.Surface), tree.NewString(p.Name)).With("url", s.url(p.Address()))
	p.Encode(object).With("errors", names(s.Catalog.Codes(p), func(e *catalog.Entry) string { return e.Code }))
	notes := tree.NewMap()
	for _, send := range p.Listed {
		// An empty note tells a common code that the endpoint lists from one that it does not.
		if send.Note != "" || send.Status != 0 || send.Message != "" || send.Entry.CommonOn(p.Surface) {
			notes.With(send.Code, send.Encode(tree.NewMap()))
		}
	}
	if len(notes.Members) > 0 {
		object.With("notes", notes)
	}
	return object
}

func parityRow(tool *catalog.Endpoint, row catalog.ParityRow) *tree.Node {
	object := tree.NewMap().With("tool", tree.NewString(tool.Name)).
		With("code", tree.NewString(row.Entry.Code)).With("state", tree.NewString(string(row.State)))
	if row.Side != "" {
		object.With("side", tree.NewString(string(row.Side)))
	}
	if row.Reason != "" {
		object.With("reason", tree.NewString(row.Reason))
	}
	if len(row.Differs) > 0 {
		object.With("differs", names(row.Differs, func(f *catalog.Field) string { return f.Name }))
	}
	return object
}

func names[T any](items []T, name func(T) string) *tree.Node {
	texts := make([]string, 0, len(items))
	for _, item := range items {
		texts = append(texts, name(item))
	}
	return tree.NewStrings(texts...)
}

// lineWriter writes the lists of one object. Flush reports the first failed write.
type lineWriter struct {
	*bufio.Writer
	inList, hasItems bool
}

func (w *lineWriter) text(text string) { _, _ = w.WriteString(text) }

func (w *lineWriter) open(name string) {
	if w.inList {
		w.text("]")
	}
	w.text(",\n\"" + name + "\":[")
	w.inList, w.hasItems = true, false
}

func (w *lineWriter) item(value *tree.Node) {
	if w.hasItems {
		w.text(",")
	}
	w.text("\n")
	_, _ = w.Write(value.AppendJSON(w.AvailableBuffer()))
	w.hasItems = true
}

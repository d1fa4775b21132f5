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
	out.write(object("{").members(c.EncodeSettings(tree.NewMap())).text("base_path", s.BasePath))

	out.open("errors")
	keys := tree.NewMap()
	for _, e := range c.Errors {
		keys.Members = keys.Members[:0]
		out.object(s.entry(out.start(), e, keys))
	}
	for _, surface := range catalog.Surfaces {
		out.open(surface.Noun() + "s")
		for _, p := range c.Endpoints(surface) {
			out.object(s.endpoint(out.start(), p))
		}
	}
	out.open("parity")
	for _, tool := range c.Tools {
		for _, row := range c.Parity(tool) {
			out.object(parityRow(out.start(), tool, row))
		}
	}
	out.open("pages")
	for _, address := range s.Pages {
		out.text(s.url(address))
	}
	out.open("redirects")
	for _, redirect := range s.Redirects {
		out.object(out.start().text("from", s.url(redirect.From)).text("to", s.url(redirect.To)))
	}
	if digests := s.WaiverDigests(); len(digests) > 0 {
		out.open("waiver_digests")
		for _, digest := range digests {
			out.text(digest)
		}
	}
	out.write([]byte("]}\n"))
	return out.Flush()
}

func (s *Site) url(address string) string {
	if IsElsewhere(address) {
		return address
	}
	return s.BasePath + address
}

// entry takes an empty Map that it may fill, so that one serves every entry.
func (s *Site) entry(o object, e *catalog.Entry, keys *tree.Node) object {
	o = o.text("code", e.Code).text("url", s.url(e.Address())).members(e.Encode(keys))
	for _, surface := range catalog.Surfaces {
		o = names(o, surface.Noun()+"s", s.Catalog.Senders(e, surface), func(p *catalog.Endpoint) string { return p.Name })
	}
	o = append(o.name("examples"), '{')
	for _, example := range envelope.Examples(s.Catalog, e) {
		o = o.value(string(example.Surface), example.JSON())
	}
	return append(o, '}')
}

// nameKey is the member that identifies an endpoint.
func nameKey(surface catalog.Surface) string {
	if surface == catalog.MCP {
		return "name"
	}
	return "id"
}

func (s *Site) endpoint(o object, p *catalog.Endpoint) object {
	o = o.text(nameKey(p.Surface), p.Name).text("url", s.url(p.Address())).members(p.Encode(tree.NewMap()))
	o = names(o, "errors", s.Catalog.Codes(p), func(e *catalog.Entry) string { return e.Code })
	notes := tree.NewMap()
	for _, send := range p.Listed {
		// An empty note tells a common code that the endpoint lists from one that it does not.
		if send.Note != "" || send.Status != 0 || send.Message != "" || send.Entry.CommonOn(p.Surface) {
			notes.With(send.Code, send.Encode(tree.NewMap()))
		}
	}
	if len(notes.Members) > 0 {
		o = o.value("notes", notes)
	}
	return o
}

func parityRow(o object, tool *catalog.Endpoint, row catalog.ParityRow) object {
	o = o.text("tool", tool.Name).text("code", row.Entry.Code).text("state", string(row.State))
	if row.Side != "" {
		o = o.text("side", string(row.Side))
	}
	if row.Reason != "" {
		o = o.text("reason", row.Reason)
	}
	if len(row.Differs) > 0 {
		o = names(o, "differs", row.Differs, func(f *catalog.Field) string { return f.Name })
	}
	return o
}

// Package site plans a project's site: every address, link and finding is known before any page
// is rendered. A plan is read-only, and renders a file when it is asked for.
package site

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"docsite/internal/bundle"
	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/hosting"
	"docsite/internal/markdown"
	"docsite/internal/output"
	"docsite/internal/page"
	"docsite/internal/published"
	"docsite/internal/reference"
	"docsite/internal/source"
	"docsite/templates"
)

// The folders of a project's sources, beside catalog.Folder.
const (
	ContentFolder = "content"
	StaticFolder  = "static"
)

// Folders lists the folders that a site is made from.
var Folders = []string{catalog.Folder, ContentFolder, StaticFolder}

// Options changes how a project is planned.
type Options struct {
	BaseURL      string                                         // in place of site.base_url: absolute, or a path; ends in a slash
	LoadCatalog  func(dir string) (*catalog.Catalog, diag.List) // in place of catalog.Load
	KeepSnippets bool
}

// Site is a planned site.
type Site struct {
	*reference.Pages
	Snippets  []Snippets    // with KeepSnippets
	Files     []output.File // everything that a build writes
	Headers   string        // the text of _headers
	Redirects string        // the text of _redirects
	Stubs     []string      // the files that redirect where a host does not read _redirects

	baseURL   string // "" when the host is not known
	routes    []*route
	byAddress map[string]*route
	notFound  *route
	guides    int
	documents map[string]*document // by file name, drafts too
	copies    map[string]*copied   // by file name
	internal  map[string]bool      // the addresses that internal codes would have
	moves     []move
	byFormer  map[string]*route
	ownRules  []hosting.Redirect
	own       map[string]string // the text of the files in static/ that add to generated ones
	prose     map[string]markdown.Prose
	frame     *templates.Frame
	chromes   sync.Map
	findings  diag.List
}

// Snippets is the inline code and the code blocks of one page, or of one text in the catalog.
type Snippets struct {
	All     []markdown.Snippet
	Subject diag.Subject
}

// Plan reads the project at dir. The site is nil when the catalog has errors, and it is true
// only when the findings hold none. The catalog's severities and waivers are not yet applied.
func Plan(dir string, options Options) (*Site, *catalog.Catalog, diag.List) {
	static, findings := source.List(dir, StaticFolder)
	var theme *bundle.Theme
	var themeFindings diag.List
	var bundling sync.WaitGroup
	bundling.Go(func() { theme, themeFindings = bundle.Build(static) })

	s, c, more := survey(dir, static, options)
	if s != nil {
		s.renderProse(options.KeepSnippets)
		s.listFolders()
	}
	bundling.Wait()
	if s != nil {
		s.planFiles(theme.WithAccent(c.Site.Accent))
		more = s.findings
	}
	return s, c, slices.Concat(findings, more, themeFindings)
}

// Addresses returns what the errors.json of the project at dir would hold, at less cost than
// Plan. It is nil when the findings hold an error.
func Addresses(dir string) (*published.Site, diag.List) {
	static, _ := source.List(dir, StaticFolder)
	s, _, findings := survey(dir, static, Options{})
	if findings.Fails(false) {
		return nil, findings
	}
	return s.Published(), findings
}

// survey gives everything its address.
func survey(dir string, static []source.File, options Options) (*Site, *catalog.Catalog, diag.List) {
	load := options.LoadCatalog
	if load == nil {
		load = catalog.Load
	}
	c, findings := load(dir)
	documents, attachments, more := readContent(dir)
	if findings.Fails(false) {
		return nil, c, append(findings, more...)
	}
	s := newSite(c, cmp.Or(options.BaseURL, c.Site.BaseURL, "/"))
	s.findings = append(findings, more...)
	s.planRoutes()
	s.placeDocuments(documents)
	s.planCopies(attachments, static)
	s.planMoves()
	return s, c, s.findings
}

func newSite(c *catalog.Catalog, base string) *Site {
	s := &Site{}
	if u, err := url.Parse(base); err == nil {
		base = strings.TrimSuffix(base, u.EscapedPath()) + markEscaper.Replace(u.EscapedPath())
	}
	s.Pages = &reference.Pages{Catalog: c, Root: base, Prose: s.renderedProse}
	if u, err := url.Parse(base); err == nil && u.Host != "" {
		s.baseURL, s.Root = base, u.EscapedPath()
	}
	return s
}

// ForCatalog returns the pages of a catalog that comes without its project. Their links are
// absolute where the catalog has a base URL.
func ForCatalog(c *catalog.Catalog) *reference.Pages {
	pages := &reference.Pages{Catalog: c, Root: cmp.Or(c.Site.BaseURL, "/")}
	pages.Prose = func(text string) markdown.Prose {
		prose, _ := markdown.RenderProse(text, diag.Pos{}, uncheckedLinks{pages})
		return prose
	}
	return pages
}

// Published returns what errors.json holds.
func (s *Site) Published() *published.Site {
	p := &published.Site{Catalog: s.Catalog, BasePath: s.Root, Pages: s.escapedAddresses()}
	for _, file := range s.wantedCopies() {
		if folder, name := path.Split(file.path); name == indexFile && strings.HasPrefix(file.Name, StaticFolder+"/") {
			p.Pages = append(p.Pages, escape(folder))
		}
	}
	for _, m := range s.moves {
		p.Redirects = append(p.Redirects, published.Redirect{From: escape(m.from), To: escape(m.to.Address)})
	}
	for _, rule := range s.ownRules {
		if from, inside := strings.CutPrefix(rule.From, s.Root); inside && rule.Status < 400 {
			p.Redirects = append(p.Redirects, published.Redirect{From: from, To: strings.TrimPrefix(rule.To, s.Root)})
		}
	}
	return p
}

func (s *Site) escapedAddresses() []string {
	addresses := make([]string, len(s.routes))
	for i, r := range s.routes {
		addresses[i] = escape(r.Address)
	}
	return addresses
}

// Routes returns every page but that for dead addresses, with the prose of content/ in it.
func (s *Site) Routes() []page.Route {
	routes := make([]page.Route, len(s.routes))
	for i, r := range s.routes {
		routes[i] = r.Route
		routes[i].Build = r.compose
	}
	return routes
}

// PageCount is how many pages Routes returns.
func (s *Site) PageCount() int { return len(s.routes) }

// markEscaper escapes what a URL may hold, but would end a Markdown link or be a pattern in a host's rules.
var markEscaper = strings.NewReplacer("(", "%28", ")", "%29", "*", "%2A", ":", "%3A")

// escape turns a path inside the site into part of a URL.
func escape(address string) string {
	for i := range len(address) {
		if c := address[i]; (c < 'a' || c > 'z') && c != '_' && (c < '-' || c > '9') {
			return markEscaper.Replace((&url.URL{Path: address}).EscapedPath())
		}
	}
	return address
}

func (s *Site) href(address string) string { return s.Root + escape(address) }

// absolute is href, with the host where that is known.
func (s *Site) absolute(address string) string { return cmp.Or(s.baseURL, s.Root) + escape(address) }

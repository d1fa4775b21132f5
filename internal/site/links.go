package site

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/reference"
	"docsite/internal/spell"
)

// linker resolves the links of one page, or of some texts of the catalog, and keeps what it notices.
type linker struct {
	site         *Site
	folder       string // where relative links start among the project's files
	page         *route // nil for the catalog, whose texts stand on several pages
	subject      diag.Subject
	keepSnippets bool

	findings diag.List
	anchors  []anchorUse
	snippets []Snippets
}

func (l *linker) note(notes markdown.Notes) {
	for _, finding := range notes.Findings {
		l.findings.Add(finding.About(l.subject))
	}
	if l.keepSnippets && notes.Snippets != nil {
		l.snippets = append(l.snippets, Snippets{notes.Snippets, l.subject})
	}
}

// Named implements markdown.Links.
func (l *linker) Named(code string) string {
	address := namedAddress(l.site.Pages, code)
	if address == "" || l.page != nil && address == l.page.Address {
		return ""
	}
	return l.site.Root + address
}

func namedAddress(pages *reference.Pages, code string) string {
	if e := pages.Catalog.Entry(code); e != nil {
		return e.Address()
	}
	if tool := pages.Catalog.Tool(code); tool != nil {
		return tool.Address()
	}
	return ""
}

// Resolve implements markdown.Links.
func (l *linker) Resolve(destination string, pos diag.Pos) string {
	written, suffix := splitSuffix(destination)
	target, href := l.page, ""
	if written != "" {
		target, href = l.find(unescaped(written))
	}
	switch {
	case target == nil && href == "" || destination == "":
		l.findings.Add(l.dead(destination, pos).About(l.subject))
		return ""
	case target == nil:
		return href + suffix
	}
	withoutQuote, _, _ := strings.Cut(suffix, ":~:") // a browser's link to highlighted text
	if _, anchor, _ := strings.Cut(withoutQuote, "#"); anchor != "" {
		l.anchors = append(l.anchors, anchorUse{target, unescaped(anchor), pos, l.subject})
	}
	if written == "" {
		return suffix
	}
	return l.site.href(target.Address) + suffix
}

func splitSuffix(destination string) (path, queryAndFragment string) {
	if end := strings.IndexAny(destination, "?#"); end >= 0 {
		return destination[:end], destination[end:]
	}
	return destination, ""
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// candidates returns the files of the project that a link may mean, the likeliest first.
func (l *linker) candidates(link string) []string {
	if strings.HasPrefix(link, "@/") { // as Zola names a file from the top of content/
		link = link[1:]
	}
	if strings.HasPrefix(link, "/") {
		names := []string{ContentFolder + path.Clean(link)}
		if rest, hasRoot := strings.CutPrefix(link+"/", unescaped(l.site.Root)); hasRoot {
			names = append(names, path.Join(ContentFolder, rest))
		}
		return names
	}
	names := []string{path.Join(l.folder, link)}
	leavesContent := isMarkdown(link) && !strings.HasPrefix(names[0], ContentFolder+"/")
	if l.page != nil && !leavesContent {
		// A browser starts from the page's address, which is one level below its file.
		names = append(names, path.Join(ContentFolder, l.page.Address, link))
		// Nobody writes ./ for the page that it is on.
		if strings.HasSuffix(link, "/") && link != "./" {
			slices.Reverse(names)
		}
	}
	return names
}

// find returns the page that a link leads to, or else the href of anything else that is there.
func (l *linker) find(link string) (*route, string) {
	s := l.site
	for _, name := range l.candidates(link) {
		if d := s.documents[name]; d != nil && d.route != s.notFound {
			return d.route, ""
		}
		inside, isInside := strings.CutPrefix(name+"/", ContentFolder+"/")
		inside = strings.TrimSuffix(inside, "/")
		for _, file := range []*copied{s.copies[name], s.copies[path.Join(StaticFolder, inside)], s.copies[path.Join(StaticFolder, inside, indexFile)]} {
			if file != nil {
				file.isWanted.Store(true)
				return nil, s.href(file.path)
			}
		}
		if !isInside {
			continue
		}
		// A page's own address comes first: it may look like a file's name, or like another code.
		if r := cmp.Or(s.byAddress[inside+"/"], s.byAddress[s.named(pagePath(inside))]); r != nil {
			return r, ""
		}
		if r := s.byFormer[formerKey(inside)]; r != nil {
			return r, ""
		}
		if s.isGeneratedFile(inside) || s.isRedirected(s.href(inside)) {
			return nil, s.href(inside)
		}
	}
	return nil, ""
}

func (l *linker) dead(destination string, pos diag.Pos) diag.Finding {
	written, _ := splitSuffix(destination)
	finding := deadLink.At(pos, "the link to %q leads nowhere", destination)
	if written == "" {
		return finding.WithFix("name the page that it leads to")
	}
	name := l.candidates(unescaped(written))[0]
	if d := l.site.documents[name]; d != nil {
		return finding.WithFix("%s is not published: remove the link, or publish the page", name)
	}
	// Searching a large site for each of many dead links would cost more than the build.
	if len(l.findings) < 20 && len(l.site.routes) <= 20_000 {
		if near := spell.Nearest(addressOf(pagePath(inContent(name))), l.site.addresses); near != "" {
			return finding.WithFix("did you mean /%s?", near)
		}
	}
	return finding
}

func (s *Site) addresses(yield func(string) bool) {
	for _, r := range s.routes {
		if !yield(r.Address) {
			return
		}
	}
}

// anchorUse is a link to a section, which can be checked once every page has its anchors.
type anchorUse struct {
	target  *route
	anchor  string
	pos     diag.Pos
	subject diag.Subject
}

func (use anchorUse) check(anchors map[string]bool) diag.List {
	if anchors[use.anchor] {
		return nil
	}
	finding := deadAnchor.At(use.pos, "/%s has no section #%s", use.target.Address, use.anchor).About(use.subject)
	if len(anchors) > 500 { // as with dead links, the search would cost more than the build
		return diag.List{finding}
	}
	if near := spell.Nearest(use.anchor, slices.Values(slices.Sorted(maps.Keys(anchors)))); near != "" {
		finding = finding.WithFix("did you mean #%s?", near)
	}
	return diag.List{finding}
}

// uncheckedLinks resolves the links of a catalog whose project is not at hand.
type uncheckedLinks struct{ pages *reference.Pages }

func (u uncheckedLinks) Named(code string) string {
	if address := namedAddress(u.pages, code); address != "" {
		return u.pages.Root + address
	}
	return ""
}

func (u uncheckedLinks) Resolve(destination string, _ diag.Pos) string {
	written, suffix := splitSuffix(destination)
	if written == "" {
		return ""
	}
	name := pagePath(unescaped(written))
	if path.Ext(name) == "" || strings.HasSuffix(written, "/") || isMarkdown(written) {
		name = addressOf(name)
	}
	return u.pages.Root + escape(name) + suffix
}

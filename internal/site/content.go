package site

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/parallel"
	"docsite/internal/source"
)

// document is a Markdown file in content/.
type document struct {
	*markdown.File
	name     string
	route    *route // nil for one that is not published
	rendered *markdown.Document
	blocks   []page.Block
}

func isMarkdown(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".markdown"
}

// readContent returns the pages in content/, and the other files beside them.
func readContent(dir string) ([]*document, []source.File, diag.List) {
	files, findings := source.List(dir, ContentFolder)
	pages := slices.DeleteFunc(slices.Clone(files), func(file source.File) bool { return !isMarkdown(file.Name) })
	documents, problems := make([]*document, len(pages)), make([]diag.List, len(pages))
	parallel.Each(len(pages), func(i int) {
		text, unread := pages[i].Text()
		file, mistakes := markdown.Read(pages[i].Name, text)
		documents[i], problems[i] = &document{File: file, name: pages[i].Name}, append(unread, mistakes...)
	})
	return documents, slices.DeleteFunc(files, func(file source.File) bool { return isMarkdown(file.Name) }), append(findings, slices.Concat(problems...)...)
}

// pagePath returns what a file or a link inside content/ stands for: "a/b" for a/b.md and a/b/index.md.
func pagePath(name string) string {
	if isMarkdown(name) || strings.HasSuffix(name, ".html") {
		name = strings.TrimSuffix(name, path.Ext(name))
		if slices.Contains([]string{"index", "_index", "readme"}, strings.ToLower(path.Base(name))) {
			name = path.Dir(name)
		}
	}
	return strings.TrimPrefix(path.Clean("/"+name), "/")
}

// addressOf returns the address for a page's path. Hosts disagree about case, so it has none.
func addressOf(pagePath string) string {
	if pagePath == "" {
		return homeAddress
	}
	var address strings.Builder
	// macOS may save an accent apart from its letter.
	for name := range strings.SplitSeq(norm.NFC.String(pagePath), "/") {
		step := strings.ToLower(strings.ReplaceAll(name, " ", "-"))
		// A letter of any script may stand wherever an ASCII one may.
		standIn := strings.Map(func(c rune) rune {
			if c > unicode.MaxASCII && unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark) {
				return 'z'
			}
			return c
		}, step)
		if (catalog.Slug(standIn) != standIn || len(step) > 200) && step != ".well-known" {
			step = catalog.Slug(name)
		}
		address.WriteString(step + "/")
	}
	return address.String()
}

// named returns the address for a path, which may name a code or an endpoint by its exact spelling.
func (s *Site) named(pagePath string) string {
	section, name, _ := strings.Cut(pagePath, "/")
	c := s.Catalog
	switch section = strings.ToLower(section) + "/"; {
	case section == "errors/" && c.Entry(name) != nil:
		return c.Entry(name).Address()
	case section == catalog.MCP.Section() && c.Tool(name) != nil:
		return c.Tool(name).Address()
	case section == catalog.REST.Section() && c.Operation(name) != nil:
		return c.Operation(name).Address()
	}
	return addressOf(pagePath)
}

func inContent(name string) string { return strings.TrimPrefix(name, ContentFolder+"/") }

func (s *Site) placeDocuments(documents []*document) {
	s.internal = s.internalAddresses()
	s.documents = make(map[string]*document, len(documents))
	var guides []*document
	for _, d := range documents {
		s.documents[d.name] = d
		at := pagePath(inContent(d.name))
		address := s.named(at)
		r := s.byAddress[address]
		if address == notFoundAddress {
			r = s.notFound
		}
		if d.Draft || s.isInternal(at) {
			continue
		}
		if r == nil {
			r, guides = s.addGuide(address, path.Base(at)), append(guides, d)
		}
		if r.prose != nil {
			s.findings.Add(addressTaken.At(diag.Pos{File: d.name}, "this page and %s both have the address /%s", r.prose.name, address))
			continue
		}
		r.prose, d.route, r.Source = d, r, cmp.Or(r.Source, d.name)
	}
	for _, d := range guides {
		s.attach(d.route, path.Dir(pagePath(inContent(d.name))))
	}
}

func (s *Site) addGuide(address, name string) *route {
	letters := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	letters[0] = unicode.ToUpper(letters[0])
	title := string(letters)
	r := s.add(page.Route{Address: address, Title: title, Build: func() *page.Page { return &page.Page{Kind: page.KindGuide, Title: title} }})
	r.isGuide = true
	s.guides++
	return r
}

// attach puts a guide under its folder's page, which it makes where content/ has none.
func (s *Site) attach(guide *route, folder string) {
	parent := s.byAddress[homeAddress]
	if folder != "." {
		switch found := s.byAddress[s.named(folder)]; {
		case found == nil:
			parent = s.addGuide(addressOf(folder), path.Base(folder))
			s.attach(parent, path.Dir(folder))
		case found.isGuide:
			parent = found
		}
	}
	guide.parent, parent.children = parent, append(parent.children, guide)
}

func (d *document) title() string { return cmp.Or(d.Title, d.rendered.Title) }

func (d *document) directives() []*markdown.Directive {
	if d == nil {
		return nil
	}
	var directives []*markdown.Directive
	for _, part := range d.rendered.Parts {
		if part.Directive != nil {
			directives = append(directives, part.Directive)
		}
	}
	return directives
}

package site

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/parallel"
	"docsite/internal/reference"
)

// renderProse renders all the Markdown of the catalog and of content/, once, and checks its links.
func (s *Site) renderProse(keepSnippets bool) {
	var published []*document
	for _, r := range append(slices.Clip(s.routes), s.notFound) {
		if r.prose != nil {
			published = append(published, r.prose)
		}
	}
	all := s.renderCatalog(keepSnippets)
	all = append(all, parallel.Map(published, func(d *document) *linker { return s.renderDocument(d, keepSnippets) })...)
	for _, d := range published {
		if !d.route.IsName {
			d.route.Title = cmp.Or(d.title(), d.route.Title)
		}
	}
	anchors := map[*route]map[string]bool{}
	for _, l := range all {
		s.findings.Add(l.findings...)
		s.Snippets = append(s.Snippets, l.snippets...)
		for _, use := range l.anchors {
			if anchors[use.target] == nil {
				anchors[use.target] = anchorsOf(use.target)
			}
			s.findings.Add(use.check(anchors[use.target])...)
		}
	}
}

func (s *Site) renderCatalog(keepSnippets bool) []*linker {
	var mutex sync.Mutex
	s.prose = make(map[string]markdown.Prose, 4*len(s.Catalog.Errors))
	return parallel.Map(reference.Texts(s.Catalog), func(batch reference.Batch) *linker {
		l := &linker{site: s, folder: ContentFolder, keepSnippets: keepSnippets}
		batch(func(text reference.Text) {
			l.subject = text.Subject
			prose, notes := markdown.RenderProse(text.Markdown, text.Pos, l)
			l.note(notes)
			mutex.Lock()
			s.prose[text.Markdown] = prose
			mutex.Unlock()
		})
		return l
	})
}

func (s *Site) renderedProse(text string) markdown.Prose { return s.prose[text] }

func (s *Site) renderDocument(d *document, keepSnippets bool) *linker {
	l := &linker{site: s, folder: path.Dir(d.name), page: d.route, keepSnippets: keepSnippets, subject: diag.Subject{Address: "/" + d.route.Address}}
	d.rendered = markdown.Render(d.File, l, reservedIDs(d.route)...)
	notes := d.rendered.Notes
	if section, name := path.Split(pagePath(inContent(d.name))); d.route.isGuide && (section == reference.ErrorsAddress || section == catalog.MCP.Section()) {
		// The file may have been meant for a code or a tool, so its name is checked like inline code.
		notes.Snippets = append(notes.Snippets, markdown.Snippet{Text: name, Pos: diag.Pos{File: d.name}})
	}
	l.note(notes)
	var headings []page.Heading
	for _, section := range d.rendered.Sections[1:] {
		if section.Level <= 3 {
			headings = append(headings, page.Heading{Level: section.Level, ID: section.ID, Text: section.Title})
		}
	}
	for _, part := range d.rendered.Parts {
		if !part.IsEmpty() {
			d.blocks, headings = append(d.blocks, page.Part{Part: part, Headings: headings}), nil
		}
		if part.Directive != nil {
			blocks, findings := s.Directive(part.Directive)
			d.blocks = append(d.blocks, blocks...)
			l.findings.Add(findings...)
		}
	}
	return l
}

// reservedIDs returns the ids by which scripts find their parts of a page.
func reservedIDs(r *route) []string {
	switch {
	case r.Address == homeAddress || r.Address == lookupAddress:
		return []string{"results"}
	case !r.isGuide && strings.HasPrefix(r.Address, reference.ErrorsAddress):
		return []string{"answer", "fields-table", "code-list"}
	}
	return nil
}

func anchorsOf(r *route) map[string]bool {
	anchors := map[string]bool{"top": true}
	blocks := r.compose().Blocks
	for _, heading := range appendHeadings(nil, blocks) {
		anchors[heading.ID] = true
	}
	for _, block := range blocks {
		switch b := block.(type) {
		case *page.Answer:
			anchors["answer"] = true
		case page.Group:
			anchors[b.ID] = true
		}
	}
	if r.prose != nil {
		for id := range r.prose.rendered.Anchors {
			anchors[id] = true
		}
	}
	return anchors
}

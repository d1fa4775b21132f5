package site

import (
	"cmp"
	"io"
	"slices"

	"docsite/internal/bundle"
	"docsite/internal/diag"
	"docsite/internal/hosting"
	"docsite/internal/lookup"
	"docsite/internal/output"
	"docsite/internal/published"
)

const (
	indexFile    = "index.html"
	twinFile     = "index.md"
	llmsFile     = "llms.txt"
	llmsFullFile = "llms-full.txt"
	robotsFile   = "robots.txt"
)

func (s *Site) isGeneratedFile(name string) bool {
	return slices.Contains([]string{published.FileName, llmsFile, llmsFullFile, robotsFile, NotFoundFile}, name) ||
		name == hosting.SitemapFile && s.baseURL != ""
}

// planFiles lists the files in the order in which they are best written: the long jobs first.
func (s *Site) planFiles(theme *bundle.Theme) {
	s.frame = s.newFrame(theme)
	s.Headers = hosting.Headers(s.Root, bundle.Folder, s.own[hosting.HeadersFile])
	s.Files = slices.Concat([]output.File{
		{Path: published.FileName, Write: func(w io.Writer) error { return s.Published().Write(w) }},
		{Path: llmsFile, Write: s.writeLLMs},
		{Path: llmsFullFile, Follow: s.writeLLMsFull, Write: func(w io.Writer) error { return s.writeLLMsFull(w, func() bool { return false }) }},
		{Path: NotFoundFile, Write: func(w io.Writer) error { return s.writeHTML(w, s.notFound) }},
		output.Lazy(hosting.RedirectsFile, func() []byte { return []byte(s.Redirects) }),
		output.Bytes(hosting.HeadersFile, []byte(s.Headers)),
		output.Bytes(".nojekyll", nil),
	}, s.lookupFiles(), s.crawlerFiles())
	for _, file := range theme.Files {
		s.Files = append(s.Files, output.Bytes(file.Path, file.Content))
	}

	paths := newClaims(2 * len(s.routes))
	for _, file := range s.Files {
		paths.claim(file.Path, "a generated file")
	}
	s.Files = slices.Grow(s.Files, 2*len(s.routes))
	for _, r := range s.routes {
		html, twin := r.Address+indexFile, r.Address+twinFile
		owner := "a generated page"
		if r.isGuide {
			owner = cmp.Or(r.Source, "a folder of "+ContentFolder)
		}
		if other := cmp.Or(paths.claim(html, owner), paths.claim(twin, owner)); other != "" {
			s.findings.Add(addressTaken.At(diag.Pos{File: cmp.Or(r.Source, ContentFolder)}, "this page and %s both claim /%s", other, r.Address))
		}
		s.Files = append(s.Files, output.File{Path: html, Write: func(w io.Writer) error { return s.writeHTML(w, r) }},
			output.File{Path: twin, Write: r.writeTwin})
	}
	s.addCopies(paths)
	s.addMoves(paths)
}

func (s *Site) crawlerFiles() []output.File {
	var files []output.File
	if s.copies[StaticFolder+"/"+robotsFile] == nil {
		files = append(files, output.Bytes(robotsFile, []byte(hosting.Robots(s.baseURL))))
	}
	if s.baseURL == "" {
		return files
	}
	return append(files, hosting.Sitemaps(s.baseURL, s.escapedAddresses())...)
}

func (s *Site) lookupFiles() []output.File {
	prose := lookup.Prose{Summary: s.Summary, Advice: func() string { return s.Prose(s.Catalog.Service.UnknownCode).HTML }}
	for _, r := range s.routes {
		if r.prose == nil || r.IsName {
			continue
		}
		prose.Guides = append(prose.Guides, lookup.Guide{Address: escape(r.Address), Title: r.Title, Sections: func() []lookup.Section {
			var sections []lookup.Section
			for _, section := range r.prose.rendered.Sections {
				sections = append(sections, lookup.Section{Anchor: section.ID, Heading: section.Title, Text: section.Text})
			}
			return sections
		}})
	}
	var files []output.File
	for _, file := range lookup.Files(s.Catalog, prose) {
		files = append(files, output.Lazy(file.Path, file.Render))
	}
	return files
}

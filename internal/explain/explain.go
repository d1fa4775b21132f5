// Package explain answers questions about an API's failures with the pages of its site, as
// Markdown or laid out for a terminal. It reads a project, or the errors.json of a built site.
package explain

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/page"
	"docsite/internal/published"
	"docsite/internal/reference"
	"docsite/internal/site"
)

// Reference is the error reference of one API. Goroutines may share it.
type Reference struct {
	Catalog *catalog.Catalog
	pages   *reference.Pages
	project *site.Site // nil for a built site
	reader  func() *envelope.Reader
}

// Open reads the site or the errors.json that from names, or else the project at dir. Without a
// reference, either the findings or the error say why.
func Open(ctx context.Context, dir, from string) (*Reference, diag.List, error) {
	if from == "" {
		project, findings := site.ForProject(dir)
		if project == nil {
			return nil, findings, nil
		}
		return newReference(project.Pages, project), nil, nil
	}
	var built *published.Site
	var root string
	var findings diag.List
	var err error
	if strings.Contains(from, "://") {
		built, root, findings, err = fetchSite(ctx, from)
	} else {
		built, findings, err = readFile(from)
	}
	if built == nil {
		return nil, findings, err
	}
	pages := site.ForCatalog(built.Catalog)
	pages.Root = cmp.Or(root, built.Catalog.Site.BaseURL, built.BasePath)
	return newReference(pages, nil), nil, nil
}

func newReference(pages *reference.Pages, project *site.Site) *Reference {
	return &Reference{pages.Catalog, pages, project, sync.OnceValue(func() *envelope.Reader { return envelope.NewReader(pages.Catalog) })}
}

// URL returns where a page is, with the host where that is known.
func (r *Reference) URL(address string) string { return r.pages.Root + address }

// Pages returns the page of each match as Markdown, after its note.
func (r *Reference) Pages(matches []Match) []string {
	pages := make([]string, len(matches))
	for i, match := range matches {
		if pages[i] = r.markdown(match.Entry.Address(), r.pages.CodePage(match.Entry)); match.Note != "" {
			pages[i] = match.Note + "\n\n" + pages[i]
		}
	}
	return pages
}

// EndpointPage returns the page of a tool or an operation as Markdown.
func (r *Reference) EndpointPage(p *catalog.Endpoint) string {
	return r.markdown(p.Address(), r.pages.EndpointPage(p))
}

func (r *Reference) markdown(address string, p *page.Page) string {
	if r.project != nil {
		p = r.project.Extend(address, p)
	}
	if url := r.URL(address); !strings.HasPrefix(url, "/") {
		p.Add(page.Paragraph{page.Text(url).To(url)})
	}
	return string(p.AppendMarkdown(nil))
}

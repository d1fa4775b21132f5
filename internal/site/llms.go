package site

import (
	"cmp"
	"io"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/page"
	"docsite/internal/published"
	"docsite/internal/reference"
	"docsite/internal/words"
)

// maxListed keeps llms.txt small enough to read. Past it, the lists' own pages lead to the rest.
const maxListed = 500

func (s *Site) writeLLMs(w io.Writer) error {
	index := &page.Page{Title: s.Catalog.Title()}
	index.Add(page.Prose{Markdown: "> " + page.Line{page.Text(cmp.Or(s.Catalog.Site.Description, words.ErrorsListLead))}.Markdown()})
	list := func(title string, routes []*route, more ...page.Card) {
		var cards page.Cards
		for _, r := range routes {
			cards = append(cards, page.Card{Title: r.Title, Href: s.absolute(r.Address + twinFile), Text: r.description()})
		}
		if cards = append(cards, more...); len(cards) > 0 {
			index.Section("", title, cards)
		}
	}
	where := func(keep func(*route) bool) []*route {
		return slices.DeleteFunc(slices.Clone(s.routes), func(r *route) bool { return r.IsContinuation() || !keep(r) })
	}
	list(words.Reference, append([]*route{s.byAddress[homeAddress]}, s.referenceLists()...),
		page.Card{Title: published.FileName, Href: s.absolute(published.FileName), Text: words.CatalogJSON})
	guides := where(func(r *route) bool { return r.isGuide })
	if len(guides) > maxListed {
		guides = s.byAddress[homeAddress].children
	}
	list(words.Guides, guides[:min(len(guides), maxListed)])
	for _, section := range [][2]string{{reference.ErrorsAddress, words.Codes},
		{catalog.MCP.Section(), words.Surfaces[catalog.MCP].Many}, {catalog.REST.Section(), words.Surfaces[catalog.REST].Many}} {
		if routes := where(func(r *route) bool { return r.IsName && r.section() == section[0] }); len(routes) <= maxListed {
			list(section[1], routes)
		}
	}
	// The proposal fixes this title.
	list("Optional", nil, page.Card{Title: llmsFullFile, Href: s.absolute(llmsFullFile), Text: words.FullText})
	_, err := w.Write(index.AppendMarkdown(nil))
	return err
}

// writeLLMsFull takes each twin once its own file has it, so that few are in memory at a time.
func (s *Site) writeLLMsFull(w io.Writer, wait func() bool) error {
	for _, r := range s.routes {
		for isComing := true; isComing && !r.isTwinWritten.Load(); {
			isComing = wait()
		}
		if _, err := io.WriteString(w, "<!-- "+s.absolute(r.Address)+" -->\n\n"); err != nil {
			return err
		}
		if err := r.writeTwin(w); err != nil {
			return err
		}
		r.twin.Store(nil)
		if _, err := io.WriteString(w, "\n"); err != nil {
			return err
		}
	}
	return nil
}

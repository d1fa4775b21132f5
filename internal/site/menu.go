package site

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/page"
	"docsite/internal/words"
	"docsite/templates"
)

// maxMenu is the most pages of one folder that the menu names, so that a page's weight does not
// grow with the site. A site with no more guides than this shows them all.
const maxMenu = 30

// listFolders orders the guides, and has each folder's page list those in it.
func (s *Site) listFolders() {
	order := func(r *route) float64 {
		if r.prose == nil || r.prose.Order == nil {
			return math.Inf(1)
		}
		return *r.prose.Order
	}
	for _, folder := range s.routes {
		slices.SortStableFunc(folder.children, func(a, b *route) int {
			return cmp.Or(cmp.Compare(order(a), order(b)), catalog.Compare(a.Title, b.Title))
		})
		// A start page that a team wrote is theirs, as long as the menu can name every guide.
		if len(folder.children) > 0 && (folder.isGuide || folder.prose == nil || len(folder.children) > maxMenu) {
			s.listFolder(folder)
		}
	}
}

func (s *Site) listFolder(folder *route) {
	own := folder.Build
	size := func(r *route) int { return 50 + len(s.Root) + 3*len(r.Address) + len(r.Title) + len(r.description()) }
	routes := page.Paginate(folder.Route, s.href, folder.children, size, func(chunk page.Chunk[*route]) *page.Page {
		p := &page.Page{Kind: page.KindGuide}
		if chunk.IsFirst {
			p = own()
		}
		var cards page.Cards
		for _, r := range chunk.Items {
			cards = append(cards, page.Card{Title: r.Title, Href: s.href(r.Address), Text: r.description()})
		}
		if p.Kind == page.KindHome {
			p.Section("guides", words.Guides)
		}
		p.Add(append([]page.Block{cards}, chunk.Pager...)...)
		return p
	})
	folder.Build = routes[0].Build
	for _, further := range routes[1:] {
		s.add(further).parent = folder
	}
}

// place is what tells one menu from another.
type place struct {
	current     *route // the deepest page that the menu names on the way to this one
	ariaCurrent string // "page" when that is this very page, and otherwise "true"
}

func (s *Site) chrome(r *route) *templates.Chrome {
	at := place{r, "page"}
	if !r.isGuide && r.Address != r.section() {
		at = place{cmp.Or(r.parent, s.byAddress[r.section()]), "true"}
	}
	if chrome, found := s.chromes.Load(at); found {
		return chrome.(*templates.Chrome)
	}
	chrome := templates.NewChrome(s.frame, s.menu(at))
	if !r.isGuide {
		s.chromes.Store(at, chrome)
	}
	return chrome
}

func (s *Site) menu(at place) []templates.MenuSection {
	lists := append([]*route{s.byAddress[lookupAddress]}, s.referenceLists()...)
	menu := []templates.MenuSection{{Title: words.Reference, Links: s.menuLinks(lists, at)}}
	if guides := s.folderLinks(s.byAddress[homeAddress], at); guides != nil {
		menu = append(menu, templates.MenuSection{Title: words.Guides, Links: guides})
	}
	return menu
}

func (s *Site) menuLinks(routes []*route, at place) []templates.Link {
	var links []templates.Link
	for _, r := range routes {
		link := templates.Link{Title: r.Title, Href: s.href(r.Address)}
		if r == at.current {
			link.Current = at.ariaCurrent
		}
		if s.guides <= maxMenu || at.isUnder(r) {
			link.Children = s.folderLinks(r, at)
		}
		links = append(links, link)
	}
	return links
}

func (at place) isUnder(r *route) bool {
	return at.current != nil && strings.HasPrefix(at.current.Address, r.Address)
}

// folderLinks names the pages of a folder, or of a large one those around the current page.
func (s *Site) folderLinks(folder *route, at place) []templates.Link {
	pages := folder.children
	if len(pages) <= maxMenu {
		return s.menuLinks(pages, at)
	}
	start := min(max(slices.IndexFunc(pages, at.isUnder)-maxMenu/2, 0), len(pages)-maxMenu)
	return append(s.menuLinks(pages[start:start+maxMenu], at), templates.Link{Title: fmt.Sprintf(words.AllPages, len(pages)), Href: s.href(folder.Address)})
}

func (s *Site) parentLink(r *route) templates.Link {
	parent := r.parent
	if parent == nil && r.Address != r.section() {
		parent = s.byAddress[r.section()]
		if r.IsName && r.IsContinuation() {
			parent = s.byAddress[r.FirstAddress()]
		}
	}
	if parent == nil || parent.Address == homeAddress {
		return templates.Link{}
	}
	return templates.Link{Title: parent.Title, Href: s.href(parent.Address)}
}

package export

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"docsite/internal/diag"
	"docsite/internal/gfm"
	"docsite/internal/markdown"
	"docsite/internal/output"
	"docsite/internal/page"
	"docsite/internal/parallel"
	"docsite/internal/site"
	"docsite/internal/tree"
	"docsite/internal/words"
)

// One folder serves Docusaurus, Starlight and Hugo. Each page is the index of a folder, since only
// then do all three end its address in a slash, and links can be relative.

// markdownPage is a page of the site, or a stand-in for one at a former address.
type markdownPage struct {
	page.Route
	folder  string // its address in the export
	order   int
	movedTo *markdownPage
	anchors func() map[string]string // from the site's ids to the generators'
}

type attachment struct {
	output.File
	isLinked atomic.Bool
}

type markdownSite struct {
	*site.Site
	pages       []*markdownPage
	byAddress   map[string]*markdownPage
	taken       map[string]bool // the pages' folders
	attachments map[string]*attachment
}

func markdownFolder(in *Input) []output.File {
	s := &markdownSite{Site: in.Site, byAddress: map[string]*markdownPage{}, taken: map[string]bool{}, attachments: map[string]*attachment{}}
	s.placePages()
	if moved := s.placeStandIns(); moved > 0 {
		in.Notes = append(in.Notes, fmt.Sprintf("a generator would change or skip the address of %s, so the export has another; "+
			"to keep one address, give such a code a slug like its new one", diag.Plural(moved, "code")))
	}
	copies := s.Copies()
	for _, file := range copies {
		// A generator would take these for pages.
		if !slices.Contains([]string{".md", ".mdx", ".markdown", ".html", ".htm"}, strings.ToLower(path.Ext(file.Path))) {
			s.attachments[file.Path] = &attachment{File: file}
		}
	}
	parents := map[string]bool{}
	for _, p := range s.pages {
		for folder := p.folder; folder != ""; {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
			parents[folder] = true
		}
	}
	var files []output.File
	for i, text := range parallel.Map(s.pages, s.render) {
		if folder := s.pages[i].folder; parents[folder] {
			// Hugo would hide the pages below an index.md, and each generator skips the file that is not for it.
			files = append(files, output.Bytes(folder+"_index.md", text), output.Bytes(folder+"index.mdx", text))
		} else {
			files = append(files, output.Bytes(folder+"index.md", text))
		}
	}
	for _, file := range copies {
		if a := s.attachments[file.Path]; a != nil && a.isLinked.Load() {
			files = append(files, file)
		}
	}
	return files
}

func (s *markdownSite) placePages() {
	order := s.MenuOrder()
	for _, route := range s.Routes() {
		if route.Address != site.LookupAddress {
			p := &markdownPage{Route: route, order: order[route.Address]}
			p.anchors = sync.OnceValue(p.findAnchors)
			s.pages, s.byAddress[p.Address] = append(s.pages, p), p
		}
	}
	for _, p := range s.pages {
		p.folder = keptByGenerators(p.Address)
		for stem, n := strings.TrimSuffix(p.folder, "/"), 2; p.folder != p.Address && (s.taken[p.folder] || s.byAddress[p.folder] != nil); n++ {
			p.folder = fmt.Sprintf("%s-%d/", stem, n)
		}
		s.taken[p.folder] = true
	}
}

// keptByGenerators returns an address that every generator leaves as it is. Starlight drops
// punctuation and a last step of "index"; Docusaurus skips what starts with an underscore.
func keptByGenerators(address string) string {
	var kept strings.Builder
	for step := range strings.FieldsFuncSeq(address, func(c rune) bool { return c == '/' }) {
		if step = strings.ReplaceAll(strings.ReplaceAll(step, ".", "-"), "~", "page-"); step == "index" || step[0] == '_' {
			step = "x-" + step
		}
		kept.WriteString(step + "/")
	}
	return kept.String()
}

// placeStandIns keeps former addresses alive, and those of the codes that the export moves, which it counts.
func (s *markdownSite) placeStandIns() (movedCodes int) {
	add := func(address string, to *markdownPage) {
		inStarlight := strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(address), ".", ""), "index/")
		if to != nil && strings.HasSuffix(address, "/") && !s.taken[inStarlight] {
			s.pages, s.taken[inStarlight] = append(s.pages, &markdownPage{folder: address, movedTo: to}), true
		}
	}
	for _, e := range s.Catalog.Errors {
		if p := s.byAddress[e.Address()]; p.folder != p.Address {
			movedCodes++
			add(p.Address, p)
		}
	}
	for from, to := range s.Moves() {
		add(from, s.byAddress[to])
	}
	return movedCodes
}

func (p *markdownPage) findAnchors() map[string]string {
	built := p.Build()
	anchors := gfm.Anchors(built.AppendBody(nil))
	for _, heading := range site.Headings(built) {
		if anchors[heading.ID] == "" {
			anchors[heading.ID] = anchors[markdown.Anchor(heading.Text)]
		}
	}
	return anchors
}

func (s *markdownSite) render(p *markdownPage) []byte {
	var built *page.Page
	if p.movedTo == nil {
		built = p.Build()
	} else {
		link := page.Text(words.MovedLink).To(s.Root + escapePath(p.movedTo.Address))
		built = &page.Page{Title: words.Moved, Blocks: []page.Block{page.Paragraph{link}}}
	}
	if built.Lead == words.HomeLead {
		built.Lead, built.Description = "", "" // it speaks of the look-up box
	}
	text := appendMatter([]byte("---\n"), "title", built.Title)
	if built.Description != "" {
		text = appendMatter(text, "description", built.Description)
	}
	// Each generator passes over the others' keys.
	if p.order > 0 {
		text = fmt.Appendf(text, "sidebar_position: %[1]d\nsidebar: {order: %[1]d}\nweight: %[1]d\n", p.order)
	}
	if p.movedTo != nil {
		text = append(text, "unlisted: true\nsidebar: {hidden: true}\nbuild: {list: never}\n"...)
	}
	if strings.ContainsAny(p.folder, digits) {
		text = append(text, "parse_number_prefixes: false\n"...)
	}
	body := gfm.Portable(built.AppendBody(nil), func(destination string) string { return s.resolve(p, destination) })
	return append(append(text, "---\n\n"...), body...)
}

// appendMatter appends a line of front matter. Docusaurus pastes the value into a JavaScript string
// and leaves its backslashes as they are, so one that could break that string becomes a look-alike.
func appendMatter(out []byte, key, value string) []byte {
	letters := []rune(oneLine(value))
	for i, c := range letters {
		if c == '\\' && (i+1 == len(letters) || strings.ContainsRune(`\'ux`+digits, letters[i+1])) {
			letters[i] = '\u29f5'
		}
	}
	return append(tree.AppendQuoted(append(out, key+": "...), string(letters)), '\n')
}

// resolve makes a link into the site relative, or returns "" when the export lacks what it leads to.
func (s *markdownSite) resolve(from *markdownPage, destination string) string {
	address, isInside := strings.CutPrefix(destination, s.Root)
	if !isInside && !strings.HasPrefix(destination, "#") || strings.HasPrefix(destination, "//") {
		return destination
	}
	address, fragment, _ := strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	to, href := from, ""
	if isInside {
		if a := s.attachments[unescapePath(address)]; a != nil {
			a.isLinked.Store(true)
			return relative(from.folder, a.Path)
		}
		if to = s.byAddress[unescapePath(address)]; to == nil {
			return ""
		}
		href = relative(from.folder, to.folder)
	}
	if fragment != "" {
		if anchor := to.anchors()[unescapePath(fragment)]; anchor != "" {
			href += "#" + anchor
		}
	}
	return href
}

func relative(folder, target string) string {
	up := ""
	for !strings.HasPrefix(target, folder) {
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		up += "../"
	}
	return cmp.Or(up, "./") + escapePath(target[len(folder):])
}

func escapePath(text string) string { return (&url.URL{Path: text}).EscapedPath() }

func unescapePath(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

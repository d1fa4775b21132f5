package site

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"docsite/internal/bundle"
	"docsite/internal/hosting"
	"docsite/internal/page"
	"docsite/templates"
)

func (s *Site) newFrame(theme *bundle.Theme) *templates.Frame {
	c := s.Catalog
	frame := &templates.Frame{Root: s.Root, Language: cmp.Or(c.Site.Language, "en"), Title: c.Title(), Version: c.Service.Version,
		Stylesheet: s.Root + theme.Stylesheet, Boot: s.Root + theme.Boot, Script: s.Root + theme.Script,
		Icon: "data:,"} // keeps browsers from asking the host for one
	if !hosting.ParseHeaders(s.own[hosting.HeadersFile]).Cover(s.Root+"*", hosting.PolicyHeader) {
		frame.Policy = hosting.Policy
	}
	if logo := strings.TrimPrefix(c.Site.Logo, "/"); logo != "" {
		if file := cmp.Or(s.copies[StaticFolder+"/"+logo], s.copies[logo]); file != nil {
			file.isWanted.Store(true)
			frame.Logo, frame.Icon = s.href(file.path), s.href(file.path)
		} else {
			s.findings.Add(deadLink.At(c.Site.At("logo"), "there is no %s/%s to use as the logo", StaticFolder, logo).
				WithFix("put the image in %s/, outside its theme folder, and give its path from there", StaticFolder))
		}
	}
	for _, name := range []string{"favicon.ico", "favicon.png", "favicon.svg"} {
		if s.copies[StaticFolder+"/"+name] != nil {
			frame.Icon = s.Root + name
		}
	}
	links := &linker{site: s, folder: ContentFolder}
	for _, link := range c.Site.Links {
		href := link.URL
		if !strings.Contains(href, ":") && !strings.HasPrefix(href, "//") {
			href = links.Resolve(href, link.Pos)
		}
		if href != "" {
			frame.Links = append(frame.Links, templates.Link{Title: link.Title, Href: href})
		}
	}
	s.findings.Add(links.findings...)
	for _, use := range links.anchors {
		s.findings.Add(use.check(anchorsOf(use.target))...)
	}
	return frame
}

// An outline helps between these numbers of headings.
const shortestOutline, longestOutline = 3, 200

func (s *Site) writeHTML(w io.Writer, r *route) error {
	p := r.compose()
	view := templates.View{Chrome: s.chrome(r), Page: p, Parent: s.parentLink(r), Edit: s.editLink(r)}
	view.HasOwnResults = r.prose != nil && r.prose.rendered.Anchors["results"]
	if r != s.notFound {
		r.keepTwin(p)
		view.Twin = s.href(r.Address) + twinFile
		if s.baseURL != "" {
			view.Canonical = s.absolute(r.Address)
		}
	}
	if headings := appendHeadings(nil, p.Blocks); len(headings) >= shortestOutline && len(headings) <= longestOutline && p.Kind != page.KindHome {
		view.Outline = headings
	}
	return templates.Document(&view).Render(context.Background(), w)
}

func (s *Site) editLink(r *route) string {
	template := s.Catalog.Site.EditURL
	switch {
	case template == "" || r.Source == "":
		return ""
	case strings.Contains(template, "{path}"):
		return strings.ReplaceAll(template, "{path}", escape(r.Source))
	}
	return strings.TrimSuffix(template, "/") + "/" + escape(r.Source)
}

var twinBuffers = sync.Pool{New: func() any { return new([]byte) }}

// keepTwin remembers the page as Markdown, so that one build of it serves three files.
func (r *route) keepTwin(p *page.Page) []byte {
	buffer := twinBuffers.Get().(*[]byte)
	defer twinBuffers.Put(buffer)
	*buffer = p.AppendMarkdown((*buffer)[:0])
	twin := bytes.Clone(*buffer)
	r.twin.Store(&twin)
	return twin
}

func (r *route) writeTwin(w io.Writer) (err error) {
	if twin := r.twin.Load(); twin != nil {
		_, err = w.Write(*twin)
	} else {
		_, err = w.Write(r.keepTwin(r.compose()))
	}
	r.isTwinWritten.Store(true)
	return err
}

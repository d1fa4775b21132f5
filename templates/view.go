// Package templates shows the plain data of package page as HTML.
package templates

//go:generate go tool templ generate -log-level warn

import (
	"context"
	"strings"

	"github.com/a-h/templ"

	"docsite/internal/page"
)

// Link is a link of the frame.
type Link struct {
	Title, Href string
	Current     string // the value of aria-current: "page" on the page itself, "true" below it
	Children    []Link
}

// MenuSection is links under a title.
type MenuSection struct {
	Title string
	Links []Link
}

// Frame is what every page of a site shares.
type Frame struct {
	Root, Language, Title, Version string
	Logo, Icon                     string
	Links                          []Link
	Stylesheet, Boot, Script       string
	Policy                         string // the Content-Security-Policy, for hosts that send no headers
}

// Chrome is the frame and a menu, rendered once for all the pages that share them.
type Chrome struct {
	*Frame
	head, top, dialog raw
}

// NewChrome renders the parts of a page that are not its own.
func NewChrome(frame *Frame, menu []MenuSection) *Chrome {
	return &Chrome{frame, render(sharedHead(frame)), render(top(frame, menu)), render(LookupDialog(false))}
}

func render(component templ.Component) raw {
	var out strings.Builder
	_ = component.Render(context.Background(), &out) // only a failed write can fail, and this is memory
	return raw(out.String())
}

// View is a page in its place in the site.
type View struct {
	*Chrome
	Page                  *page.Page
	Parent                Link
	Canonical, Twin, Edit string // each may be ""
	Outline               []page.Heading
	HasOwnResults         bool // the prose has the anchor #results
}

func (v *View) documentTitle() string {
	if v.Page.Title == v.Title {
		return v.Title
	}
	return v.Page.Title + " · " + v.Title
}

func (v *View) hasLookupBox() bool {
	return v.Page.Kind == page.KindHome || v.Page.Kind == page.KindLookup
}

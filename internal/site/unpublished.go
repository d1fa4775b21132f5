package site

import (
	"path"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/reference"
	"docsite/internal/source"
)

// internalAddresses returns the addresses that internal codes would have, and that no public page has.
func (s *Site) internalAddresses() map[string]bool {
	addresses := map[string]bool{}
	for _, e := range s.Catalog.Internal {
		names := []string{e.Code, e.StatedSlug}
		for _, alias := range e.Aliases {
			names = append(names, alias.Name)
		}
		for _, name := range names {
			if address := addressOf(reference.ErrorsAddress + name); name != "" && s.byAddress[address] == nil {
				addresses[address] = true
			}
		}
	}
	return addresses
}

// isInternal reports whether a page's path is that of an internal code, or lies below one.
func (s *Site) isInternal(pagePath string) bool {
	for ; len(s.Catalog.Internal) > 0 && strings.Contains(pagePath, "/"); pagePath = path.Dir(pagePath) {
		code, isCode := strings.CutPrefix(pagePath, reference.ErrorsAddress)
		if known := s.Catalog.Known(code); isCode && known != nil && known.Internal || s.internal[s.named(pagePath)] {
			return true
		}
	}
	return false
}

// withholdImages keeps back the images that belong to pages which are not published: those that they
// show, and those in their folders. A link from a published page still publishes one.
func (s *Site) withholdImages(attachments []source.File) {
	if len(attachments) == 0 {
		return
	}
	folders := map[string]bool{}
	for _, d := range s.documents {
		if d.route == nil {
			folders[pagePath(inContent(d.name))] = true
			markdown.Render(d.File, withholder{&linker{site: s, folder: path.Dir(d.name)}})
		}
	}
	for _, file := range attachments {
		for folder := path.Dir(inContent(file.Name)); folder != "."; folder = path.Dir(folder) {
			if folders[folder] && s.byAddress[s.named(folder)] == nil || s.isInternal(folder) {
				s.copies[file.Name].isWanted.Store(false)
			}
		}
	}
}

// withholder follows the links of a page that is not published.
type withholder struct{ *linker }

func (w withholder) Resolve(destination string, _ diag.Pos) string {
	written, _ := splitSuffix(destination)
	for _, name := range w.candidates(unescaped(written)) {
		if file := w.site.copies[name]; file != nil {
			file.isWanted.Store(false)
		}
	}
	return ""
}

package serve

import (
	"io"
	"net/http"
	"net/url"
	"strings"

	"docsite/internal/hosting"
	"docsite/internal/site"
)

// host decides what a static host would answer for a planned site.
type host struct {
	root      string // as in a URL
	plainRoot string
	files     map[string]func(io.Writer) error
	stubs     map[string]bool
	headers   hosting.HeaderRules
	redirects []hosting.Redirect
}

func newHost(s *site.Site) *host {
	h := &host{root: s.Root, plainRoot: pathOf(s.Root), files: make(map[string]func(io.Writer) error, len(s.Files)), stubs: map[string]bool{},
		headers: hosting.ParseHeaders(s.Headers), redirects: hosting.ParseRedirects(s.Redirects)}
	for _, file := range s.Files {
		h.files[file.Path] = file.Write
	}
	delete(h.files, hosting.HeadersFile)
	delete(h.files, hosting.RedirectsFile)
	for _, stub := range s.Stubs {
		h.stubs[stub] = true
	}
	return h
}

func pathOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Path
	}
	return address
}

// answer is a file of the site, or else another address.
type answer struct {
	status   int
	file     string
	location string
}

var notFound = answer{status: http.StatusNotFound, file: site.NotFoundFile}

func (h *host) answer(u *url.URL) answer {
	found := h.find(u.Path)
	isShadowed := found != notFound && !h.stubs[found.file]
	for _, rule := range h.redirects {
		if isShadowed && !rule.IsForced {
			continue
		}
		// A rule may spell its path either way.
		for _, spelling := range []string{u.EscapedPath(), u.Path} {
			if target, applies := rule.Target(spelling); applies {
				return h.apply(rule, target)
			}
		}
	}
	switch {
	case found.status == http.StatusMovedPermanently:
		found.location = u.EscapedPath() + "/"
	case found == notFound && u.Path == "/":
		return answer{status: http.StatusFound, location: h.root}
	}
	return found
}

// find looks for a file, a folder's page, or a page without its .html. It never takes a dot for
// the start of a file's type, since codes hold dots.
func (h *host) find(path string) answer {
	name, isInside := strings.CutPrefix(path, h.plainRoot)
	switch {
	case path+"/" == h.plainRoot:
		return answer{status: http.StatusMovedPermanently, file: indexFile}
	case !isInside:
	case h.files[name] != nil:
		return answer{status: http.StatusOK, file: name}
	case strings.HasSuffix(path, "/") && h.files[name+indexFile] != nil:
		return answer{status: http.StatusOK, file: name + indexFile}
	case h.files[name+"/"+indexFile] != nil:
		return answer{status: http.StatusMovedPermanently, file: name + "/" + indexFile}
	case h.files[name+".html"] != nil:
		return answer{status: http.StatusOK, file: name + ".html"}
	}
	return notFound
}

const indexFile = "index.html"

func (h *host) apply(rule hosting.Redirect, target string) answer {
	switch {
	case rule.Status/100 == 3:
		return answer{status: rule.Status, location: target}
	case strings.Contains(target, "://"):
		return answer{status: http.StatusNotImplemented}
	}
	found := h.find(pathOf(target))
	if found != notFound || rule.Status >= http.StatusBadRequest {
		found.status = rule.Status
	}
	return found
}

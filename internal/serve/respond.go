package serve

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"

	"docsite/internal/bundle"
)

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	now := s.state.Load()
	switch name, isOwn := strings.CutPrefix(r.URL.Path, ownFolder); {
	case !s.admits(r):
		http.Error(w, "This preview answers only to localhost, an IP address, or the name in --addr, and not to other sites' scripts.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "A static site can only be read.", http.StatusMethodNotAllowed)
	case isOwn && name == eventsName:
		s.streamVersions(w, r)
	case isOwn:
		serveOwnFile(w, r, name)
	case now.site == nil:
		send(w, r, http.StatusServiceUnavailable, indexFile, now.decorate([]byte(emptyPage)))
	default:
		now.respond(w, r, now.site.answer(r.URL))
	}
}

// admits keeps out other sites' pages, also those that point a name of their own at this machine.
func (s *server) admits(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if _, err := netip.ParseAddr(name); err != nil && !isLoopback(name) && !strings.EqualFold(name, s.Host) {
		return false
	}
	origin, err := url.Parse(cmp.Or(r.Header.Get("Origin"), "//"+r.Host))
	return err == nil && (origin.Host == r.Host || isLoopback(origin.Hostname()))
}

func isLoopback(name string) bool {
	address, _ := netip.ParseAddr(name)
	return address.IsLoopback() || strings.HasSuffix("."+strings.ToLower(name), ".localhost")
}

func (now *state) respond(w http.ResponseWriter, r *http.Request, a answer) {
	switch {
	case a.location != "":
		if before, fragment, hasFragment := strings.Cut(a.location, "#"); r.URL.RawQuery != "" && !strings.Contains(before, "?") {
			if a.location = before + "?" + r.URL.RawQuery; hasFragment {
				a.location += "#" + fragment
			}
		}
		w.Header().Set("Location", a.location)
		w.WriteHeader(a.status)
		return
	case a.file == "":
		http.Error(w, "A rule in _redirects has the host fetch this from another server. The preview does not.", a.status)
		return
	}
	var body bytes.Buffer
	if err := now.site.files[a.file](&body); errors.Is(err, fs.ErrNotExist) && a != notFound {
		now.respond(w, r, notFound) // the last good site has a file that has gone since
		return
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}

	stated := now.site.headers.For(r.URL.EscapedPath())
	for _, name := range []string{"Content-Length", "Content-Encoding", "Location"} {
		stated.Del(name) // as hosts do
	}
	// Only a file that is named after its content can be kept without hiding a change.
	if !strings.HasPrefix(a.file, bundle.Folder) {
		stated.Del("Cache-Control")
	}
	if a == notFound {
		stated.Del("Content-Type")
	}
	maps.Copy(w.Header(), stated)
	content := body.Bytes()
	if ext := strings.ToLower(path.Ext(a.file)); ext == ".html" || ext == ".htm" {
		content = now.decorate(content)
	}
	send(w, r, a.status, a.file, content)
}

func send(w http.ResponseWriter, r *http.Request, status int, name string, content []byte) {
	w.Header().Set("Content-Type", cmp.Or(w.Header().Get("Content-Type"), mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	if status == http.StatusOK {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write(content)
}

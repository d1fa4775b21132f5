// Package browsertest shows a built site to real Chromium. A site is served on loopback, under a
// sub-path and with the headers of its own _headers file; a tab fails its test on any error in
// the console and on any request to another origin.
package browsertest

import (
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"testing"

	"docsite/internal/hosting"
	"docsite/internal/output"
	"docsite/internal/site"
)

// Base is the path that every site is served under.
const Base = "/docs/"

// Site is a built site, served as a host without redirect rules would.
type Site struct {
	Origin       string
	t            testing.TB
	project, out string
}

// Build builds the project at dir, and serves it until the test ends. Without Chromium it ends the test as Open does.
func Build(t testing.TB, dir string) *Site {
	t.Helper()
	chromium(t)
	s := &Site{t: t, project: dir, out: t.TempDir()}
	s.Rebuild()
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.Origin = server.URL
	return s
}

// Rebuild deploys the project as it is now.
func (s *Site) Rebuild() {
	s.t.Helper()
	plan, c, findings := site.Plan(s.project, site.Options{BaseURL: Base})
	if findings = c.Apply(findings); findings.Fails(false) {
		s.t.Fatalf("the site does not build: %v", findings)
	}
	if _, refusals, err := output.Write(s.out, plan.Files, nil); err != nil || refusals != nil {
		s.t.Fatal(err, refusals)
	}
}

// File returns what is served at an address, given from the site's root.
func (s *Site) File(address string) []byte {
	s.t.Helper()
	content, err := s.read(address)
	if err != nil {
		s.t.Fatal(err)
	}
	return content
}

func (s *Site) read(address string) ([]byte, error) {
	return fs.ReadFile(os.DirFS(s.out), fileAt(address))
}

func fileAt(address string) string {
	if address == "" || strings.HasSuffix(address, "/") {
		return address + "index.html"
	}
	return address
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	address, isInside := strings.CutPrefix(r.URL.Path, Base)
	content, err := s.read(address)
	status := http.StatusOK
	if err != nil || !isInside {
		address, status = site.NotFoundFile, http.StatusNotFound
		content, _ = s.read(address)
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(fileAt(address))))
	rules, _ := s.read(hosting.HeadersFile)
	for name, values := range hosting.ParseHeaders(string(rules)).For(r.URL.Path) {
		w.Header()[name] = values
	}
	w.WriteHeader(status)
	_, _ = w.Write(content)
}

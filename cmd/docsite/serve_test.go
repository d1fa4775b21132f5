package main

import (
	"bufio"
	"cmp"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"docsite/internal/testproject"
)

// preview is a running `docsite serve`.
type preview struct {
	t           testing.TB
	dir, origin string
	command     *exec.Cmd
	stderr      strings.Builder
}

func startPreview(t testing.TB, dir string, args ...string) *preview {
	t.Helper()
	p := &preview{t: t, dir: dir, command: exec.Command("docsite", append([]string{"-C", dir, "serve", "--addr", ":0"}, args...)...)}
	p.command.Stderr = &p.stderr
	stdout, err := p.command.StdoutPipe()
	p.must(err)
	p.must(p.command.Start())
	t.Cleanup(func() {
		_ = p.command.Process.Kill()
		_ = p.command.Wait()
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if p.origin = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); p.origin == "" {
		t.Fatalf("no loopback address in %q", line)
	}
	return p
}

func (p *preview) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// ask sends one request, with pairs of header names and values, and follows no redirect.
func (p *preview) ask(method, path string, headers ...string) reply {
	p.t.Helper()
	request, err := http.NewRequest(method, p.origin+path, nil)
	p.must(err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := http.DefaultTransport.RoundTrip(request)
	p.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	p.must(err)
	return reply{response.StatusCode, response.Header, string(body)}
}

// await waits until a path has the status, holds the first text and none of the others.
func (p *preview) await(path string, status int, text string, absent ...string) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		got := p.ask("GET", path)
		holds := func(text string) bool { return strings.Contains(got.body, text) }
		if got.status == status && holds(text) && !slices.ContainsFunc(absent, holds) {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s never gave %d with %q and without %q, but %d:\n%s", path, status, text, absent, got.status, got.body)
		}
	}
}

func (p *preview) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p *preview) write(name, text string) {
	testproject.Write(p.t, p.dir, testproject.Files{name: text})
}

func (p *preview) rename(from, to string) { p.must(os.Rename(p.path(from), p.path(to))) }

func filesUnder(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func titled(title string) string { return "errors: {a: {title: " + title + "}}\n" }

const findingsPanel = "docsite:findings"

func TestServeAnswersAsAHost(t *testing.T) {
	t.Parallel()
	p := startPreview(t, testproject.New(t, testproject.Files{
		"catalog/c.yaml":    "site: {base_url: https://acme.example/docs/}\nerrors: {auth.expired: {aliases: [stale]}, config.json: {}}",
		"content/café.md":   "# Coffee",
		"content/notes.db":  "private",
		"static/.env":       "private",
		"static/plain.html": "<p>Plain",
		"static/a.txt":      "0123456789",
		"static/_headers":   "/docs/errors/*\n  X-Team: api\n  Cache-Control: max-age=999\n  Content-Length: 1\n",
		"static/_redirects": `/docs/old/* /docs/errors/:splat 302
/docs/lookup/ /docs/errors/ 301
/docs/errors/config.json/ https://acme.example/#config 307!
/docs/copy /docs/a.txt 200
/docs/gone /docs/plain.html 410
/docs/api/* https://api.acme.example/:splat 200
`}))
	for _, c := range []struct {
		path   string
		status int
		want   string // the location, or part of the body
	}{
		{"/", 302, "/docs/"},
		{"/docs", 301, "/docs/"},
		{"/docs/", 200, "reload.js"},
		{"/docs/errors/auth.expired/", 200, "auth.expired"},
		{"/docs/errors/auth.expired?q=1", 301, "/docs/errors/auth.expired/?q=1"},
		{"/docs/errors/auth.expired/index.md", 200, "auth.expired"},
		{"/docs/errors/stale/", 301, "/docs/errors/auth.expired/"},
		{"/docs/errors/stale", 301, "/docs/errors/auth.expired/"},
		{"/docs/caf%C3%A9", 301, "/docs/caf%C3%A9/"},
		{"/docs/caf%C3%A9/", 200, "Coffee"},
		{"/docs/plain", 200, "<p>Plain<script"},
		{"/docs/old/auth.expired/", 302, "/docs/errors/auth.expired/"},
		{"/docs/lookup/", 200, "search"},
		{"/docs/errors/config.json/?q=1", 307, "https://acme.example/?q=1#config"},
		{"/docs/copy", 200, "0123456789"},
		{"/docs/gone", 410, "Plain"},
		{"/docs/api/x", 501, "another server"},
	} {
		got := p.ask("GET", c.path)
		if got.status != c.status || c.status/100 == 3 && got.header.Get("Location") != c.want || c.status/100 != 3 && !strings.Contains(got.body, c.want) {
			t.Errorf("%s gives %d %s %.200s", c.path, got.status, got.header.Get("Location"), got.body)
		}
	}
	dead := p.ask("GET", "/docs/404.html").body
	for _, path := range []string{"/docs/nothing", "/docs/nothing.md", "/errors/", "/docs/Errors/", "/docs/_headers", "/docs/_redirects", "/docs/.env",
		"/docs/notes.db", "/docs/../catalog/c.yaml", "/docs/%2e%2e/catalog/c.yaml", "/docs/a.txt/", "//docs/errors"} {
		if got := p.ask("GET", path); got.status != 404 || got.body != dead || !strings.HasPrefix(got.header.Get("Content-Type"), "text/html") {
			t.Errorf("%s gives %d %v %.200s", path, got.status, got.header, got.body)
		}
	}
	for _, c := range [][3]string{
		{"/docs/errors/", "X-Team", "api"},
		{"/docs/errors/", "Cache-Control", "no-store"},
		{"/docs/", "X-Team", ""},
		{"/docs/", "X-Content-Type-Options", "nosniff"},
		{"/docs/index.md", "Content-Type", "text/markdown; charset=utf-8"},
		{"/docs/errors.json", "Access-Control-Allow-Origin", "*"},
		{regexp.MustCompile(`/docs/_assets/[^"]+`).FindString(dead), "Cache-Control", "public, max-age=31536000, immutable"},
	} {
		if got := p.ask("HEAD", c[0]).header.Get(c[1]); got != c[2] {
			t.Errorf("%s has %s: %q", c[0], c[1], got)
		}
	}
	if got := p.ask("GET", "/docs/a.txt", "Range", "bytes=2-4"); got.body != "234" {
		t.Errorf("a range gives %v", got)
	}
	if got := p.ask("POST", "/docs/"); got.status != 405 {
		t.Errorf("POST gives %d", got.status)
	}
	for header, want := range map[[2]string]int{
		{"Host", "localhost:1"}: 200, {"Host", "docs.localhost"}: 200, {"Host", "[::1]:1"}: 200, {"Origin", p.origin}: 200, {"Origin", "http://localhost:3000"}: 200,
		{"Host", "other.example"}: 403, {"Host", "localhost.example"}: 403, {"Origin", "https://other.example"}: 403, {"Origin", "null"}: 403,
	} {
		if got := p.ask("GET", "/docs/errors.json", header[:]...); got.status != want {
			t.Errorf("%v gives %d", header, got.status)
		}
	}
}

func TestServeShowsTheBytesOfABuild(t *testing.T) {
	t.Parallel()
	dir, out := testproject.Repo("examples", "media"), t.TempDir()
	p := startPreview(t, dir, "--base-url", "/preview/")
	p.must(exec.Command("docsite", "-C", dir, "build", "--base-url", "/preview/", "--out", out).Run())
	added := regexp.MustCompile(`<script async src="/\.docsite/[^>]*></script>`)
	for name, want := range filesUnder(t, out) {
		if strings.Contains(want, "/.docsite/") {
			t.Errorf("the built %s refers to the preview", name)
		}
		if name == "_headers" || name == "_redirects" || strings.HasPrefix(name, ".docsite") {
			continue
		}
		if got := p.ask("GET", "/preview/"+name); got.status != 200 || added.ReplaceAllString(got.body, "") != want {
			t.Errorf("%s differs, with status %d", name, got.status)
		}
	}
}

func TestServeFollowsEachWayToSave(t *testing.T) {
	t.Parallel()
	p := startPreview(t, testproject.New(t, testproject.Files{"catalog/c.yaml": titled("First")}))
	p.write("catalog/c.yaml", titled("Other")) // of the same size
	p.await("/errors/a/", 200, "Other")
	for _, title := range []string{"Renamed", "Again"} {
		p.write("catalog/c.yaml.tmp", titled(title))
		p.rename("catalog/c.yaml.tmp", "catalog/c.yaml")
		p.await("/errors/a/", 200, title)
	}
	p.rename("catalog/c.yaml", "catalog/c.yaml~")
	p.write("catalog/c.yaml", titled("Backed"))
	p.await("/errors/a/", 200, "Backed", findingsPanel)

	p.write("content/one/deep/page.md", "Fresh")
	p.await("/one/deep/page/", 200, "Fresh")
	p.rename("content/one", "content/two")
	p.await("/one/deep/page/", 404, "")
	p.write("content/two/deep/page.md", "Edited")
	p.await("/two/deep/page/", 200, "Edited")
	p.must(os.RemoveAll(p.path("content")))
	p.await("/two/deep/page/", 404, "")

	p.write("next/c.yaml", titled("Swapped"))
	p.rename("catalog", "former")
	p.rename("next", "catalog")
	p.await("/errors/a/", 200, "Swapped", findingsPanel)
	p.write("catalog/more/d.json", `{"errors": {"b": {}}, "site": {"base_url": "https://acme.example/v2/"}}`)
	p.await("/v2/errors/b/", 200, "")
	p.must(os.Remove(p.path("catalog/more/d.json")))
	p.await("/errors/a/", 200, "")
	p.await("/errors/b/", 404, "")

	p.write("static/_redirects", "/x /errors/ 302")
	p.await("/x", 302, "")
	stylesheet := regexp.MustCompile(`/_assets/theme[^"]+`).FindString(p.ask("GET", "/").body)
	p.write("static/theme/custom.css", "h1 { color: red }")
	p.await("/", 200, "/_assets/theme", stylesheet)
}

func TestServeFollowsLinksInsideTheProject(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("symbolic links need a privilege")
	}
	p := startPreview(t, testproject.New(t, testproject.Files{"catalog/c.yaml": titled("A"), "content/a.md": "A"}))
	p.must(os.Symlink("../notes/log.md", p.path("content/log.md")))
	p.await("/", 200, "[symlink]")
	for _, text := range []string{"Appeared", "Edited"} {
		p.write("notes/log.md", text)
		p.await("/log/", 200, text, findingsPanel)
	}
	p.must(os.Symlink("loop", p.path("content/loop")))
	p.await("/", 200, "[symlink]")
}

func TestServeShowsMistakesOverTheLastGoodSite(t *testing.T) {
	t.Parallel()
	p := startPreview(t, testproject.New(t, testproject.Files{"catalog/c.yaml": "errors: {a: {status: 42}}"}))
	p.await("/errors/a/", 503, "catalog/c.yaml:1:22: error")
	p.write("catalog/c.yaml", titled("Mended"))
	p.await("/errors/a/", 200, "Mended", findingsPanel)

	p.write("catalog/d.yaml", "errors: {b: {<b>: 1}}")
	p.await("/errors/a/", 200, "&lt;b&gt;", "<b>")
	p.await("/errors/a/", 200, "Mended")
	p.await("/errors.json", 200, "Mended", findingsPanel)
	p.write("catalog/d.yaml", "errors: {b: {meaning: '[x](/nowhere/)'}}")
	p.await("/errors/b/", 200, "[dead-link]")
	p.write("catalog/e.yaml", "rules: {dead-link: off}")
	p.await("/errors/b/", 200, "", findingsPanel)

	if files := filesUnder(t, p.dir); len(files) != 3 {
		t.Errorf("the project now holds %v", files)
	}
	if runtime.GOOS != "windows" {
		p.must(p.command.Process.Signal(os.Interrupt))
		if err := p.command.Wait(); err != nil || !strings.Contains(p.stderr.String(), "[unknown-key]") {
			t.Errorf("it ended with %v, and printed\n%s", err, &p.stderr)
		}
	}
}

func TestServeSaysWhenItsPortIsTaken(t *testing.T) {
	t.Parallel()
	p := startPreview(t, testproject.New(t, testproject.Files{"catalog/c.yaml": titled("A")}))
	addr := strings.TrimPrefix(p.origin, "http://")
	second := exec.Command("docsite", "-C", p.dir, "serve", "--addr", addr)
	out, _ := second.CombinedOutput()
	if second.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), "cannot listen on "+addr) || !strings.Contains(string(out), "--addr") {
		t.Errorf("%v: %s", second.ProcessState, out)
	}
}

package site_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docsite/internal/site"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

func TestEachPageHasTheAddressOfItsFile(t *testing.T) {
	pages := map[string]string{"index.md": "", "a/b.md": "a/b/", "c/index.md": "c/", "d/_index.md": "d/", "e/README.md": "e/", "Two Words.MD": "two-words/",
		"long.markdown": "long/", "v1.2.md": "v1.2/", "ошибки.md": "ошибки/", "cafe\u0301.md": "caf\u00e9/", "con.md": "con-1143da2b/"}
	project := files{}
	for name := range pages {
		project["content/"+name] = "# Page " + name
	}
	b := build(t, project)
	for name, address := range pages {
		b.page(address).shows("h1", "Page "+name)
		b.twin(address).shows("h1", "Page "+name)
	}
	b.page("a/").carries(".cards a", "href", "/a/b/")
}

func TestPagesReadAlikeHoweverTheyAreSaved(t *testing.T) {
	const text = "---\ntitle: Café\n---\n\n## Part\n\n::codes\n\n```go\nvar a\n```\n"
	utf16 := "\xff\xfe"
	for _, c := range text {
		utf16 += string([]byte{byte(c), 0})
	}
	clean := build(t, files{"content/a.md": text})
	for _, saved := range []string{"\ufeff" + text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "\r\n" + text, utf16} {
		same(t, "files that differ", build(t, files{"content/a.md": saved}).Differing(clean.Files))
	}
	clean.page("a/").shows("h1", "Café")
}

func TestMenuFollowsOrderThenTitle(t *testing.T) {
	b := build(t, files{"content/a.md": "# Step 10", "content/b.md": "# Step 9", "content/c.md": "+++\norder = 2\n+++\n# Second",
		"content/d.md": "---\norder: 1\ntitle: First\n---\n## One\n### Two\n#### Deep\n## Three", "content/no_title.md": "Text"})
	first := b.page("d/")
	first.shows(".menu > ul:last-of-type a", "First", "Second", "No title", "Step 9", "Step 10")
	first.shows(".menu [aria-current=page]", "First")
	first.carries(".outline a", "href", "#one", "#two", "#three")
	first.shows(".menu a[href*=not_found]")
}

func TestPageAtAGeneratedAddressSuppliesItsProse(t *testing.T) {
	b := build(t, files{catalogFile: "errors: {NOT_FOUND: {fields: {id: {}}}}\ntools: {get: {errors: [NOT_FOUND]}}",
		"content/index.md": "Welcome.", "content/errors.md": "Opening.\n\n::envelope", "content/errors/NOT_FOUND.md": "Extra.\n\n## Fields",
		"content/tools/get.md": "Usage.", "content/404.md": "Lost? [Start](index.md)."})
	b.page("").says("article", "Welcome.")
	b.page("").carries("[role=search] textarea, [role=search] #results", "id", "", "results")
	b.page("errors/").shows("article > p:not(h2 ~ p):contains(Opening)", "Opening.")
	b.page("errors/").carries(".samples .code", "data-tab", "MCP")
	b.page("errors/not_found/").shows("h1, #answer + p", "NOT_FOUND", "Extra.")
	b.page("errors/not_found/").carries("h2:contains(Fields)", "id", "fields", "fields_")
	b.twin("tools/get/").says("body", "Usage.", "NOT_FOUND")
	b.open("404.html").carries(proseLinks, "href", "/")
	b.lacks("404/")
}

func TestHeadingKeepsTheAnchorResults(t *testing.T) {
	b := build(t, files{"content/a.md": "## Results\n[Here](#results)", "content/b.md": "# Results", "content/errors/not_found.md": "## Results",
		"content/c.md": "Text", "content/index.md": "## Results"})
	for _, address := range []string{"a/", "b/", "errors/not_found/"} {
		b.page(address).shows("article #results", "Results")
		b.page(address).carries("dialog .lookup-results", "id", "")
	}
	b.page("c/").carries("dialog .lookup-results", "id", "results")
}

func TestDirectivesPlaceCatalogData(t *testing.T) {
	const codes = "article tbody td:first-child"
	for directive, want := range map[string][]string{
		`::envelope{code="stale"}`:               {".caption", "MCP tool result", "REST response"},
		`::envelope{code="stale" surface="mcp"}`: {".caption", "MCP tool result"},
		`::codes{common=true}`:                   {codes, "broken"},
		`::codes{tool="update"}`:                 {codes, "broken", "failed", "not_found", "stale"},
		`::codes{operation="list"}`:              {codes, "broken", "not_found"},
		`::codes{group="Editing"}`:               {codes, "no_etag", "stale"},
		`::codes{lane="http"}`:                   {codes, "no_token"},
		`::codes{lane="http" group="Editing"}`:   {"article p", "No code fits."},
		`::fields{code="stale"}`:                 {codes, "revision", "etag"},
		`::fields`:                               {codes, "error", "message", "other members"},
		`::parity{tool="update"}`:                {codes, "too_big", "no_etag", "failed", "not_found", "stale", "broken"},
	} {
		b := build(t, files{catalogFile: acme, "content/a.md": directive})
		b.page("a/").shows(want[0], want[1:]...)
		b.twin("a/").says("body", want[1:]...)
	}
}

func TestWrongDirectivesAreAllReported(t *testing.T) {
	var got []string
	for _, finding := range planned(t, files{catalogFile: acme, "content/a.md": "::envelope{code=stal}\n::fields{code=outdated}\n::codes{colour=red}\n" +
		"::envelope{code=no_etag surface=mcp}\n::parity{tool=poll}\n::fields{code=hidden_code}"}) {
		got = append(got, finding.Pos.String()+" "+finding.Fix)
	}
	same(t, "findings", got, `content/a.md:1:12 did you mean "stale"?`, `content/a.md:2:10 it is now called "stale"`,
		"content/a.md:3:9 it takes common, tool, operation, group, lane", "content/a.md:4:1 name a code and a surface whose page shows an example",
		"content/a.md:5:1 name the tool's operation under rest in the catalog, or remove the directive", "content/a.md:6:10 use one of bad_params, broken, failed, no_etag, no_token, not_found, stale, too_big")
}

func TestWhatIsNotForReadersIsInNoFile(t *testing.T) {
	const draft = "---\ndraft: true\naliases: [/private-old/]\n---\n# Private\n"
	b := build(t, files{catalogFile: `
site: {base_url: "https://acme.example/"}
service: {meta_key: com.acme/errors, x-note: private}
errors:
  open: {see: [private_code], deprecated: true, replaced_by: private_code, x-owner: private, fields: {id: {x-note: private}}}
  private_code: {internal: true, common: true, title: private, group: private, since: private, aliases: [private_old], see: [open], fields: {private: {}}}
  PRIVATE_JOB: {internal: true, lane: async, reported_by: get, slug: private-job, only: {mcp: private}}
tools: {get: {rest: get, errors: {open: , private_code: private, PRIVATE_JOB: private}, gaps: {PRIVATE_JOB: private}}}
operations: {get: {errors: [open]}}`,
		"content/errors/private_code.md": "Private ![a](private-1.png)", "content/errors/private-1.png": "", "content/errors/private-job.md": "Private",
		"content/errors/PRIVATE_JOB/more.md": "Private", "content/errors/PRIVATE_JOB/unused.png": "", "content/errors/private_old.md": "Private", "content/errors/open.md": draft,
		"content/private.md": draft + "![a](private-2.png) ![b](shared.png) [c](private.pdf)", "content/private-2.png": "", "content/private.pdf": "", "content/shared.png": "",
		"content/private-plan/index.md": draft, "content/private-plan/unused.png": "", "content/index.md": draft, "content/unused.png": "",
		"content/guide.md": "![b](shared.png) [Soon](private.md) <!-- private -->\n\n::codes\n::parity", "content/private-notes.txt": "",
		"content/.private.md": "", "content/.git/private.md": "", "content/private.md~": "", "static/.env": "private", "static/a/.private": "",
		"static/theme/private.css": "", "static/.well-known/security.txt": "",
	}, "content/guide.md:1:25 dead-link")
	for _, name := range b.Holding("private") {
		if !strings.HasPrefix(name, "_assets/") || strings.Contains(name, "private") {
			t.Errorf("%s gives something away", name)
		}
	}
	b.has("shared.png", "unused.png", ".well-known/security.txt")
}

func TestStaticFilesAreCopiedOrAddToGeneratedOnes(t *testing.T) {
	b := build(t, files{catalogFile: "site: {logo: img/logo.svg}\nerrors: {a: {aliases: [old]}}", "static/img/logo.svg": "<svg/>", "static/data.bin": "\xff\x00\r\n",
		"static/robots.txt": "Disallow: /", "static/_headers": "\ufeff/data.bin\r\n  X-Own: 1", "static/_redirects": "/data.bin /errors/ 301\r"})
	same(t, "files", []string{b.file("data.bin"), b.file("robots.txt"), b.file("_redirects")},
		"\xff\x00\r\n", "Disallow: /", "/errors/old/ /errors/a/ 301\n/data.bin /errors/ 301\n")
	if headers := b.file("_headers"); !strings.Contains(headers, "Content-Security-Policy") || !strings.HasSuffix(headers, "\n/data.bin\n  X-Own: 1") {
		t.Errorf("_headers is %q", headers)
	}
	b.page("").carries(".brand img", "src", "/img/logo.svg")
}

func TestFilesThatCannotBePublishedAreErrors(t *testing.T) {
	for want, project := range map[string]files{
		"content/a/index.md address-taken":  {"content/a/README.md": "", "content/a/index.md": ""},
		"content/a-b.md address-taken":      {"content/A B.md": "", "content/a-b.md": ""},
		"content/llms.txt.md address-taken": {"content/llms.txt.md": ""},
		"static/errors.json address-taken":  {"static/errors.json": ""},
		"static/Errors address-taken":       {"static/Errors": ""},
		"static/a.png address-taken":        {"static/a.png": "", "content/a.png": ""},
		"static/a/index.html address-taken": {"static/a/index.html": "", "content/a.md": ""},
		"static/aux.txt file-name":          {"static/aux.txt": ""},
		"static/a:b.txt file-name":          {"static/a:b.txt": ""},
		"static/caf\xe9.txt file-name":      {"static/caf\xe9.txt": ""},
		"content/latin.md:1:4 encoding":     {"content/latin.md": "caf\xe9"},
		"static/theme/custom.ts:1:7 theme":  {"static/theme/custom.ts": "const = 1"},
	} {
		same(t, "findings", describe(planned(t, project)), want)
	}
}

func TestHugePageIsRefusedUnread(t *testing.T) {
	dir := newProject(t, files{"content/huge.md": ""})
	if err := os.Truncate(filepath.Join(dir, "content", "huge.md"), 1<<30); err != nil {
		t.Fatal(err)
	}
	_, _, findings := site.Plan(dir, site.Options{})
	same(t, "findings", describe(findings), "content/huge.md limit")
}

func TestSymbolicLinksPublishNothingFromOutside(t *testing.T) {
	outside := testproject.New(t, files{"a.md": "confidential", "a.png": "confidential"})
	dir := newProject(t, files{"content/a.md": "![a](out/a.png)", "static/a.txt": "inside", ".env": "confidential"})
	for name, target := range map[string]string{"content/out": outside, "content/b.md": filepath.Join(outside, "a.md"), "content/loop": ".",
		"static/out.png": filepath.Join(outside, "a.png"), "static/env.txt": "../.env", "static/all": "..", "static/self": "self", "static/b.txt": "a.txt"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	s, _, findings := site.Plan(dir, site.Options{})
	published := testsite.Render(t, s.Files)
	same(t, "files from outside", published.Holding("confidential"))
	if len(findings) != 8 || published["b.txt"] != "inside" {
		t.Errorf("b.txt holds %q, and the findings are %q", published["b.txt"], describe(findings))
	}
}

package export

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"docsite/internal/output"
	"docsite/internal/site"
	"docsite/internal/testproject"
)

func planned(t *testing.T, dir string) *Input {
	t.Helper()
	s, c, findings := site.Plan(dir, site.Options{})
	if c.Apply(findings).Fails(false) {
		t.Fatal(findings)
	}
	return &Input{Catalog: c, Site: s}
}

func contents(t *testing.T, files []output.File) testproject.Files {
	t.Helper()
	all := testproject.Files{}
	for _, file := range files {
		var content strings.Builder
		if err := file.Write(&content); err != nil || all[file.Path] != "" {
			t.Fatalf("%s is there twice, or: %v", file.Path, err)
		}
		all[file.Path] = content.String()
	}
	return all
}

func TestMarkdownHasOnlyAddressesThatGeneratorsKeep(t *testing.T) {
	in := planned(t, "testdata/awkward")
	files := contents(t, markdownFolder(in))
	for name, want := range map[string]string{
		"errors/not-found/index.md":   `title: "not-found"`,
		"errors/not-found-2/index.md": `title: "not.found"`,
		"errors/not.found/index.md":   "", // Starlight would put it over the page of NotFound
		"errors/x-__proto__/index.md": `title: "__proto__"`,
		"errors/__proto__/index.md":   "](../x-__proto__/)",
		"errors/x-index/index.md":     `title: "index"`,
		"errors/index/index.md":       "",
		"errors/missing/index.md":     "unlisted: true",
		"errors/404/index.md":         "parse_number_prefixes: false",
		"errors/index.mdx":            files["errors/_index.md"],
		"errors/index.md":             "",
		"old/start/index.md":          "](../../2-0/01-start/)",
		"2-0/01-start/index.md":       "[why](#why-c), [the notes](../x-_notes/#deep), [a code](../../errors/not-found-2/#on-the-wire), look-up, the data, [a file](../../terms.txt)",
		"terms.txt":                   "Terms.",
		"unlinked.txt":                "",
		"lookup/index.md":             "",
	} {
		if got, exists := files[name]; exists != (want != "") || !strings.Contains(got, want) {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if len(in.Notes) != 1 || !strings.Contains(in.Notes[0], "4 codes") {
		t.Errorf("notes: %q", in.Notes)
	}
}

func TestFrontMatterCannotLeaveAJavaScriptString(t *testing.T) {
	got := string(appendMatter(nil, "title", `App\User \'); run() \u \\`+"\n"))
	if want := `title: "App\\User ⧵'); run() ⧵u ⧵⧵"` + "\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestHugoBuildsTheMarkdownAndEveryLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	long := "tools: {t: {}}\nerrors:\n"
	for i := range 260 {
		long += "  " + strings.Repeat("a", 1+i/26) + string(rune('a'+i%26)) + ": {common: true}\n"
	}
	// One project at the root of Hugo's content, and the others below it.
	projects := map[string]string{"": testproject.Repo(), "media/": testproject.Repo("examples", "media"), "deep/awkward/": "testdata/awkward",
		"long/": testproject.New(t, testproject.Files{"catalog/catalog.yaml": long})}
	files := testproject.Files{
		"hugo.toml":        "baseURL = 'https://site.example/'\ndisableKinds = ['taxonomy', 'term', 'rss', 'sitemap']\n",
		"layouts/all.html": "<h1>{{ .Title }}</h1>{{ .Content }}",
	}
	titles := map[string]bool{}
	for folder, dir := range projects {
		in := planned(t, dir)
		for name, content := range contents(t, markdownFolder(in)) {
			files["content/"+folder+name] = content
		}
		for _, e := range in.Catalog.Errors {
			titles[e.Code] = true
		}
	}
	dir := testproject.New(t, files)
	run(t, dir, "hugo", "--panicOnWarning", "--printPathWarnings", "--cacheDir", filepath.Join(dir, "cache"))

	public, pages := os.DirFS(filepath.Join(dir, "public")), map[string]*goquery.Document{}
	if err := fs.WalkDir(public, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Base(name) != "index.html" {
			return err
		}
		text, err := fs.ReadFile(public, name)
		if err == nil {
			pages["/"+strings.TrimSuffix(name, "index.html")], err = goquery.NewDocumentFromReader(strings.NewReader(string(text)))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	for address, page := range pages {
		delete(titles, page.Find("h1").Text())
		for _, link := range page.Find("a, img").EachIter() {
			target, err := (&url.URL{Path: address}).Parse(link.AttrOr("href", link.AttrOr("src", "")))
			if err != nil {
				t.Fatal(err)
			}
			_, missing := fs.Stat(public, path.Clean("."+target.Path))
			if target.Scheme == "" && (missing != nil || target.Fragment != "" && pages[target.Path].Find(`[id="`+target.Fragment+`"]`).Length() == 0) {
				t.Errorf("%s links to %s", address, target)
			}
		}
	}
	if len(titles) > 0 || pages["/long/tools/t/page-2/"] == nil {
		t.Errorf("no page for %v, or for the rest of a long list", titles)
	}
	text := pages["/deep/awkward/2-0/01-start/"].Text()
	for _, want := range []string{`Start "here": {now} <b>`, "import nothing from", "<Component a={b} />", "{{< missing >}} and", "inside details"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

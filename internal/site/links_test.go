package site_test

import (
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testsite"
)

func linkedProject(links string) files {
	return files{catalogFile: "errors: {not_found: {aliases: [gone]}, TIMEOUT: {}, timeout: {slug: late}, page.html: {}, index: {}}\ntools: {get: {}}",
		"content/guide/from.md": links + "\n\n## Own", "content/guide/page.md": "## Part\n## Часть\n<a name='raw'></a>a[^1]\n\n[^1]: b",
		"content/guide/Two Words.md": "", "content/caf\u00e9.md": "", "content/draft.md": "---\ndraft: true\n---",
		"content/guide/a b.png": "", "content/guide/terms.pdf": "", "static/files/a.zip": "", "static/app/index.html": "<h1>App</h1>"}
}

func TestLinksAreRewrittenUnderTheBasePath(t *testing.T) {
	t.Parallel()
	links := map[string]string{
		"page.md#part": "/docs/guide/page/#part", "@/guide/page.md#part": "/docs/guide/page/#part", "./page.md?a=1#raw": "/docs/guide/page/?a=1#raw", "page": "/docs/guide/page/", "page.html": "/docs/guide/page/",
		"../page/": "/docs/guide/page/", "/guide/page.md": "/docs/guide/page/", "/docs/guide/page/": "/docs/guide/page/", "Two%20Words.md": "/docs/guide/two-words/",
		"page.md#часть": "/docs/guide/page/#%D1%87%D0%B0%D1%81%D1%82%D1%8C", "/cafe\u0301.md": "/docs/caf%C3%A9/", "#own": "#own", "/": "/docs/", "../index.md": "/docs/",
		"/errors/#all-codes": "/docs/errors/#all-codes", "/errors/#code-list": "/docs/errors/#code-list", "../errors/not_found.md#examples": "/docs/errors/not_found/#examples",
		"/errors/not_found/#answer": "/docs/errors/not_found/#answer",
		"./":                        "/docs/guide/",
		"/errors/gone/":             "/docs/errors/not_found/", "/errors/TIMEOUT": "/docs/errors/timeout/", "/errors/timeout/": "/docs/errors/timeout/", "/errors/timeout.md": "/docs/errors/late/",
		"/errors/page.html/": "/docs/errors/page.html/", "/errors/index/": "/docs/errors/index/", "/lookup/?q=a": "/docs/lookup/?q=a", "/errors.json": "/docs/errors.json",
		"a b.png": "/docs/guide/a%20b.png", "terms.pdf": "/docs/guide/terms.pdf", "/files/a.zip": "/docs/files/a.zip", "../../static/files/a.zip": "/docs/files/a.zip",
		"/app/": "/docs/app/index.html", "https://other.example/a.md": "https://other.example/a.md", "//other.example/": "//other.example/", "mailto:a@acme.example": "mailto:a@acme.example",
	}
	var text strings.Builder
	for link := range links {
		text.WriteString("[link](<" + link + "> '" + link + "')\n")
	}
	b := render(t, newProject(t, linkedProject(text.String())), "https://acme.example/docs/").checked()
	same(t, "findings", describe(b.findings))
	for link, want := range links {
		b.page("guide/from/").carries("a[title='"+link+"']", "href", want)
		b.twin("guide/from/").carries("a[title='"+link+"']", "href", want)
	}
}

func TestALinkToHighlightedTextNamesNoSection(t *testing.T) {
	b := render(t, newProject(t, linkedProject("[a](page.md#:~:text=a) [b](page.md#part:~:text=b)")), "")
	same(t, "findings", describe(b.findings))
}

func TestDeadLinksAreWarnedOfWithAFix(t *testing.T) {
	for link, want := range map[string]string{
		"pgae.md":                    "dead-link did you mean /guide/page/?",
		"../draft.md":                "dead-link content/draft.md is not published: remove the link, or publish the page",
		"page.md#prat":               "dead-anchor did you mean #part?",
		"#onw":                       "dead-anchor did you mean #own?",
		"/sitemap.xml":               "dead-link ",
		"../../catalog/catalog.yaml": "dead-link ",
		"../../README.md":            "dead-link ",
		"../../draft.md":             "dead-link ",
	} {
		b := render(t, newProject(t, linkedProject("[link](<"+link+">)")), "")
		if len(b.findings) != 1 || b.findings[0].Pos.String() != "content/guide/from.md:1:9" || !strings.HasPrefix(b.findings[0].Rule.ID+" "+b.findings[0].Fix, want) {
			t.Errorf("%s: got %+v, want %s", link, b.findings, want)
		}
		if strings.HasPrefix(want, "dead-link") {
			b.checked().page("guide/from/").shows("article > p:not(:has(a))", "link")
		}
	}
}

func TestCatalogProseAndTheHeaderLinkLikePages(t *testing.T) {
	b := build(t, files{"content/guide.md": "## Part\n`not_found` `get` `other`", catalogFile: `
site: {base_url: "https://acme.example/docs/", edit_url: "https://git.example/edit/{path}", links: {Guide: "/guide.md#part", Status: "https://status.example/"}}
errors: {not_found: {meaning: "See [the guide](guide.md#part), ` + "`get`" + ` and [this](/gone/)."}}
tools: {get: {errors: [not_found]}}`}, "catalog/catalog.yaml:3:31 dead-link")
	b.page("errors/not_found/").carries("#answer a", "href", "/docs/guide/#part", "/docs/tools/get/")
	guide := b.page("guide/")
	guide.carries(proseLinks, "href", "/docs/errors/not_found/", "/docs/tools/get/")
	guide.carries(".top-links a", "href", "/docs/guide/#part", "https://status.example/")
	guide.carries(".page-end a", "href", "/docs/guide/index.md", "https://git.example/edit/content/guide.md")
}

func TestDeadLinksOfTheHeaderAreWarnedOf(t *testing.T) {
	same(t, "findings", describe(planned(t, files{catalogFile: "errors: {a: {}}\nsite:\n  logo: gone.svg\n  links:\n    A: /gone/\n    B: /errors/#gone"})),
		"catalog/catalog.yaml:3:9 dead-link", "catalog/catalog.yaml:5:5 dead-link", "catalog/catalog.yaml:6:5 dead-anchor")
}

func TestAliasesRedirectByRuleAndByStub(t *testing.T) {
	b := build(t, files{catalogFile: "site: {base_url: 'https://acme.example/docs/'}\nerrors: {a: {aliases: [OLD, A, 'x y']}}",
		"content/new.md": "---\naliases: [/old, old/, before/page.html, 'two words/é', /new/]\n---"})
	same(t, "_redirects", strings.Split(b.file("_redirects"), "\n"), "/docs/errors/old/ /docs/errors/a/ 301", "/docs/errors/"+catalog.Slug("x y")+"/ /docs/errors/a/ 301",
		"/docs/old/ /docs/new/ 301", "/docs/before/page.html /docs/new/ 301", "/docs/two%20words/%C3%A9/ /docs/new/ 301", "")
	stub := b.open("before/page.html")
	stub.carries("meta[http-equiv=refresh]", "content", "0; url=/docs/new/")
	stub.carries("link[rel=canonical], main a", "href", "https://acme.example/docs/new/", "/docs/new/")
	if strings.Contains(b.file("sitemap.xml"), "old") {
		t.Error("the sitemap lists a former address")
	}
}

func TestThePageThatARenamedCodeLeavesBehindIsNamed(t *testing.T) {
	findings := planned(t, files{catalogFile: "errors: {new: {aliases: [old]}}", "content/errors/old.md": "Prose."})
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "the address of content/errors/old.md") {
		t.Errorf("got %+v", findings)
	}
}

func TestAliasesThatCannotRedirectAreWarnedOf(t *testing.T) {
	for rule, aliases := range map[string][]string{
		"alias-taken":   {"/", "/errors/", "/Errors/not_found", "/a/", "/first/", "/llms.txt", "/_headers", "/404.html", "/errors/index.html", "/file.txt/x"},
		"alias-address": {"../up", "/x/../../up", "https://other.example/", "/*", "/x/:splat", `/x\n/* https://other.example/ 301`, "/x%0Ay", "/.env", "/con", "/x#y", "/errors/~2/", "/%ff", strings.Repeat("/long", 1000)},
	} {
		for _, alias := range aliases {
			b := build(t, files{"content/a.md": "---\naliases: [/first/]\n---", "static/file.txt": "", "content/b.md": "---\naliases: [\"" + alias + "\"]\n---"}, "content/b.md:2:11 "+rule)
			same(t, "_redirects with "+alias, []string{b.file("_redirects")}, "/first/ /a/ 301\n")
		}
	}
}

func TestBasePathStaysAPathInTheHostsFiles(t *testing.T) {
	b := render(t, newProject(t, files{catalogFile: "errors: {a: {aliases: [old]}}"}), "https://acme.example/:team/v1)/").checked()
	if rule, _, _ := strings.Cut(b.file("_headers"), "\n"); rule != "/%3Ateam/v1%29/*" {
		t.Errorf("the first rule is for %s", rule)
	}
	same(t, "links", testsite.Attributes(b.open("llms.txt").Find("a").First(), "href"), "https://acme.example/%3Ateam/v1%29/index.md")
}

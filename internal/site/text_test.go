package site_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testsite"
)

// everyText is a catalog with TEXT wherever it takes free text, and PROSE wherever it takes Markdown.
const everyText = `
service: {name: TEXT, version: TEXT, meta_key: com.acme/errors, unknown_code: PROSE}
site: {title: TEXT, description: TEXT, base_url: "https://acme.example/docs/", links: [{title: TEXT, url: "https://status.example/"}]}
envelope:
  body: {error: $code, message: $message, title: $title, TEXT: TEXT, details: $fields}
  fields: {request: {description: PROSE, enum: [TEXT], example: TEXT}}
  async: {result: $body}
scopes: {TEXT: PROSE}
errors:
  TEXT:
    {title: TEXT, meaning: PROSE, action: PROSE, message: TEXT, group: TEXT, since: TEXT, deprecated: TEXT, replaced_by: plain, see: [plain],
     status: 400, headers: {X-Note: TEXT}, fields: {TEXT: {description: PROSE, example: TEXT, enum: [TEXT], only: rest}}}
  plain: {meaning: PROSE, action: PROSE, common: true, see: [TEXT], fields: {TEXT: {}}}
  worded: {message: TEXT, only: {rest: PROSE}}
  later: {lane: async, reported_by: TEXT, meaning: PROSE}
  lopsided: {meaning: PROSE}
tools:
  TEXT: {description: PROSE, scope: TEXT, rest: TEXT, gaps: {lopsided: PROSE}, errors: {TEXT: {note: PROSE, message: TEXT}, later: PROSE}}
operations:
  TEXT: {description: PROSE, method: GET, path: PATH, errors: {TEXT: PROSE, worded: PROSE, lopsided: PROSE, later: PROSE}}
`

func withTexts(text, prose string) string {
	return strings.NewReplacer("TEXT", strconv.Quote(text), "PROSE", strconv.Quote(prose), "PATH", strconv.Quote("/"+text)).Replace(everyText)
}

const script = "<script>alert(1)</script>"

func TestPlainTextsStayText(t *testing.T) {
	t.Parallel()
	for _, text := range []string{script, `"><img src=x onerror=alert(1)>`, "[a](javascript:alert(1))", "</title>--><style>", "`" + script + "``` ```",
		`a | b \| c \`, "**a** _b_ ~~c~~ &amp; &#60;", "# a #", "1. a", "---", "> a", "![a", "/* 301 :splat", "{{ .A }} %s ${a}", "a!", "'ü' 日本語"} {
		t.Run(text, func(t *testing.T) {
			quoted, slug := strconv.Quote(text), catalog.Slug(text)+"/"
			b := build(t, files{catalogFile: withTexts(text, "Words."),
				"content/guide.md": "---\ntitle: " + quoted + "\ndescription: " + quoted + "\n---\nWords."})
			for _, address := range []string{"", "guide/", "errors/" + slug, "tools/" + slug, "operations/" + slug} {
				b.page(address).shows("h1", text)
				b.twin(address).shows("h1", text)
			}
			b.page("guide/").carries("meta[name=description]", "content", text)
			b.twin("guide/").shows("p", text, "Words.")
			b.open("llms.txt").shows("h1, blockquote > p", text, text)
			for _, v := range []view{b.page("errors/" + slug), b.twin("errors/" + slug)} {
				v.shows("table tr:last-child td:first-child", text)
			}
			for _, v := range []view{b.page("errors/"), b.twin("errors/")} {
				v.says("tr:has(a[href$='"+slug+"']) td:last-child", text)
			}
			same(t, "_headers", []string{b.file("_headers")}, build(t, files{catalogFile: "site: {base_url: 'https://acme.example/docs/'}\nerrors: {a: {}}"}).file("_headers"))
		})
	}
}

func TestCatalogProseCannotRunOrSpill(t *testing.T) {
	t.Parallel()
	for _, prose := range []string{script, "a " + script, "[a](javascript:alert(1))", "<javascript:alert(1)>", "[a]\n\n[a]: javascript:alert(1)",
		`<a href="java&#9;script:alert(1)" onclick="a">a</a>`, "<img src=x onerror=alert(1)>", "</td></table></div></article>", "<div><table><tr><td>a", "<!-- open",
		"```\nopen", "~~~~\nopen", "a\n```\n" + script + "\n\nb\n```", "a\n~~~\n" + script + "\n~~~", "    " + script, "a\n \n    " + script, "- a\n\n      " + script,
		"a `", "a ``", `a \`, "a <img src=x onerror=alert(1) b=", "a | b\n-|-\n`" + script + "|`|c", "a `|` b", "# a\n\nb\n===", "a[^1]\n\n[^1]: b", "::codes", "<pre>\na", "<p>a\n\n`" + script + "`"} {
		t.Run(prose, func(t *testing.T) {
			b := render(t, newProject(t, files{catalogFile: withTexts(script, prose)}), "").checked()
			twin := b.twin("errors/" + catalog.Slug(script) + "/")
			twin.says("body > h2", "Fields On the wire Sent by Related codes")
			twin.shows("h2:contains(Fields) + table > tbody > tr:last-child > td:first-child", script)
		})
	}
}

func TestPageProseCannotRunOrSpill(t *testing.T) {
	t.Parallel()
	project := files{catalogFile: withTexts(script, "Words.")}
	for i, prose := range []string{script, "# " + script, "[a](javascript:alert(1)) ![a](JAVASCRIPT:alert(1))", "<details open ontoggle=alert(1)>", "</article></main>", "```\nopen",
		"<iframe src=//other.example>", "<p style='color:red'>a</p>", "## a {#page:main}", "<a id='page:menu'></a>", "<a id=fn:1></a>a[^1]\n\n[^1]: b",
		"> ::codes", "- ::codes", "a[^1]\n\n[^1]: b\n\n::codes", "a[^1]\n\n[^1]: b\n\n    ::fields\n\n::codes", "<details>\n\n::codes", "<pre>\na"} {
		project["content/"+strconv.Itoa(i)+".md"] = prose
		project["content/then/"+strconv.Itoa(i)+".md"] = "::envelope{code='" + script + "'}\n\n" + prose
	}
	project["content/errors/worded.md"] = "```\nopen"
	render(t, newProject(t, project), "").checked()
}

func TestCodesAndNumbersStayAsTyped(t *testing.T) {
	b := build(t, files{catalogFile: "errors: {007: {}, 1e3: {}, no: {}, 0x1F: {fields: {id: {example: 12345678901234567890}}}}"})
	for _, code := range []string{"007", "1e3", "no", "0x1F"} {
		b.page("errors/"+strings.ToLower(code)+"/").says("h1, .json", code, `"error": "`+code+`"`)
	}
	same(t, "files with every digit", b.Holding("12345678901234567890"),
		"errors.json", "errors/0x1f/index.html", "errors/0x1f/index.md", "errors/index.html", "errors/index.md", "llms-full.txt")
}

func TestAwkwardNamesEachGetAPage(t *testing.T) {
	names := []string{"TIMEOUT", "Timeout", "timeout", "a.b", "a_b", "a-b", "a b", "a/b", "a:b", "index", "index.html", "index.md", "..", ".", "../up", "con", "NUL.txt",
		"a.", "~2", "page.html", "a.md", "%2F", "https://acme.example/p#1", "ошибка", "错误", strings.Repeat("long", 200)}
	codes, endpoints := map[string]any{}, map[string]any{}
	for _, name := range names {
		codes[name], endpoints[name] = map[string]any{"aliases": "former " + name}, map[string]any{"errors": names}
	}
	text, err := json.Marshal(map[string]any{"errors": codes, "tools": endpoints, "operations": endpoints})
	if err != nil {
		t.Fatal(err)
	}
	b := render(t, newProject(t, files{catalogFile: string(text)}), "/docs/").checked()
	for _, section := range []string{"errors/", "tools/", "operations/"} {
		links := b.page(section).Find("table").Last().Find("td:first-child a")
		if links.Length() != len(names) {
			t.Errorf("%s lists %d of %d names", section, links.Length(), len(names))
		}
		for i, href := range testsite.Attributes(links, "href") {
			b.page(strings.TrimPrefix(href, "/docs/")).shows("h1", links.Eq(i).Text())
		}
	}
	b.page("errors/timeout/").shows("h1", "TIMEOUT")
}

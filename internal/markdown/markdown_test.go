package markdown_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/testsite"
)

// links publishes every destination but "dead", moves page.md, and knows the code not_found.
type links struct{}

func (links) Resolve(destination string, _ diag.Pos) string {
	if destination == "dead" {
		return ""
	}
	return strings.Replace(destination, "page.md", "/page/", 1)
}

func (links) Named(code string) string {
	return map[string]string{"not_found": "/errors/not_found/"}[code]
}

// rendered is a page with each directive left out.
type rendered struct {
	*markdown.Document
	html, twin string
}

func render(text string) rendered {
	file, findings := markdown.Read("a.md", []byte(text))
	page := rendered{Document: markdown.Render(file, links{})}
	page.Findings = append(findings, page.Findings...)
	var twins []string
	for _, part := range page.Parts {
		page.html, twins = page.html+part.HTML(), append(twins, part.Markdown)
	}
	page.twin = strings.Join(twins, "\n\n")
	return page
}

func describe(findings diag.List) string {
	var lines []string
	for _, finding := range findings.Sorted() {
		lines = append(lines, fmt.Sprintf("%d:%d %s", finding.Pos.Line, finding.Pos.Column, finding.Rule.ID))
	}
	return strings.Join(lines, ", ")
}

func TestPagesShow(t *testing.T) {
	for _, c := range []struct{ text, selector, want string }{
		{"| a |\n|--:|\n| 1 |", ".table td[align=right]", "1"},
		{"- [x] done\n- [ ] open", "li:has(input[checked][disabled])", "done"},
		{"a[^n]\n\n[^n]: note", `li[id="fn:1"]`, "note ↩︎"},
		{"> [!NOTE]\n> Mind it.", "blockquote.callout.note p", "Note|Mind it."},
		{"> [!warning]\n>\n> Mind it.", "blockquote.warning p", "Warning|Mind it."},
		{"> [!OTHER]\n> Mind it.", "blockquote:not(.callout)", "[!OTHER] Mind it."},
		{"~~old~~ https://acme.example/a", `del, a[href="https://acme.example/a"]`, "old|https://acme.example/a"},
		{"```js{1,3}\nconst a\n```", "pre.chroma span", "const"},
		{"```unheard-of\n<b>\n```", "pre code", "<b>"},
		{"`not_found` `other` [`not_found`](page.md)", `a[href="/errors/not_found/"] > code`, "not_found"},
		{"<kbd>Ctrl</kbd> <details open><summary>More</summary></details>", "kbd, details[open] summary", "Ctrl|More"},
		{"a <!-- private --> b", "p", "a b"},
		{"List<String> <Badge type=tip />", "p", "List<String> <Badge type=tip />"},
		{"<script setup>\nlet a\n</script>", "pre", "<script setup> let a </script>"},
		{"::: tip\n{{ a }} {% b %}\n:::\n::other{a=b}", "p", "::: tip {{ a }} {% b %} ::: ::other{a=b}"},
		{"[words](dead) ![picture](dead) <img src=dead alt=raw>", "p:not(:has(a, img))", "words picture raw"},
		{"<h1 align=center>Acme</h1>\n<p>h1</p>", "h2, p", "Acme|h1"},
		{"a\n\n# One\n\n###### Six", "h2, h6", "One|Six"},
	} {
		if got := strings.Join(testsite.Texts(testsite.Parse(render(c.text).html).Find(c.selector)), "|"); got != c.want {
			t.Errorf("%q: %s shows %q, want %q", c.text, c.selector, got, c.want)
		}
	}
}

func TestHeadingsGetTheAnchorsOfGitHub(t *testing.T) {
	page := render("# Title\n## not_found\n## `not_found`\n## not_found-1\n## Ошибка 404!\n## 错误\n## हिन्दी\n## A &amp; *B*\n## ?\n## Own {#my_id}\n## Title\nSetext\n---")
	want := []string{"not_found", "not_found-1", "not_found-1-1", "ошибка-404", "错误", "हिन्दी", "a--b", "section", "my_id", "title-1", "setext"}
	if got := testsite.Attributes(testsite.Parse(page.html).Find("h2"), "id"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if page.Title != "Title" || page.TitleID != "title" || page.Sections[9].Title != "Own" {
		t.Errorf("the title is %q at #%s, and the sections are %v", page.Title, page.TitleID, page.Sections)
	}
}

func TestTheOpeningHeadingIsTheTitle(t *testing.T) {
	for _, c := range []struct{ text, title, twin string }{
		{"<!-- lint: off -->\n# Acme\nText", "Acme", "Text"},
		{"<img src=a.png>\n\nAcme\n===\nText", "Acme", "<img src=\"a.png\">\n\n\nText"},
		{"[a]: /b\n# Acme\n'Text'", "Acme", "[a]: /b\n\n'Text'"},
		{"# ![icon](a.png) Acme [![Build](b.svg)](/ci)", "Acme", ""},
		{"# [![Acme](a.png)](/)", "Acme", ""},
		{"Text\n\n# Acme", "", "Text\n\n# Acme"},
	} {
		if page := render(c.text); page.Title != c.title || page.twin != c.twin {
			t.Errorf("%q has the title %q and the twin %q", c.text, page.Title, page.twin)
		}
	}
}

func TestTwinIsTheSourceWithThePublishedLinks(t *testing.T) {
	for text, want := range map[string]string{
		"# Title\n\n*As*  __typed__ a < b":      "*As*  __typed__ a < b",
		"Title\n===\nText":                      "Text",
		"[a](page.md#part 'T') `[b](page.md)`":  "[a](/page/#part 'T') `[b](page.md)`",
		"[a][r] [b][r]\n\n[r]: <page.md>":       "[a][r] [b][r]\n\n[r]: </page/>",
		`<a href="page.md" onclick="a()">a</a>`: `<a href="/page/">a</a>`,
		"[a](dead) [b](javascript:c())":         "a b",
		"[[a]](dead)(javascript:b)":             `[a]\(javascript:b)`,
		"a <!-- private -->b":                   "a b",
		"a <b>open":                             "a <b>open</b>",
		"~~~~ go\nopen":                         "~~~~ go\nopen\n~~~~",
		"> <script>\n> a\n> </script>":          "> <pre>&lt;script&gt;\n> a\n> &lt;/script&gt;\n> </pre>",
		"a\n\n<Badge />":                        "a\n\n```html\n<Badge />\n```",
	} {
		if got := render(text).twin; got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestProseFitsInACell(t *testing.T) {
	for text, want := range map[string]markdown.Prose{
		"One *two*.\n\nThree.":       {HTML: "One <em>two</em>.", Markdown: "One *two*."},
		"One:\n- two":                {HTML: "One:", Markdown: "One:"},
		"One:\n```\n<b>\n```":        {HTML: "One:", Markdown: "One:"},
		"<p>One.</p><p>Two.</p>":     {HTML: "One.", Markdown: "One."},
		"[a]: page.md\n\nSee [a].":   {HTML: `See <a href="/page/">a</a>.`, Markdown: "See a."},
		"A stray ` and <b":           {HTML: "A stray ` and &lt;b", Markdown: "A stray \\` and \\<b"},
		"- no paragraph comes first": {},
	} {
		if prose, _ := markdown.RenderProse(text, diag.Pos{}, links{}); prose.Lead() != want {
			t.Errorf("%q\n got %q\nwant %q", text, prose.Lead(), want)
		}
	}
}

func TestDirectivesAreLinesOfTheirOwn(t *testing.T) {
	for text, want := range map[string]string{
		`::envelope{code="a b" surface=mcp}`:      "envelope code=a b surface=mcp",
		"Text\n::codes { group = 'A}', }  \nText": "codes group=A}",
		"::fields\r\n::parity{}\r\n":              "fields parity",
		"1. Step\n\n   ::fields":                  "fields",
		"See ::fields\n\n    ::fields":            "",
		"```\n::fields\n```\n`::fields`":          "",
		"::fields and more":                       "",
	} {
		var got []string
		page := render(text)
		for _, part := range page.Parts[:len(page.Parts)-1] {
			got = append(got, part.Directive.Name)
			for _, argument := range part.Directive.Arguments {
				got = append(got, argument.Name+"="+argument.Value)
			}
		}
		if strings.Join(got, " ") != want || page.Findings != nil {
			t.Errorf("%q: got %q with findings %q, want %q", text, got, describe(page.Findings), want)
		}
	}
}

func TestFindingsCountLinesFromTheTopOfTheFile(t *testing.T) {
	got := describe(render("---\ntitle: A\n---\n::envelop\n\n::codes{group=\"open}\n\né [a](javascript:b)\n\n::codes{a=b} c").Findings)
	if want := "4:1 near-directive, 6:9 directive, 8:7 unsafe-link, 10:12 directive"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextPastALimitIsRefused(t *testing.T) {
	for _, step := range []string{">", "> ", "- ", "1. ", "-\t", "[", "![", "[a](", "[\n", "[^a]: ", "*a_ ", "a*\n", "[a](<b)", "a|b|c|d\n-|-|-|-\n",
		"a[^b]\n\n[^b]: c\n\n", "a\n-|\n`\\|`\n\n"} {
		if got := describe(render(strings.Repeat(step, 100_000) + "a").Findings); !strings.HasSuffix(got, " limit") {
			t.Errorf("100,000 times %q gave %.50q", step, got)
		}
		if got := describe(render(strings.Repeat(step, 50) + "a").Findings); got != "" {
			t.Errorf("50 times %q gave %q", step, got)
		}
	}
	repeated := "[a]: https://a.example/" + strings.Repeat("a", 50_000) + "\n\n" + strings.Repeat("[a]\n\n", 20_000)
	if got := describe(render(repeated).Findings); !strings.HasSuffix(got, " limit") {
		t.Errorf("a long address used 20,000 times gave %.50q", got)
	}
	for _, long := range []string{"```json\n" + strings.Repeat("[", 1000), strings.Repeat("- a_b_c_d_e\n", 3000), "a|b\n-|-\n" + strings.Repeat("a_b_c|d_e_f\n", 3000)} {
		if got := describe(render(long).Findings); got != "" {
			t.Errorf("%.20q gave %q", long, got)
		}
	}
}

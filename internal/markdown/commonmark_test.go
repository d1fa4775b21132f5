package markdown_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

// normal drops what a page adds to CommonMark's HTML on purpose.
func normal(html string) string {
	body := testsite.Parse(html).Find("body")
	body.Find("a.anchor").Remove()
	body.Find(".code").Children().Unwrap()
	body.Find("pre span").Contents().Unwrap()
	for _, attribute := range []string{"id", "class", "tabindex"} {
		body.Find("*").RemoveAttr(attribute)
	}
	for _, title := range body.Find("h1").Nodes {
		title.Data = "h2"
	}
	html, _ = body.Html()
	return strings.TrimSpace(strings.NewReplacer(">\n", ">", "\n<", "<", "  \n</code>", "</code>").Replace(html))
}

func TestCommonMarkExamples(t *testing.T) {
	text, err := os.ReadFile(testproject.Shared(t, "corpus", "markdown", "commonmark", "spec.json"))
	var examples []struct {
		Markdown, HTML string
		Example        int
	}
	if err == nil {
		err = json.Unmarshal(text, &examples)
	}
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, example := range examples {
		wantSafe(t, example.Markdown)
		// The rule in front keeps the text from being front matter or a title.
		page := render("***\n" + example.Markdown)
		if differsOnPurpose(example.Markdown, example.HTML) {
			continue
		}
		compared++
		want := normal("<hr>" + example.HTML)
		if got := normal(page.html); got != want {
			t.Errorf("example %d, %q\n got %q\nwant %q", example.Example, example.Markdown, got, want)
		}
		if got := normal(testsite.ViewMarkdown(page.twin + "\n")); got != want {
			t.Errorf("the twin of example %d, %q\n got %q\nwant %q", example.Example, page.twin, got, want)
		}
	}
	if compared < 500 {
		t.Errorf("only %d of %d examples were compared", compared, len(examples))
	}
}

// differsOnPurpose reports whether an example holds raw HTML, which is sanitised, an empty link,
// which loses its tags, or a bare address, which becomes a link.
func differsOnPurpose(source, html string) bool {
	var withoutRaw strings.Builder
	_ = goldmark.Convert([]byte(source), &withoutRaw)
	return strings.Contains(withoutRaw.String(), "raw HTML omitted") || strings.Contains(html, `href=""`) ||
		strings.ContainsAny(source, ":@") && strings.Count(render(source).html, "<a href") > strings.Count(html, "<a href")
}

// wantSafe holds a text, as a page and as prose of the catalog, to what every text must meet.
func wantSafe(t *testing.T, text string) {
	t.Helper()
	page := render(text)
	prose, _ := markdown.RenderProse(text, diag.Pos{}, links{})
	for kind, html := range map[string]string{"page": page.html, "prose": prose.HTML, "lead": prose.Lead().HTML, "cell": prose.InCell().HTML} {
		parsed := testsite.Parse(html)
		_, faults := testsite.IDs(parsed)
		if faults = append(append(faults, testsite.Active(parsed)...), testsite.Unbalanced(html)...); faults != nil {
			t.Errorf("%q as %s: %q in %q", text, kind, faults, html)
		}
	}
	// The inline code that follows shows whether the text takes in the rest of a twin.
	const next = "`<script>`"
	oneLine := func(p markdown.Prose) string { return "a " + strings.ReplaceAll(p.Markdown, "\n", " ") + " " + next }
	for kind, twin := range map[string]string{"page": "- a\n\n" + page.twin + "\n\n" + next, "prose": prose.Markdown + "\n\n" + next, "lead": oneLine(prose.Lead()), "cell": oneLine(prose.InCell())} {
		if faults := testsite.Active(testsite.Parse(testsite.ViewMarkdown(twin))); faults != nil {
			t.Errorf("%q as the twin of %s: %q in %q", text, kind, faults, twin)
		}
	}
}

func FuzzRender(f *testing.F) {
	for _, seed := range []string{
		"---\ntitle: A\naliases: [b]\n---\n# A {#a}\n\n::envelope{code=\"a\" surface=mcp}\n", "+++\norder = 1\n+++\nA\n===\n> ::codes{common=true}\n",
		"- [x] `not_found` [a](page.md#b) ![c](dead)\n\n  ::fields\n", "[a][r] <javascript:b> www.acme.example\n\n[r]: javascript:c 'T'\n",
		"a[^1]\n\n[^1]: b\n\n    ::parity\n", "> [!NOTE]\n> <b id=a onclick=b>c<!-- d -->\n", "| a |\n|---|\n| <i>`\\|` |\n",
		"<div>\n<script>a</script>\n\n```js\n<script>\n```\n", "<pre>\n\n<img src=a onerror=b>\n</pre>\n\n    <script>\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(wantSafe)
}

package markdown_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark"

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

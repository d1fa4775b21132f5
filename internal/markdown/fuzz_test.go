package markdown_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/testsite"
)

// wantSafe holds a text, as a page and as prose of the catalog, to what every text must meet.
func wantSafe(t *testing.T, text string) {
	t.Helper()
	page := render(text)
	if page.Findings.Fails(false) {
		return // nothing is published
	}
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
		"0\n|-\n0|`0", "*  <!--a\n\n <script ", "<div><!--\n\n`<script>`",
		"---\ntitle: A\naliases: [b]\n---\n# A {#a}\n\n::envelope{code=\"a\" surface=mcp}\n", "+++\norder = 1\n+++\nA\n===\n> ::codes{common=true}\n",
		"- [x] `not_found` [a](page.md#b) ![c](dead)\n\n  ::fields\n", "[a][r] <javascript:b> www.acme.example\n\n[r]: javascript:c 'T'\n",
		"a[^1]\n\n[^1]: b\n\n    ::parity\n", "> [!NOTE]\n> <b id=a onclick=b>c<!-- d -->\n", "| a |\n|---|\n| <i>`\\|` |\n",
		"<div>\n<script>a</script>\n\n```js\n<script>\n```\n", "<pre>\n\n<img src=a onerror=b>\n</pre>\n\n    <script>\n",
		// Each of these once gave a twin with a live script.
		"[<pre>a](dead)", "</b><div>`<script>`", "[](dead)~~~", "<pre></script>\n\n`<script>`", "[^1]: <script>",
		">1. <script>a", "[^1]: a<script>", "<!-- a -->b\n\t<script>", "<img src=a>\n<script>a", "a <<!-- -->script>", "- a\n\n<!-- -->\n\n    <script>",
	} {
		f.Add(seed)
	}
	f.Fuzz(wantSafe)
}

func TestAnyMixOfMarkupIsSafe(t *testing.T) {
	pieces := []string{"\n", "\n", "\n\n", "\n\n", " ", "  ", "    ", "\t", "a", "> ", "- ", "1. ", "# ", "===", "---", "```", "~~~", "`", "*", "\\", "|", "-|-", "&lt;", "{#a}",
		"[", "]", "![", "(", ")", "](dead)", "](page.md)", "(javascript:a)", "[r]", "[r]: ", "javascript:a", "[^1]", "[^1]: ", "[!NOTE]", "[x] ", "`not_found`",
		"<", ">", "<script>", "</script>", "script>", "<b>", "</b>", "<p>", "</p>", "<pre>", "<div id=a>", "</div>", "<img src=a onerror=a>", "<!--", "-->", "<!-- a -->", "::codes", "::code"}
	random := rand.New(rand.NewPCG(1, 3))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		wantSafe(t, text.String())
	}
}

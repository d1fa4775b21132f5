package highlight_test

import (
	"strings"
	"testing"

	"docsite/internal/highlight"
	"docsite/internal/testsite"
	"docsite/internal/tree"
)

func TestCodeKeepsItsTextInAnyLanguage(t *testing.T) {
	const code = "const a = \"</span><script>&amp;\" // é\n\t{\"b\": 1}\n"
	for language, isKnown := range map[string]bool{"go": true, "js": true, "html": true, "json": true, "": false, "unheard-of": false} {
		block := testsite.Parse("<pre>" + highlight.Code(language, code) + "</pre>").Find("pre")
		if block.Text() != code || block.Find(":not(span[class])").Length() > 0 || (block.Children().Length() > 0) != isKnown {
			t.Errorf("%q gave %s", language, highlight.Code(language, code))
		}
	}
	if strings.Contains(highlight.Code("go", strings.Repeat(code, 2000)), "<") {
		t.Error("a huge block is lexed, or not escaped")
	}
}

func TestJSONLooksAsIfChromaHadLexedIt(t *testing.T) {
	documents, _ := tree.ParseYAML("a.yaml", []byte(`{"<a>": ["</span>&", 12345678901234567890, true, null, {}]}`))
	value := highlight.NewJSON(documents[0])
	if got, want := string(value.AppendHTML(nil)), highlight.Code("json", string(value.Text)); got != strings.ReplaceAll(want, `"mi"`, `"m"`) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

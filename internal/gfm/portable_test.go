package gfm

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
)

func portable(source string) string {
	return strings.TrimSuffix(Portable([]byte(source), func(destination string) string {
		if destination == "nowhere" {
			return ""
		}
		return destination
	}), "\n")
}

func rendered(t *testing.T, source string) string {
	t.Helper()
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Convert([]byte(source), &out); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

var rewrites = [][2]string{
	{"PATCH /brands/{id} when a < b", `PATCH /brands/\{id\} when a \< b`},
	{"needs brand:write, or ::codes", `needs brand\:write, or \:\:codes`},
	{":::note", `\:\:\:note`},
	{"import the file\n\nexport it", "&#105;mport the file\n\n&#101;xport it"},
	{"<https://a.example/x_(y)> or me@a.example", "[https\\://a.example/x\\_(y)](https://a.example/x_%28y%29) or [me@a.example](mailto:me@a.example)"},
	{"$https://a.example/&lt;b> $www.a.example/&lt;b> :[a](nowhere)", `$https\://a.example/\<b> $www\.a.example/\<b> \:a`},
	{"    indented {code}", "```\nindented {code}\n```"},
	{"```mdx-code-block\n<Run />\n```", "```\n<Run />\n```"},
	{"```js title=\"{a}\"\nx\n```", "```js\nx\n```"},
	{"`{{< ref >}}` `{{% x %}}` `{{ .Name }}`", "`{{\u2060< ref >}}` `{{\u2060% x %}}` `{{ .Name }}`"},
	{"# Title\n\nUsing C# {#sharp}\n---", "## Title\n\n## Using C\\#"},
	{"> [!WARNING]\n> 1\\. Mind it.", "> **Warning**\n>\n> 1\\. Mind it."},
	{"> [!OTHER] stays", `> \[!OTHER\] stays`},
	{"[words](nowhere) ![alt](nowhere) [a][b]\n\n[b]: /b/", "words alt [a](/b/)"},
	{`Press <kbd>Esc</kbd><br>or <a href="/a/">go <b>on</b></a><!-- hidden -->.`, "Press Esc\\\nor [go on](/a/)."},
	{"<details><summary>More {x}</summary>\n<img src=\"a.png\" alt=\"A\">\n<pre><code>a &lt; b\n  c</code></pre></details>",
		"More \\{x\\}\n\n![A](a.png)\n\n```\na < b\n  c\n```"},
	{"<table>\n<tr><th>a</th><th>b</th></tr>\n<tr> <td>1</td> <td>2</td></tr></table>", "a · b\n\n1 · 2"},
}

func TestWhatAGeneratorWouldRunBecomesText(t *testing.T) {
	for _, c := range rewrites {
		if got := portable(c[0]); got != c[1] {
			t.Errorf("%q gives\n%s\nwant\n%s", c[0], got, c[1])
		}
	}
}

func TestOtherMarkdownKeepsItsMeaning(t *testing.T) {
	for _, source := range []string{
		"*a* __b__ ~~c~~ ***d*** `e` `` ` `` snake_case \\_f\\_ &amp;amp; \\&lt; &copy; wow\\![a](/a/)",
		"one\ntwo  \n\\- three\\\n2027\\. four",
		"- a\n- b\n  1. c\n  2. d\n\n* e\n\n  f\n\n  ```\n  g\n\n  h\n  ```\n\n7) i",
		"- [x] done\n- [ ] open\n-",
		"> a\n>\n> > b\n\n---\n\n## `#c` [*d*](#d) \\#",
		"| a | b | c |\n|:--|:-:|--:|\n| `x\\|y` | \\| | [l](/l/?a=1&b=2 \"a \\\"t\\\"\") |\n| | | |",
		"a[^n] b[^m]\n\n[^m]: one\n\n    two\n[^n]: three",
		"````md\n```\nx\n```\n````",
		"[![alt](a.png)](/a/)",
	} {
		if got, want := rendered(t, portable(source)), rendered(t, source); got != want {
			t.Errorf("%q became %q:\n%s\nwant\n%s", source, portable(source), got, want)
		}
	}
}

func TestAnyTextStaysThatText(t *testing.T) {
	pieces := strings.Fields(`a import 1 . ) # > + - = : _ * ~ | & amp; ! [ ] ( { } < \ "` + " ` é")
	pieces = append(pieces, " ", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text, escaped string
		for range 1 + random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		for _, r := range strings.TrimSpace(text) {
			if r < 0x80 && !isWord(byte(r)) && r != ' ' {
				escaped += `\`
			}
			escaped += string(r)
		}
		if got, want := rendered(t, portable(escaped)), rendered(t, escaped); got != want {
			t.Fatalf("%q became %q: %s", text, portable(escaped), got)
		}
	}
}

func TestAnchors(t *testing.T) {
	got := Anchors([]byte("## What to do\n\n### [`not_found`](/a/), again\n\n## What to do\n\n> ## Why? {#the_reason}"))
	want := map[string]string{"what-to-do": "what-to-do", "not_found-again": "not_found-again", "what-to-do-1": "what-to-do-1",
		"why": "why", "the_reason": "why"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzPortable(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, source string) {
		result := []byte(portable(source))
		if bytes.Contains(result, []byte("{{<")) || bytes.Contains(result, []byte("{{%")) {
			t.Errorf("a shortcode in %q", result)
		}
		_ = ast.Walk(Parse(result), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.RawHTML, *ast.HTMLBlock:
				t.Errorf("HTML in %q", result)
			case *ast.Text:
				text := node.Value(result)
				if i := bytes.IndexAny(text, "{<"); i >= 0 && !node.IsRaw() && !bytes.HasSuffix(result[:node.Segment.Start+i], []byte(`\`)) {
					t.Errorf("an expression or a component in %q", result)
				}
			}
			return ast.WalkContinue, nil
		})
	})
}

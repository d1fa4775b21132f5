package explain

import (
	"regexp"
	"strings"
	"testing"
	"unicode"
)

var layouts = [][2]string{
	{"# `a_b`\n\nOne two three four five six seven eight nine.\n\n## Next", "a_b\n===\n\nOne two three four five six seven eight\nnine.\n\nNext\n----"},
	{"\\*a\\* &lt;b&gt; `c\\*` **d**", "*a* <b> `c\\*` d"},
	{"[own](https://site.example/a/) [other](https://b.example/) https://c.example/", "own other <https://b.example/>\nhttps://c.example/"},
	{"- a\n  1. b\n- [x] c\n\n> d", "- a\n  1. b\n- [x] c\n\n| d"},
	{"> [!WARNING]\n> Mind ~~this~~ that.[^n]\n\n[^n]: Why.", "| Warning\n|\n| Mind ~this~ that.[1]\n\n[1] Why."},
	{"## Why {#why}\n\n<details><summary>More</summary>a<br>b</details>", "Why\n---\n\nMore\n\na b"},
	{"```json\n{\n\t\"a\": 1\n}\n```", "    {\n      \"a\": 1\n    }"},
	{"| A | B |\n|---|---|\n| `見出` | c |\n| d | |", "  A     B\n  見出  c\n  d"},
	{"| Code | Meaning |\n|---|---|\n| `a_code_with_a_long_name` | It leaves no room for this. |", "  a_code_with_a_long_name\n    Meaning: It leaves no room for\n      this."},
	{"a\x1b[2Jb &#27;[2J `\u009b`", "a [2Jb [2J ` `"},
}

func TestLayout(t *testing.T) {
	for _, c := range layouts {
		if got := (Terminal{Width: 40}).Render(c[0], "https://site.example/"); got != c[1]+"\n" {
			t.Errorf("%q gives\n%s\nwant\n%s", c[0], got, c[1])
		}
	}
}

func TestColourTakesNoRoom(t *testing.T) {
	got := Terminal{Width: 20, Colour: true}.Render("**one two** `three` four five", "/")
	if want := "\x1b[1mone\x1b[0m \x1b[1mtwo\x1b[0m \x1b[36mthree\x1b[0m four\nfive\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzTerminal(f *testing.F) {
	for _, c := range layouts {
		f.Add(c[0])
	}
	style := regexp.MustCompile("\x1b\\[[0-9;]+m")
	f.Fuzz(func(t *testing.T, page string) {
		plain, coloured := Terminal{Width: 30}.Render(page, "/"), Terminal{Width: 30, Colour: true}.Render(page, "/")
		if strings.ContainsFunc(plain+style.ReplaceAllString(coloured, ""), func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Errorf("a control character in %q", coloured)
		}
	})
}

package patch

import (
	"fmt"
	"strings"
	"testing"

	"docsite/internal/tree"
)

func parsed(t testing.TB, yaml string) *tree.Node {
	t.Helper()
	documents, findings := tree.ParseYAML("more.yaml", []byte(yaml))
	if findings != nil {
		t.Fatal(findings)
	}
	return documents[0]
}

func TestAdditionsLeaveTheRestAsItIs(t *testing.T) {
	for _, c := range []struct{ name, file, text, at, more, want string }{
		{"before the next key's comment", "a.yaml", "a:\n    b: 1 # one\n\n# next\nc: 2\n", "a", "d: [x, z]", "a:\n    b: 1 # one\n    d: [x, z]\n\n# next\nc: 2\n"},
		{"after a block of text", "a.yaml", "a:\n  b: |\n    x\n\n    # y\nc: 2\n", "a", "d: 1", "a:\n  b: |\n    x\n\n    # y\n  d: 1\nc: 2\n"},
		{"no last line break", "a.yaml", "a:\n  b: 1", "a", "d: 1", "a:\n  b: 1\n  d: 1\n"},
		{"CRLF and a byte order mark", "a.yaml", "\ufeffa:\r\n  b: é\r\n", "a", "d: \"x\\ny\"", "\ufeffa:\r\n  b: é\r\n  d: |-\r\n    x\r\n    y\r\n"},
		{"UTF-16", "a.yaml", "\xff\xfea\x00:\x00\n\x00", "a", "b: 1", "\xff\xfea\x00:\x00\n\x00 \x00 \x00b\x00:\x00 \x001\x00\n\x00"},
		{"a list at its key's depth", "a.yaml", "a:\n- x\nb: 1\n", "a", "[z]", "a:\n- x\n- z\nb: 1\n"},
		{"after such a list", "a.yaml", "a:\n  b:\n  - x\nc: 1\n", "a", "d: 1", "a:\n  b:\n  - x\n  d: 1\nc: 1\n"},
		{"before the next document", "a.yaml", "a: 1\n---\n", "", "d: 1", "a: 1\nd: 1\n---\n"},
		{"an empty value", "a.yaml", "a: # soon\nb: 1\n", "a", "d: 1", "a: # soon\n  d: 1\nb: 1\n"},
		{"null", "a.yaml", "a: ~\n", "a", "[x]", "a:\n  - x\n"},
		{"a scalar", "a.yaml", "a: x # one\n", "a", "[z]", "a: [x, z] # one\n"},
		{"brackets", "a.yaml", "é: {b: \"}\", c: it's } # ]\n", "é", "d: 'x, y'", "é: {b: \"}\", c: it's, d: 'x, y' } # ]\n"},
		{"empty brackets", "a.yaml", "a: {}\n", "a", "d: 1", "a: {d: 1}\n"},
		{"empty brackets that get much", "a.yaml", "a: {}\n", "a", "d: {e: 1}", "a:\n  d:\n    e: 1\n"},
		{"tall brackets", "a.yaml", "a: [\n  x # one\n]\n", "a", "[z]", "a: [\n  x, # one\n  z\n]\n"},
		{"a last comma", "a.yaml", "a: [x,]\n", "a", "[z]", "a: [x, z]\n"},
		{"a bare name in brackets", "a.yaml", "a: {b, c}\n", "a.b", "d: 1", "a: {b: {d: 1}, c}\n"},
		{"beside a merge key", "a.yaml", "x: &x {b: 1}\na:\n  <<: *x\n", "a", "d: 1", "x: &x {b: 1}\na:\n  <<: *x\n  d: 1\n"},
		{"below a line separator", "a.yaml", "x: \"1\u2028 2\"\na:\n  b: 1\nc: 1\n", "a", "d: 1", "x: \"1\u2028 2\"\na:\n  b: 1\n  d: 1\nc: 1\n"},
		{"only comments", "a.yaml", "# soon\n", "", "d: 1", "# soon\nd: 1\n"},
		{"spellings", "a.yaml", "", "", `{"007": "no", "1e3": "0x1F", "<<": "a: b", "true": " x\n"}`, "\"007\": \"no\"\n\"1e3\": '0x1F'\n\"<<\": 'a: b'\n'true': \" x\\n\"\n"},
		{"JSON", "a.json", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n", "a", "d: {e: }", "{\n  \"a\": {\n    \"b\": 1,\n    \"d\": {\n      \"e\": null\n    }\n  }\n}\n"},
		{"JSON on one line", "a.json", `{"a":{"b":null,"c":[]}}`, "a.b", "d: 1", `{"a":{"b": {"d":1},"c":[]}}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, findings := Parse(c.file, []byte(c.text))
			if findings != nil {
				t.Fatal(findings)
			}
			more, additions := parsed(t, c.more), NewAdditions()
			*additions.To(file.Root().Get(strings.FieldsFunc(c.at, func(r rune) bool { return r == '.' })...), more.Kind) = *more
			if result, findings := additions.Apply(file); string(result.Bytes) != c.want || findings != nil {
				t.Errorf("got %q and %v, want %q", result.Bytes, findings, c.want)
			}
		})
	}
}

func TestALargeAdditionIsWrittenLikeASmallOne(t *testing.T) {
	want := "a:\n  first: 1\n  b:\n    errors:\n" + strings.Repeat("      - x\n", 200)
	for i := range 200 {
		want += fmt.Sprintf("  k%d:\n    text: |-\n      one\n\n      two\n", i)
	}
	file, _ := Parse("a.yaml", nil)
	additions := NewAdditions()
	*additions.To(file.Root(), tree.Map) = *parsed(t, want)
	if result, findings := additions.Apply(file); string(result.Bytes) != want || findings != nil {
		t.Errorf("got %s and %v", result.Bytes, findings)
	}
}

func TestAnAnchoredValueIsLeftAlone(t *testing.T) {
	file, _ := Parse("a.yaml", []byte("a: &shared [x]\nb: *shared\n"))
	additions := NewAdditions()
	additions.To(file.Root().Get("b"), tree.List).Items = []*tree.Node{tree.NewString("z")}
	if result, findings := additions.Apply(file); result != file || len(findings) == 0 || findings[0].Rule != anchored {
		t.Errorf("got %q and %v", result.Bytes, findings)
	}
}

// FuzzAnyText wants every text written so that it reads back, in lines and in brackets.
func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{"plain", "a: b # c", " x\n\ty\n", "a\n  b\n\nc", "\u2028😀\x7f", "- x", "a \nb", "null", "!tag", strings.Repeat("k", 1000)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		file, _ := Parse("a.yaml", []byte("a:\n  b: 1\nc: {d: 1}\ne: [\n  f\n]\n"))
		additions := NewAdditions()
		for _, key := range []string{"a", "c"} {
			additions.To(file.Root().Get(key), tree.Map).With("k"+text, tree.NewString(text)).With("list", tree.NewStrings(text))
		}
		additions.To(file.Root().Get("e"), tree.List).Items = []*tree.Node{tree.NewString(text)}
		result, findings := additions.Apply(file)
		if findings != nil || result.Root().Get("a", "k"+text).Text != text {
			t.Fatalf("%v in %s", findings, result.Bytes)
		}
	})
}

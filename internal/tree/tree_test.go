package tree_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"docsite/internal/tree"
)

func asJSON(t *testing.T, name, text string) string {
	t.Helper()
	documents, findings := tree.Parse(name, []byte(text))
	if findings != nil {
		t.Fatalf("%s: %s", findings[0].Pos, findings[0].Message)
	}
	return tree.NewList(documents...).JSON()
}

func TestValuesKeepTheirSpelling(t *testing.T) {
	for yaml, want := range map[string]string{
		"[007, 0x1F, 0o17, 1_000, +1, .5, .inf, 1:30]": `["007","0x1F","0o17","1_000","+1",".5",".inf","1:30"]`,
		"[1e3, 1.10, -0, 12345678901234567890, 1e999]": `[1e3,1.10,-0,12345678901234567890,1e999]`,
		"[no, yes, on, y, True, false, ~, null]":       `["no","yes","on","y",true,false,null,null]`,
		`[2026-07-28, "1", '1', !!str 1, "true"]`:      `["2026-07-28","1","1","1","true"]`,
		"{007: a, no: b, null: c, 1e3: d, z: 1, a: 2}": `{"007":"a","no":"b","null":"c","1e3":"d","z":1,"a":2}`,
		"a: !important notice":                         `{"a":"!important notice"}`,
		"a: |\r\n  one\r\n  two\r\n":                   `{"a":"one\ntwo\n"}`,
		"a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}":        `{"a":{"x":1,"y":1},"b":{"y":2,"x":1}}`,
		`{<<: [{x: 1}, {x: 2, y: 2}], "<<": 3}`:        `{"<<":3,"x":1,"y":2}`,
		"a: 1\n---\nb: 2\n":                            `{"a":1},{"b":2}`,
		"# nothing\n":                                  ``,
	} {
		if got := asJSON(t, "f.yaml", yaml); got != "["+want+"]" {
			t.Errorf("%q gave %s", yaml, got)
		}
	}
	if got := asJSON(t, "f.JSON", `{"z": 12345678901234567890, "a": ["\ud83d\ude00", 1.10, null]}`); got != `[{"z":12345678901234567890,"a":["😀",1.10,null]}]` {
		t.Errorf("JSON gave %s", got)
	}
}

func TestYAMLAndJSONAgreeOnPositions(t *testing.T) {
	for _, name := range []string{"f.yaml", "f.json"} {
		documents, _ := tree.Parse(name, []byte("{\"é\": 1,\r\n  \"b\" : [ true, \"x\" ]}"))
		root := documents[0]
		got := root.Get("é").Pos.String() + root.Members[1].Pos.String() + root.Get("b").Items[1].Pos.String()
		if want := name + ":1:7" + name + ":2:3" + name + ":2:17"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSyntaxMistakesSayWhereAndHow(t *testing.T) {
	for _, c := range []struct{ text, at, fix string }{
		{"a: Wait: then retry", "f.yaml:1:8", "in quotes"},
		{"a:\n\tb: 1", "f.yaml:2:1", "not tabs"},
		{"a: `id` is bad", "f.yaml:1:4", "in quotes"},
		{"a: *Never* retry", "f.yaml:1:4", "in quotes"},
		{"a: {name} is gone", "f.yaml:1:11", "in quotes"},
		{"a: [b\nc: d", "f.yaml:2:2", "close the bracket"},
		{`a: "b`, "f.yaml:1:6", "close the quote"},
		{`a: "C:\data"`, "f.yaml:1:7", "single quotes"},
		{"a: b\nc\nd: e", "f.yaml:3:1", "colon"},
		{"a: {{name}}", "f.yaml:1:5", "in quotes"},
		{"<<: text", "f.yaml:1:1", "alias of a mapping"},
		{"a: &a [*a]", "f.yaml:1:8", "cannot hold itself"},
		{"a: 1\nb: \x01", "f.yaml:2:4", "control character"},
		{"{\"a\": 1,\n}", "f.json:1:8", "no comma after the last"},
		{"{\n// why\n}", "f.json:2:1", "no comments"},
		{"a:\u00a0b\nc: d", "f.yaml:2:2", "no-break spaces on line 1"},
		{"```json\n{}\n```", "f.json:1:1", "Markdown fence"},
		{"{} {}", "f.json:1:4", "brackets"},
		{`{"a": [`, "f.json:1:8", "brackets"},
	} {
		name, _, _ := strings.Cut(c.at, ":")
		_, findings := tree.Parse(name, []byte(c.text))
		if len(findings) != 1 || findings[0].Pos.String() != c.at || !strings.Contains(findings[0].Fix, c.fix) {
			t.Errorf("%q gave %v", c.text, findings)
		}
	}
}

func TestDepthIsExact(t *testing.T) {
	for _, name := range []string{"f.yaml", "f.json"} {
		for depth, allowed := range map[int]bool{tree.MaxDepth: true, tree.MaxDepth + 1: false} {
			_, findings := tree.Parse(name, []byte(strings.Repeat("[", depth)+"1"+strings.Repeat("]", depth)))
			if (findings == nil) != allowed {
				t.Errorf("%s at depth %d gave %v", name, depth, findings)
			}
		}
	}
}

func TestParseJSONWithout(t *testing.T) {
	node, _ := tree.ParseJSONWithout("f", []byte(`{"a": [{"b": [1], "c": 2}], "b": 3}`), func(path []string) bool {
		return strings.Join(path, ".") == "a.b"
	})
	if got := node.JSON(); got != `{"a":[{"c":2}],"b":3}` {
		t.Errorf("got %s", got)
	}
}

func TestIndentedTellsOfEachToken(t *testing.T) {
	node, _ := tree.ParseJSON("f", []byte(`{"a":[1,"x"],"b":{},"c":null}`))
	var tokens []tree.Token
	text := node.AppendIndented(nil, func(token tree.Token) { tokens = append(tokens, token) })
	var spelled []string
	for _, token := range tokens {
		spelled = append(spelled, string(text[token.Start:token.End]))
	}
	if string(text) != "{\n  \"a\": [\n    1,\n    \"x\"\n  ],\n  \"b\": {},\n  \"c\": null\n}" || strings.Join(spelled, " ") != `"a" 1 "x" "b" "c" null` {
		t.Errorf("got %s with tokens %v", text, spelled)
	}
}

// FuzzParse holds that whatever parses is written as JSON that reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &a {b: [1, 007, no]}\nc: {<<: *a}\n---\n- |\n  x\n", `{"a": [1e3, null, "\u00e9"]}`, "? a\n: !t b", "&a [*a]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		for _, name := range []string{"f.yaml", "f.json"} {
			documents, findings := tree.Parse(name, []byte(text))
			for _, finding := range findings {
				if finding.Pos.Line < 1 || finding.Pos.Column < 1 || finding.Fix == "" {
					t.Errorf("no place or no fix: %+v", finding)
				}
			}
			for _, document := range documents {
				written := document.JSON()
				if again, _ := tree.ParseJSON("f", []byte(document.Indented())); !json.Valid([]byte(written)) || again.JSON() != written {
					t.Errorf("%s read back as %s", written, again.JSON())
				}
			}
		}
	})
}

package conform

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"docsite/internal/tree"
)

func TestCheck(t *testing.T) {
	var checker Checker
	for _, test := range []struct{ schema, value, fault string }{
		{`{"type":"integer"}`, `12345678901234567890`, ""},
		{`{"type":"integer"}`, `1.0`, ""},
		{`{"type":"integer"}`, `1.5`, " got number, want integer"},
		{`{"type":["string","null"]}`, `null`, ""},
		{`{"enum":["1"]}`, `1`, " value must be '1'"},
		{`{"maximum":12345678901234567890}`, `12345678901234567891`, "maximum"},
		{`{"items":{"properties":{"a":{"type":"string"},"b":{"type":"string"}}}}`, `[{},{"b":1,"a":2}]`, "[1].a got number, want string"},
		{`{"required":["a"]}`, `{}`, " missing property 'a'"},
		{`{"properties":{"a":false}}`, `{"a":1}`, ".a false schema"},
		{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, `1`, " 'anyOf' failed"},
		{`{"pattern":"^(?=a)"}`, `"b"`, "does not match pattern"},
		{`{"pattern":"^(?=a)"}`, `"a"`, ""},
		{`{"properties":{"to":{"pattern":"^(?!\\.)"}},"required":["to"]}`, `{}`, " missing property 'to'"},
		{`{"$ref":"other.json"}`, `1`, ""},
	} {
		schema, _ := tree.ParseJSON("", []byte(test.schema))
		value, _ := tree.ParseJSON("", []byte(test.value))
		got := ""
		if fault := checker.Check(schema, value); fault != nil {
			got = fault.Path + " " + fault.Text
		}
		if (got == "") != (test.fault == "") || !strings.Contains(got, test.fault) {
			t.Errorf("%s against %s: got %q, want %q", test.value, test.schema, got, test.fault)
		}
	}
}

// doubling is a schema that applies its first definition 2^40 times.
func doubling(dialect, keyword, first string) string {
	definitions := `"0":` + first
	for i := range 40 {
		definitions += fmt.Sprintf(`,"%d":{%q:[{"$ref":"#/definitions/%d"},{"$ref":"#/definitions/%[3]d"}]}`, i+1, keyword, i)
	}
	return fmt.Sprintf(`{"$schema":"https://json-schema.org/%s/schema","not":{"$ref":"#/definitions/40"},"definitions":{%s}}`, dialect, definitions)
}

func TestASchemaThatCannotTellSaysWhy(t *testing.T) {
	for text, want := range map[string]error{
		doubling("draft/2020-12", "anyOf", `{"type":"null"}`): ErrTooCostly,
		doubling("draft/2019-09", "allOf", `true`):            ErrTooCostly,
		doubling("draft-07", "oneOf", `false`):                ErrTooCostly,
		`{"pattern":"^(?=a)(a|aa)+\\1$"}`:                     ErrTooCostly,
		`{"$ref":"other.json"}`:                               ErrUnusable,
		`{"type":"text"}`:                                     ErrUnusable,
	} {
		source, _ := tree.ParseJSON("", []byte(text))
		if fault, err := New(source).Check(tree.NewString(strings.Repeat("a", 80) + "!")); fault != nil || !errors.Is(err, want) {
			t.Errorf("%.100s: got %v and %v, want %v", text, fault, err, want)
		}
	}
}

package conform

import (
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
		{`{"pattern":"^(?=a)"}`, `"b"`, ""},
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

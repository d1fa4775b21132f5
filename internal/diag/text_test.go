package diag_test

import (
	"strings"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/testproject"
)

var slip = &diag.Rule{ID: "slip", Severity: diag.Error, Fix: "mend it"}

func place(line, column int) diag.Pos { return diag.Pos{File: "a.yaml", Line: line, Column: column} }

func printed(t *testing.T, source string, findings ...diag.Finding) string {
	t.Helper()
	var out strings.Builder
	if err := diag.WriteText(&out, findings, func(string) string { return source }); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextPointsAtTheColumn(t *testing.T) {
	late, early := slip.At(place(10, 1), "late"), slip.At(place(2, 6), "early")
	got := printed(t, "a:\r\n  é: 42\r\n", late, early, late)
	want := `a.yaml:2:6: error: early [slip]
    2 |   é: 42
      |      ^
  fix: mend it
a.yaml:10:1: error: late [slip]
  fix: mend it
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestALongLineIsCutAroundTheColumn(t *testing.T) {
	lines := strings.Split(printed(t, strings.Repeat("a ", 1000)+"X"+strings.Repeat(" b", 1000), slip.At(place(1, 2001), "here")), "\n")
	if len(lines[1]) > 130 || strings.Index(lines[1], "X") != strings.Index(lines[2], "^") {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	const hostile = "\x1b[2J\u009b\u202e\r"
	pos := diag.Pos{File: hostile, Line: 1, Column: 1}
	if got := printed(t, hostile+"x", slip.At(pos, "%s", hostile).WithFix("%s", hostile)); strings.ContainsAny(got, "\x1b\u009b\u202e\r") {
		t.Errorf("got %q", got)
	}
}

func TestCredentialsAreNotRepeated(t *testing.T) {
	token := testproject.Generated(1, 32)
	private := &diag.Rule{ID: "private", Severity: diag.Error, Private: true}
	for name, got := range map[string]string{
		"message":            printed(t, "", slip.At(place(1, 1), "bad %q", "Bearer "+token).WithFix("drop token=%s", token)),
		"line":               printed(t, "Bearer "+token, slip.At(place(1, 1), "bad")),
		"line with no name":  printed(t, "  example: "+token+" ]", slip.At(place(1, 1), "bad")),
		"neighbouring lines": printed(t, "a\n"+token[:10], private.At(place(1, 1), "bad"), slip.At(place(2, 1), "bad")),
	} {
		if strings.Contains(got, token[:10]) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestWarningsFailOnlyWhenStrict(t *testing.T) {
	warning, note := diag.List{{Severity: diag.Warning}}, diag.List{{Severity: diag.Info}}
	if warning.Fails(false) || !warning.Fails(true) || note.Fails(true) || !(diag.List{{Severity: diag.Error}}).Fails(false) {
		t.Error("wrong verdict")
	}
}

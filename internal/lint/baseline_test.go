package lint

import (
	"testing"
	"unicode/utf8"

	"docsite/internal/diag"
)

func TestBaselineCountsRepeats(t *testing.T) {
	at := func(file string, line int) diag.Finding {
		return nearMiss.At(diag.Pos{File: file, Line: line}, "like the one at catalog/a.yaml:%d:3", line)
	}
	baseline, _ := parseBaseline("", EncodeBaseline(diag.List{at("content/a.md", 1), at("content/b.md", 1)}))
	fresh, known, gone := baseline.Subtract(diag.List{at("content/a.md", 7), at("content/a.md", 9), at("content/c.md", 1)})
	if len(fresh) != 2 || known != 1 || gone != 1 {
		t.Errorf("got %d new, %d known and %d gone, want 2, 1 and 1", len(fresh), known, gone)
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add(`{"findings": [{"rule": "no-action", "message": "m", "code": "a"}]}`)
	f.Add(`{"findings": [1, {}]}`)
	f.Add("a:1:2:3:4")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		if baseline, findings := parseBaseline("b.json", []byte(text)); (baseline == nil) == (findings == nil) {
			t.Fatalf("got %v with %v", baseline, findings)
		}
		findings := diag.List{noAction.At(diag.Pos{File: text}, "about %s", text).About(diag.Subject{Code: text})}
		baseline, _ := parseBaseline("b.json", EncodeBaseline(findings))
		if fresh, _, gone := baseline.Subtract(findings); len(fresh)+gone > 0 {
			t.Fatalf("a finding is not in its own baseline: %v", baseline)
		}
	})
}

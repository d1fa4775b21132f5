package verify

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/testproject"
)

func notes(t testing.TB, edits ...string) *catalog.Catalog {
	t.Helper()
	return testproject.Catalog(t, fixture(t, "catalog.yaml", edits...))
}

func fileOf(t testing.TB, name, text string) []source.File {
	return []source.File{{Name: name, Path: filepath.Join(testproject.New(t, testproject.Files{name: text}), name)}}
}

// expect wants one finding for each text, and no other. A text is a part of "file:line: severity rule: message".
func expect(t *testing.T, findings diag.List, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings.Sorted() {
		got = append(got, fmt.Sprintf("%s:%d: %s %s: %s", f.Pos.File, f.Pos.Line, f.Severity, f.Rule.ID, f.Message))
	}
	isMissing := func(text string) bool {
		return !slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, text) })
	}
	if len(got) != len(want) || slices.ContainsFunc(want, isMissing) {
		t.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func expectCodes(t *testing.T, label string, got []string, want string) {
	t.Helper()
	if strings.Join(got, " ") != want {
		t.Errorf("%s: got %q, want %q", label, got, want)
	}
}

// The site's own examples are the one recording that must always pass.
func TestEveryExampleOfTheReferenceSitesPasses(t *testing.T) {
	for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media")} {
		c := testproject.Load(t, dir)
		findings, summary := Run(t.Context(), c, Sources{Traffic: fileOf(t, "examples.jsonl", strings.Join(exampleTraffic(c), ""))})
		expect(t, findings)
		expectCodes(t, "not checked in "+dir, summary.NotChecked, "")
	}
}

func TestAWaiverAcceptsOneDriftAndTheCodeStaysContradicted(t *testing.T) {
	c := notes(t, "tools:", "waivers: [{rule: unlisted-code, code: not_found, tool: job_get, reason: Being fixed.}]\ntools:")
	findings, summary := Run(t.Context(), c, Sources{Traffic: fileOf(t, "t.jsonl", toolFailure("job_get", notFound)+toolFailure("note_export", notFound))})
	expect(t, findings, `t.jsonl:2: error unlisted-code: the tool "note_export"`)
	expectCodes(t, "contradicted", summary.Contradicted, "not_found")
}

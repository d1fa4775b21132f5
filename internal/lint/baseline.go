package lint

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

var badBaseline = &diag.Rule{ID: "not-baseline", Severity: diag.Error,
	Reason: "The file is not a baseline, nor the JSON output of check.",
	Fix:    "write one with `docsite check --write-baseline FILE`"}

// Baseline counts the findings that a project already had. It knows them by what they are about
// and what they say, so lines can move, and so can entries between the catalog's files.
type Baseline map[diag.Record]int

var placeInMessage = lazy(`[^\s("]+:\d+:\d+`)

func identity(r diag.Record) diag.Record {
	if strings.Contains(r.Message, ":") {
		r.Message = placeInMessage().ReplaceAllLiteralString(r.Message, "...")
	}
	if strings.HasPrefix(r.File, catalog.Folder+"/") {
		r.File = ""
	}
	r.Severity, r.Line, r.Column, r.Fix = "", 0, 0, ""
	return r
}

// ReadBaseline reads what EncodeBaseline wrote, or what `check --format json` printed.
func ReadBaseline(file source.File) (Baseline, diag.List) {
	text, findings := file.Text()
	if findings != nil {
		return nil, diag.List{findings[0].WithFix("%s", badBaseline.Fix)}
	}
	return parseBaseline(file.Name, text)
}

func parseBaseline(name string, text []byte) (Baseline, diag.List) {
	root, findings := tree.ParseJSON(name, text)
	if findings != nil {
		return nil, findings
	}
	if !root.Get("findings").Is(tree.List) {
		return nil, diag.List{badBaseline.At(diag.Pos{File: name}, "this is not a baseline: it has no list of findings")}
	}
	baseline := Baseline{}
	for _, item := range root.Get("findings").Items {
		text := func(key string) string { return item.Get(key).Scalar() }
		if text("rule") == "" || text("message") == "" {
			return nil, diag.List{badBaseline.At(item.Pos, "a finding in a baseline needs a rule and a message")}
		}
		baseline[identity(diag.Record{Rule: text("rule"), Message: text("message"), File: text("file"),
			Code: text("code"), Tool: text("tool"), Operation: text("operation"), Address: text("address")})]++
	}
	return baseline, nil
}

// Subtract returns the findings that are new, and counts those of the baseline that are still
// there and those that are gone. An error that makes the site wrong is always new.
func (b Baseline) Subtract(findings diag.List) (fresh diag.List, known, gone int) {
	left := maps.Clone(b)
	for _, f := range findings.Sorted() {
		if key := identity(f.Record()); left[key] > 0 && !f.Rule.Fixed() {
			left[key]--
			known++
		} else {
			fresh.Add(f)
		}
	}
	for _, count := range left {
		gone += count
	}
	return fresh, known, gone
}

// EncodeBaseline returns a baseline with a finding on each line, in an order that edits do not disturb.
func EncodeBaseline(findings diag.List) []byte {
	var lines []string
	for _, f := range findings.Sorted() {
		line, _ := json.Marshal(identity(f.Record())) // a struct of strings always encodes
		lines = append(lines, "\n"+string(line))
	}
	slices.Sort(lines)
	return []byte(`{"findings": [` + strings.Join(lines, ",") + "\n]}\n")
}

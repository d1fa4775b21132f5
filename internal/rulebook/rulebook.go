// Package rulebook lists every rule of docsite, and writes the reference files that follow from the code.
package rulebook

//go:generate go run ./generate ../../docs

import (
	"fmt"
	"strings"

	"docsite/internal/bundle"
	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/diff"
	"docsite/internal/importer"
	"docsite/internal/lint"
	"docsite/internal/markdown"
	"docsite/internal/output"
	"docsite/internal/published"
	"docsite/internal/site"
	"docsite/internal/source"
	"docsite/internal/verify"
)

// The sections of the reference, by the command that reports their rules.
const (
	building = "build and check"
	checking = "check"
	diffing  = "diff"
	others   = "Other commands"
)

// packages holds each package's rules. Lines with the same heading share a section.
var packages = []struct {
	heading string
	rules   []*diag.Rule
}{
	{building, source.Rules},
	{building, catalog.Rules},
	{building, markdown.Rules},
	{building, site.Rules},
	{building, bundle.Rules},
	{"build", output.Rules},
	{checking, lint.Rules},
	{diffing, diff.Rules},
	{"import", importer.Rules},
	{"verify", verify.Rules},
	{others, published.Rules},
}

// All returns every rule.
func All() []*diag.Rule { return under(func(string) bool { return true }) }

// OfCheck returns the rules that `docsite check` runs.
func OfCheck() []*diag.Rule {
	return under(func(heading string) bool { return heading == building || heading == checking })
}

func under(wanted func(heading string) bool) []*diag.Rule {
	var rules []*diag.Rule
	for _, p := range packages {
		if wanted(p.heading) {
			rules = append(rules, p.rules...)
		}
	}
	return rules
}

// Generated returns the generated files of docs/, by name.
func Generated() map[string]string {
	return map[string]string{"rules.md": page(), "catalog.schema.json": catalog.JSONSchema().Indented() + "\n"}
}

const opening = `<!-- Written by go generate from the rules in the code. Do not edit. -->

# Rules

Every finding ends in its rule's id. A catalog can give a rule another severity, or waive one
finding, as [Checking](checking.md) describes. A rule marked "always" cannot be lowered or waived.
`

func page() string {
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;", "\n", " ").Replace
	var out strings.Builder
	out.WriteString(opening)
	written := map[string]bool{}
	for _, p := range packages {
		if written[p.heading] {
			continue
		}
		written[p.heading] = true
		fmt.Fprintf(&out, "\n## %s\n\n| Rule | Severity | Why it matters | Fix |\n|---|---|---|---|\n", p.heading)
		for _, rule := range under(func(heading string) bool { return heading == p.heading }) {
			severity := string(rule.Severity)
			if rule.Fixed() {
				severity += ", always"
			}
			fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", rule.ID, severity, cell(rule.Reason), cell(rule.Fix))
		}
	}
	return out.String()
}

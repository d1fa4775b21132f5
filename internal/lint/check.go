package lint

import (
	"docsite/internal/diag"
	"docsite/internal/site"
)

// Project returns everything that a build of the project at dir reports, and what the lint rules
// add, with the catalog's severities and waivers applied. A setting may name any of all, and a
// waiver of one of owned must match a finding.
func Project(dir string, owned, all []*diag.Rule) diag.List {
	s, c, findings := site.Plan(dir, site.Options{KeepSnippets: true})
	if s == nil {
		// The rules would report the consequences of a broken catalog, and not its faults.
		return c.Apply(findings)
	}
	findings.Add(runAll(c, s.Snippets)...)
	findings.Add(policy(c, all)...)
	return c.Judge(findings, owned)
}

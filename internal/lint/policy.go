package lint

import (
	"maps"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/spell"
)

var badPolicy = &diag.Rule{ID: "rule-setting", Severity: diag.Warning,
	Reason: "A severity or a waiver has no effect when its rule does not exist, or is an error that would make the site wrong.",
	Fix:    "remove it, or correct the rule's id"}

// policy reports the severities and waivers that can have no effect, given every rule of docsite.
func policy(c *catalog.Catalog, all []*diag.Rule) diag.List {
	byID := map[string]*diag.Rule{}
	for _, r := range all {
		byID[r.ID] = r
	}
	var findings diag.List
	check := func(id string, pos diag.Pos, lowers bool) {
		if r := byID[id]; r == nil {
			f := badPolicy.At(pos, "there is no rule %q", id)
			if near := spell.Nearest(id, slices.Values(slices.Sorted(maps.Keys(byID)))); near != "" {
				f = f.WithFix("did you mean %s?", near)
			}
			findings.Add(f)
		} else if lowers && r.Fixed() {
			findings.Add(badPolicy.At(pos, "%s is always an error: it cannot be waived or lowered", id).WithFix("remove this, and correct what the rule reports"))
		}
	}
	for _, stated := range c.Severities {
		check(stated.Name, stated.Pos, stated.Text != string(diag.Error))
	}
	for _, w := range c.Waivers {
		if w.Rule != "" {
			check(w.Rule, w.At("rule"), true)
		}
	}
	return findings
}

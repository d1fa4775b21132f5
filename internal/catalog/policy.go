package catalog

import (
	"path"
	"slices"
	"strings"

	"docsite/internal/diag"
)

// UnusedWaiver is reported by the command that owns the waiver's rule.
var UnusedWaiver = &diag.Rule{ID: "unused-waiver", Severity: diag.Warning,
	Reason: "A waiver that matches no finding would hide the next real one.",
	Fix:    "remove the waiver"}

// Apply gives findings the catalog's severities, and drops those that it waives or turns off.
// An error is changed only when its rule is Waivable.
func (c *Catalog) Apply(findings diag.List) diag.List {
	kept, _ := c.ApplyWaivers(findings, c.Waivers)
	return kept
}

// Judge is Apply for a command that has run the owned rules in full: it also reports their
// waivers that match nothing.
func (c *Catalog) Judge(findings diag.List, owned []*diag.Rule) diag.List {
	kept, unused := c.ApplyWaivers(findings, c.WaiversOf(owned))
	for _, w := range unused {
		kept.Add(w.Unused())
	}
	return c.Apply(kept)
}

// WaiversOf returns the waivers of those rules that can be waived.
func (c *Catalog) WaiversOf(rules []*diag.Rule) []*Waiver {
	return slices.DeleteFunc(slices.Clone(c.Waivers), func(w *Waiver) bool {
		return !slices.ContainsFunc(rules, func(rule *diag.Rule) bool { return rule.ID == w.Rule && !rule.Fixed() })
	})
}

// Unused is the finding for a waiver that matches nothing.
func (w *Waiver) Unused() diag.Finding {
	return UnusedWaiver.At(w.At("rule"), "this waiver of %s matches no finding", w.Rule).About(w.Subject)
}

// ApplyWaivers is Apply with a choice of waivers. It also returns those that match no finding.
func (c *Catalog) ApplyWaivers(findings diag.List, waivers []*Waiver) (kept diag.List, unused []*Waiver) {
	severities := map[string]string{}
	for _, stated := range c.Severities {
		severities[stated.Name] = stated.Text
	}
	type target struct{ rule, code string }
	index, used := map[target][]*Waiver{}, map[*Waiver]bool{}
	for _, w := range waivers {
		index[target{w.Rule, w.Code}] = append(index[target{w.Rule, w.Code}], w)
	}
	for _, f := range findings {
		if f.Rule.Fixed() {
			kept.Add(f)
			continue
		}
		waived := false
		for _, w := range slices.Concat(index[target{f.Rule.ID, f.Code}], index[target{f.Rule.ID, ""}]) {
			if w.Matches(f) {
				waived, used[w] = true, true
			}
		}
		if severity, stated := severities[f.Rule.ID]; stated {
			f.Severity = diag.Severity(severity)
		}
		if !waived && f.Severity != "off" {
			kept.Add(f)
		}
	}
	return kept, slices.DeleteFunc(slices.Clone(waivers), func(w *Waiver) bool { return used[w] })
}

// Matches reports whether the finding has everything that the waiver states.
func (w *Waiver) Matches(f diag.Finding) bool {
	agrees := func(stated, actual string) bool { return stated == "" || stated == actual }
	return w.Rule == f.Rule.ID && agrees(w.Code, f.Code) && agrees(w.Tool, f.Tool) && agrees(w.Operation, f.Operation) &&
		(w.Address == "" || f.Address != "" && strings.Trim(w.Address, "/") == strings.Trim(f.Address, "/")) &&
		(w.File == "" || strings.HasPrefix(f.Pos.File+"/", path.Clean(w.File)+"/"))
}

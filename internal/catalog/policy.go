package catalog

import (
	"crypto/sha256"
	"encoding/hex"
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
	return c.ApplyWaivers(findings, c.Waivers).Kept
}

// Judge is Apply for a command that has run the owned rules in full: it also reports their
// waivers that match nothing.
func (c *Catalog) Judge(findings diag.List, owned []*diag.Rule) diag.List {
	verdict := c.ApplyWaivers(findings, c.WaiversOf(owned))
	return c.Apply(append(verdict.Kept, verdict.Unused...))
}

// WaiversOf returns the waivers of those rules that can be waived.
func (c *Catalog) WaiversOf(rules []*diag.Rule) []*Waiver {
	return slices.DeleteFunc(slices.Clone(c.Waivers), func(w *Waiver) bool {
		return !slices.ContainsFunc(rules, func(rule *diag.Rule) bool { return rule.ID == w.Rule && !rule.Fixed() })
	})
}

// Verdict is what severities and waivers make of some findings.
type Verdict struct {
	Kept   diag.List
	Waived []Waived
	Unused diag.List // a finding for each waiver that matches none
}

// Waived is a finding with the waiver that accepts it.
type Waived struct {
	diag.Finding
	By *Waiver
}

// ApplyWaivers is Apply with a choice of waivers.
func (c *Catalog) ApplyWaivers(findings diag.List, waivers []*Waiver) Verdict {
	var verdict Verdict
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
			verdict.Kept.Add(f)
			continue
		}
		var by *Waiver
		for _, w := range slices.Concat(index[target{f.Rule.ID, f.Code}], index[target{f.Rule.ID, ""}]) {
			if w.Matches(f) {
				by, used[w] = w, true
			}
		}
		if severity, stated := severities[f.Rule.ID]; stated {
			f.Severity = diag.Severity(severity)
		}
		switch {
		case f.Severity == "off":
		case by != nil:
			verdict.Waived = append(verdict.Waived, Waived{f, by})
		default:
			verdict.Kept.Add(f)
		}
	}
	for _, w := range waivers {
		if !used[w] {
			verdict.Unused.Add(UnusedWaiver.At(w.At("rule"), "this waiver of %s matches no finding", w.Rule).About(w.Subject))
		}
	}
	return verdict
}

// Matches reports whether the finding has everything that the waiver states.
func (w *Waiver) Matches(f diag.Finding) bool {
	agrees := func(stated, actual string) bool { return stated == "" || stated == actual }
	return w.Rule == f.Rule.ID && agrees(w.Code, f.Code) && agrees(w.Tool, f.Tool) && agrees(w.Operation, f.Operation) &&
		(w.Address == "" || f.Address != "" && strings.Trim(w.Address, "/") == strings.Trim(f.Address, "/")) &&
		(w.File == "" || strings.HasPrefix(f.Pos.File+"/", path.Clean(w.File)+"/"))
}

// Digest identifies a waiver without giving away its reason. Wrapping the reason anew does not change it.
func (w *Waiver) Digest() string {
	parts := append([]string{w.Rule, w.Code, w.Tool, w.Operation, w.Address, w.File}, strings.Fields(w.Reason)...)
	hash := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(hash[:8])
}

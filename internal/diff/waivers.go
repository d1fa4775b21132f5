package diff

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/published"
	"docsite/internal/tree"
)

// judge applies the new side's severities, and those of its waivers that the old side lacks.
// Once a break is merged its waiver is on both sides, where it must not accept the next one.
func judge(changes diag.List, before, after *published.Site) diag.List {
	c, merged := after.Catalog, setOf(before.WaiverDigests())
	var fresh, spent []*catalog.Waiver
	for _, w := range c.WaiversOf(Rules) {
		if merged[w.Digest()] {
			spent = append(spent, w)
		} else {
			fresh = append(fresh, w)
		}
	}
	verdict := c.ApplyWaivers(changes, fresh)
	findings := verdict.Kept
	for i, f := range findings {
		if f.Severity == diag.Error {
			findings[i] = withWaiverAdvice(f, spent)
		}
	}
	for _, waived := range verdict.Waived {
		f := waived.Finding
		f.Severity, f.Fix = diag.Info, ""
		f.Message += " (accepted: " + strings.Join(strings.Fields(waived.By.Reason), " ") + ")"
		findings.Add(f)
	}
	upkeep := verdict.Unused
	for _, w := range spent {
		upkeep.Add(spentWaiver.At(w.At("rule"), "this waiver of %s is on both sides, so it accepts nothing more", w.Rule).About(w.Subject))
	}
	return append(findings, c.Apply(upkeep)...)
}

func withWaiverAdvice(f diag.Finding, spent []*catalog.Waiver) diag.Finding {
	if i := slices.IndexFunc(spent, func(w *catalog.Waiver) bool { return w.Matches(f) }); i >= 0 {
		return f.WithFix("%s, or give the waiver at %s a new reason: it has accepted an earlier change", cmp.Or(f.Fix, "undo it"), spent[i].Pos)
	}
	waiver := "rule: " + f.Rule.ID
	for _, key := range [][2]string{{"code", f.Code}, {"tool", f.Tool}, {"operation", f.Operation}, {"address", f.Address}} {
		if key[1] != "" {
			waiver += ", " + key[0] + ": " + tree.NewString(key[1]).JSON()
		}
	}
	return f.WithFix("%s, or accept the break under waivers: {%s, reason: ...}", cmp.Or(f.Fix, "undo it"), waiver)
}

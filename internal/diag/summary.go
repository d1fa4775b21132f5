package diag

import (
	"slices"
	"strings"
)

// A rule that fires more than crowded times shows only its first few findings.
const (
	crowded  = 20
	firstFew = 5
)

// Overflow counts the findings of one rule that a summary leaves out.
type Overflow struct {
	Rule     *Rule
	Severity Severity
	Count    int
}

// Summarised returns the findings in reading order, without most of those whose rule fires many times.
func (l List) Summarised() (shown List, hidden []Overflow) {
	sorted := l.Sorted()
	totals, seen := map[Overflow]int{}, map[Overflow]int{}
	for _, f := range sorted {
		totals[Overflow{Rule: f.Rule, Severity: f.Severity}]++
	}
	shown = slices.DeleteFunc(sorted, func(f Finding) bool {
		kind := Overflow{Rule: f.Rule, Severity: f.Severity}
		if seen[kind]++; totals[kind] <= crowded || seen[kind] <= firstFew {
			return false
		}
		if seen[kind] == firstFew+1 {
			hidden = append(hidden, Overflow{f.Rule, f.Severity, totals[kind] - firstFew})
		}
		return true
	})
	return shown, hidden
}

// Tally counts the findings in words, as in "1 error, 2 warnings", or is "" when there are none.
func (l List) Tally() string {
	var counts []string
	for _, severity := range []Severity{Error, Warning, Info} {
		noun := string(severity)
		if severity == Info {
			noun = "note"
		}
		if count := l.Count(severity); count > 0 {
			counts = append(counts, Plural(count, noun))
		}
	}
	return strings.Join(counts, ", ")
}

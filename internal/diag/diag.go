// Package diag holds positions, rules and findings, and prints findings.
// Bad input anywhere in docsite becomes a Finding; a failed read or write stays an error.
package diag

import (
	"cmp"
	"fmt"
	"slices"

	"docsite/internal/secret"
)

// Pos is a place in a file. Lines and columns count characters from 1; 0 means unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Compare orders positions by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Severity says how much a finding matters.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Rule is one kind of finding. Its ID is public: retire it, never reuse it.
type Rule struct {
	ID       string
	Severity Severity
	Reason   string // why this matters, for the rule reference
	Fix      string // the advice of a finding that has none more exact
	Private  bool   // the source line must never be printed
	Waivable bool   // an error that a team may accept, since the site stays true; warnings always are
}

// Fixed reports whether no waiver, severity or baseline can change the rule's findings.
func (r *Rule) Fixed() bool { return r.Severity == Error && !r.Waivable }

// At makes a finding of this rule. Messages quote users' text, so credentials are masked here.
func (r *Rule) At(pos Pos, format string, args ...any) Finding {
	message := secret.Redact(fmt.Sprintf(format, args...))
	return Finding{Rule: r, Severity: r.Severity, Message: message, Fix: r.Fix, Pos: pos}
}

// Finding is one thing that is wrong, or worth knowing, at one place.
type Finding struct {
	Rule     *Rule
	Severity Severity
	Message  string
	Fix      string
	Pos      Pos
	Subject
}

// Subject names what a finding is about, so that a waiver can single it out.
type Subject struct {
	Code, Tool, Operation string
	Address               string // of a page, from the site's root and with the leading slash
}

// WithFix replaces the rule's general advice.
func (f Finding) WithFix(format string, args ...any) Finding {
	f.Fix = secret.Redact(fmt.Sprintf(format, args...))
	return f
}

// About names the finding's subject.
func (f Finding) About(subject Subject) Finding {
	f.Subject = subject
	return f
}

// List is the findings of one run.
type List []Finding

// Add appends findings.
func (l *List) Add(findings ...Finding) { *l = append(*l, findings...) }

// Count returns how many findings have the severity.
func (l List) Count(severity Severity) int {
	count := 0
	for _, f := range l {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Fails reports whether the findings stop a command: errors do, and warnings do when strict.
func (l List) Fails(strict bool) bool {
	return l.Count(Error) > 0 || strict && l.Count(Warning) > 0
}

// Sorted returns the findings in reading order, each once.
func (l List) Sorted() List {
	order := func(a, b Finding) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule.ID, b.Rule.ID), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, order)
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return order(a, b) == 0 })
}

// Plural counts a regular noun: "1 code", "2 codes".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

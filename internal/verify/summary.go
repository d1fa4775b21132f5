package verify

import (
	"fmt"
	"slices"
	"strings"

	"docsite/internal/diag"
)

// evidence is what a run has shown about a code. A greater value outweighs a lesser one.
type evidence int

const (
	notChecked evidence = iota
	declaredAlike
	seen
	contradicted
)

// Summary says how far a run got. Each published code is in exactly one of its lists.
type Summary struct {
	Seen          []string `json:"seen"`
	DeclaredAlike []string `json:"declared_alike"`
	Contradicted  []string `json:"contradicted"`
	NotChecked    []string `json:"not_checked"`

	Tools      int `json:"tools"`      // that a server and the catalog both have
	Operations int `json:"operations"` // that a document and the catalog both have
	Exchanges  int `json:"exchanges"`  // recorded, successes included
	Failures   int `json:"failures"`   // real ones that were held against the catalog
	Foreign    int `json:"foreign_failures"`
	Calls      int `json:"probe_calls"`
	CallsLeft  int `json:"probe_calls_not_made"`

	Revision string `json:"mcp_revision,omitempty"`
}

func (v *verifier) summarise() *Summary {
	s := &v.summary
	lists := [...]*[]string{notChecked: &s.NotChecked, declaredAlike: &s.DeclaredAlike, seen: &s.Seen, contradicted: &s.Contradicted}
	for _, list := range lists {
		*list = []string{}
	}
	for _, e := range v.catalog.Errors {
		list := lists[v.evidence[e]]
		*list = append(*list, e.Code)
	}
	return s
}

// ComparedAnything reports whether the run could have found a disagreement.
func (s *Summary) ComparedAnything() bool {
	return s.Tools+s.Operations+s.Failures+s.Calls+len(s.DeclaredAlike)+len(s.Contradicted) > 0
}

// Text is the summary for a person. Unless all is set, it names only the first few codes of a list.
func (s *Summary) Text(all bool) string {
	var compared, lines []string
	for _, part := range []struct {
		count        int
		noun, suffix string
	}{
		{s.Tools, "tool", " on MCP " + s.Revision}, {s.Operations, "operation", ""}, {s.Exchanges, "recorded exchange", ""},
		{s.Calls, "probe call", ""}, {s.Failures, "real failure", ""},
	} {
		if part.count > 0 {
			compared = append(compared, diag.Plural(part.count, part.noun)+part.suffix)
		}
	}
	if compared != nil {
		lines = append(lines, "Compared: "+strings.Join(compared, ", ")+".")
	}
	if s.Foreign > 0 {
		lines = append(lines, "Passed over: "+diag.Plural(s.Foreign, "recorded failure")+" of no tool or operation in the catalog.")
	}
	if s.CallsLeft > 0 {
		lines = append(lines, "Not made: "+diag.Plural(s.CallsLeft, "probe call")+".")
	}
	lines = append(lines, fmt.Sprintf("%s: %d seen in a response, %d declared alike, %d contradicted, %d not checked.",
		diag.Plural(len(s.Seen)+len(s.DeclaredAlike)+len(s.Contradicted)+len(s.NotChecked), "code"),
		len(s.Seen), len(s.DeclaredAlike), len(s.Contradicted), len(s.NotChecked)))
	lines = appendNames(lines, "Contradicted", s.Contradicted, all)
	return strings.Join(appendNames(lines, "Not checked", s.NotChecked, all), "\n")
}

func appendNames(lines []string, label string, codes []string, all bool) []string {
	const few = 10
	if len(codes) == 0 {
		return lines
	}
	if len(codes) > few && !all {
		codes = append(slices.Clone(codes[:few]), fmt.Sprintf("and %d more (--all lists them)", len(codes)-few))
	}
	return append(lines, label+": "+diag.Printable(strings.Join(codes, ", ")))
}

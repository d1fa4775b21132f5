package lint

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

var noMeaning = &rule{
	Rule: diag.Rule{ID: "no-meaning", Severity: diag.Warning,
		Reason: "The code's page, the exports and the answers to agents cannot say what happened.",
		Fix:    "add meaning: what happened, in a sentence or two"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Meaning == "" {
			p.report(e.Pos, "%q has no meaning", e.Code)
		}
	},
}

var noAction = &rule{
	Rule: diag.Rule{ID: "no-action", Severity: diag.Warning,
		Reason: "A reader comes to a code's page to learn what to do.",
		Fix:    "add action: what the caller should do next"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Action == "" {
			p.report(e.Pos, "%q has no action", e.Code)
		}
	},
}

var unsentCode = &rule{
	Rule: diag.Rule{ID: "unsent-code", Severity: diag.Warning,
		Reason: "In a catalog that says who sends what, a code that nothing sends is either dead or missing from a list.",
		Fix:    "list it under a tool or an operation, or mark it common or deprecated"},
	catalog: func(p *pass) {
		if !slices.ContainsFunc(p.Errors, isListed) {
			return
		}
		for _, e := range p.Errors {
			if !isListed(e) && e.Common == "" && e.Deprecated == "" && (e.Lane == catalog.LaneResult || e.Lane == catalog.LaneAsync) {
				p.subject = e.Subject()
				p.report(e.Pos, "no tool or operation lists %q", e.Code)
			}
		}
	},
}

func isListed(e *catalog.Entry) bool { return len(e.Tools)+len(e.Operations) > 0 }

var noSuccessor = &rule{
	Rule: diag.Rule{ID: "no-successor", Severity: diag.Warning,
		Reason: "A client that handles a deprecated code needs to know what will come in its place.",
		Fix:    "add replaced_by, or waive this if the failure itself is going away"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Deprecated != "" && e.ReplacedBy.Name == "" {
			p.report(e.At("deprecated"), "%q is deprecated, and names no successor", e.Code)
		}
	},
}

package lint

import (
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

var parityGap = &rule{
	Rule: diag.Rule{ID: "parity-gap", Severity: diag.Error, Waivable: true,
		Reason: "A tool and its operations do one job, so a code on only one side is an oversight unless a reason says otherwise.",
		Fix:    "list the code on both sides, or give the reason under the tool's gaps or the code's only"},
	tool: func(p *pass, tool *catalog.Endpoint) {
		for _, row := range p.Parity(tool) {
			if row.State != catalog.Gap {
				return
			}
			e := row.Entry
			p.subject.Code = e.Code
			if row.Side == catalog.MCP {
				p.report(listedAt(tool, e), "the tool %q can send %q, but %s cannot", tool.Name, e.Code, operationsOf(tool))
				continue
			}
			op := tool.Counterparts[slices.IndexFunc(tool.Counterparts, func(op *catalog.Endpoint) bool { return op.Sends(e) })]
			p.report(listedAt(op, e), "the operation %q can send %q, but its tool %q cannot", op.Name, e.Code, tool.Name)
		}
	},
}

func listedAt(p *catalog.Endpoint, e *catalog.Entry) diag.Pos {
	if send := p.Listing(e); send != nil {
		return send.Pos
	}
	return e.At("common")
}

func operationsOf(tool *catalog.Endpoint) string {
	var names []string
	for _, op := range tool.Counterparts {
		names = append(names, strconv.Quote(op.Name))
	}
	if len(names) == 1 {
		return "its operation " + names[0]
	}
	slices.Sort(names)
	return "its operations " + strings.Join(names, ", ")
}

var needlessReason = &rule{
	Rule: diag.Rule{ID: "needless-reason", Severity: diag.Error, Waivable: true,
		Reason: "A reason under gaps or only explains a difference that is not there, and would excuse the next real one.",
		Fix:    "remove the reason"},
	code: func(p *pass, e *catalog.Entry) {
		if only, _ := e.OnlyOn(); only != "" && len(e.ListedBy(only.Other())) > 0 {
			other := only.Other()
			fix(p.report(e.Only[0].Pos, "%q is said to exist only on %s, but the %s %q lists it", e.Code, only.Label(), other.Noun(), e.ListedBy(other)[0].Name),
				"remove only, or take the code off that %s", other.Noun())
		}
	},
	tool: func(p *pass, tool *catalog.Endpoint) {
		for _, gap := range tool.Gaps {
			e := p.Entry(gap.Name)
			p.subject.Code = e.Code
			onMCP, onREST := tool.Sends(e), slices.ContainsFunc(tool.Counterparts, func(op *catalog.Endpoint) bool { return op.Sends(e) })
			switch {
			case len(tool.Counterparts) == 0:
				p.report(gap.Pos, "the tool %q has no operation, so %q is no gap", tool.Name, e.Code)
			case onMCP && onREST:
				p.report(gap.Pos, "both the tool %q and %s can send %q, so it is no gap", tool.Name, operationsOf(tool), e.Code)
			case !onMCP && !onREST:
				p.report(gap.Pos, "neither the tool %q nor %s can send %q, so it is no gap", tool.Name, operationsOf(tool), e.Code)
			case e.Lane == catalog.LaneHTTP || e.Lane == catalog.LaneProtocol:
				p.report(gap.Pos, "%q is in lane %s, which parity does not compare, so it is no gap of %q", e.Code, e.Lane, tool.Name)
			}
		}
	},
}

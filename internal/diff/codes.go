package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

func (c *comparison) compareCodes() {
	for _, before := range c.before.Errors {
		after := c.successor(before)
		if after == nil {
			continue
		}
		c.successors[before], c.formers[after] = after, append(c.formers[after], before)
		t := c.codeTopic(after)
		if before.Code != after.Code { // the successor may be an old code that has not changed itself
			t.name = fmt.Sprintf("%q (now %q)", before.Code, after.Code)
		}
		if !identical(before.Node, after.Node) {
			t.compareEntry(before, after)
		}
		c.compareFields(t, before, after)
		c.compareEnvelope(t, before, after)
	}
	for _, e := range c.after.Errors {
		if c.formers[e] == nil {
			c.codeTopic(e).report(codeAdded, e.Pos, "the code %q is new", e.Code)
		}
	}
}

// successor returns what an old code has become, and reports it unless that is the same code.
func (c *comparison) successor(before *catalog.Entry) *catalog.Entry {
	if after := c.after.Entry(before.Code); after != nil {
		return after
	}
	t, renamed := c.codeTopic(before), c.after.Former(before.Code)
	switch hidden := c.after.Known(before.Code); {
	case renamed != nil:
		t.report(codeRenamed, renamed.Pos, "the code %q is renamed to %q", before.Code, renamed.Code)
	case hidden != nil:
		t.report(codeRemoved, hidden.At("internal"), "the code %q is now internal, so it leaves the site", before.Code)
	default:
		t.report(codeRemoved, gone(before.Pos), "the code %q is removed", before.Code)
	}
	return renamed
}

func (t topic) compareEntry(before, after *catalog.Entry) {
	t.value(laneChanged, "lane", string(before.Lane), string(after.Lane))
	if before.Lane == after.Lane {
		t.value(laneChanged, "rpc_code", rpcCode(before), rpcCode(after))
		t.value(laneChanged, "reported_by", before.ReportedBy.Name, after.ReportedBy.Name)
	}
	t.value(statusChanged, "status", spellSet(before.Statuses), spellSet(after.Statuses))
	t.value(retryChanged, "retry", string(before.Retry), string(after.Retry))
	t.value(stateChanged, "state", spellSet(before.States), spellSet(after.States))
	t.value(nextActionChanged, "next_action", before.NextAction, after.NextAction)

	details := []string{"title", "meaning", "action", "message", "group", "only", "since", "see"}
	switch {
	case before.Deprecated == "" && after.Deprecated != "" && after.ReplacedBy.Name != "":
		t.report(codeDeprecated, after.At("deprecated"), "%s is deprecated in favour of %q", t.name, after.ReplacedBy.Name)
	case before.Deprecated == "" && after.Deprecated != "":
		t.report(codeDeprecated, after.At("deprecated"), "%s is deprecated", t.name)
	case before.Deprecated != "" && after.Deprecated == "":
		t.report(codeDeprecated, after.Pos, "%s is no longer deprecated", t.name)
	default:
		details = append(details, "deprecated", "replaced_by")
	}
	if before.Code == after.Code {
		details = append(details, "aliases")
	}
	reworded := changedKeys(before.Encode(tree.NewMap()), after.Encode(tree.NewMap()), details...)
	reheaded := t.compareHeaders(before.Headers, after.Headers)
	if lost := lostFromChallenge(before, after); lost != "" {
		t.report(envelopeChanged, after.At("headers"), "the challenge of %s no longer says %s", t.name, lost)
	} else if reheaded {
		reworded = append(reworded, "headers")
	}
	t.wording(reworded)
}

// lostFromChallenge returns a scheme or an error that clients branch on, and that the new challenge lacks.
func lostFromChallenge(before, after *catalog.Entry) string {
	schemes, parameters := envelope.DocumentedSchemes(after), envelope.DocumentedChallenge(after)
	if schemes == nil && parameters == nil { // a placeholder, or a removal that is reported as such
		return ""
	}
	for _, scheme := range envelope.DocumentedSchemes(before) {
		if !slices.Contains(schemes, scheme) {
			return scheme
		}
	}
	if was := envelope.DocumentedChallenge(before)["error"]; was != parameters["error"] {
		return was
	}
	return ""
}

func rpcCode(e *catalog.Entry) string {
	if e.RPCCode == nil {
		return ""
	}
	return strconv.Itoa(*e.RPCCode)
}

// compareHeaders also returns whether an example value changed.
func (t topic) compareHeaders(before, after []*catalog.Pair) (reworded bool) {
	find := func(headers []*catalog.Pair, name string) int {
		return slices.IndexFunc(headers, func(header *catalog.Pair) bool { return strings.EqualFold(header.Name, name) })
	}
	for _, header := range before {
		if i := find(after, header.Name); i < 0 {
			t.report(headerRemoved, t.origin.At("headers"), "%s loses the header %s", t.name, header.Name)
		} else if after[i].Text != header.Text {
			reworded = true
		}
	}
	for _, header := range after {
		if find(before, header.Name) < 0 {
			t.report(fieldAdded, header.Pos, "%s gains the header %s", t.name, header.Name)
		}
	}
	return reworded
}

// envelopeTopic is for a change that every code shares, which is reported once.
func (c *comparison) envelopeTopic() topic {
	origin := c.after.Envelope.Origin
	if origin.Pos == (diag.Pos{}) {
		origin.Pos = gone(c.before.Envelope.Pos)
	}
	return topic{findings: &c.findings, name: "the envelope", origin: origin}
}

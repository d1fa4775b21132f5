package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

// exchange is one real answer, live or recorded.
type exchange struct {
	mcpclient.Reply
	from     sender
	pos      diag.Pos
	expected *catalog.Entry // the code that the request was made to get, or nil

	mayBeForeign bool // only its path ties it to the service
}

// read returns the failure in an answer, or nil.
func (v *verifier) read(x *exchange) *envelope.Reading {
	reading := v.reader.HTTP(x.from.surface, x.Answer)
	// Any result may hold data in the shape of a job's failure; only the tools that report jobs mean it.
	if reading != nil && reading.Lane == catalog.LaneAsync && reading.Entries == nil && len(v.reports) > 0 && !v.reports[x.from.endpoint] {
		return nil
	}
	return reading
}

// judge holds a failure against the catalog, and returns the entry that it was taken for, or nil.
func (v *verifier) judge(x *exchange, reading *envelope.Reading) *catalog.Entry {
	v.summary.Failures++
	e := v.judgeCode(x, reading)
	code := reading.Code
	if e != nil {
		code = e.Code
	}
	for _, other := range reading.Others {
		v.judgeCode(x, other)
	}
	failure := x.Body
	if reading.Lane == catalog.LaneAsync {
		// The rest of a successful result may hold a signed URL by right.
		failure = tree.NewMap().With("message", tree.NewString(reading.Message)).With("fields", reading.Fields)
	}
	kind, name := findLeak("", failure)
	if x.Echoed {
		v.report(leak.At(x.pos, "a failure of %s repeats a credential that the service was given", x.from).About(x.from.about(code)))
	} else if kind != "" {
		v.report(leak.At(x.pos, "a failure of %s holds %s in %.60q", x.from, kind, cmp.Or(name, "body")).About(x.from.about(code)))
	}
	return e
}

// findLeak returns the kind of the first credential or stack trace in a value, and the name of its member.
func findLeak(name string, value *tree.Node) (kind, member string) {
	if value.Is(tree.String) {
		return cmp.Or(secret.FindNamed(name, value.Text), secret.FindTrace(value.Text)), name
	}
	for _, item := range value.Elements() {
		if kind, member = findLeak(name, item); kind != "" {
			return kind, member
		}
	}
	for _, inner := range value.Entries() {
		if kind, member = findLeak(inner.Name, inner.Value); kind != "" {
			return kind, member
		}
	}
	return "", ""
}

func (v *verifier) judgeCode(x *exchange, reading *envelope.Reading) *catalog.Entry {
	if reading.Entries == nil {
		// A sentence in the place of the code may quote a credential of any shape.
		if strings.Contains(reading.Code, " ") {
			reading.Code = secret.Conceal(reading.Code)
		}
		v.report(unknownFailure(x, reading))
		return nil
	}
	candidates := reading.Entries
	// A probe says which of the codes that share a number it means, unless the message is another's.
	fits := func(e *catalog.Entry) bool { return envelope.FitsMessage(e.Message, reading.Message) }
	if slices.Contains(candidates, x.expected) && (fits(x.expected) || !slices.ContainsFunc(candidates, fits)) {
		candidates = []*catalog.Entry{x.expected}
	}
	var best *claim
	fitting := 0
	for _, e := range candidates {
		c := v.newClaim(x, reading, e)
		if !c.findings.Fails(false) {
			fitting++
		}
		if best == nil || c.weight() < best.weight() {
			best = c
		}
	}
	v.report(best.findings...)
	// Where codes share a number or a status, one is seen only if something singles it out.
	if fitting == 1 || fits(best.entry) {
		v.learn(best.entry, seen)
	}
	return best.entry
}

func unknownFailure(x *exchange, reading *envelope.Reading) diag.Finding {
	var f diag.Finding
	switch {
	case reading.Lane == catalog.LaneProtocol:
		f = undocumentedCode.At(x.pos, "%s sent the JSON-RPC error %.20s, and no code has that rpc_code", x.from, reading.Code).
			WithFix("add a code with lane: protocol and this rpc_code, or return the failure as a tool result")
	case reading.Code != "":
		f = undocumentedCode.At(x.pos, "%s sent the code %.120q, which the catalog does not have", x.from, reading.Code)
	case reading.Lane == catalog.LaneHTTP:
		f = undocumentedCode.At(x.pos, "%s answered HTTP %d, and no code of lane http has that status", x.from, reading.Status).
			WithFix("add a code with lane: http and status: %d", reading.Status)
	case reading.Status != 0:
		f = noCode.At(x.pos, "%s answered HTTP %d with no code where the envelope has one", x.from, reading.Status)
		if x.mayBeForeign {
			f = f.WithFix("%s; if this request went to another host, name the service's with --rest-url", noCode.Fix)
		}
	default:
		f = noCode.At(x.pos, "%s failed with no code where the envelope has one", x.from)
	}
	return f.About(x.from.about(reading.Code))
}

// maySend reports whether the catalog lets a sender send a code.
func (v *verifier) maySend(from sender, e *catalog.Entry) bool {
	only, _ := e.OnlyOn()
	switch p, reporter := from.endpoint, v.catalog.Reporter(e); {
	case only == from.surface.Other():
		return false
	case p == nil, e.Lane == catalog.LaneHTTP, e.Lane == catalog.LaneProtocol:
		return true
	case e.Lane == catalog.LaneAsync:
		return reporter == nil || reporter == p || slices.Contains(reporter.Counterparts, p) ||
			reporter.Surface != p.Surface && len(reporter.Counterparts) == 0
	default:
		return p.Sends(e) || e.Internal && len(e.Tools)+len(e.Operations) == 0
	}
}

// statusesOf returns the statuses with which an endpoint, which may be nil, sends a code.
func statusesOf(p *catalog.Endpoint, e *catalog.Entry) []int {
	if p != nil {
		if send := p.Listing(e); send != nil && send.Status != 0 {
			return []int{send.Status}
		}
	}
	return e.Statuses
}

func spellStatuses(statuses []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(statuses), "[]"), " ", " or ")
}

func allows(statuses []int, status string) bool {
	number, _ := strconv.Atoi(status)
	return len(statuses) == 0 || slices.Contains(statuses, number)
}

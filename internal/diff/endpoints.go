package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/tree"
)

func (c *comparison) endpointTopic(p *catalog.Endpoint) topic {
	return topic{&c.findings, fmt.Sprintf("the %s %q", p.Surface.Noun(), p.Name), p.Subject(), p.Origin}
}

// counterpart returns the endpoint of the same name in the other catalog, or nil.
func counterpart(other *catalog.Catalog, p *catalog.Endpoint) *catalog.Endpoint {
	if p.Surface == catalog.MCP {
		return other.Tool(p.Name)
	}
	return other.Operation(p.Name)
}

func (c *comparison) compareEndpoints(surface catalog.Surface) {
	var lasting []*catalog.Endpoint // on the old side
	for _, before := range c.before.Endpoints(surface) {
		if after := counterpart(c.after, before); after != nil {
			lasting = append(lasting, before)
			c.compareEndpoint(before, after)
		} else {
			t := c.endpointTopic(before)
			t.report(endpointRemoved, gone(before.Pos), "%s is removed", t.name)
		}
	}
	for _, after := range c.after.Endpoints(surface) {
		if counterpart(c.before, after) == nil {
			t := c.endpointTopic(after)
			t.report(endpointAdded, after.Pos, "%s is new", t.name)
		}
	}
	c.compareCommon(surface, lasting)
}

// couldSend reports whether an old endpoint could send a new side's code, under any of its names.
func (c *comparison) couldSend(before *catalog.Endpoint, e *catalog.Entry) bool {
	return slices.ContainsFunc(c.formers[e], before.Sends)
}

// compareCommon reports a code that becomes common, or stops being so, once and not for each endpoint.
func (c *comparison) compareCommon(surface catalog.Surface, lasting []*catalog.Endpoint) {
	count := func(changed func(*catalog.Endpoint) bool) int {
		return len(slices.DeleteFunc(slices.Clone(lasting), func(p *catalog.Endpoint) bool { return !changed(p) }))
	}
	for _, e := range c.after.Common(surface) {
		if n := count(func(p *catalog.Endpoint) bool { return !c.couldSend(p, e) }); n > 0 {
			c.codeTopic(e).report(codeNowSent, e.At("common"), "every %s can now send %q, which %s could not",
				surface.Noun(), e.Code, diag.Plural(n, surface.Noun()))
		}
	}
	for _, before := range c.before.Common(surface) {
		e := c.successors[before]
		if n := count(func(p *catalog.Endpoint) bool { return e != nil && !counterpart(c.after, p).Sends(e) }); n > 0 {
			c.codeTopic(e).report(codeNoLongerSent, e.Pos, "%q is no longer common: %s can no longer send it",
				e.Code, diag.Plural(n, surface.Noun()))
		}
	}
}

func (c *comparison) compareEndpoint(before, after *catalog.Endpoint) {
	t := c.endpointTopic(after)
	var reworded []string
	if !identical(before.Node, after.Node) {
		t.value(endpointChanged, "method", before.Method, after.Method)
		t.comparePaths(before.Path, after.Path)
		t.compareScopes(catalog.Names(before.Scopes), catalog.Names(after.Scopes))
		reworded = changedKeys(before.Encode(tree.NewMap()), after.Encode(tree.NewMap()), "description", "rest", "gaps")
	}
	notes := false
	for _, send := range after.Listed {
		e := send.Entry
		if i := slices.IndexFunc(c.formers[e], before.Sends); i >= 0 {
			notes = t.compareSend(c.formers[e][i], before.Listing(c.formers[e][i]), e, send) || notes
		} else if !e.CommonOn(after.Surface) {
			t.about(e).report(codeNowSent, send.Pos, "%s can now send %q", t.name, e.Code)
		}
	}
	for _, send := range before.Listed {
		switch e := c.successors[send.Entry]; {
		case e == nil || after.Listing(e) != nil:
		case e.CommonOn(after.Surface):
			notes = t.compareSend(send.Entry, send, e, nil) || notes
		case !send.Entry.CommonOn(before.Surface):
			t.about(e).report(codeNoLongerSent, after.At("errors"), "%s can no longer send %q", t.name, e.Code)
		}
	}
	if notes {
		t.report(wordingChanged, after.At("errors"), "%s has changes in its notes on codes", t.name)
	}
	t.wording(reworded)
}

// about narrows an endpoint's topic to one of its codes.
func (t topic) about(e *catalog.Entry) topic {
	t.subject.Code = e.Code
	return t
}

var pathParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}/]*\}`) })

// comparePaths knows that a parameter's name is in no request.
func (t topic) comparePaths(before, after string) {
	rule := endpointChanged
	if pathParameter().ReplaceAllString(before, "{}") == pathParameter().ReplaceAllString(after, "{}") {
		rule = wordingChanged
	}
	t.value(rule, "path", before, after)
}

func (t topic) compareScopes(before, after []string) {
	was, is := spellSet(before), spellSet(after)
	if len(without(after, before)) > 0 {
		t.value(endpointChanged, "scope", was, is)
	} else {
		t.value(wordingChanged, "scope", was, is)
	}
}

// compareSend compares what an endpoint says about a code beyond the code's own page, and
// returns whether the wording differs. A send is nil for a common code that is not listed.
func (t topic) compareSend(old *catalog.Entry, before *catalog.Send, e *catalog.Entry, after *catalog.Send) (reworded bool) {
	unlisted := &catalog.Send{Origin: catalog.Origin{Pos: t.origin.At("errors")}}
	before, after = cmp.Or(before, unlisted), cmp.Or(after, unlisted)
	if before.Status != after.Status {
		was, is := statusesOf(old, before), statusesOf(e, after)
		if before.Status == 0 && len(was) > 1 && slices.Contains(was, after.Status) {
			was = nil // which of the code's statuses this endpoint sends was open
		}
		send := topic{t.findings, fmt.Sprintf("%q from %s", e.Code, t.name), t.about(e).subject, after.Origin}
		send.value(statusChanged, "status", spellSet(was), spellSet(is))
	}
	return before.Note != after.Note || before.Message != after.Message
}

func statusesOf(e *catalog.Entry, send *catalog.Send) []int {
	if send.Status != 0 {
		return []int{send.Status}
	}
	return e.Statuses
}

package catalog

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/tree"
)

// resolve fills in defaults, ties names to what they name, and gives everything its address.
func (r *reader) resolve(c *Catalog) {
	c.Errors, c.codes = index(r, "the code", c.Errors, func(e *Entry) (string, diag.Pos, diag.Subject) { return e.Code, e.Pos, e.Subject() })
	endpoint := func(p *Endpoint) (string, diag.Pos, diag.Subject) { return p.Name, p.Pos, p.Subject() }
	c.Tools, c.tools = index(r, "the tool", c.Tools, endpoint)
	c.Operations, c.operations = index(r, "the operation", c.Operations, endpoint)
	slices.SortFunc(c.Scopes, func(a, b *Scope) int { return Compare(a.Name, b.Name) })
	r.resolveSettings(c)

	all := c.Errors
	c.Errors, c.aliases, c.common = make([]*Entry, 0, len(all)), map[string]*Entry{}, map[Surface][]*Entry{}
	for _, e := range all {
		e.Lane = cmp.Or(e.Lane, LaneResult)
		e.Envelope = c.Envelope.overriddenBy(e.Override)
		if e.Internal {
			e.Slug = cmp.Or(e.StatedSlug, Slug(e.Code))
			c.Internal = append(c.Internal, e)
		} else {
			c.publish(e)
		}
	}
	for _, surface := range Surfaces {
		var claims []slugClaim
		for _, p := range c.Endpoints(surface) {
			r.resolveSends(c, p)
			r.checkScopes(c, p)
			r.resolveCounterparts(c, p)
			claims = append(claims, slugClaim{p.Origin, p.Name, p.StatedSlug, &p.Slug, p.Subject()})
		}
		r.assignSlugs(claims)
	}
	claims, shapes := make([]slugClaim, 0, len(c.Errors)), shapes{}
	for _, e := range all {
		r.resolveLane(c, e)
		r.resolveRelated(c, e)
		e.Surfaces = c.exampleSurfaces(e)
		r.checkEnvelope(c, e, shapes)
		if !e.Internal {
			claims = append(claims, slugClaim{e.Origin, e.Code, e.StatedSlug, &e.Slug, e.Subject()})
		}
	}
	r.assignSlugs(claims)
}

// index sorts definitions by name, and drops and reports those that repeat one.
func index[T any](r *reader, noun string, list []*T, identify func(*T) (string, diag.Pos, diag.Subject)) ([]*T, map[string]*T) {
	byName := make(map[string]*T, len(list))
	type namedItem struct {
		name string
		item *T
	}
	unique := make([]namedItem, 0, len(list))
	for _, item := range list {
		name, pos, subject := identify(item)
		if first := byName[name]; first != nil {
			if _, firstPos, _ := identify(first); !r.gaveUp() {
				r.findings.Add(r.definedTwice(noun, name, pos, firstPos).About(subject))
			}
			continue
		}
		byName[name] = item
		unique = append(unique, namedItem{name, item})
	}
	slices.SortFunc(unique, func(a, b namedItem) int { return Compare(a.name, b.name) })
	for i, u := range unique {
		list[i] = u.item
	}
	return list[:len(unique)], byName
}

func (r *reader) resolveSettings(c *Catalog) {
	c.Service.MCPRevision = cmp.Or(c.Service.MCPRevision, Revision20260728)
	c.Envelope.Body = cmp.Or(c.Envelope.Body, defaultBody)
	stated := c.Service.Surfaces
	c.Service.Surfaces = slices.DeleteFunc(slices.Clone(Surfaces), func(surface Surface) bool {
		if stated != nil {
			return !slices.Contains(stated, surface)
		}
		return len(c.Endpoints(surface)) == 0 && len(c.Endpoints(surface.Other())) > 0
	})
	if accent := c.Site.Node.Get("accent"); accent.Is(tree.Null) && accent.Text == "" {
		r.findings.Add(invalidValue.At(accent.Pos, "accent is empty, and YAML reads an unquoted # as a comment").
			WithFix(`put the colour in quotes, such as "#0b6bcb"`))
	}
	for _, w := range c.Waivers {
		if w.Rule == "" || w.Reason == "" {
			r.findings.Add(invalidValue.At(w.Pos, "a waiver needs a rule and a reason").
				WithFix("name the finding's rule, and say why the team accepts it"))
		}
	}
}

func (c *Catalog) publish(e *Entry) {
	c.Errors = append(c.Errors, e)
	for _, surface := range Surfaces {
		if e.CommonOn(surface) {
			c.common[surface] = append(c.common[surface], e)
		}
	}
	for _, alias := range e.Aliases {
		if c.aliases[alias.Name] == nil && c.codes[alias.Name] == nil {
			c.aliases[alias.Name] = e
		}
	}
}

// CodeNames yields the published codes.
func (c *Catalog) CodeNames() iter.Seq[string] {
	return namesOf(c.Errors, func(e *Entry) string { return e.Code })
}

// EndpointNames yields the names of the tools, or the ids of the operations.
func (c *Catalog) EndpointNames(surface Surface) iter.Seq[string] {
	return namesOf(c.Endpoints(surface), func(p *Endpoint) string { return p.Name })
}

func namesOf[T any](list []T, name func(T) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range list {
			if !yield(name(item)) {
				return
			}
		}
	}
}

// code returns the entry that ref names, or reports that there is none.
func (r *reader) code(c *Catalog, ref Ref, subject diag.Subject) *Entry {
	e := c.codes[ref.Name]
	if now := c.aliases[ref.Name]; now != nil {
		r.findings.Add(unknownName.At(ref.Pos, "%q is a former code", ref.Name).WithFix("write %q", now.Code).About(subject))
	} else if e == nil {
		r.unknownName("code", ref, c.CodeNames(), subject)
	}
	return e
}

func (r *reader) resolveSends(c *Catalog, p *Endpoint) {
	sends := appendCopies(nil, p.Listed)
	slices.SortStableFunc(sends, func(a, b *Send) int { return Compare(a.Code, b.Code) })
	p.Listed = make([]*Send, 0, len(sends))
	for i, send := range sends {
		if i > 0 && sends[i-1].Code == send.Code {
			if !r.gaveUp() {
				r.findings.Add(duplicate.At(send.Pos, "the code %q is listed twice, here and at %s", send.Code, sends[i-1].Pos).
					WithFix("remove one of them").About(p.Subject()))
			}
			continue
		}
		e := r.code(c, Ref{send.Code, send.Pos}, p.Subject())
		if e == nil {
			continue
		}
		send.Entry = e
		if e.Internal {
			p.Internal = append(p.Internal, send)
		} else {
			p.Listed = append(p.Listed, send)
		}
		if p.Surface == MCP {
			e.Tools = append(e.Tools, p)
		} else {
			e.Operations = append(e.Operations, p)
		}
	}
}

func (r *reader) checkScopes(c *Catalog, p *Endpoint) {
	for _, scope := range p.Scopes {
		if len(c.Scopes) > 0 && c.Scope(scope.Name) == nil {
			r.findings.Add(unknownScope.At(scope.Pos, "the scope %q is not under scopes", scope.Name).About(p.Subject()))
		}
	}
}

// Scope returns the scope of that name, or nil.
func (c *Catalog) Scope(name string) *Scope {
	i, found := slices.BinarySearchFunc(c.Scopes, name, func(s *Scope, name string) int { return Compare(s.Name, name) })
	if !found {
		return nil
	}
	return c.Scopes[i]
}

func (r *reader) resolveCounterparts(c *Catalog, tool *Endpoint) {
	for _, ref := range tool.REST {
		op := c.operations[ref.Name]
		if op == nil {
			r.unknownName("operation", ref, c.EndpointNames(REST), tool.Subject())
		} else if paired := len(op.Counterparts); paired == 0 || op.Counterparts[paired-1] != tool {
			tool.Counterparts = append(tool.Counterparts, op)
			op.Counterparts = append(op.Counterparts, tool)
		}
	}
	tool.Gaps = slices.DeleteFunc(slices.Clone(tool.Gaps), func(gap *Pair) bool {
		e := r.code(c, Ref{gap.Name, gap.Pos}, tool.Subject())
		return e == nil || e.Internal
	})
}

func (r *reader) resolveLane(c *Catalog, e *Entry) {
	misplaced := func(key string, lane Lane) {
		r.findings.Add(invalidValue.At(e.At(key), "%s belongs to lane %s, and this code is in lane %s", key, lane, e.Lane).
			WithFix("add lane: %s, or remove %s", lane, key).About(e.Subject()))
	}
	// A lane that could not be read has been reported, and says nothing about the other keys.
	laneKnown := e.Lane != LaneResult || e.Node.Get("lane") == nil || e.Node.Get("lane").Is(tree.Null) ||
		strings.EqualFold(e.Node.Get("lane").Text, string(LaneResult))
	if e.RPCCode != nil && e.Lane != LaneProtocol && laneKnown {
		misplaced("rpc_code", LaneProtocol)
	}
	if e.RPCCode == nil && e.Lane == LaneProtocol {
		if number, err := strconv.ParseInt(e.Code, 10, 32); err == nil && strconv.Itoa(int(number)) == e.Code {
			e.RPCCode = new(int(number))
		} else {
			r.findings.Add(noRPCCode.At(e.At("lane"), "%q is in lane protocol and has no rpc_code, so it gets no example", e.Code).About(e.Subject()))
		}
	}
	switch {
	case e.ReportedBy.Name == "":
	case e.Lane != LaneAsync && laneKnown:
		misplaced("reported_by", LaneAsync)
	case c.Reporter(e) == nil:
		r.unknownName("tool", e.ReportedBy, c.EndpointNames(MCP), e.Subject())
	}
}

// Reporter returns the tool, or else the operation, that reports an async code, or nil.
func (c *Catalog) Reporter(e *Entry) *Endpoint {
	return cmp.Or(c.tools[e.ReportedBy.Name], c.operations[e.ReportedBy.Name])
}

func (r *reader) resolveRelated(c *Catalog, e *Entry) {
	unpublished := func(ref Ref) bool {
		other := r.code(c, ref, e.Subject())
		return other == nil || other.Internal
	}
	e.See = slices.DeleteFunc(slices.Clone(e.See), unpublished)
	if e.ReplacedBy.Name == e.Code {
		r.findings.Add(invalidValue.At(e.ReplacedBy.Pos, "%q cannot replace itself", e.Code).
			WithFix("name the code that succeeds it").About(e.Subject()))
	}
	if e.ReplacedBy.Name != "" && unpublished(e.ReplacedBy) {
		e.ReplacedBy = Ref{}
	}
}

// exampleSurfaces returns the surfaces that send the code, or the service's where nothing lists it.
func (c *Catalog) exampleSurfaces(e *Entry) []Surface {
	sent := func(surface Surface) bool { return e.CommonOn(surface) || len(e.ListedBy(surface)) > 0 }
	if e.Lane == LaneProtocol && len(c.Service.Surfaces) > 0 {
		return Surfaces[:1]
	}
	only, _ := e.OnlyOn()
	unlisted := !sent(MCP) && !sent(REST)
	shown := func(surface Surface) bool {
		return c.Shows(surface) && (sent(surface) || unlisted && e.existsOn(surface, only))
	}
	switch {
	case shown(MCP) && shown(REST):
		return Surfaces
	case shown(MCP):
		return Surfaces[:1]
	case shown(REST):
		return Surfaces[1:]
	}
	return nil
}

package importer

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/tree"
)

// matchEndpoints finds each endpoint in the catalog by name, and an operation that has another name there by route.
func (m *merger) matchEndpoints() {
	byRoute := map[string]*catalog.Endpoint{}
	for _, p := range slices.Backward(m.catalog.Operations) {
		if p.Path != "" && m.byName[endpointName{catalog.REST, p.Name}] == nil {
			byRoute[route(p.Method, p.Path)] = p
		}
	}
	for _, p := range m.endpoints {
		known := m.catalog.Tool(p.name)
		if p.surface == catalog.REST {
			if known = m.catalog.Operation(p.name); known == nil {
				known = byRoute[route(p.method, p.path)]
				delete(byRoute, route(p.method, p.path))
			}
		}
		if known != nil {
			m.known[p] = known
		}
	}
}

// route is the same whatever the parameters are called.
func route(method, path string) string {
	steps := strings.Split(path, "/")
	for i, step := range steps {
		if isParameter(step) {
			steps[i] = "{}"
		}
	}
	return method + " " + strings.Join(steps, "/")
}

func isParameter(step string) bool {
	return strings.HasPrefix(step, "{") && strings.Index(step, "}") == len(step)-1 || strings.HasPrefix(step, ":")
}

func (m *merger) mergeEndpoints() {
	defined := map[string]*tree.Node{} // the keys of each new tool
	for _, surface := range catalog.Surfaces {
		endpoints := slices.DeleteFunc(slices.Clone(m.endpoints), func(p *endpoint) bool { return p.surface != surface })
		section, definitions := strings.TrimSuffix(surface.Section(), "/"), make([]tree.Member, len(endpoints))
		for i, p := range endpoints {
			definitions[i] = tree.Member{Name: p.name, Pos: p.pos, Value: m.publishable(tree.NewMap().
				With("method", tree.Stated(p.method)).With("path", tree.Stated(p.path)).With("description", tree.Stated(p.description)).
				With("scope", oneOrMore(tree.NewStrings(p.scopes...))))}
		}
		m.loadable(section, definitions)
		var added []tree.Member
		for i, p := range endpoints {
			if known := m.known[p]; known != nil {
				m.complete(known.Origin, known.Name, known.Subject(), definitions[i])
				m.completeSends(p, known)
				continue
			}
			keys := orEmpty(definitions[i].Value.With("errors", m.sendList(p, p.sends, false)))
			if added = append(added, tree.Member{Name: p.name, Value: keys}); surface == catalog.MCP {
				defined[p.name] = keys
			}
		}
		if m.added[surface.Noun()] = len(added); added != nil {
			m.section(section).Members = added
		}
	}
	m.pair(defined)
	m.reportVanishedEndpoints()
}

// sendList returns the mentions that are not of common codes, as a list unless one has more to say.
func (m *merger) sendList(p *endpoint, sends []*send, asMapping bool) *tree.Node {
	mapping, listed := tree.NewMap(), map[*catalog.Entry]bool{}
	for _, s := range sends {
		name, e := s.code.name, m.entries[s.code]
		if e != nil {
			if name = e.Code; e.CommonOn(p.surface) || listed[e] {
				continue
			}
			listed[e] = true
		}
		details := m.details(s, e)
		mapping.With(name, details)
		asMapping = asMapping || !details.Is(tree.Null)
	}
	switch {
	case len(mapping.Members) == 0:
		return nil
	case asMapping:
		return mapping
	}
	return codesOf(mapping)
}

// codesOf returns mentions as a list.
func codesOf(mentions *tree.Node) *tree.Node {
	list := tree.NewList(mentions.Items...)
	for _, member := range mentions.Members {
		list.Items = append(list.Items, tree.NewString(member.Name))
	}
	return list
}

// details returns what differs between a mention and the code's own page.
func (m *merger) details(s *send, e *catalog.Entry) *tree.Node {
	details, values := tree.NewMap(), s.code.values
	if s.note != "" && s.note != values[codelist.Meaning] && s.note != values[codelist.Title] && s.note != values[codelist.Message] {
		details.With("note", tree.NewString(s.note))
	}
	if len(s.statuses) > 0 && !slices.Contains(s.statuses, cmp.Or(cmp.Or(e, &catalog.Entry{}).Status(), s.code.statuses[0])) {
		details.With("status", tree.NewInt(s.statuses[0]))
	}
	if s.message != "" && s.message != values[codelist.Message] && strings.Count(s.message, "{") <= catalog.MaxPlaceholders {
		details.With("message", tree.NewString(s.message))
	}
	switch {
	case len(details.Members) == 0:
		return orEmpty(details)
	case len(details.Members) == 1 && details.Get("note") != nil:
		return m.publishable(details).Get("note")
	}
	return m.publishable(details)
}

func (m *merger) completeSends(p *endpoint, known *catalog.Endpoint) {
	written := known.Node.Get("errors")
	// The catalog may list a code that only this import defines.
	listed := map[string]bool{written.Scalar(): true}
	for _, name := range codesOf(cmp.Or(written, &tree.Node{})).Items {
		listed[name.Text] = true
	}
	sent := map[*catalog.Entry]bool{}
	var missing []*send
	for _, s := range p.sends {
		e := cmp.Or(m.entries[s.code], &catalog.Entry{Code: s.code.name})
		if sent[e] = true; !listed[e.Code] {
			missing = append(missing, s)
		} else if listing := known.Listing(e); listing != nil && listing.Status != 0 && len(s.statuses) > 0 && !slices.Contains(s.statuses, listing.Status) {
			m.findings.Add(disagrees.At(listing.At("status"), "%q sends %q with the status %d here, and %s in the source",
				known.Name, e.Code, listing.Status, numbers(s.statuses)).About(known.Subject()))
		}
	}
	for _, listing := range known.Listed {
		if e := listing.Entry; p.isComplete && len(m.codes) > 0 && !sent[e] && canDeclare(p.surface, e) {
			m.findings.Add(vanished.At(listing.Pos, "in the source, %q does not send %q", known.Name, e.Code).About(known.Subject()))
		}
	}
	more := m.sendList(p, missing, written.Is(tree.Map))
	switch {
	case more == nil:
		return
	case written == nil:
		m.To(known.Node, tree.Map).With("errors", more)
	case written.Is(tree.Map) || written.Is(tree.Null):
		*m.To(written, more.Kind) = *more
	default:
		*m.To(written, tree.List) = *codesOf(more)
	}
	m.added[newMentions] += len(more.Items) + len(more.Members)
}

func (m *merger) reportVanishedEndpoints() {
	found := map[*catalog.Endpoint]bool{}
	for _, known := range m.known {
		found[known] = true
	}
	for _, surface := range catalog.Surfaces {
		if surface != m.surface && (m.definesCodes || !slices.ContainsFunc(m.endpoints, func(p *endpoint) bool { return p.surface == surface })) {
			continue
		}
		for _, p := range m.catalog.Endpoints(surface) {
			if !found[p] {
				m.findings.Add(vanished.At(p.Pos, "the source does not have the %s %q", surface.Noun(), p.Name).About(p.Subject()))
			}
		}
	}
}

package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// merger holds a draft against the catalog, and notes the additions.
type merger struct {
	*draft
	*project
	envelope *catalog.Envelope // the one that will be in force
	entries  map[*code]*catalog.Entry
	known    map[*endpoint]*catalog.Endpoint

	added                  map[string]int // by noun
	reworded, unplaced     []string
	hasMasked, hasUnlinked bool
}

// The things that the summary counts.
const (
	newCodes    = "code"
	newDetails  = "other value"
	newMentions = "mention"
)

func merge(d *draft, p *project) {
	m := &merger{draft: d, project: p, entries: map[*code]*catalog.Entry{}, known: map[*endpoint]*catalog.Endpoint{}, added: map[string]int{}}
	m.matchCodes()
	m.matchEndpoints()
	m.mergeService()
	m.envelope = m.mergeEnvelope()
	m.mergeScopes()
	m.mergeCodes()
	m.mergeEndpoints()
	m.reportVanishedCodes()
	m.report()
}

// matchCodes finds each code in the catalog, also by a former name or by the address of its page.
func (m *merger) matchCodes() {
	reader := envelope.NewReader(m.catalog)
	for _, c := range m.codes {
		e := cmp.Or(m.catalog.Known(c.name), m.catalog.Former(c.name))
		if e == nil && strings.Contains(c.name, "://") {
			e, _ = reader.Named(c.name)
		} else if e != nil && e.Code != c.name {
			m.findings.Add(disagrees.At(e.At("aliases"), "the source still has %q, a former name of %q", c.name, e.Code).About(e.Subject()))
		}
		if e != nil {
			m.entries[c] = e
		}
	}
}

func (m *merger) mergeService() {
	stated := m.catalog.Service
	m.addSettings("service", stated.Node, tree.NewMap().With("name", tree.Stated(m.service)).With("meta_key", tree.Stated(m.metaKey)))
	if m.metaKey != "" && stated.MetaKey != "" && m.metaKey != stated.MetaKey {
		m.findings.Add(disagrees.At(stated.At("meta_key"), "the source lists codes under %q", m.metaKey))
	}
}

// addSettings adds the keys that a top-level mapping lacks.
func (m *merger) addSettings(section string, written, keys *tree.Node) {
	stated := written.ByName()
	for _, key := range m.publishable(keys).Members {
		if stated[key.Name] == nil {
			m.section(section).With(key.Name, key.Value)
		}
	}
}

// mergeScopes describes the scopes that operations need, if the source describes any.
func (m *merger) mergeScopes() {
	if len(m.scopes)+len(m.catalog.Scopes) == 0 {
		return
	}
	needed := map[string]bool{}
	for _, p := range m.endpoints {
		for _, scope := range p.scopes {
			needed[scope] = catalog.IsName(scope) && m.catalog.Scope(scope) == nil && (m.known[p] == nil || m.known[p].Node.Get("scope") == nil)
		}
	}
	scopes := tree.NewMap()
	for _, scope := range slices.Sorted(maps.Keys(needed)) {
		if description := strings.TrimSpace(m.scopes[scope]); needed[scope] && description != scope && description != "" {
			scopes.With(scope, tree.NewString(description))
		} else if needed[scope] {
			scopes.With(scope, &tree.Node{})
		}
	}
	m.addSettings("scopes", nil, scopes)
}

// The keys of a code that are texts, in the order in which they are written.
var (
	keysBeforeStatus = []string{codelist.Title, codelist.Meaning, "action", codelist.Message, codelist.Group, "lane", "rpc_code"}
	keysAfterStatus  = []string{codelist.Retry, "state", "next_action", codelist.Common, "since", codelist.Deprecated}
)

func (m *merger) entry(c *code) *tree.Node {
	entry := tree.NewMap()
	write := func(keys []string) {
		for _, key := range keys {
			switch value := c.values[key]; {
			case value == "true" && (key == codelist.Common || key == codelist.Deprecated):
				entry.With(key, tree.NewBool(true))
			case key == "rpc_code" && tree.IsNumber(value):
				entry.With(key, &tree.Node{Kind: tree.Number, Text: value})
			case key == "state" && strings.Contains(value, ","):
				entry.With(key, tree.NewStrings(codelist.Split(value)...))
			default:
				entry.With(key, tree.Stated(value))
			}
		}
	}
	write(keysBeforeStatus)
	statuses := tree.NewList()
	for _, status := range c.statuses {
		statuses.Items = append(statuses.Items, tree.NewInt(status))
	}
	entry.With("status", oneOrMore(statuses))
	write(keysAfterStatus)
	headers := tree.NewMap()
	for _, header := range c.headers {
		headers.With(header.Name, tree.NewString(header.Example))
	}
	if len(c.headers) > 0 {
		entry.With("headers", headers)
	}
	fields, override := m.bodyKeys(c, m.entries[c])
	return m.publishable(entry.With("fields", fields).With("envelope", override))
}

// oneOrMore returns a lone item without its list, and nil for none.
func oneOrMore(list *tree.Node) *tree.Node {
	if len(list.Items) > 1 {
		return list
	}
	return firstItem(list)
}

func firstItem(list *tree.Node) *tree.Node {
	if items := list.Elements(); len(items) > 0 {
		return items[0]
	}
	return nil
}

func (m *merger) mergeCodes() {
	m.shareNotes()
	definitions := make([]tree.Member, len(m.codes))
	for i, c := range m.codes {
		definitions[i] = tree.Member{Name: c.name, Value: m.entry(c), Pos: c.pos}
	}
	m.loadable("errors", definitions)
	var section *tree.Node
	for i, c := range m.codes {
		switch e := m.entries[c]; {
		case e == nil:
			if section == nil {
				section = m.section("errors")
			}
			section.With(c.name, orEmpty(definitions[i].Value))
			m.added[newCodes]++
		case e.Code == c.name:
			m.complete(e.Origin, e.Code, e.Subject(), definitions[i])
			m.compareStatuses(c, e)
		}
	}
}

// orEmpty leaves a name without keys bare, ready for lines below it.
func orEmpty(keys *tree.Node) *tree.Node {
	if len(keys.Members) == 0 {
		return &tree.Node{}
	}
	return keys
}

// shareNotes makes a code's meaning of a note that most of its senders have, and none contradicts.
func (m *merger) shareNotes() {
	notes, lead := map[*code][]string{}, map[*code]int{}
	for _, p := range m.endpoints {
		for _, s := range p.sends {
			if lead[s.code]++; s.note == "" {
				lead[s.code] -= 2
			} else if len(notes[s.code]) < 2 {
				notes[s.code] = including(notes[s.code], s.note)
			}
		}
	}
	for c, distinct := range notes {
		if len(distinct) == 1 && lead[c] >= 0 && distinct[0] != c.values[codelist.Title] && distinct[0] != c.values[codelist.Message] {
			c.offer(codelist.Meaning, distinct[0])
		}
	}
}

// complete adds the keys that a definition lacks, and compares the others. A key that is there but
// empty is left so.
func (m *merger) complete(known catalog.Origin, name string, subject diag.Subject, source tree.Member) {
	for _, key := range source.Value.Members {
		switch written := known.Node.Get(key.Name); {
		case written == nil:
			m.To(known.Node, tree.Map).With(key.Name, key.Value)
			m.added[newDetails]++
		case written.Is(tree.Null) || key.Name == "status":
		case key.Name == "fields" || key.Name == "headers":
			m.completeMapping(written, key.Value, name, subject)
		case slices.Contains([]string{codelist.Title, codelist.Meaning, "action", "description", codelist.Group}, key.Name):
			if !slices.Equal(strings.Fields(written.Scalar()), strings.Fields(key.Value.Text)) {
				m.reworded = append(m.reworded, "the "+key.Name+" of "+name)
			}
		case !sameValues(written, key.Value):
			m.findings.Add(disagrees.At(written.Pos, "the %s of %q is %.200s here, and %.200s in the source", key.Name, name, written.JSON(), key.Value.JSON()).About(subject))
		}
	}
}

func (m *merger) completeMapping(written, source *tree.Node, name string, subject diag.Subject) {
	for _, member := range source.Members {
		i := slices.IndexFunc(written.Members, func(w tree.Member) bool {
			return w.Name == member.Name || member.Value.IsScalar() && strings.EqualFold(w.Name, member.Name)
		})
		if i < 0 {
			if written.Is(tree.Map) {
				m.To(written, tree.Map).With(member.Name, member.Value)
				m.added[newDetails]++
			}
		} else if ours, theirs := written.Members[i].Value.Get("type"), member.Value.Get("type"); ours != nil && theirs != nil && !sameValues(ours, theirs) {
			m.findings.Add(disagrees.At(ours.Pos, "the field %q of %q has the type %s here, and %s in the source", member.Name, name, ours.JSON(), theirs.JSON()).About(subject))
		}
	}
}

// sameValues compares scalars, or lists of them in any order and letter case.
func sameValues(a, b *tree.Node) bool {
	texts := func(n *tree.Node) []string {
		var all []string
		for _, value := range append([]*tree.Node{n}, n.Items...) {
			all = including(all, strings.ToLower(strings.TrimSpace(value.Text)))
		}
		slices.Sort(all)
		return all
	}
	return slices.Equal(texts(a), texts(b))
}

func (m *merger) compareStatuses(c *code, e *catalog.Entry) {
	stated := slices.Clone(e.Statuses)
	for _, p := range e.Operations {
		stated = including(stated, p.Listing(e).Status)
	}
	if len(e.Statuses) > 0 && slices.ContainsFunc(c.statuses, func(status int) bool { return !slices.Contains(stated, status) }) {
		m.findings.Add(disagrees.At(e.At("status"), "the status of %q is %s here, and %s in the source", e.Code, numbers(e.Statuses), numbers(c.statuses)).About(e.Subject()))
	}
}

func numbers(values []int) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = tree.NewInt(value).Text
	}
	return strings.Join(texts, " or ")
}

// reportVanishedCodes spares the codes that this kind of source cannot be expected to have.
func (m *merger) reportVanishedCodes() {
	if !m.definesCodes {
		return
	}
	found := map[*catalog.Entry]bool{}
	for _, e := range m.entries {
		found[e] = true
	}
	for _, e := range m.catalog.Errors {
		isElsewhere := m.surface != "" && (!canDeclare(m.surface, e) || len(e.ListedBy(m.surface)) == 0 && !e.CommonOn(m.surface) &&
			(len(e.ListedBy(m.surface.Other())) > 0 || e.CommonOn(m.surface.Other())))
		if !found[e] && !isElsewhere && e.Deprecated == "" {
			m.findings.Add(vanished.At(e.Pos, "the source does not have the code %q", e.Code).About(e.Subject()))
		}
	}
}

func canDeclare(surface catalog.Surface, e *catalog.Entry) bool {
	return e.Lane == catalog.LaneResult || e.Lane == catalog.LaneHTTP && surface == catalog.REST
}

func (m *merger) report() {
	if m.unsureRetry {
		m.say("Left retry unstated where the source only says no, which could be never, after_fix or unsafe.")
	}
	if m.hasMasked {
		m.say("Replaced what looks like a credential with [redacted].")
	}
	if m.hasUnlinked {
		m.say("Kept only the text of links that lead into the source's own site.")
	}
	if m.unplaced != nil {
		m.say("Left out fields that the catalog's envelope has no place for: %s. A member such as `%s: $value` makes one.", some(m.unplaced), m.unplaced[0])
	}
	if m.reworded != nil {
		m.say("Kept the catalog's wording where the source's differs: %s.", some(m.reworded))
	}
	var counts []string
	for _, noun := range []string{newCodes, catalog.REST.Noun(), catalog.MCP.Noun(), newMentions, newDetails} {
		if count := m.added[noun]; count > 0 && noun == newMentions {
			counts = append(counts, diag.Plural(count, noun)+" of a code")
		} else if count > 0 {
			counts = append(counts, diag.Plural(count, noun))
		}
	}
	if counts != nil {
		m.say("New to the catalog: %s.", strings.Join(counts, ", "))
	}
}

package envelope

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// payload is the part of a response that a form describes.
type payload struct {
	body  *tree.Node
	texts []string
}

// match is a payload laid over one form.
type match struct {
	form       *form
	values     map[string]*tree.Node
	placed     []tree.Member // what stands in the places of $value
	departures []string
	constants  int // how many of the template's constants the payload has
	item       int // which failure of a list is being read
	items      int // how many the list has

	code    string
	entries []*catalog.Entry
	former  bool
	others  []*match
}

// match returns nil when the payload names no code in the form's place.
func (r *Reader) match(f *form, sent payload) *match {
	first := r.matchItem(f, sent, 0)
	const mostItems = 100
	for item := 1; first != nil && item < min(first.items, mostItems); item++ {
		if other := r.matchItem(f, sent, item); other != nil {
			first.others = append(first.others, other)
		}
	}
	return first
}

func (r *Reader) matchItem(f *form, sent payload, item int) *match {
	m := &match{form: f, item: item}
	if f.structured && sent.body != nil {
		m.walk(f.body, sent.body, nil)
	}
	if m.identity() == nil && len(f.text) > 0 {
		m.readText(sent)
	}
	if identity := m.identity(); identity != nil {
		m.code = identity.Text
		name := m.code
		if identity == m.values[catalog.SlotURL] {
			name = r.byURL[strings.TrimSuffix(m.code, "/")]
		}
		m.entries, m.former = r.lookUp(name)
		return m
	}
	if f.named || len(m.departures) > 0 {
		return nil
	}
	for _, e := range f.entries {
		if m.resembles(e) {
			m.entries = append(m.entries, e)
		}
	}
	if m.entries == nil {
		return nil
	}
	return m
}

// identity returns the value that names the code, or nil.
func (m *match) identity() *tree.Node {
	for _, slot := range identitySlots {
		if value := m.values[slot]; value.Is(tree.Number) || value.Is(tree.String) && value.Text != "" {
			return value
		}
	}
	return nil
}

// resembles tells codes apart where the form has no place for their names.
func (m *match) resembles(e *catalog.Entry) bool {
	evidence := m.constants > 0 && e.Override != nil
	if status := m.values[catalog.SlotStatus]; status != nil && len(e.Statuses) > 0 {
		if number, _ := strconv.Atoi(status.Text); !slices.Contains(e.Statuses, number) {
			return false
		}
		evidence = true
	}
	if title := m.values[catalog.SlotTitle].Scalar(); title != "" && e.Title != "" {
		return title == e.Title
	}
	return evidence || FitsMessage(e.Message, m.values[catalog.SlotMessage].Scalar())
}

func (m *match) set(slot string, value *tree.Node) {
	if m.values == nil {
		m.values = map[string]*tree.Node{}
	}
	if m.values[slot] == nil {
		m.values[slot] = value
	}
}

// fields returns the fields that were sent, wherever the template has them, or nil.
func (m *match) fields() *tree.Node {
	gathered := m.values[catalog.SlotFields]
	if m.placed == nil {
		return gathered
	}
	return &tree.Node{Kind: tree.Map, Members: slices.Concat(m.placed, gathered.Entries())}
}

func (m *match) depart(path Path, format string, args ...any) {
	place := "the body"
	if len(path) > 0 {
		place = strconv.Quote(path.String())
	}
	m.departures = append(m.departures, place+" "+fmt.Sprintf(format, args...))
}

func (m *match) walk(template, value *tree.Node, path Path) {
	switch slot := catalog.SlotOf(template); {
	case value == nil:
		// The other placeholders are left out where the catalog does not state their value.
		if slot == "" || slot == catalog.SlotMessage || isIdentity(slot) {
			m.depart(path, "is missing")
		}
	case slot == catalog.SlotValue && len(path) > 0:
		m.placed = append(m.placed, tree.Member{Name: path[len(path)-1], Value: value, Pos: value.Pos})
	case slot != "":
		m.set(slot, value)
		if slot == catalog.SlotNumber && !value.Is(tree.Number) {
			m.depart(path, "is %s, not a number", value.Describe())
		} else if (slot == catalog.SlotCode || slot == catalog.SlotMessage) && !value.Is(tree.String) {
			m.depart(path, "is %s, not text", value.Describe())
		}
	case template.Kind != value.Kind:
		m.depart(path, "is %s, not %s", value.Describe(), template.Describe())
	case template.Is(tree.Map):
		m.walkMap(template, value, path)
	case template.Is(tree.List):
		m.walkList(template, value, append(path, AnyItem))
	case template.JSON() == value.JSON():
		m.constants++
	default:
		m.depart(path, "is not %s", template.JSON())
	}
}

func (m *match) walkMap(template, value *tree.Node, path Path) {
	for _, member := range template.Members {
		if member.Name != catalog.Spread {
			m.walk(member.Value, value.Get(member.Name), append(path, member.Name))
			continue
		}
		spread := tree.NewMap()
		for _, sent := range value.Members {
			if template.Get(sent.Name) == nil {
				spread.Members = append(spread.Members, sent)
			}
		}
		m.set(catalog.SlotFields, spread)
	}
}

func (m *match) walkList(template, value *tree.Node, path Path) {
	if len(template.Items) == 1 && namesCode(template) && m.item < len(value.Items) {
		m.items = max(m.items, len(value.Items))
		m.walk(template.Items[0], value.Items[m.item], path)
		return
	}
	for i, item := range template.Items[:min(len(template.Items), len(value.Items))] {
		m.walk(item, value.Items[i], path)
	}
}

// readText reads the text blocks of a tool result whose structuredContent named no code.
func (m *match) readText(sent payload) {
	f := m.form
	for _, text := range sent.texts {
		if f.structured && sent.body == nil && !slices.Contains(f.text, catalog.SlotBody) {
			m.readBody(text)
		}
		if m.identity() == nil {
			m.readTemplate(text)
		}
		if m.identity() != nil {
			break
		}
	}
	if f.structured && sent.body == nil {
		m.departures = append(m.departures, "structuredContent is missing")
	}
}

func (m *match) readTemplate(text string) {
	if len(m.form.text) == 1 && m.form.text[0] == catalog.SlotMessage {
		m.set(catalog.SlotMessage, tree.NewString(text))
		return
	}
	expression := m.form.expression()
	if expression == nil {
		return
	}
	groups := expression.FindStringSubmatch(text)
	for _, part := range m.form.text {
		if len(groups) < 2 || !slices.Contains(catalog.Slots, part) {
			continue
		}
		switch groups = groups[1:]; {
		case groups[0] == "":
		case part == catalog.SlotBody:
			m.readBody(groups[0])
		case part == catalog.SlotFields:
			m.set(part, parseJSON([]byte(groups[0])))
		default:
			m.set(part, tree.NewString(groups[0]))
		}
	}
}

func (m *match) readBody(text string) {
	if m.form.body.IsScalar() {
		m.walk(m.form.body, tree.NewString(text), nil)
	} else if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		m.walk(m.form.body, parseJSON([]byte(text)), nil)
	}
}

// parseJSON returns nil for anything but one JSON value.
func parseJSON(text []byte) *tree.Node {
	node, _ := tree.ParseJSON("", text)
	return node
}

func (m *match) isKnown() bool { return len(m.entries) > 0 }

// isOwn reports whether the catalog gives this very form to the code that was found.
func (m *match) isOwn() bool { return m.isKnown() && m.form.used[m.entries[0]] }

// reportsFailure tells a failure inside a successful answer from data that happens to look like one.
func (m *match) reportsFailure() bool {
	if m.form.lane == catalog.LaneAsync {
		return m.isKnown() || len(m.departures) == 0 && (m.values[catalog.SlotMessage] != nil || m.constants > 0)
	}
	return m.isKnown() && m.code != "" && len(m.departures) == 0 && m.values[catalog.SlotMessage] != nil &&
		!hasStrangers(m.entries[0], m.fields())
}

const topRank = 15

func (m *match) rank() int {
	rank := 0
	for _, holds := range [...]bool{m.code != "" && m.isKnown(), m.isOwn(), len(m.departures) == 0, m.code != ""} {
		if rank *= 2; holds {
			rank++
		}
	}
	return rank
}

func (m *match) reading(lane catalog.Lane, status int) *Reading {
	if m == nil {
		return nil
	}
	reading := &Reading{Lane: lane, Code: m.code, Entries: m.entries, Former: m.former, Status: status, Values: m.values,
		Message: m.values[catalog.SlotMessage].Scalar(), Fields: m.fields(), Departures: m.departures}
	if e := reading.Entry(); e != nil && !m.isOwn() && e.Lane == lane {
		reading.Departures = append(reading.Departures, "it has the envelope of other codes, not its own")
	}
	for _, other := range m.others {
		reading.Others = append(reading.Others, other.reading(lane, status))
	}
	return reading
}

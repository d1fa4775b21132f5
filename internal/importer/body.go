package importer

import (
	"cmp"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/declared"
	"docsite/internal/tree"
)

// body is what a source says of the body that carries one code.
type body struct {
	members  []*member
	template *tree.Node
	fields   *tree.Node      // their schemas, by name
	shown    map[string]bool // the fields that have an example of this very code
}

// member is a declared.Member as all the failures of one code have it.
type member struct {
	declared.Member
	count int
}

// slot is where a member sits, among the bodies that have their code at one place.
type slot struct {
	codeAt string
	depth  int
	name   string
}

// shaper works out the template and the fields of each code.
type shaper struct {
	constants map[slot]*tree.Node
	spread    map[string]int // the depth of the object that takes the fields
	schemas   map[*declared.Shape]*tree.Node
	checker   conform.Checker
	placed    []slot // the fields that stand outside the object of the others
	unplaced  []string
}

// shapeBodies returns the codes whose body the source describes.
func (d *draft) shapeBodies() []*code {
	described := slices.DeleteFunc(slices.Clone(d.codes), func(c *code) bool { return c.failures == nil })
	for _, c := range described {
		c.body = &body{members: membersOf(c.failures), fields: tree.NewMap(), shown: map[string]bool{}}
	}
	demoteRareRoles(described)
	s := &shaper{constants: constants(described), spread: map[string]int{}, schemas: map[*declared.Shape]*tree.Node{}}
	s.placeFields(described)
	s.placeOthers(described)
	for _, c := range described {
		c.body.template = s.template(c, 0)
	}
	if s.unplaced != nil {
		d.say("Left out members of the body that have a field's name, or are too many: %s.", some(s.unplaced))
	}
	return described
}

// membersOf keeps the roles of the first failure that has each. A member that some lack is optional.
func membersOf(failures []*declared.Failure) []*member {
	var members []*member
	bySlot, roles := map[slot]*member{}, map[declared.Role]bool{}
	for _, f := range failures {
		for _, next := range f.Members() {
			m := bySlot[slot{depth: next.Depth, name: next.Name}]
			if m == nil {
				if next.Role != declared.RoleField && next.Role != declared.RolePath && roles[next.Role] || !catalog.IsName(next.Name) {
					continue
				}
				m, roles[next.Role] = &member{Member: next}, true
				members, bySlot[slot{depth: next.Depth, name: next.Name}] = append(members, m), m
			}
			if m.Shapes == nil {
				m.Shapes = next.Shapes
			}
			m.count, m.Required, m.Example = m.count+1, m.Required && next.Required, cmp.Or(m.Example, next.Example)
		}
	}
	for _, m := range members {
		m.Required = m.Required && m.count == len(failures)
	}
	return members
}

// demoteRareRoles makes a field of a sentence, title or status that few codes have a place for,
// since the envelope would show it for all.
func demoteRareRoles(codes []*code) {
	counts := map[declared.Role]int{}
	for _, c := range codes {
		for _, m := range c.body.members {
			counts[m.Role]++
		}
	}
	for _, c := range codes {
		for _, m := range c.body.members {
			if m.Role != declared.RolePath && counts[m.Role]*2 < len(codes) {
				m.Role = declared.RoleField
			}
		}
	}
}

// constants finds the members that most codes have, all with the same fixed value.
func constants(codes []*code) map[slot]*tree.Node {
	values, counts, totals := map[slot]*tree.Node{}, map[slot]int{}, map[string]int{}
	for _, c := range codes {
		codeAt := c.at.String()
		totals[codeAt]++
		for _, m := range c.body.members {
			value, at := m.Constant(), slot{codeAt, m.Depth, m.Name}
			if stated := m.Stated(); value == nil && (stated.Is(tree.Bool) && declared.Words("ok success succeeded error iserror").Has(m.Name) ||
				declared.Words("error fail failed failure").Has(stated.Scalar()) && declared.Words("status type kind object result").Has(m.Name)) {
				value = stated
			}
			if counts[at]++; counts[at] == 1 && value.IsScalar() && catalog.SlotOf(value) == "" && m.Role == declared.RoleField {
				values[at] = value
			} else if value != nil && value.Text != values[at].Scalar() {
				delete(values, at)
			}
		}
	}
	for at := range values {
		if counts[at]*2 <= totals[at.codeAt] {
			delete(values, at)
		}
	}
	return values
}

// placeFields chooses the object that has the most fields, and else the one nearest to the code.
func (s *shaper) placeFields(codes []*code) {
	counts := map[slot]int{}
	for _, c := range codes {
		codeAt := c.at.String()
		for _, m := range c.body.members {
			here := slot{codeAt: codeAt, depth: m.Depth}
			if m.Role == declared.RoleField && s.constants[slot{codeAt, m.Depth, m.Name}] == nil {
				counts[here]++
			}
			best, isChosen := s.spread[codeAt]
			if !isChosen || cmp.Or(cmp.Compare(counts[here], counts[slot{codeAt: codeAt, depth: best}]), cmp.Compare(m.Depth, best)) > 0 {
				s.spread[codeAt] = m.Depth
			}
		}
	}
}

// placeOthers gives each field of the other objects a member of its own, unless its name is taken.
func (s *shaper) placeOthers(codes []*code) {
	const most = catalog.MaxPlaceholders / 2
	var others []slot
	taken := map[[2]string]bool{}
	for _, c := range codes {
		codeAt := c.at.String()
		for _, m := range c.body.members {
			switch at := (slot{codeAt, m.Depth, m.Name}); {
			case m.Role != declared.RoleField || s.constants[at] != nil || m.Name == catalog.Spread:
			case m.Depth == s.spread[codeAt]:
				taken[[2]string{codeAt, m.Name}] = true
			case len(others) < most:
				others = including(others, at)
			}
		}
	}
	for _, at := range others {
		if name := [2]string{at.codeAt, at.name}; !taken[name] {
			taken[name], s.placed = true, append(s.placed, at)
		}
	}
}

var slotOfRole = [...]string{declared.RoleMessage: catalog.SlotMessage, declared.RoleTitle: catalog.SlotTitle, declared.RoleStatus: catalog.SlotStatus}

func (s *shaper) template(c *code, depth int) *tree.Node {
	switch {
	case depth == len(c.at) && c.failures[0].Node.Is(tree.Number):
		return tree.NewString(catalog.SlotNumber)
	case depth == len(c.at):
		return tree.NewString(catalog.SlotCode)
	case c.at[depth] == declared.Every:
		return tree.NewList(s.template(c, depth+1))
	}
	object, codeAt := tree.NewMap(), c.at.String()
	for _, m := range c.body.members {
		switch constant := s.constants[slot{codeAt, depth, m.Name}]; {
		case m.Depth != depth || m.Name == catalog.Spread:
		case m.Role == declared.RolePath:
			object.With(m.Name, s.template(c, depth+1))
		case m.Role != declared.RoleField:
			object.With(m.Name, tree.NewString(slotOfRole[m.Role]))
		case constant != nil:
			object.With(m.Name, constant)
		case depth == s.spread[codeAt]:
			c.body.fields.With(m.Name, s.field(m, c.body))
		case slices.Contains(s.placed, slot{codeAt, depth, m.Name}):
			c.body.fields.With(m.Name, s.field(m, c.body))
			object.With(m.Name, tree.NewString(catalog.SlotValue))
		case len(s.unplaced) < catalog.MaxFields:
			s.unplaced = including(s.unplaced, c.at[:depth].Child(m.Name).String())
		}
	}
	// Codes share one envelope, so each has a place for the fields of the others.
	for _, at := range s.placed {
		if at.codeAt == codeAt && at.depth == depth && object.Get(at.name) == nil {
			object.With(at.name, tree.NewString(catalog.SlotValue))
		}
	}
	if depth == s.spread[codeAt] {
		object.With(catalog.Spread, tree.NewString(catalog.SlotFields))
	}
	return object
}

// field returns a member's schema in the catalog's form. An example that breaks it is left out.
func (s *shaper) field(m *member, b *body) *tree.Node {
	var general *tree.Node
	if len(m.Shapes) == 1 {
		general = s.schemas[m.Shapes[0]]
	}
	if general == nil {
		general = m.Schema()
		general.Walk(func(schema *tree.Node) {
			if example := schema.Get("example"); example != nil && schema.Pos.Line == 0 && schema.Get("type").IsScalar() && s.checker.Check(schema, example) != nil {
				*schema = *without(schema, "example")
			}
		})
		if len(m.Shapes) == 1 {
			s.schemas[m.Shapes[0]] = general
		}
	}
	field := without(general)
	if m.Example != nil && !m.Example.Is(tree.Null) && general.Get("const") == nil && s.checker.Check(general, m.Example) == nil {
		field, b.shown[m.Name] = without(general, "example").With("example", m.Example), true
	}
	if !m.Required {
		field.With("optional", tree.NewBool(true))
	}
	return field
}

// without returns a copy of a Map that lacks the named members.
func without(object *tree.Node, names ...string) *tree.Node {
	return &tree.Node{Kind: tree.Map, Members: slices.DeleteFunc(slices.Clone(object.Members), func(m tree.Member) bool { return slices.Contains(names, m.Name) })}
}

// covers reports whether a body has each of these placeholders where a template has it.
func covers(body, template *tree.Node, slots ...string) bool {
	if slot := catalog.SlotOf(template); slot != "" {
		return !slices.Contains(slots, slot) || slot == catalog.SlotOf(body)
	}
	for _, item := range template.Items {
		if !covers(firstItem(body), item, slots...) {
			return false
		}
	}
	return !slices.ContainsFunc(template.Members, func(m tree.Member) bool { return !covers(body.Get(m.Name), m.Value, slots...) })
}

// sharedTemplate returns the template that serves the most codes.
func sharedTemplate(codes []*code) *tree.Node {
	const mostCompared = 100
	var templates []*tree.Node
	counts := map[*tree.Node]int{}
	byText := map[string]*tree.Node{}
	for _, c := range codes {
		text := c.body.template.JSON()
		if byText[text] == nil && len(templates) < mostCompared {
			byText[text], templates = c.body.template, append(templates, c.body.template)
		}
		counts[byText[text]]++
	}
	served := func(body *tree.Node) (count int) {
		for _, template := range templates {
			if covers(body, template, catalog.Slots...) {
				count += counts[template]
			}
		}
		return count
	}
	return slices.MaxFunc(templates, func(a, b *tree.Node) int {
		return cmp.Or(cmp.Compare(served(a), served(b)), cmp.Compare(counts[a], counts[b]))
	})
}

// sharedFields returns the fields that every code has, with an example only where it is no one code's.
func sharedFields(codes []*code) *tree.Node {
	shared := tree.NewMap()
	for _, field := range codes[0].body.fields.Members {
		plain := without(field.Value, "example")
		text, example, isSameExample := plain.JSON(), field.Value.Get("example"), true
		var general *tree.Node
		differs := slices.ContainsFunc(codes, func(c *code) bool {
			other := c.body.fields.Get(field.Name)
			if other == nil {
				return true
			}
			if isSameExample = isSameExample && other.Get("example").JSON() == example.JSON(); !c.body.shown[field.Name] {
				general = other.Get("example")
			}
			return without(other, "example").JSON() != text
		})
		if isSameExample {
			general = example
		}
		if !differs {
			shared.With(field.Name, plain.With("example", general))
		}
	}
	return shared
}

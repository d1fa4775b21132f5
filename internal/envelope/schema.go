package envelope

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// CodeSchema returns the JSON Schema of the JSON that carries a code on a surface: the body, the
// result around it in lane async, or the JSON-RPC response in lane protocol. It returns nil where
// the code travels without any. Members that the catalog does not know are allowed.
func CodeSchema(c *catalog.Catalog, e *catalog.Entry, surface catalog.Surface) *tree.Node {
	if schema := Schema(c, surface, []*catalog.Entry{e}); schema != nil {
		return schema.Get("anyOf").Items[0]
	}
	return nil
}

// Schema returns the JSON Schema that a failure with any of the codes passes, or nil when none of
// them has one. It always holds an anyOf, to which a tool's success schema can be added, under the
// root type that strict MCP clients demand. Codes of one shape share a branch.
func Schema(c *catalog.Catalog, surface catalog.Surface, codes []*catalog.Entry) *tree.Node {
	var branches []*tree.Node
	var shapes []*shaper
	byShape := map[string]*shaper{}
	var key []byte
	for _, e := range codes {
		s := &shaper{filler: filler{catalog: c, entry: e, surface: surface}}
		branch, _ := s.shape(s.template())
		if branch == nil {
			continue
		}
		key = branch.AppendJSON(key[:0])
		if same := byShape[string(key)]; same != nil {
			same.identities = append(same.identities, s.identities...)
			continue
		}
		byShape[string(key)] = s
		branches, shapes = append(branches, branch), append(shapes, s)
	}
	if branches == nil {
		return nil
	}
	for _, s := range shapes {
		if s.identity != nil {
			*s.identity = *oneOf(s.identities)
		}
	}
	schema := tree.NewMap()
	if !slices.ContainsFunc(branches, func(branch *tree.Node) bool { return branch.Get("type").Scalar() != "object" }) {
		schema = typed("object")
	}
	return schema.With("anyOf", tree.NewList(branches...))
}

// SurfaceSchema is the Schema of every published code that has examples on the surface.
func SurfaceSchema(c *catalog.Catalog, surface catalog.Surface) *tree.Node {
	return Schema(c, surface, slices.DeleteFunc(slices.Clone(c.Errors), func(e *catalog.Entry) bool {
		return !slices.Contains(e.Surfaces, surface)
	}))
}

// EndpointSchema is the Schema of a failed call's own answer: a tool's structuredContent, or an
// operation's error body.
func EndpointSchema(c *catalog.Catalog, p *catalog.Endpoint) *tree.Node {
	return Schema(c, p.Surface, slices.DeleteFunc(c.Codes(p), func(e *catalog.Entry) bool {
		if p.Surface == catalog.MCP {
			return e.Lane != catalog.LaneResult || !e.Envelope.IsStructured()
		}
		return e.Lane == catalog.LaneAsync
	}))
}

// shaper turns a template into the schema of one code.
type shaper struct {
	filler
	// identity is the schema of the first member that names the code. It is left blank until
	// identities holds the values of every code of this shape.
	identity   *tree.Node
	identities []*tree.Node
}

func (s *shaper) template() *tree.Node {
	switch e := s.entry; {
	case e.Lane == catalog.LaneProtocol && e.RPCCode != nil && s.surface == catalog.MCP:
		return tree.NewMap().With("jsonrpc", rpcVersion).With("error", tree.NewMap().With("code", tree.NewInt(*e.RPCCode)).
			With("message", tree.NewString(catalog.SlotMessage)).With("data", tree.NewString(catalog.SlotFields)))
	case e.Lane == catalog.LaneAsync && e.Envelope.Async != nil:
		return e.Envelope.Async
	}
	return s.bodyTemplate()
}

func (s *shaper) bodyTemplate() *tree.Node { return s.entry.Envelope.BodyFor(s.entry.Lane, s.surface) }

// shape returns the schema of a part of the template, and whether every failure has that part.
func (s *shaper) shape(template *tree.Node) (schema *tree.Node, required bool) {
	switch {
	case template == nil:
		return nil, false
	case template.Is(tree.List):
		return s.list(template), true
	case template.Is(tree.Map):
		var object objectSchema
		s.addMembers(&object, template)
		return object.schema(), true
	case catalog.SlotOf(template) != "":
		return s.slotShape(template.Text)
	}
	return oneOf([]*tree.Node{template}), true
}

func (s *shaper) list(template *tree.Node) *tree.Node {
	var items []*tree.Node
	filled := false
	for _, item := range template.Items {
		schema, required := s.shape(item)
		items, filled = append(items, schema), filled || required
	}
	list := typed("array")
	if len(items) == 0 {
		return list
	}
	item := items[0]
	if len(items) > 1 {
		item = tree.NewMap().With("anyOf", tree.NewList(items...))
	}
	if !filled {
		return list.With("items", item)
	}
	// One answer may list several failures, so the other items may have other codes.
	if slices.ContainsFunc(Members(template), func(m Member) bool { return m.Identifies() || m.Slot == catalog.SlotBody }) {
		return list.With("contains", item)
	}
	return list.With("items", item).With("minItems", tree.NewInt(1))
}

func (s *shaper) addMembers(object *objectSchema, template *tree.Node) {
	for _, member := range template.Entries() {
		switch {
		case member.Value.Text == catalog.SlotValue:
			if field := s.field(member.Name); field != nil {
				s.addField(object, field)
			}
		case member.Name != catalog.Spread:
			schema, required := s.shape(member.Value)
			object.add(member.Name, schema, required)
		case member.Value.Text == catalog.SlotBody && catalog.SlotOf(s.bodyTemplate()) != catalog.SlotFields:
			s.addMembers(object, s.bodyTemplate())
		default:
			s.addFields(object)
		}
	}
}

func (s *shaper) addFields(object *objectSchema) {
	for field := range s.gathered {
		s.addField(object, field)
	}
}

func (s *shaper) addField(object *objectSchema, field *catalog.Field) {
	object.add(field.Name, catalog.Inlined(field.JSONSchema(s.surface)), !field.Optional)
}

func (s *shaper) slotShape(slot string) (schema *tree.Node, required bool) {
	e := s.entry
	var values []*tree.Node
	switch slot {
	case catalog.SlotBody:
		return s.shape(s.bodyTemplate())
	case catalog.SlotMessage:
		return typed("string"), true
	case catalog.SlotTitle:
		return typed("string"), e.Title != ""
	case catalog.SlotFields:
		var object objectSchema
		if s.addFields(&object); object.properties == nil {
			return tree.NewMap(), false
		}
		return object.schema(), object.required != nil
	case catalog.SlotStatus:
		if e.Statuses == nil {
			return typed("integer"), false
		}
		for _, status := range s.statuses() {
			values = append(values, tree.NewInt(status))
		}
	case catalog.SlotState:
		for _, state := range e.States {
			values = append(values, WireValue(e.Envelope.Values.State, string(state)))
		}
	default:
		values = append(values, s.slot(slot))
	}
	if values == nil || slices.Contains(values, nil) {
		return tree.NewMap(), false
	}
	if s.identity == nil && isIdentity(slot) {
		s.identity, s.identities = tree.NewString(slot), values
		return s.identity, true
	}
	return oneOf(values), true
}

// statuses returns the code's statuses, and those that single endpoints give it.
func (s *shaper) statuses() []int {
	statuses := slices.Clone(s.entry.Statuses)
	for _, p := range s.entry.ListedBy(s.surface) {
		if status := p.Listing(s.entry).Status; status != 0 {
			statuses = append(statuses, status)
		}
	}
	return statuses
}

type objectSchema struct {
	properties []tree.Member
	required   []string
}

func (o *objectSchema) add(name string, schema *tree.Node, required bool) {
	o.properties = append(o.properties, tree.Member{Name: name, Value: schema})
	if required {
		o.required = append(o.required, name)
	}
}

func (o *objectSchema) schema() *tree.Node {
	schema := typed("object")
	if o.properties != nil {
		schema.With("properties", &tree.Node{Kind: tree.Map, Members: o.properties})
	}
	if o.required != nil {
		schema.With("required", tree.NewStrings(o.required...))
	}
	return schema
}

func typed(name string) *tree.Node { return tree.NewMap().With("type", tree.NewString(name)) }

// oneOf returns the schema of exactly these values. Code generators want the type beside them.
func oneOf(values []*tree.Node) *tree.Node {
	seen := make(map[string]bool, len(values))
	values = slices.DeleteFunc(values, func(value *tree.Node) bool {
		text := value.JSON()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
	schema := tree.NewMap()
	if kind := values[0].Kind; !slices.ContainsFunc(values, func(value *tree.Node) bool { return value.Kind != kind }) {
		schema = typed(kind.SchemaType())
	}
	if len(values) == 1 {
		return schema.With("const", values[0])
	}
	return schema.With("enum", tree.NewList(values...))
}

package declared

import (
	"path"
	"slices"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Shape is one alternative of a schema, with its references and combinations worked out.
type Shape struct {
	reader  *Reader
	parts   []*tree.Node // schemas that all apply, from the most general to the most specific
	unread  bool
	members map[string][]*Shape
}

// expansion is a schema to work out. An heir takes its parent without the parent's other heirs.
type expansion struct {
	schema    *tree.Node
	inherited bool
}

const (
	// maxWork bounds the parts of all shapes together, against schemas that multiply one another.
	maxWork = 8_000_000
	// MaxAlternatives is how many one schema may have.
	MaxAlternatives = 20_000
	// maxProduct is where combining two sets of alternatives gives way to listing both.
	maxProduct = 1024
)

func (r *Reader) exhaust(finding diag.Finding) {
	if r.work <= maxWork {
		r.Findings.Add(finding)
	}
	r.work = maxWork + 1
}

// spend counts work, and reports whether it may be done.
func (r *Reader) spend(amount int, pos diag.Pos) bool {
	if r.work+amount > maxWork {
		r.exhaust(source.Limit.At(pos, "the schemas combine into too many alternatives").
			WithFix("nest fewer oneOf, anyOf and allOf in one another"))
		return false
	}
	r.work += amount
	return true
}

func (r *Reader) tooWide(alternatives int, pos diag.Pos) bool {
	if alternatives > MaxAlternatives {
		r.exhaust(source.Limit.At(pos, "this schema has too many alternatives: more than %d", MaxAlternatives).
			WithFix("list the codes that have the same members in one enum"))
	}
	return alternatives > MaxAlternatives
}

// Shapes returns the alternatives that a schema allows.
func (r *Reader) Shapes(schema *tree.Node) []*Shape { return r.expand(expansion{schema: schema}) }

func (r *Reader) expand(e expansion) []*Shape {
	if !e.schema.Is(tree.Map) {
		return nil
	}
	if shapes, known := r.shapes[e]; known {
		return shapes
	}
	if r.depth > MaxRefDepth {
		r.tooDeep(e.schema.Pos)
		return nil
	}
	r.shapes[e] = nil // a schema adds nothing to itself
	r.depth++
	if shapes := r.combine(e); !r.tooWide(len(shapes), e.schema.Pos) {
		r.shapes[e] = shapes
	}
	r.depth--
	return r.shapes[e]
}

func (r *Reader) combine(e expansion) []*Shape {
	n := e.schema
	var shapes []*Shape
	if ref := n.Get("$ref"); ref.Is(tree.String) {
		shapes = r.expand(expansion{r.Target(ref), e.inherited})
		if r.Follow(n) == nil {
			shapes = []*Shape{{reader: r, unread: true}}
		}
		if len(n.Members) == 1 {
			return shapes
		}
	}
	// A part that is written in place narrows those that are referred to, wherever it stands.
	for _, isReference := range []bool{true, false} {
		for _, part := range n.Get("allOf").Elements() {
			if (part.Get("$ref") != nil) == isReference {
				shapes = r.both(shapes, r.expand(expansion{part, true}), n.Pos)
			}
		}
	}
	shapes = r.both(shapes, r.only(n), n.Pos)
	choices := [][]*tree.Node{n.Get("oneOf").Elements(), n.Get("anyOf").Elements()}
	if r.tooWide(max(len(choices[0])+len(choices[1]), len(n.Get("discriminator", "mapping").Entries())), n.Pos) {
		return nil
	}
	if n.Get("discriminator") != nil {
		if branches := slices.Concat(choices...); branches != nil || !e.inherited {
			return r.both(shapes, r.discriminated(n, branches), n.Pos)
		}
	}
	for _, branches := range choices {
		var alternatives []*Shape
		for _, branch := range branches {
			if more := r.Shapes(branch); r.spend(len(more), n.Pos) {
				alternatives = append(alternatives, more...)
			}
		}
		shapes = r.both(shapes, alternatives, n.Pos)
	}
	return shapes
}

func (r *Reader) only(part *tree.Node) []*Shape {
	return []*Shape{{reader: r, parts: []*tree.Node{part}}}
}

// both returns the shapes that satisfy one of general and one of specific.
func (r *Reader) both(general, specific []*Shape, pos diag.Pos) []*Shape {
	switch {
	case len(general) == 0:
		return specific
	case len(specific) == 0:
		return general
	case min(len(general), len(specific)) > 1 && len(general)*len(specific) > maxProduct:
		if !r.spend(len(general)+len(specific), pos) {
			return nil
		}
		return slices.Concat(general, specific)
	}
	const overhead = 12 // of a shape, in words
	var shapes []*Shape
	for _, a := range general {
		for _, b := range specific {
			if !r.spend(overhead+len(a.parts)+len(b.parts)+len(a.parts)*len(b.parts)/16, pos) {
				return nil
			}
			parts := slices.Clip(a.parts)
			for _, part := range b.parts {
				if !slices.Contains(a.parts, part) {
					parts = append(parts, part)
				}
			}
			shapes = append(shapes, &Shape{reader: r, parts: parts, unread: a.unread || b.unread})
		}
	}
	return shapes
}

// discriminated returns the alternatives of a schema with a discriminator, each with the value
// that selects it: its key in the mapping, or else the name of its schema.
func (r *Reader) discriminated(n *tree.Node, branches []*tree.Node) []*Shape {
	property := n.Get("discriminator").Scalar() + n.Get("discriminator", "propertyName").Scalar()
	var shapes []*Shape
	add := func(schema *tree.Node, value string, pos diag.Pos, implied bool) {
		selector := tree.NewMap().With("const", &tree.Node{Kind: tree.String, Text: value, Pos: pos})
		selected := r.only(tree.NewMap().With("properties", tree.NewMap().With(property, selector)))
		for _, shape := range r.both(r.only(n), r.expand(expansion{schema, true}), pos) {
			if implied && (value == "" || slices.ContainsFunc(shape.Member(property), func(s *Shape) bool { return len(s.Values()) > 0 })) {
				shapes = append(shapes, shape)
			} else {
				shapes = append(shapes, r.both([]*Shape{shape}, selected, pos)...)
			}
		}
	}
	mapped := map[*tree.Node]bool{}
	for _, entry := range n.Get("discriminator", "mapping").Entries() {
		target := r.member(r.namedSchemas(n), entry.Value.Scalar())
		if target == nil && entry.Value.Is(tree.String) {
			target = r.Target(entry.Value)
		}
		mapped[r.Follow(target)] = true
		add(target, entry.Name, entry.Pos, false)
	}
	for _, branch := range branches {
		if !mapped[r.Follow(branch)] {
			add(branch, refName(branch), branch.Pos, true)
		}
	}
	if len(shapes) == 0 {
		for _, heir := range r.heirsOf(n) {
			value := heir.Name
			for _, member := range heir.Value.Entries() {
				if strings.HasSuffix(member.Name, "-discriminator-value") {
					value = member.Value.Scalar()
				}
			}
			add(heir.Value, value, heir.Pos, true)
		}
	}
	return shapes
}

// refName returns the name of the schema that a node refers to, or "".
func refName(n *tree.Node) string {
	if ref := n.Get("$ref").Scalar(); ref != "" {
		return path.Base(ref)
	}
	return ""
}

func (r *Reader) namedSchemas(n *tree.Node) *tree.Node {
	document := r.documents[n.Pos.File]
	if schemas := document.Get("components", "schemas"); schemas != nil {
		return schemas
	}
	return document.Get("definitions")
}

// heirsOf returns the named schemas that extend a parent in their own file.
func (r *Reader) heirsOf(parent *tree.Node) []tree.Member {
	schemas := r.namedSchemas(parent)
	if r.heirs == nil {
		r.heirs = map[*tree.Node][]tree.Member{}
	}
	if _, indexed := r.heirs[schemas]; !indexed {
		r.heirs[schemas] = nil
		for _, schema := range schemas.Entries() {
			for _, part := range schema.Value.Get("allOf").Elements() {
				if base := r.member(schemas, refName(part)); base != nil {
					r.heirs[base] = append(r.heirs[base], schema)
				}
			}
		}
	}
	return r.heirs[parent]
}

// Get returns the most specific value of a keyword. A nil shape has none.
func (s *Shape) Get(keyword string) *tree.Node {
	if s == nil {
		return nil
	}
	for _, part := range slices.Backward(s.parts) {
		if value := part.Get(keyword); value != nil {
			return value
		}
	}
	return nil
}

// Names returns the names of the shape's properties, in the order written.
func (s *Shape) Names() []string {
	if s == nil {
		return nil
	}
	var names []string
	seen := map[string]bool{}
	for _, part := range s.parts {
		for _, property := range part.Get("properties").Entries() {
			if !seen[property.Name] {
				seen[property.Name] = true
				names = append(names, property.Name)
			}
		}
	}
	return names
}

// Member returns the alternatives of a property, or of a list's items for Every.
func (s *Shape) Member(name string) []*Shape {
	if s == nil {
		return nil
	}
	shapes, known := s.members[name]
	if known {
		return shapes
	}
	for _, part := range s.parts {
		schema := s.reader.member(part.Get("properties"), name)
		if name == Every {
			schema = part.Get("items")
			if tuple := slices.Concat(part.Get("prefixItems").Elements(), schema.Elements()); tuple != nil {
				schema = tuple[0]
			}
		}
		if schema != nil {
			shapes = s.reader.both(shapes, s.reader.Shapes(schema), schema.Pos)
		}
	}
	if s.members == nil {
		s.members = map[string][]*Shape{}
	}
	s.members[name] = shapes
	return shapes
}

// With returns the shape with only these alternatives of one property.
func (s *Shape) With(name string, alternatives []*Shape) *Shape {
	return &Shape{reader: s.reader, parts: s.parts, unread: s.unread, members: map[string][]*Shape{name: alternatives}}
}

// Requires reports whether the property must be present.
func (s *Shape) Requires(name string) bool {
	return s != nil && slices.ContainsFunc(s.parts, func(part *tree.Node) bool {
		return slices.ContainsFunc(part.Get("required").Elements(), func(n *tree.Node) bool { return n.Text == name })
	})
}

// Example returns the most specific example that the shape gives of itself, or nil.
func (s *Shape) Example() *tree.Node {
	if examples := s.examples(); len(examples) > 0 {
		return examples[0]
	}
	return nil
}

func (s *Shape) examples() []*tree.Node {
	if s == nil {
		return nil
	}
	for _, part := range slices.Backward(s.parts) {
		examples := part.Get("examples").Elements()
		for _, keyword := range []string{"example", "x-example"} {
			if example := part.Get(keyword); example != nil {
				examples = append([]*tree.Node{example}, examples...)
			}
		}
		if len(examples) > 0 {
			return s.unwrapped(examples)
		}
	}
	// Generators write a model's fixed text as its default. A number there is usually only the zero value.
	if text := s.Get("default"); text.Is(tree.String) && text.Text != "" {
		return []*tree.Node{text}
	}
	return nil
}

// unwrapped reads an example that is really several, each under a caption.
func (s *Shape) unwrapped(examples []*tree.Node) []*tree.Node {
	var inner []*tree.Node
	for _, member := range examples[0].Members {
		if !member.Value.Is(tree.Map) || !strings.Contains(member.Name, " ") || s.Get("properties").Get(member.Name) != nil {
			return examples
		}
		inner = append(inner, member.Value)
	}
	if inner == nil || s.Get("additionalProperties").Is(tree.Map) {
		return examples
	}
	return append(inner, examples[1:]...)
}

// Constant returns the one value that the shape allows, or nil.
func (s *Shape) Constant() *tree.Node {
	if allowed := s.Get("enum").Elements(); s.Get("const") == nil && len(allowed) == 1 {
		return allowed[0]
	}
	return s.Get("const")
}

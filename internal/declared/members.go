package declared

import (
	"cmp"
	"regexp"
	"slices"

	"docsite/internal/tree"
)

// Role is what a member of a failure's body is for.
type Role int

// The roles.
const (
	RoleField   Role = iota
	RolePath         // the code, or what holds it
	RoleMessage      // the sentence
	RoleTitle
	RoleStatus // the HTTP status, as a number
)

// Member is a member of the object that holds the code, or of an object around that.
type Member struct {
	Name     string
	Depth    int // how many steps of the code's pointer lead to its object
	Role     Role
	Required bool
	Example  *tree.Node // its value in an example of this very code, or nil
	Shapes   []*Shape   // none where only an example shows it
}

func (m Member) shape() *Shape {
	if len(m.Shapes) == 0 {
		return nil
	}
	return m.Shapes[0]
}

// Constant returns the one value that the member's schema allows, or nil.
func (m Member) Constant() *tree.Node {
	if len(m.Shapes) != 1 {
		return nil
	}
	return m.Shapes[0].Constant()
}

// Stated returns the value that an example or the schema gives the member, or nil.
func (m Member) Stated() *tree.Node { return cmp.Or(m.Example, m.Constant(), m.shape().Example()) }

func (m Member) kind() string {
	if stated := typeNames(m.shape()); len(stated) > 0 {
		return stated[0]
	}
	return typeOf(m.Stated())
}

// Members returns the members of each object on the way to the code, outermost first.
func (f *Failure) Members() []Member {
	var members []Member
	for depth, step := range f.at {
		if step == Every {
			continue
		}
		var shape *Shape
		if depth < len(f.chain) {
			shape = f.chain[depth]
		}
		var example *tree.Node
		if found := at(f.example, f.at[:depth]); len(found) > 0 {
			example = found[0]
		}
		names := shape.Names()
		for _, member := range example.Entries() {
			if !slices.Contains(names, member.Name) {
				names = append(names, member.Name)
			}
		}
		for _, name := range names {
			member := Member{Name: name, Depth: depth, Example: example.Get(name), Shapes: shape.Member(name)}
			member.Required = shape.Requires(name) || len(member.Shapes) == 0
			if name == step {
				member.Role = RolePath
			}
			members = append(members, member)
		}
	}
	assign(members, RoleStatus, StatusNames+" code", func(m Member) bool {
		stated := m.Stated()
		return (m.kind() == "integer" || m.kind() == "number") && (httpStatus(stated.Scalar()) != 0 || stated == nil && m.Name != "code")
	})
	isText := func(m Member) bool { return m.kind() == "string" && len(m.shape().Get("enum").Elements()) < 2 }
	assign(members, RoleMessage, MessageNames, isText)
	assign(members, RoleTitle, "title", isText)
	return slices.DeleteFunc(members, func(m Member) bool {
		isResult := f.mixed && m.Depth == 0 && !m.Required && !IsErrorName(m.Name)
		return isResult && m.Role == RoleField
	})
}

// assign gives a role to the fitting member with the best name, the nearest to the code of those.
func assign(members []Member, role Role, names Words, fits func(Member) bool) {
	best, bestRank := -1, 0
	for i, member := range members {
		if rank := names.Rank(member.Name); member.Role == RoleField && rank > 0 && (best < 0 || rank <= bestRank) && fits(member) {
			best, bestRank = i, rank
		}
	}
	if best >= 0 {
		members[best].Role = role
	}
}

// A field's schema is cut off here, since people read and edit it.
const (
	maxSchemaDepth      = 3
	maxSchemaProperties = 24
	maxSchemaChoices    = 4
)

// Schema returns the member's schema as JSON Schema 2020-12 without references, with an example
// under the keyword example where the schema has one. A resource that it quotes is cut short.
func (m Member) Schema() *tree.Node {
	if len(m.Shapes) == 0 {
		return tree.NewMap().With("type", tree.Stated(typeOf(m.Example)))
	}
	budget := 2 * maxSchemaProperties
	return schemaOf(m.Shapes, 0, &budget)
}

func schemaOf(shapes []*Shape, depth int, budget *int) *tree.Node {
	if len(shapes) == 1 {
		return shapes[0].schema(depth, budget)
	}
	schema, choices := tree.NewMap(), tree.NewList()
	if len(shapes) == 0 {
		return schema
	}
	description := shapes[0].Get("description")
	if description != shapes[1].Get("description") || !description.Is(tree.String) {
		description = nil
	}
	if schema.With("description", description); len(shapes) > maxSchemaChoices || depth >= maxSchemaDepth {
		return schema
	}
	for _, shape := range shapes {
		choice := shape.schema(depth+1, budget)
		choice.Members = slices.DeleteFunc(choice.Members, func(m tree.Member) bool { return m.Value == description })
		choices.Items = append(choices.Items, choice)
	}
	return schema.With("anyOf", choices)
}

func (s *Shape) schema(depth int, budget *int) *tree.Node {
	schema, types := tree.NewMap(), typeNames(s)
	if len(types) == 1 {
		schema.With("type", tree.NewString(types[0]))
	} else if len(types) > 1 {
		schema.With("type", tree.NewStrings(types...))
	}
	keep := func(kind tree.Kind, keywords ...string) {
		for _, keyword := range keywords {
			if value := s.Get(keyword); value.Is(kind) {
				schema.With(keyword, value)
			}
		}
	}
	keep(tree.String, "description", "format")
	if constant := s.Constant(); constant != nil {
		schema.With("const", constant)
	} else if len(s.Get("enum").Elements()) > 0 {
		keep(tree.List, "enum")
	}
	keep(tree.Number, "minimum", "maximum")
	if pattern := s.Get("pattern"); pattern != nil {
		if _, err := regexp.Compile(pattern.Text); err == nil {
			keep(tree.String, "pattern")
		}
	}
	if names := s.Names(); depth < maxSchemaDepth && len(names) > 0 && len(names) <= min(*budget, maxSchemaProperties) {
		*budget -= len(names)
		properties := tree.NewMap()
		for _, name := range names {
			properties.With(name, schemaOf(s.Member(name), depth+1, budget))
		}
		if required := slices.DeleteFunc(names, func(name string) bool { return !s.Requires(name) }); len(required) > 0 {
			schema.With("required", tree.NewStrings(required...))
		}
		schema.With("properties", properties)
	}
	if items := s.Member(Every); depth < maxSchemaDepth && len(items) > 0 {
		schema.With("items", schemaOf(items, depth+1, budget))
	}
	if example := s.Example(); Fits(example, schema) && schema.Get("const") == nil {
		schema.With("example", example)
	}
	return schema
}

// Fits reports whether a value is present, and of a type and among the values that a schema from Schema allows.
func Fits(value, schema *tree.Node) bool {
	if value == nil {
		return false
	}
	allows := func(stated *tree.Node, test func(*tree.Node) bool) bool {
		return stated == nil || test(stated) || slices.ContainsFunc(stated.Items, test)
	}
	kind := typeOf(value)
	isValue := func(n *tree.Node) bool { return n.Kind == value.Kind && n.Text == value.Text }
	return allows(schema.Get("type"), func(n *tree.Node) bool {
		return n.Text == cmp.Or(kind, "null") || n.Text == "number" && kind == "integer"
	}) && allows(cmp.Or(schema.Get("const"), schema.Get("enum")), isValue)
}

func typeNames(s *Shape) []string {
	var names []string
	if stated := s.Get("type"); stated != nil {
		for _, n := range append([]*tree.Node{stated}, stated.Items...) {
			if slices.Contains([]string{"string", "integer", "number", "boolean", "object", "array", "null"}, n.Text) && !slices.Contains(names, n.Text) {
				names = append(names, n.Text)
			}
		}
	}
	if len(names) > 0 && !slices.Contains(names, "null") && (s.Get("nullable").IsTrue() || s.Get("x-nullable").IsTrue()) {
		names = append(names, "null")
	}
	return names
}

func typeOf(value *tree.Node) string {
	if value == nil {
		return ""
	}
	if value.Kind == tree.Number && Plain(value.Text[1:]) == value.Text[1:] {
		return "integer"
	}
	return [...]string{"", "boolean", "number", "string", "array", "object"}[value.Kind]
}

// IsFailure reports whether an alternative of a schema that also describes successes is the failure.
func (s *Shape) IsFailure() bool {
	var hasCode, hasSentence bool
	for _, name := range s.Names() {
		member := Member{Name: name, Shapes: s.Member(name)}
		switch constant := member.Constant(); {
		case constant.Is(tree.Bool) && Words("ok success succeeded iserror error failed").Has(name):
			return constant.IsTrue() == (IsErrorName(name) || Plain(name) == "failed")
		case Words("status type kind result outcome").Has(name) && Words("error fail failed failure").Has(constant.Scalar()):
			return true
		case IsErrorName(name) && s.Requires(name) && member.kind() != "array" && !slices.Contains(typeNames(member.shape()), "null") && len(s.Names()) <= 8:
			return true
		}
		hasCode = hasCode || codeNames.Has(name) && Plain(name) != "type" && s.Requires(name) && member.shape() != nil && len(member.shape().Values()) > 0
		hasSentence = hasSentence || Words("message detail title").Has(name) || IsErrorName(name) && MessageNames.Has(name)
	}
	return hasCode && hasSentence || IsErrorName(s.Get("title").Scalar())
}

// FailuresAmong returns the alternatives that are failures, provided that others are not.
func FailuresAmong(shapes []*Shape) []*Shape {
	failures := slices.DeleteFunc(slices.Clone(shapes), func(s *Shape) bool { return !s.IsFailure() })
	if len(failures) == 0 || len(failures) == len(shapes) {
		return nil
	}
	return failures
}

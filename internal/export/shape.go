package export

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// shape is as much of a JSON Schema as a type in a programming language can say.
// It may allow more than the schema does, never less.
type shape struct {
	kind     string       // a JSON type, or "" for a union and for anything
	literals []*tree.Node // every value that it may have, where those are a few scalars
	item     *shape       // of an array, or of an object without members
	members  []member
	choices  []*shape // of a union
}

type member struct {
	name, description string
	shape             *shape
	optional          bool
}

// fieldMembers describes fields for code that serves both surfaces, so a one-sided field is optional.
func fieldMembers(fields []*catalog.Field) []member {
	members := make([]member, len(fields))
	for i, field := range fields {
		members[i] = newMember(field.Name, catalog.Inlined(field.Schema), true)
	}
	return members
}

func newMember(name string, schema *tree.Node, required bool) member {
	return member{name: name, description: oneLine(schema.Get("description").Scalar()), shape: shapeOf(schema),
		optional: !required || schema.Get("optional").IsTrue() || schema.Get("only") != nil}
}

func shapeOf(schema *tree.Node) *shape {
	literals := schema.Get("enum").Elements()
	if constant := schema.Get("const"); constant != nil {
		literals = []*tree.Node{constant}
	}
	if len(literals) > 0 && !slices.ContainsFunc(literals, func(value *tree.Node) bool { return !value.IsScalar() }) {
		return literalShape(literals, schema.Get("type").Scalar())
	}
	var choices []*shape
	for _, branch := range slices.Concat(schema.Get("anyOf").Elements(), schema.Get("oneOf").Elements()) {
		choices = append(choices, shapeOf(branch))
	}
	switch types := schema.Get("type"); {
	case choices != nil && schema.Get("properties") == nil && !slices.ContainsFunc(choices, (*shape).isAnything):
	case types.Is(tree.List):
		choices = nil
		for _, name := range types.Items {
			choices = append(choices, shapeOfType(name.Text, schema))
		}
	case types == nil && schema.Get("properties") != nil:
		return shapeOfType("object", schema)
	default:
		return shapeOfType(types.Scalar(), schema)
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return &shape{choices: choices}
}

func (s *shape) isAnything() bool { return s.kind == "" && s.literals == nil && s.choices == nil }

func literalShape(literals []*tree.Node, statedType string) *shape {
	s := &shape{literals: literals}
	if kind := literals[0].Kind; !slices.ContainsFunc(literals, func(value *tree.Node) bool { return value.Kind != kind }) {
		s.kind = kind.SchemaType()
	}
	if s.kind == "number" && statedType == "integer" {
		s.kind = statedType
	}
	return s
}

func shapeOfType(kind string, schema *tree.Node) *shape {
	s := &shape{kind: kind, item: &shape{}}
	switch {
	case kind == "array" && schema.Get("contains") != nil && schema.Get("items") == nil:
		s.item = shapeOf(schema.Get("contains"))
	case kind == "array" && schema.Get("prefixItems") == nil:
		s.item = shapeOf(schema.Get("items"))
	case kind == "object":
		for _, property := range schema.Get("properties").Entries() {
			required := slices.ContainsFunc(schema.Get("required").Elements(), func(name *tree.Node) bool { return name.Text == property.Name })
			s.members = append(s.members, newMember(property.Name, property.Value, required))
		}
		if schema.Get("patternProperties") == nil {
			s.item = shapeOf(schema.Get("additionalProperties"))
		}
	}
	return s
}

// distinct drops the repeats from the parts of a union, in place.
func distinct(parts []string) []string {
	seen := make(map[string]bool, len(parts))
	return slices.DeleteFunc(parts, func(part string) bool {
		repeated := seen[part]
		seen[part] = true
		return repeated
	})
}

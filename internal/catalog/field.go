package catalog

import (
	"slices"
	"strings"

	"docsite/internal/tree"
)

// Field is a member that a failure carries beside its code.
type Field struct {
	Origin
	Name     string
	Schema   *tree.Node // JSON Schema, with the catalog's own keywords and without x- keys
	Optional bool
	Only     Surface // "" when both surfaces have it
}

func newField(name string, origin Origin, schema *tree.Node) *Field {
	return &Field{Origin: origin, Name: name, Schema: schema,
		Optional: schema.Get("optional").IsTrue(), Only: onlyOf(schema)}
}

func onlyOf(schema *tree.Node) Surface { return Surface(strings.ToLower(schema.Get("only").Scalar())) }

// On reports whether the surface has the field.
func (f *Field) On(surface Surface) bool { return f.Only != surface.Other() }

// Description is Markdown.
func (f *Field) Description() string { return f.Schema.Get("description").Scalar() }

// Type says what the field holds, such as "integer" or "array of string", or is "".
func (f *Field) Type() string { return typeName(f.Schema) }

func typeName(schema *tree.Node) string {
	stated := schema.Get("type")
	if stated.Scalar() == "array" {
		if item := typeName(schema.Get("items")); item != "" {
			return "array of " + item
		}
	}
	if !stated.Is(tree.List) {
		return stated.Scalar()
	}
	var names []string
	for _, name := range stated.Items {
		names = append(names, name.Text)
	}
	return strings.Join(names, " or ")
}

// Nested returns the properties one level inside the field, named by path, as in "issues[].path".
func (f *Field) Nested() []*Field { return nestedFields(f.Name, f.Schema) }

// Properties returns the properties that a schema itself lists.
func Properties(schema *tree.Node) []*Field {
	var fields []*Field
	required := schema.Get("required")
	isRequired := make(map[string]bool, len(required.Elements()))
	for _, name := range required.Elements() {
		isRequired[name.Text] = true
	}
	for _, property := range schema.Get("properties").Entries() {
		field := newField(property.Name, Origin{property.Pos, property.Value}, property.Value)
		if required != nil && !isRequired[property.Name] {
			field.Optional = true
		}
		fields = append(fields, field)
	}
	return fields
}

func nestedFields(path string, schema *tree.Node) []*Field {
	fields := Properties(schema)
	for _, field := range fields {
		field.Name = path + "." + field.Name
	}
	if items := schema.Get("items"); items != nil {
		fields = append(fields, nestedFields(path+"[]", items)...)
	}
	for _, branch := range branches(schema) {
		fields = append(fields, nestedFields(path, branch)...)
	}
	return fields
}

func branches(schema *tree.Node) []*tree.Node {
	return slices.Concat(schema.Get("allOf").Elements(), schema.Get("anyOf").Elements(), schema.Get("oneOf").Elements())
}

// Example returns the field's value in an example for the surface: what the catalog states,
// else one made of its properties' examples, else "<name>".
func (f *Field) Example(surface Surface) *tree.Node { return exampleOf(f.Name, f.Schema, surface) }

func exampleOf(name string, schema *tree.Node, surface Surface) *tree.Node {
	if stated := StatedExample(schema); stated != nil {
		return absentOn(surface, schema, nil).prune(stated)
	}
	if properties := schema.Get("properties"); properties != nil {
		object := tree.NewMap()
		for _, property := range properties.Members {
			if onlyOf(property.Value) != surface.Other() {
				object.With(property.Name, exampleOf(property.Name, property.Value, surface))
			}
		}
		return object
	}
	if items := schema.Get("items"); items.Get("properties") != nil || StatedExample(items) != nil {
		return tree.NewList(exampleOf(name, items, surface))
	}
	return tree.NewString("<" + name + ">")
}

// StatedExample returns the example that a schema gives for itself, or nil.
func StatedExample(schema *tree.Node) *tree.Node {
	if example := schema.Get("example"); example != nil {
		return example
	}
	if examples := schema.Get("examples").Elements(); len(examples) > 0 {
		return examples[0]
	}
	return schema.Get("const")
}

// ValueOn returns a value of the field without the properties that only the other surface has.
func (f *Field) ValueOn(surface Surface, value *tree.Node) *tree.Node {
	return absentOn(surface, f.Schema, nil).prune(value)
}

// JSONSchema returns the field's schema for the surface as plain JSON Schema.
func (f *Field) JSONSchema(surface Surface) *tree.Node { return plainSchema(f.Schema, surface) }

func plainSchema(schema *tree.Node, surface Surface) *tree.Node {
	if !schema.Is(tree.Map) {
		return schema
	}
	absent := func(property *tree.Node) bool { return onlyOf(property) == surface.Other() }
	plain := tree.NewMap()
	for _, member := range schema.Members {
		value := member.Value
		switch member.Name {
		case "example", "optional", "only":
			continue
		case "properties":
			value = &tree.Node{Kind: tree.Map, Members: slices.DeleteFunc(slices.Clone(value.Members),
				func(property tree.Member) bool { return absent(property.Value) })}
		case "const", "default":
			value = absentOn(surface, schema, nil).prune(value)
		case "enum", "examples":
			value = (&absences{items: absentOn(surface, schema, nil)}).prune(value)
		case "required":
			properties := schema.Get("properties").ByName()
			value = tree.NewList(slices.DeleteFunc(slices.Clone(value.Items), func(name *tree.Node) bool {
				property := properties[name.Text]
				return absent(property) || property.Get("optional").IsTrue()
			})...)
		}
		plain.With(member.Name, mapSubschemas(member.Name, value, func(sub *tree.Node) *tree.Node { return plainSchema(sub, surface) }))
	}
	return plain
}

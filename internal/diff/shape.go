package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/tree"
)

// shape is what one place in a failure can hold: a schema, with those that it refers to or branches into.
type shape struct {
	root     *tree.Node // the field's schema, from which $ref starts
	schemas  []*tree.Node
	optional bool
	required bool // the parent's required names it, which is all that a JSON Schema validator goes by
	only     catalog.Surface
	pos      diag.Pos
}

func shapeOf(field *catalog.Field) *shape {
	if field == nil {
		return nil
	}
	s := &shape{root: field.Schema, optional: field.Optional, only: field.Only, pos: field.Pos}
	s.include(field.Schema)
	return s
}

func (s *shape) include(schema *tree.Node) {
	if schema == nil || slices.Contains(s.schemas, schema) {
		return
	}
	s.schemas = append(s.schemas, schema)
	if pointer, local := strings.CutPrefix(schema.Get("$ref").Scalar(), "#"); local {
		s.include(s.root.Get(strings.Split(pointer, "/")[1:]...))
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, branch := range schema.Get(keyword).Elements() {
			s.include(branch)
		}
	}
}

// words returns what the schemas give a keyword that takes a word or a list of them.
func (s *shape) words(keyword string) []string {
	var words []string
	for _, schema := range s.schemas {
		if value := schema.Get(keyword); value.IsScalar() {
			words = append(words, value.Text)
		}
		for _, item := range schema.Get(keyword).Elements() {
			words = append(words, item.Text)
		}
	}
	return words
}

// values returns the JSON of each value that the place is limited to.
func (s *shape) values() []string {
	var values []string
	for _, schema := range s.schemas {
		if constant := schema.Get("const"); constant != nil {
			values = append(values, canonical(constant))
		}
		for _, value := range schema.Get("enum").Elements() {
			values = append(values, canonical(value))
		}
	}
	return values
}

// inner returns the shape under items or additionalProperties, which is empty where none is stated.
func (s *shape) inner(keyword string) *shape {
	inner := &shape{root: s.root, pos: s.pos}
	for _, schema := range s.schemas {
		inner.include(schema.Get(keyword))
	}
	return inner
}

func (s *shape) properties() map[string]*shape {
	properties := map[string]*shape{}
	for _, schema := range s.schemas {
		for _, field := range catalog.Properties(schema) {
			if properties[field.Name] == nil {
				properties[field.Name] = &shape{root: s.root, only: field.Only, pos: field.Pos}
			}
			property := properties[field.Name]
			property.optional = property.optional || field.Optional
			property.include(field.Schema)
		}
	}
	required := setOf(s.words("required"))
	for name, property := range properties {
		property.required = required[name]
	}
	for _, schema := range s.schemas {
		for _, keyword := range []string{"anyOf", "oneOf"} {
			for _, name := range s.unevenIn(schema.Get(keyword).Elements()) {
				properties[name].optional = properties[name].optional || schema.Get("properties", name) == nil
			}
		}
	}
	return properties
}

// unevenIn returns the properties that some of the alternative objects have, and others lack.
func (s *shape) unevenIn(alternatives []*tree.Node) []string {
	objects, counts := 0, map[string]int{}
	for _, alternative := range alternatives {
		branch := &shape{root: s.root}
		branch.include(alternative)
		names := branch.under("properties")
		for name := range names {
			counts[name]++
		}
		objects += min(len(names), 1)
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == objects })
	return slices.Collect(maps.Keys(counts))
}

// under returns the shapes in a keyword's mapping by name, or those in its list by place.
func (s *shape) under(keyword string) map[string]*shape {
	shapes := map[string]*shape{}
	add := func(name string, schema *tree.Node) {
		if shapes[name] == nil {
			shapes[name] = &shape{root: s.root, pos: s.pos}
		}
		shapes[name].include(schema)
	}
	for _, schema := range s.schemas {
		for i, item := range schema.Get(keyword).Elements() {
			add(strconv.Itoa(i), item)
		}
		for _, member := range schema.Get(keyword).Entries() {
			add(member.Name, member.Value)
		}
	}
	return shapes
}

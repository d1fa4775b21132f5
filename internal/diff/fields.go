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

// compareFields compares all that a code carries, so a field may move into the envelope or out of it.
func (c *comparison) compareFields(code topic, before, after *catalog.Entry) {
	was, is := byName(before.AllFields()), byName(after.AllFields())
	for _, name := range namesIn(was, is) {
		t := code
		if was[name] == sharedField(c.before, name) && is[name] == sharedField(c.after, name) {
			if c.sharedFields[name] {
				continue
			}
			t, c.sharedFields[name] = c.envelopeTopic(), true
		}
		t.compareField(name, was[name], is[name])
	}
}

func byName(fields []*catalog.Field) map[string]*catalog.Field {
	index := make(map[string]*catalog.Field, len(fields))
	for _, field := range fields {
		index[field.Name] = field
	}
	return index
}

func namesIn[T any](a, b map[string]T) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}

func sharedField(c *catalog.Catalog, name string) *catalog.Field {
	if i := slices.IndexFunc(c.Envelope.Fields, func(f *catalog.Field) bool { return f.Name == name }); i >= 0 {
		return c.Envelope.Fields[i]
	}
	return nil
}

func (t topic) compareField(name string, before, after *catalog.Field) {
	if before != nil && after != nil && alike(before.Schema, after.Schema) {
		return
	}
	reported := len(*t.findings)
	walk := fieldWalk{topic: t, seen: map[[2]*tree.Node]bool{}}
	walk.member(name, shapeOf(before), shapeOf(after), t.origin.At("fields"))
	if len(*t.findings) == reported {
		t.report(wordingChanged, after.Pos, "the field %q of %s has changes in its description, example or limits", name, t.name)
	}
}

// shape is what one place in a failure can hold: a schema, with those that it refers to or branches into.
type shape struct {
	root     *tree.Node // the field's schema, from which $ref starts
	schemas  []*tree.Node
	optional bool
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
	return properties
}

type fieldWalk struct {
	topic
	seen map[[2]*tree.Node]bool // schemas can refer to themselves
}

func (w fieldWalk) member(path string, before, after *shape, parent diag.Pos) {
	switch {
	case after == nil:
		w.report(fieldRemoved, parent, "%s loses the field %q", w.name, path)
		return
	case before == nil:
		w.report(fieldAdded, after.pos, "%s gains the field %q", w.name, path)
		return
	case !before.optional && after.optional:
		w.report(fieldOptional, after.pos, "the field %q of %s is now optional", path, w.name)
	case before.optional && !after.optional:
		w.report(fieldNarrowed, after.pos, "the field %q of %s is now always there", path, w.name)
	}
	if before.only != after.only && after.only != "" {
		w.report(fieldRemoved, after.pos, "%s loses the field %q on %s", w.name, path, after.only.Other().Label())
	}
	if before.only != after.only && before.only != "" {
		w.report(fieldAdded, after.pos, "%s gains the field %q on %s", w.name, path, before.only.Other().Label())
	}
	w.content(path, before, after)
}

func (w fieldWalk) content(path string, before, after *shape) {
	var pair [2]*tree.Node
	for i, s := range []*shape{before, after} {
		if len(s.schemas) > 0 {
			pair[i] = s.schemas[0]
		}
	}
	if w.seen[pair] {
		return
	}
	w.seen[pair] = true
	field := topic{w.findings, "the field " + strconv.Quote(path) + " of " + w.name, w.subject, catalog.Origin{Pos: after.pos}}
	was, is := before.words("type"), after.words("type")
	field.value(fieldRetyped, "type", spellSet(was), spellSet(is))
	if len(was) > 0 && len(is) > 0 && len(without(was, is)) == len(was) {
		return // nothing inside the old type is left to compare
	}
	field.value(fieldRetyped, "format", spellSet(before.words("format")), spellSet(after.words("format")))
	field.compareValues(before.values(), after.values())
	old, current := before.properties(), after.properties()
	for _, name := range namesIn(old, current) {
		w.member(path+"."+name, old[name], current[name], after.pos)
	}
	w.content(path+"[]", before.inner("items"), after.inner("items"))
	w.content(path+".*", before.inner("additionalProperties"), after.inner("additionalProperties"))
}

func (t topic) compareValues(before, after []string) {
	added, dropped := without(after, before), without(before, after)
	switch {
	case len(before) == 0:
		t.value(valueStated, "values", "", spellSet(after))
	case len(after) == 0:
		t.report(fieldWidened, t.origin.Pos, "%s is no longer limited to %s", t.name, spellSet(before))
	case len(dropped) == len(before):
		t.value(fieldRetyped, "value", spellSet(before), spellSet(after))
	default:
		if len(added) > 0 {
			t.report(fieldWidened, t.origin.Pos, "%s can now be %s", t.name, spellSet(added))
		}
		if len(dropped) > 0 {
			t.report(fieldNarrowed, t.origin.Pos, "%s can no longer be %s", t.name, spellSet(dropped))
		}
	}
}

package diff

import (
	"maps"
	"slices"
	"strconv"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/tree"
)

// compareFields compares all that a code carries, so a field may move into the envelope or out of it.
func (c *comparison) compareFields(code topic, before, after *catalog.Entry) {
	was, is := byName(before.AllFields()), byName(after.AllFields())
	for _, name := range namesIn(was, is) {
		t, carriers := code, []*catalog.Entry{before}
		if was[name] == sharedField(c.before, name) && is[name] == sharedField(c.after, name) {
			if c.sharedFields[name] {
				continue
			}
			t, carriers, c.sharedFields[name] = c.envelopeTopic(), c.before.Errors, true
		}
		t.compareField(name, was[name], is[name], carriers)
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

func (t topic) compareField(name string, before, after *catalog.Field, carriers []*catalog.Entry) {
	if before != nil && after != nil && alike(before.Schema, after.Schema) {
		return
	}
	reported := len(*t.findings)
	walk := fieldWalk{topic: t, carriers: carriers, seen: map[[2]*tree.Node]bool{}}
	walk.member(name, shapeOf(before), shapeOf(after), t.origin.At("fields"))
	if len(*t.findings) == reported {
		t.report(wordingChanged, after.Pos, "the field %q of %s has changes in its description, example or limits", name, t.name)
	}
}

type fieldWalk struct {
	topic
	carriers []*catalog.Entry       // the old side's codes that have the field
	seen     map[[2]*tree.Node]bool // schemas can refer to themselves
}

// wasSent reports whether the surface had clients of the field.
func (w fieldWalk) wasSent(surface catalog.Surface) bool {
	return slices.ContainsFunc(w.carriers, func(e *catalog.Entry) bool { return hasForm(e, surface) })
}

func (w fieldWalk) member(path string, before, after *shape, parent diag.Pos) {
	switch {
	case after == nil:
		w.report(fieldRemoved, parent, "%s loses the field %q", w.name, path)
		return
	case before == nil:
		w.report(fieldAdded, after.pos, "%s gains the field %q", w.name, path)
		return
	case !before.optional && (after.optional || before.required && !after.required):
		w.report(fieldOptional, after.pos, "the field %q of %s is now optional", path, w.name)
	case before.optional && !after.optional:
		w.report(fieldNarrowed, after.pos, "the field %q of %s is now always there", path, w.name)
	}
	if before.only != after.only && after.only != "" && w.wasSent(after.only.Other()) {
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
	if isWithin(is, was) {
		field.value(fieldNarrowed, "type", spellSet(was), spellSet(is))
	} else {
		field.value(fieldRetyped, "type", spellSet(was), spellSet(is))
		if len(was) > 0 && len(is) > 0 && len(without(was, is)) == len(was) {
			return // nothing inside the old type is left to compare
		}
	}
	field.value(fieldRetyped, "format", spellSet(before.words("format")), spellSet(after.words("format")))
	field.compareValues(before.values(), after.values())
	old, current := before.properties(), after.properties()
	for _, name := range namesIn(old, current) {
		w.member(path+"."+name, old[name], current[name], after.pos)
	}
	w.content(path+"[]", before.inner("items"), after.inner("items"))
	w.content(path+".*", before.inner("additionalProperties"), after.inner("additionalProperties"))
	for _, keyword := range []string{"prefixItems", "patternProperties"} {
		old, current := before.under(keyword), after.under(keyword)
		for _, name := range namesIn(old, current) {
			w.member(path+"["+name+"]", old[name], current[name], after.pos)
		}
	}
}

// isWithin reports whether a client that parses the wider types parses these too.
func isWithin(types, wider []string) bool {
	if slices.Contains(wider, "number") {
		wider = append(slices.Clip(wider), "integer")
	}
	return len(types) > 0 && len(without(types, wider)) == 0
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

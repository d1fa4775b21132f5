package declared

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"docsite/internal/tree"
)

// Values returns the texts and numbers that the shape lists, by const, by enum, or by one of the
// extensions that stand for an enum that may grow. The most specific list counts.
func (s *Shape) Values() []Value {
	for i, part := range slices.Backward(s.parts) {
		values := listedIn(part)
		if len(values) == 0 {
			continue
		}
		// In a choice between constants, each one's own schema says what it means.
		if len(values) == 1 && slices.ContainsFunc(s.parts[:i], isChoice) {
			own := s.parts[len(s.parts)-1]
			values[0].Title, values[0].Meaning = own.Get("title").Scalar(), own.Get("description").Scalar()
		}
		return values
	}
	return nil
}

func isChoice(schema *tree.Node) bool {
	return schema.Get("oneOf") != nil || schema.Get("anyOf") != nil
}

func (s *Shape) isClosed() bool { return s.Get("const") != nil || s.Get("enum") != nil }

func isCodeValue(n *tree.Node) bool {
	return (n.Is(tree.String) || n.Is(tree.Number)) && strings.TrimSpace(n.Text) != ""
}

func listedIn(schema *tree.Node) []Value {
	items := schema.Get("enum").Elements()
	if constant := schema.Get("const"); constant != nil {
		items = []*tree.Node{constant}
	}
	var titles, meanings *tree.Node
	described := map[string]string{}
	for _, member := range schema.Members {
		name := strings.ToLower(member.Name)
		switch {
		case name == "enum" || !strings.Contains(name, "enum"):
		case strings.Contains(name, "desc"):
			meanings = member.Value
		case strings.Contains(name, "name"):
			titles = member.Value
		default:
			var more []*tree.Node
			for _, item := range slices.Concat(member.Value.Items, member.Value.Get("values").Elements()) {
				value := cmp.Or(item.Get("value"), item)
				described[value.Text] = item.Get("description").Scalar()
				more = append(more, value)
			}
			if items == nil {
				items = more
			}
		}
	}
	for _, member := range meanings.Entries() {
		described[member.Name] = member.Value.Scalar()
	}
	var values []Value
	for i, item := range items {
		if !isCodeValue(item) {
			continue
		}
		value := Value{Node: item, Meaning: described[item.Text]}
		if len(meanings.Elements()) == len(items) {
			value.Meaning = meanings.Items[i].Scalar()
		}
		// A constant's name adds something only to a number.
		if len(titles.Elements()) == len(items) && item.Is(tree.Number) {
			value.Title = titles.Items[i].Scalar()
		}
		values = append(values, value)
	}
	return values
}

var definition = sync.OnceValue(func() *regexp.Regexp {
	const name = "(?:\\*\\*)?(?:`([^`\\s]+)`|([\\w.-]+))(?:\\*\\*)?"
	return regexp.MustCompile(`(?m)^[ \t]*(?:[*+-][ \t]+` + name + `[ \t]*(?::|[-–—][ \t])(?:\*\*)?[ \t]*(\S.*(?:\n[ \t]+[^\s*+-].*)*)` +
		`|\|[ \t]*` + name + `[ \t]*\|[ \t]*([^|\n]*[^|\s])[ \t]*\|[ \t]*$)`)
})

// Definitions returns the terms that Markdown prose explains, in a list or a table of two columns.
func Definitions(prose string) map[string]string {
	if !strings.Contains(prose, "\n") {
		return nil
	}
	terms := map[string]string{}
	for _, match := range definition().FindAllStringSubmatch(prose, -1) {
		terms[match[1]+match[2]+match[4]+match[5]] = strings.Join(strings.Fields(match[3]+match[6]), " ")
	}
	return terms
}

// at returns the values at a pointer in an example.
func at(n *tree.Node, p Pointer) []*tree.Node {
	switch {
	case n == nil:
		return nil
	case len(p) == 0:
		return []*tree.Node{n}
	case p[0] != Every:
		return at(n.Get(p[0]), p[1:])
	}
	var found []*tree.Node
	for _, item := range n.Items {
		found = append(found, at(item, p[1:])...)
	}
	return found
}

// narrowed returns an example in which each list on the way to a code keeps only the item that holds it.
func narrowed(n *tree.Node, p Pointer) []*tree.Node {
	if n == nil || !slices.Contains(p, Every) {
		return at(n, nil)
	}
	var bodies []*tree.Node
	for _, inner := range at(n, p[:1]) {
		for _, value := range narrowed(inner, p[1:]) {
			bodies = append(bodies, replaced(n, p[0], value))
		}
	}
	return bodies
}

func replaced(n *tree.Node, step string, value *tree.Node) *tree.Node {
	if step == Every {
		return tree.NewList(value)
	}
	object := &tree.Node{Kind: tree.Map, Members: slices.Clone(n.Entries())}
	if i := slices.IndexFunc(object.Members, func(m tree.Member) bool { return m.Name == step }); i >= 0 {
		object.Members[i].Value = value
		return object
	}
	return object.With(step, value)
}

package catalog

import (
	"slices"
	"strconv"
	"strings"

	"docsite/internal/secret"
	"docsite/internal/tree"
)

// codec is one kind of value in the format: how it is read, written back, and described to editors.
type codec[T any] struct {
	read   func(*reader, *tree.Node) T // reports mistakes, and then returns what it could read
	write  func(T) *tree.Node          // nil for a value that is not stated
	schema func() *tree.Node
}

func typed(types ...string) *tree.Node {
	if len(types) == 1 {
		return tree.NewMap().With("type", tree.NewString(types[0]))
	}
	return tree.NewMap().With("type", tree.NewStrings(types...))
}

func anyOf(schemas ...*tree.Node) *tree.Node {
	return tree.NewMap().With("anyOf", tree.NewList(schemas...))
}

func described(schema *tree.Node, description string) *tree.Node {
	return schema.With("description", tree.NewString(description))
}

func closedObject(properties *tree.Node, types ...string) *tree.Node {
	return typed(types...).With("properties", properties).
		With("patternProperties", tree.NewMap().With("^x-", tree.NewBool(true))).
		With("additionalProperties", tree.NewBool(false))
}

func writeText[T ~string](value T) *tree.Node {
	if value == "" {
		return nil
	}
	return tree.NewString(string(value))
}

// text takes any scalar as the characters that were typed.
var text = codec[string]{
	read: func(r *reader, n *tree.Node) string {
		if !n.IsScalar() {
			r.findings.Add(r.wrongKind(n, "text").WithFix("put text that starts with a bracket or holds \": \" in quotes"))
		}
		if kind := secret.Find(n.Text); kind != "" {
			r.refuseSecret(n.Pos, kind)
			return secret.Redact(n.Text)
		}
		return n.Text
	},
	write:  writeText[string],
	schema: func() *tree.Node { return typed("string", "number", "boolean") },
}

// checkedText is text that check may reword. When check refuses it, want says what is allowed.
// Editors hold the text to pattern, which may let through more than check does.
func checkedText(want, pattern string, check func(string) (string, bool)) codec[string] {
	checked := text
	checked.read = func(r *reader, n *tree.Node) string {
		before := len(r.findings)
		stated := text.read(r, n)
		if stated == "" || len(r.findings) > before {
			return ""
		}
		value, ok := check(stated)
		if !ok {
			r.invalid(n, want)
			return ""
		}
		return value
	}
	checked.schema = func() *tree.Node { return text.schema().With("pattern", tree.NewString(pattern)) }
	return checked
}

func nameSchema() *tree.Node {
	return tree.NewMap().With("maxLength", tree.NewInt(MaxName)).
		With("pattern", tree.NewString(`^[^\x00-\x1f\x7f]*[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$`))
}

// requiring makes editors ask for keys that the loader insists on.
func requiring[T any](object codec[T], names ...string) codec[T] {
	strict := object
	strict.schema = func() *tree.Node { return object.schema().With("required", tree.NewStrings(names...)) }
	return strict
}

var ref = codec[Ref]{
	read:   func(r *reader, n *tree.Node) Ref { return Ref{Name: text.read(r, n), Pos: n.Pos} },
	write:  func(ref Ref) *tree.Node { return writeText(ref.Name) },
	schema: text.schema,
}

var flag = codec[bool]{
	read: func(r *reader, n *tree.Node) bool {
		if n.Kind != tree.Bool {
			r.invalid(n, "true or false")
		}
		return n.IsTrue()
	},
	write: func(value bool) *tree.Node {
		if !value {
			return nil
		}
		return tree.NewBool(true)
	},
	schema: func() *tree.Node { return typed("boolean") },
}

// flagOr is a text that may also be true, read as "true", or false, read as not stated.
func flagOr(words codec[string]) codec[string] {
	return codec[string]{
		read: func(r *reader, n *tree.Node) string {
			switch {
			case n.IsTrue():
				return "true"
			case n.Kind == tree.Bool:
				return ""
			}
			return words.read(r, n)
		},
		write: func(value string) *tree.Node {
			if value == "true" {
				return tree.NewBool(true)
			}
			return words.write(value)
		},
		schema: func() *tree.Node { return anyOf(typed("boolean"), words.schema()) },
	}
}

// integer takes a whole number from low to high, and reads anything else as 0.
func integer(low, high int, want string) codec[int] {
	return codec[int]{
		read: func(r *reader, n *tree.Node) int {
			value, err := strconv.Atoi(strings.TrimSuffix(n.Text, ".0")) // as some exporters write whole numbers
			if err != nil || value < low || value > high {
				r.invalid(n, want)
				return 0
			}
			return value
		},
		write: func(value int) *tree.Node {
			if value == 0 && low > 0 {
				return nil
			}
			return tree.NewInt(value)
		},
		schema: func() *tree.Node {
			return typed("integer").With("minimum", tree.NewInt(low)).With("maximum", tree.NewInt(high))
		},
	}
}

// oneOf takes one of a few words, in any letter case.
func oneOf[T ~string](words ...T) codec[T] {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return codec[T]{
		read: func(r *reader, n *tree.Node) T {
			i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, n.Text) })
			if i < 0 {
				r.notOneOf(n, names)
				return ""
			}
			return words[i]
		},
		write:  writeText[T],
		schema: func() *tree.Node { return tree.NewMap().With("enum", tree.NewStrings(names...)) },
	}
}

// pointerTo tells a stated zero from a value that is not stated.
func pointerTo[T any](inner codec[T]) codec[*T] {
	return codec[*T]{
		read: func(r *reader, n *tree.Node) *T { return new(inner.read(r, n)) },
		write: func(value *T) *tree.Node {
			if value == nil {
				return nil
			}
			return inner.write(*value)
		},
		schema: inner.schema,
	}
}

// listOf takes a list, or one item for a list of one. An empty list is stated, and not nil.
func listOf[T any](item codec[T]) codec[[]T] {
	return codec[[]T]{
		read: func(r *reader, n *tree.Node) []T {
			items := n.Items
			if n.Kind != tree.List {
				items = []*tree.Node{n}
			}
			list, key := make([]T, 0, len(items)), r.key
			for _, node := range items {
				if node.Kind == tree.Null && node.Text == "" || r.gaveUp() {
					continue
				}
				before := len(r.findings)
				if r.key = key; node.Kind == tree.List {
					r.findings.Add(invalidValue.At(node.Pos, "an item of %s cannot be a list", key).
						WithFix("write each item in the outer list: an alias does not join lists"))
					continue
				}
				if value := item.read(r, node); len(r.findings) == before || node.Kind == tree.Map && item.write(value) != nil {
					list = append(list, value)
				}
			}
			return list
		},
		write: func(list []T) *tree.Node {
			if list == nil {
				return nil
			}
			node := tree.NewList()
			for _, value := range list {
				if written := item.write(value); written != nil {
					node.Items = append(node.Items, written)
				}
			}
			return node
		},
		schema: func() *tree.Node { return anyOf(item.schema(), typed("array").With("items", item.schema())) },
	}
}

// oneOrMore is listOf for a key that nearly always has one value, and writes that one bare.
func oneOrMore[T any](item codec[T]) codec[[]T] {
	list := listOf(item)
	bare := list
	bare.write = func(values []T) *tree.Node {
		if len(values) == 1 {
			return item.write(values[0])
		}
		return list.write(values)
	}
	return bare
}

// pairs takes a mapping from names to texts.
func pairs(value codec[string]) codec[[]*Pair] {
	return codec[[]*Pair]{
		read: func(r *reader, n *tree.Node) []*Pair {
			var list []*Pair
			for _, member := range r.mapping(n) {
				pair := &Pair{Origin: Origin{member.Pos, member.Value}, Name: member.Name}
				if r.key = member.Name; member.Value.Kind != tree.Null {
					pair.Text = value.read(r, member.Value)
				}
				list = append(list, pair)
			}
			return list
		},
		write: func(list []*Pair) *tree.Node {
			if len(list) == 0 {
				return nil
			}
			object := tree.NewMap()
			for _, pair := range list {
				object.With(pair.Name, tree.NewString(pair.Text))
			}
			return object
		},
		schema: func() *tree.Node {
			return typed("object", "null").With("additionalProperties", anyOf(value.schema(), typed("null")))
		},
	}
}

// anyValue takes whatever is written, to publish it as it stands.
var anyValue = codec[*tree.Node]{
	read: func(r *reader, n *tree.Node) *tree.Node {
		r.data(r.key, n)
		return n
	},
	write:  func(n *tree.Node) *tree.Node { return n },
	schema: tree.NewMap,
}

package catalog

import (
	"slices"

	"docsite/internal/tree"
)

// key is one key of the mapping that a T is written as.
type key[T any] struct {
	name, doc string
	read      func(*reader, *tree.Node, *T)
	write     func(*T) *tree.Node
	schema    func() *tree.Node
}

// define ties a key's name to the kind of its value and to the place where a T keeps it.
func define[T, V any](name string, value codec[V], place func(*T) *V, doc string) key[T] {
	return key[T]{
		name:   name,
		doc:    doc,
		read:   func(r *reader, n *tree.Node, into *T) { *place(into) = value.read(r, n) },
		write:  func(from *T) *tree.Node { return value.write(*place(from)) },
		schema: value.schema,
	}
}

// keys is the whole definition of one kind of mapping.
type keys[T any] []key[T]

func (ks keys[T]) names() []string {
	names := make([]string, len(ks))
	for i, k := range ks {
		names[i] = k.name
	}
	return names
}

func (ks keys[T]) read(r *reader, n *tree.Node, into *T) {
	if placed, ok := any(into).(interface{ origin() *Origin }); ok {
		*placed.origin() = Origin{Pos: n.Pos, Node: n}
	}
	for _, member := range r.members(n) {
		i := slices.IndexFunc(ks, func(k key[T]) bool { return k.name == member.Name })
		switch {
		case i >= 0 && member.Value.Kind != tree.Null:
			r.key = member.Name
			ks[i].read(r, member.Value, into)
		case i < 0 && !isPrivate(member):
			r.unknownKey(member, ks.names())
		}
	}
}

// write appends the stated keys of from to object.
func (ks keys[T]) write(object *tree.Node, from *T) *tree.Node {
	for i := range ks {
		object.With(ks[i].name, ks[i].write(from))
	}
	return object
}

func (ks keys[T]) schema() *tree.Node {
	properties := tree.NewMap()
	for _, k := range ks {
		properties.With(k.name, described(k.schema(), k.doc))
	}
	return closedObject(properties, "object", "null")
}

func (ks keys[T]) codec() codec[T] {
	return codec[T]{
		read: func(r *reader, n *tree.Node) (value T) {
			ks.read(r, n, &value)
			return value
		},
		write: func(value T) *tree.Node {
			if object := ks.write(tree.NewMap(), &value); len(object.Members) > 0 {
				return object
			}
			return nil
		},
		schema: ks.schema,
	}
}

// named takes a mapping from names to definitions. It keeps repeated names, which resolve
// reports together with those repeated across files.
func named[T any](ks keys[T], start func(name string) *T, origin func(*T) *Origin) codec[[]*T] {
	return codec[[]*T]{
		read: func(r *reader, n *tree.Node) []*T {
			if n.Kind != tree.Map {
				r.findings.Add(r.wrongKind(n, "a mapping from names to their keys").
					WithFix("write each name as a key, such as not_found: {}"))
			}
			list := make([]*T, 0, len(n.Members))
			for _, member := range n.Members {
				if r.gaveUp() || !r.validName(member.Name, member.Pos) {
					continue
				}
				value := start(member.Name)
				r.key = member.Name
				ks.read(r, member.Value, value)
				origin(value).Pos = member.Pos
				list = append(list, value)
			}
			return list
		},
		write: func([]*T) *tree.Node { return nil }, // errors.json lists these one by one
		schema: func() *tree.Node {
			return typed("object", "null").With("propertyNames", nameSchema()).With("additionalProperties", ks.schema())
		},
	}
}

package catalog

import (
	"slices"
	"strings"

	"docsite/internal/tree"
)

// maxInlined keeps definitions that each use the next one twice from growing without end.
const maxInlined = 200

// Inlined returns a field's schema in a form that can stand inside another schema. A $ref to a
// place inside the field is replaced by what it names. Any other $ref, and one that leads back to
// itself, is dropped, so the value there may be anything.
func Inlined(schema *tree.Node) *tree.Node {
	in := inliner{root: schema}
	return in.inline(schema)
}

type inliner struct {
	root    *tree.Node
	open    []*tree.Node
	inlined int
}

func (in *inliner) inline(schema *tree.Node) *tree.Node {
	if !schema.Is(tree.Map) {
		return schema
	}
	in.open = append(in.open, schema)
	defer func() { in.open = in.open[:len(in.open)-1] }()
	flat := tree.NewMap()
	for _, member := range schema.Members {
		if !strings.HasPrefix(member.Name, "$") {
			flat.With(member.Name, mapSubschemas(member.Name, member.Value, in.inline))
		}
	}
	target := in.resolve(schema.Get("$ref").Scalar())
	if target == nil || slices.Contains(in.open, target) || in.inlined >= maxInlined {
		return flat
	}
	in.inlined++
	for _, member := range in.inline(target).Entries() {
		if flat.Get(member.Name) == nil {
			flat.With(member.Name, member.Value)
		}
	}
	return flat
}

func (in *inliner) resolve(ref string) *tree.Node {
	pointer, isLocal := strings.CutPrefix(ref, "#/")
	if !isLocal {
		return nil
	}
	target := in.root
	for step := range strings.SplitSeq(pointer, "/") {
		target = target.Get(strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	return target
}

package export

import (
	"cmp"
	"slices"

	"docsite/internal/tree"
)

// sharedKeywords mean the same in OpenAPI 3.0 and in JSON Schema, and hold no schema.
var sharedKeywords = []string{"title", "description", "format", "pattern", "enum", "deprecated", "uniqueItems",
	"minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"}

// portable rewrites a JSON Schema so that it is valid in every OpenAPI 3 document, since an Overlay
// cannot know the version. What only some versions can say is left out, so the result allows more.
func portable(schema *tree.Node) *tree.Node {
	types := schema.Get("type").Elements()
	if name := schema.Get("type"); name == nil || name.IsScalar() {
		types = []*tree.Node{name}
	}
	values := append([]*tree.Node{schema.Get("const")}, schema.Get("enum").Elements()...)
	var choices []*tree.Node
	allowsNull := slices.ContainsFunc(values, func(value *tree.Node) bool { return value.Is(tree.Null) })
	for _, name := range types {
		if name.Scalar() == "null" {
			allowsNull = true
		} else {
			choices = append(choices, portableOfType(schema, name))
		}
	}
	if allowsNull {
		// Null has no spelling that 3.0 and its successors share, so there is a branch for each.
		onlyNull := func() *tree.Node { return tree.NewMap().With("enum", tree.NewList(&tree.Node{})) }
		choices = append(choices, onlyNull(), onlyNull().With("type", tree.NewString("string")).With("nullable", tree.NewBool(true)))
	}
	switch len(choices) {
	case 0:
		return tree.NewMap()
	case 1:
		return choices[0]
	}
	return tree.NewMap().With("anyOf", tree.NewList(choices...))
}

func portableOfType(schema, typeName *tree.Node) *tree.Node {
	result := tree.NewMap().With("type", typeName)
	for _, member := range schema.Entries() {
		name, value := member.Name, member.Value
		switch {
		case name == "const" && schema.Get("enum") == nil:
			result.With("enum", tree.NewList(value))
		case name == "required" && len(value.Items) > 0,
			name == "additionalProperties" && value.IsScalar() && schema.Get("patternProperties") == nil,
			slices.Contains(sharedKeywords, name):
			result.With(name, value)
		case name == "additionalProperties" && schema.Get("patternProperties") == nil:
			result.With(name, portable(value))
		case name == "properties":
			properties := tree.NewMap()
			for _, property := range value.Members {
				properties.With(property.Name, portable(property.Value))
			}
			result.With(name, properties)
		case name == "allOf" || name == "anyOf":
			result.With(name, portableList(value))
		case name == "oneOf" && schema.Get("anyOf") == nil:
			// Branches that allow more may overlap.
			result.With("anyOf", portableList(value))
		}
	}
	if typeName.Scalar() == "array" {
		items := cmp.Or(schema.Get("items"), schema.Get("contains"))
		if schema.Get("prefixItems") != nil {
			items = nil
		}
		result.With("items", portable(items))
	}
	return result
}

func portableList(schemas *tree.Node) *tree.Node {
	list := tree.NewList()
	for _, schema := range schemas.Items {
		list.Items = append(list.Items, portable(schema))
	}
	return list
}

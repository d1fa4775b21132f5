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
	result := tree.NewMap()
	for _, member := range schema.Entries() {
		name, value := member.Name, member.Value
		switch {
		case name == "const" && schema.Get("enum") == nil:
			result.With("enum", tree.NewList(value))
		case name == "type" && value.Is(tree.String) && value.Text != "null",
			name == "required" && len(value.Items) > 0,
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
	if schema.Get("type").Scalar() == "array" {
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

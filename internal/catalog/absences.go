package catalog

import "docsite/internal/tree"

// absences marks the places in a value that its schema keeps for the other surface.
// It is nil where there are none.
type absences struct {
	absent     bool
	properties map[string]*absences
	others     *absences // the properties that the schema does not name
	prefix     []*absences
	items      *absences
}

// absentOn adds to found what the schema, and each of its branches, leaves off the surface.
func absentOn(surface Surface, schema *tree.Node, found *absences) *absences {
	if !mentionsOnly(schema) {
		return found
	}
	if found == nil {
		found = &absences{properties: map[string]*absences{}}
	}
	found.absent = found.absent || onlyOf(schema) == surface.Other()
	for _, property := range schema.Get("properties").Entries() {
		found.properties[property.Name] = absentOn(surface, property.Value, found.properties[property.Name])
	}
	found.others = absentOn(surface, schema.Get("additionalProperties"), found.others)
	for i, item := range schema.Get("prefixItems").Elements() {
		if i == len(found.prefix) {
			found.prefix = append(found.prefix, nil)
		}
		found.prefix[i] = absentOn(surface, item, found.prefix[i])
	}
	found.items = absentOn(surface, schema.Get("items"), found.items)
	for _, branch := range branches(schema) {
		absentOn(surface, branch, found)
	}
	return found
}

func mentionsOnly(schema *tree.Node) bool {
	mentions := false
	schema.Walk(func(n *tree.Node) { mentions = mentions || n.Get("only") != nil })
	return mentions
}

// prune returns the value without its absent properties.
func (a *absences) prune(value *tree.Node) *tree.Node {
	if a == nil || value.IsScalar() {
		return value
	}
	kept := &tree.Node{Kind: value.Kind, Pos: value.Pos}
	for i, item := range value.Items {
		inside := a.items
		if i < len(a.prefix) {
			inside = a.prefix[i]
		}
		kept.Items = append(kept.Items, inside.prune(item))
	}
	for _, member := range value.Members {
		inside, named := a.properties[member.Name]
		if !named {
			inside = a.others
		}
		if inside == nil || !inside.absent {
			member.Value = inside.prune(member.Value)
			kept.Members = append(kept.Members, member)
		}
	}
	return kept
}

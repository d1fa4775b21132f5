package envelope

import (
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// AnyItem is the step of a Path that stands for every item of a list.
const AnyItem = "[]"

// Path leads from the root of a body to a member.
type Path []string

// String spells the path as people do: "errors[].code".
func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), "."+AnyItem, AnyItem) }

// Member is one leaf of a template.
type Member struct {
	Path     Path       // for spread fields, the path of the object that holds them
	Slot     string     // the placeholder, or "" for a constant
	Constant *tree.Node // nil for a placeholder
	IsSpread bool
}

// Members returns the leaves of a template, in order.
func Members(template *tree.Node) []Member { return appendMembers(nil, template, nil) }

func appendMembers(members []Member, template *tree.Node, path Path) []Member {
	switch {
	case template == nil:
	case len(template.Items) == 1 || len(template.Items) > 1 && slices.ContainsFunc(catalog.Slots,
		func(slot string) bool { return catalog.Holds(template, slot) }):
		for _, item := range template.Items {
			members = appendMembers(members, item, append(slices.Clip(path), AnyItem))
		}
	case len(template.Members) > 0:
		for _, member := range template.Members {
			if member.Name == catalog.Spread {
				members = append(members, Member{Path: path, Slot: member.Value.Text, IsSpread: true})
			} else {
				members = appendMembers(members, member.Value, append(slices.Clip(path), member.Name))
			}
		}
	case catalog.SlotOf(template) != "":
		members = append(members, Member{Path: path, Slot: template.Text})
	default:
		members = append(members, Member{Path: path, Constant: template})
	}
	return members
}

// Identifies reports whether the member tells one code from another.
func (m Member) Identifies() bool { return isIdentity(m.Slot) }

// identitySlots are the placeholders that name a code, the most exact first.
var identitySlots = [...]string{catalog.SlotCode, catalog.SlotNumber, catalog.SlotURL}

func isIdentity(slot string) bool { return slices.Contains(identitySlots[:], slot) }

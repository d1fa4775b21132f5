package lookup

import (
	"fmt"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// place is a member of an envelope that tells which failure a body is.
type place struct {
	Slot   string     `json:"slot"`   // code, title, status or message
	Path   []string   `json:"path"`   // the keys that lead to it
	Beside []string   `json:"beside"` // the other keys of its object, which tell it from a namesake
	Fields [][]string `json:"fields"` // the keys that lead to the fields of its envelope
}

// anyField is the last key of a path that every field takes.
const anyField = "*"

// shapes returns the places of every envelope in force, and the frames of the code in their text blocks.
func shapes(c *catalog.Catalog) ([]place, [][2]string) {
	jsonRPC := place{"code", []string{"error", "code"}, []string{"message"}, [][]string{{"error", "data", anyField}}}
	places := []place{jsonRPC}
	texts := [][2]string{}
	seen := map[any]bool{}
	isNew := func(key any) bool {
		defer func() { seen[key] = true }()
		return !seen[key]
	}
	add := func(e *catalog.Envelope) {
		for _, template := range []*tree.Node{e.Body, e.REST.Body, e.MCP.Body, e.HTTP.Body, e.Async} {
			if isNew(template) {
				for _, p := range placesOf(template) {
					if isNew(fmt.Sprintf("%q", p)) {
						places = append(places, p)
					}
				}
			}
		}
		if frame, framed := codeFrame(e.TextTemplate()); framed && isNew(frame) {
			texts = append(texts, frame)
		}
	}
	add(&c.Envelope)
	for _, e := range c.Errors {
		if e.Override != nil {
			add(e.Envelope)
		}
	}
	return places, texts
}

func placesOf(template *tree.Node) []place {
	members := envelope.Members(template)
	identified := slices.ContainsFunc(members, envelope.Member.Identifies)
	var places []place
	for _, member := range members {
		path, slot := keys(member), strings.TrimPrefix(member.Slot, "$")
		if member.Identifies() || !identified && standsForCode(member) {
			slot = "code"
		}
		if len(path) == 0 || !slices.Contains([]string{"code", "title", "status", "message"}, slot) {
			continue
		}
		beside := []string{}
		for _, other := range members {
			depth := len(path) - 1
			if at := keys(other); len(at) > depth && slices.Equal(at[:depth], path[:depth]) && at[depth] != path[depth] {
				beside = append(beside, at[depth])
			}
		}
		places = append(places, place{slot, path, beside, fieldPaths(members)})
	}
	return places
}

func fieldPaths(members []envelope.Member) [][]string {
	paths := [][]string{}
	for _, member := range members {
		switch member.Slot {
		case catalog.SlotFields:
			paths = append(paths, append(keys(member), anyField))
		case catalog.SlotValue:
			paths = append(paths, keys(member))
		}
	}
	return paths
}

func keys(member envelope.Member) []string {
	return slices.DeleteFunc(slices.Clone(member.Path), func(step string) bool { return step == envelope.AnyItem })
}

// standsForCode reports whether a member is a constant under a name that services give their codes.
func standsForCode(member envelope.Member) bool {
	if !member.Constant.Is(tree.String) && !member.Constant.Is(tree.Number) || len(member.Path) == 0 {
		return false
	}
	name := strings.ToLower(member.Path[len(member.Path)-1])
	return name == "error" || strings.HasSuffix(name, "code") && !strings.HasPrefix(name, "status")
}

// codeFrame returns the constant text around a code that opens a text block, as in "$code: $message".
func codeFrame(template string) (frame [2]string, framed bool) {
	side := 0
	for _, part := range envelope.SplitText(template) {
		switch {
		case side == 0 && (part == catalog.SlotCode || part == catalog.SlotNumber):
			side = 1
		case slices.Contains(catalog.Slots, part):
			return frame, side == 1 && frame != [2]string{}
		default:
			frame[side] = part
		}
	}
	return frame, side == 1 && frame != [2]string{}
}

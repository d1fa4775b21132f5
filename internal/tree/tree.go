// Package tree reads YAML and JSON into one kind of value that keeps order, spelling and
// positions, and writes such values as JSON. A tree is read-only once built, and may share nodes.
package tree

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/source"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// SchemaType is the kind's name in JSON Schema.
func (k Kind) SchemaType() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[k]
}

// MaxDepth is how deeply lists and maps may nest.
const MaxDepth = 200

// Node is one value. Its methods take a nil node as a value that is absent.
type Node struct {
	Kind    Kind
	Text    string // a scalar's characters as typed; a Number's are valid JSON
	Items   []*Node
	Members []Member // in order, repeated names included
	Pos     diag.Pos
}

// Member is one name of a map, with its value.
type Member struct {
	Name  string
	Value *Node
	Pos   diag.Pos // of the name
}

// Parse reads the documents of a file: JSON when its name ends in .json, else YAML.
// The text comes from package source, so it is UTF-8.
func Parse(name string, text []byte) ([]*Node, diag.List) {
	if !strings.EqualFold(path.Ext(name), ".json") {
		return ParseYAML(name, text)
	}
	document, findings := ParseJSON(name, text)
	if document == nil {
		return nil, findings
	}
	return []*Node{document}, nil
}

// Read reads and parses a file.
func Read(file source.File) ([]*Node, diag.List) {
	text, findings := file.Text()
	if findings != nil {
		return nil, findings
	}
	return Parse(file.Name, text)
}

// NewString returns a String.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// NewInt returns a Number.
func NewInt(value int) *Node { return &Node{Kind: Number, Text: strconv.Itoa(value)} }

// NewBool returns a Bool.
func NewBool(value bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(value)} }

// NewList returns a List.
func NewList(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// NewStrings returns a List of Strings.
func NewStrings(texts ...string) *Node {
	nodes, items := make([]Node, len(texts)), make([]*Node, len(texts))
	for i, text := range texts {
		nodes[i] = Node{Kind: String, Text: text}
		items[i] = &nodes[i]
	}
	return NewList(items...)
}

// NewMap returns an empty Map, to be filled with With.
func NewMap() *Node { return &Node{Kind: Map} }

// With appends a member to a Map under construction, unless value is nil.
func (n *Node) With(name string, value *Node) *Node {
	if value != nil {
		if n.Members == nil {
			n.Members = make([]Member, 0, 4)
		}
		n.Members = append(n.Members, Member{Name: name, Value: value})
	}
	return n
}

// Is reports whether the node is present and of the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether the node is present and neither a List nor a Map.
func (n *Node) IsScalar() bool { return n != nil && n.Kind < List }

// IsTrue reports whether the node is the Bool true.
func (n *Node) IsTrue() bool { return n.Is(Bool) && strings.EqualFold(n.Text, "true") }

// Get follows member names down from the node, and returns nil where one is missing.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		var found *Node
		for i := range n.Entries() {
			if n.Members[i].Name == name {
				found = n.Members[i].Value
				break
			}
		}
		n = found
	}
	return n
}

// ByName returns a Map's values by name, for a caller that would otherwise Get many of them.
func (n *Node) ByName() map[string]*Node {
	values := make(map[string]*Node, len(n.Entries()))
	for _, member := range slices.Backward(n.Entries()) {
		values[member.Name] = member.Value
	}
	return values
}

// Walk calls visit for the node and for every value inside it.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, member := range n.Members {
		member.Value.Walk(visit)
	}
}

// Entries returns a Map's members, and none for any other node.
func (n *Node) Entries() []Member {
	if n == nil {
		return nil
	}
	return n.Members
}

// Elements returns a List's items, and none for any other node.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Scalar returns the characters of a Bool, Number or String, and "" for any other node.
func (n *Node) Scalar() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Text
}

// Describe names the node's kind for a message.
func (n *Node) Describe() string {
	return [...]string{"empty", "true or false", "a number", "text", "a list", "a mapping"}[n.Kind]
}

// IsNumber reports whether text is a number in JSON's spelling, which `007` and `0x1F` are not.
func IsNumber(text string) bool {
	digits := func() bool {
		before := len(text)
		for text != "" && '0' <= text[0] && text[0] <= '9' {
			text = text[1:]
		}
		return len(text) < before
	}
	skip := func(chars string) bool {
		found := text != "" && strings.IndexByte(chars, text[0]) >= 0
		if found {
			text = text[1:]
		}
		return found
	}
	skip("-")
	if !skip("0") && !digits() || skip(".") && !digits() {
		return false
	}
	if skip("eE") {
		skip("+-")
		return digits() && text == ""
	}
	return text == ""
}

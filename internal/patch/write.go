package patch

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"docsite/internal/tree"
)

const (
	indentStep = 2
	shortList  = 60 // characters of a list that stands on one line
)

// block returns the members or items as lines, in the file's own language.
func (e *editor) block(n *tree.Node) string {
	if e.file.isJSON() {
		return n.Indented() + "\n"
	}
	// The library keeps a whole document in memory twice, so it gets a few members at a time.
	if n.Is(tree.List) {
		return dump(e.yamlNode(n, false))
	}
	var text strings.Builder
	for members := range slices.Chunk(n.Members, 256) {
		text.WriteString(dump(e.yamlNode(&tree.Node{Kind: tree.Map, Members: members}, false)))
	}
	return text.String()
}

// inline returns a Map or a List in brackets, on one line.
func (e *editor) inline(n *tree.Node) string {
	if e.file.isJSON() {
		return n.JSON()
	}
	return strings.TrimSpace(dump(e.yamlNode(n, true)))
}

// dump gives no text where it fails, which then does not read back as it should.
func dump(node *yaml.Node) string {
	text, _ := yaml.Dump(node, yaml.WithIndent(indentStep), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode())
	return string(text)
}

func (e *editor) yamlNode(n *tree.Node, inFlow bool) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	switch n.Kind {
	case tree.String:
		return yamlText(n.Text, inFlow)
	case tree.Null:
		if inFlow || n.Text != "" {
			node.Value = "null"
		}
	case tree.List:
		node.Kind = yaml.SequenceNode
		for _, item := range n.Items {
			node.Content = append(node.Content, e.yamlNode(item, inFlow))
		}
	case tree.Map:
		node.Kind = yaml.MappingNode
		for _, member := range n.Members {
			key := yamlText(member.Name, true)
			if !inFlow {
				key.HeadComment = e.comments[member.Value]
			}
			// A list of errors grows, and one line for each keeps its changes easy to review.
			node.Content = append(node.Content, key, e.yamlNode(member.Value, inFlow || member.Name != "errors" && isShort(member.Value)))
		}
	}
	if inFlow && !n.IsScalar() {
		node.Style = yaml.FlowStyle
	}
	return node
}

func isShort(list *tree.Node) bool {
	return list.Is(tree.List) && len(list.Items) < shortList && len(list.JSON()) <= shortList &&
		!slices.ContainsFunc(list.Items, func(item *tree.Node) bool { return !item.IsScalar() })
}

func yamlText(text string, oneLine bool) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	isOdd := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) })
	// Other YAML readers would take these for numbers, dates or flags.
	isAmbiguous := text == "" || strings.Trim(text, "0123456789+-._:eExXoO") == "" && strings.ContainsAny(text, "0123456789") ||
		slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "<<", "="}, strings.ToLower(text))
	switch hasLines := strings.Contains(text, "\n"); {
	case isOdd || isAmbiguous || hasLines && (oneLine || text != strings.TrimSpace(text)):
		node.Style = yaml.DoubleQuotedStyle
	case hasLines:
		node.Style = yaml.LiteralStyle
	}
	return node
}

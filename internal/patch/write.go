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
	if n.Is(tree.List) {
		return dump(e.yamlNode(n, false))
	}
	// The library keeps all that it has written of a document in memory, so it gets one member at a time.
	var text strings.Builder
	for _, member := range n.Members {
		const many, longestPlainKey = 16, 100
		if len(member.Value.Members) < many || len(member.Name) > longestPlainKey || strings.ContainsFunc(member.Name, isOdd) {
			text.WriteString(dump(e.yamlNode(tree.NewMap().With(member.Name, member.Value), false)))
			continue
		}
		text.WriteString(dump(e.yamlNode(tree.NewMap().With(member.Name, &tree.Node{}), false)))
		text.WriteString(indented(e.block(member.Value), strings.Repeat(" ", indentStep), "\n"))
	}
	return text.String()
}

func isOdd(r rune) bool { return !unicode.IsGraphic(r) }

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
	needsEscapes := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isOdd(r) })
	// Other YAML readers would take these for numbers, dates or flags.
	isAmbiguous := text == "" || strings.Trim(text, "0123456789+-._:eExXoO") == "" && !unicode.IsLetter(rune(text[0])) && strings.ContainsAny(text, "0123456789") ||
		slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "<<", "="}, strings.ToLower(text))
	switch hasLines := strings.Contains(text, "\n"); {
	case needsEscapes || isAmbiguous || hasLines && (oneLine || text != strings.TrimSpace(text)):
		node.Style = yaml.DoubleQuotedStyle
	case hasLines:
		node.Style = yaml.LiteralStyle
	}
	return node
}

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
	var text strings.Builder
	e.writeBlock(&text, n, "")
	return text.String()
}

// writeBlock gives the library a large value in batches, since it keeps all that it has written in memory.
func (e *editor) writeBlock(text *strings.Builder, n *tree.Node, indent string) {
	const batch, longestPlainKey = 64, 100
	write := func(part *tree.Node) { text.WriteString(indented(dump(e.yamlNode(part, false)), indent, "\n")) }
	for items := range slices.Chunk(n.Items, batch) {
		write(tree.NewList(items...))
	}
	needsBatches := func(member tree.Member) bool {
		size := 0
		member.Value.Walk(func(*tree.Node) { size++ })
		return size > batch && len(member.Name) <= longestPlainKey && !strings.ContainsFunc(member.Name, isOdd)
	}
	for members := range slices.Chunk(n.Members, batch) {
		for len(members) > 0 {
			small := slices.IndexFunc(members, needsBatches)
			if small == 0 {
				write(tree.NewMap().With(members[0].Name, &tree.Node{}))
				e.writeBlock(text, members[0].Value, indent+strings.Repeat(" ", indentStep))
				members = members[1:]
				continue
			}
			if small < 0 {
				small = len(members)
			}
			write(&tree.Node{Kind: tree.Map, Members: members[:small]})
			members = members[small:]
		}
	}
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

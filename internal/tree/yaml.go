package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"docsite/internal/diag"
	"docsite/internal/source"
)

// MaxAliased is how many values a file's aliases may stand for; 64 bytes of text count as one.
const MaxAliased = 1_000_000

// ParseYAML reads every document of a YAML text, with aliases and merge keys resolved.
// After a mistake it returns the documents before it.
func ParseYAML(name string, text []byte) ([]*Node, diag.List) {
	// The parser counts brackets and indentation apart, so convert checks the depth again.
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithV3Defaults(),
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth+1))))
	if err != nil {
		return nil, diag.List{yamlMistake(name, text, err)}
	}
	c := converter{file: name, anchors: map[*yaml.Node]anchored{}}
	var documents []*Node
	for {
		var document yaml.Node
		err := loader.Load(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return documents, diag.List{yamlMistake(name, text, err)}
		}
		for _, content := range document.Content {
			node := c.convert(content, 0, new(Node))
			if c.findings != nil {
				return documents, c.findings
			}
			documents = append(documents, node)
		}
	}
}

// yamlFixes maps a part of the parser's message to what people usually did.
var yamlFixes = [][2]string{
	{"mapping values are not allowed", `put text that holds ": " in quotes, and indent keys of one mapping alike`},
	{"cannot start any token", "indent with spaces, not tabs, and put text that starts with `, @ or % in quotes"},
	{"tab character", "indent with spaces, not tabs"},
	{"unknown anchor", "define the anchor first, or put text that starts with * in quotes"},
	{"expected ','", "close the bracket, and put text that holds a comma, colon or bracket in quotes"},
	{"expected key", "indent keys of one mapping alike, and put text that starts with a quote or bracket in quotes"},
	{"expected ':'", "put a colon and a space after the key, or indent this text under the key that it continues"},
	{"escape character", "put text that holds a backslash in single quotes"},
	{"end of stream", "close the quote"},
	{"control characters", "remove the control character"},
}

func yamlMistake(name string, text []byte, err error) diag.Finding {
	mistake, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return source.Syntax.At(diag.Pos{File: name, Line: 1, Column: 1}, "invalid YAML: %v", err)
	}
	pos := diag.Pos{File: name, Line: mistake.Mark.Line, Column: mistake.Mark.Column}
	if pos.Line == 0 {
		pos = source.NewLocator(name, text).At(mistake.Mark.Index)
	}
	if strings.Contains(mistake.Message, "max depth") {
		return tooDeep(pos)
	}
	finding := source.Syntax.At(pos, "invalid YAML: %s", mistake.Message)
	if start := mistake.ContextMark.Line; start > 0 && start != pos.Line {
		finding = source.Syntax.At(pos, "invalid YAML: %s, %s from line %d", mistake.Message, mistake.ContextMsg, start)
	}
	if fix := pastedFix(text, pos.Line); fix != "" {
		return finding.WithFix("%s", fix)
	}
	for _, known := range yamlFixes {
		if strings.Contains(mistake.Message, known[0]) {
			return finding.WithFix("%s", known[1])
		}
	}
	return finding
}

// pastedFix names what copying from a web page or a chat has left on the line, or the one before.
func pastedFix(text []byte, line int) string {
	number := 0
	for content := range bytes.Lines(text) {
		switch number++; {
		case number < line-1:
		case number > line:
			return ""
		case bytes.HasPrefix(content, []byte("```")):
			return "remove the Markdown fence around the file"
		case bytes.Contains(content, []byte(":\u00a0")) || bytes.HasPrefix(bytes.TrimLeft(content, " "), []byte("\u00a0")):
			return fmt.Sprintf("replace the no-break spaces on line %d with ordinary ones", number)
		}
	}
	return ""
}

func tooDeep(pos diag.Pos) diag.Finding {
	return source.Limit.At(pos, "values nest more than %d levels deep", MaxDepth)
}

// anchored is a converted anchor, with what each alias of it adds to the document.
type anchored struct {
	node         *Node
	size, height int
}

type converter struct {
	file                   string
	anchors                map[*yaml.Node]anchored
	size, aliased, deepest int
	findings               diag.List
}

func (c *converter) pos(y *yaml.Node) diag.Pos {
	return diag.Pos{File: c.file, Line: y.Line, Column: y.Column}
}

func (c *converter) fail(finding diag.Finding) *Node {
	if c.findings == nil {
		c.findings.Add(finding)
	}
	return &Node{}
}

// convert fills node, unless y is an alias. The values of one list or map are allocated together.
func (c *converter) convert(y *yaml.Node, depth int, node *Node) *Node {
	if y.Kind == yaml.AliasNode {
		return c.alias(y, depth)
	}
	if depth > MaxDepth {
		return c.fail(tooDeep(c.pos(y)))
	}
	node.Pos = c.pos(y)
	sizeBefore, deepestBefore := c.size, c.deepest
	c.size += 1 + len(y.Value)/64
	c.deepest = depth
	switch y.Kind {
	case yaml.SequenceNode:
		node.Kind, node.Items = List, make([]*Node, len(y.Content))
		values := make([]Node, len(y.Content))
		for i, item := range y.Content {
			node.Items[i] = c.convert(item, depth+1, &values[i])
		}
	case yaml.MappingNode:
		node.Kind, node.Members = Map, c.members(y, depth+1)
	default:
		node.Kind, node.Text = scalarKind(y), y.Value
		if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") {
			// YAML takes the first word of "!important notice" for a tag, and would drop it.
			node.Kind, node.Text = String, strings.TrimSpace(y.Tag+" "+y.Value)
		}
	}
	if y.Anchor != "" {
		c.anchors[y] = anchored{node, c.size - sizeBefore, c.deepest - depth}
	}
	c.deepest = max(c.deepest, deepestBefore)
	return node
}

func (c *converter) alias(y *yaml.Node, depth int) *Node {
	target, done := c.anchors[y.Alias]
	c.size += target.size
	c.aliased += target.size
	c.deepest = max(c.deepest, depth+target.height)
	switch {
	case !done:
		return c.fail(source.Limit.At(c.pos(y), "the alias *%s stands inside its own anchor", y.Value).
			WithFix("write the value out, since a value cannot hold itself"))
	case c.aliased > MaxAliased:
		return c.fail(source.Limit.At(c.pos(y), "aliases expand to more than %d values", MaxAliased).
			WithFix("use fewer aliases inside other anchors"))
	case c.deepest > MaxDepth:
		return c.fail(tooDeep(c.pos(y)))
	}
	return target.node
}

func (c *converter) members(y *yaml.Node, depth int) []Member {
	members, values := make([]Member, 0, len(y.Content)/2), make([]Node, len(y.Content)/2)
	var merged []Member
	for i := 0; i+1 < len(y.Content) && c.findings == nil; i += 2 {
		key := y.Content[i]
		name := key.Value
		c.size += len(name) / 64
		if key.Kind != yaml.ScalarNode || key.Anchor != "" {
			converted := c.convert(key, depth, new(Node))
			if name = converted.Text; !converted.IsScalar() {
				c.fail(source.Syntax.At(c.pos(key), "a key must be text, not %s", converted.Describe()).
					WithFix("put text that starts with a bracket or a brace in quotes"))
			}
		}
		value := c.convert(y.Content[i+1], depth, &values[i/2])
		if key.Tag != "!!merge" {
			members = append(members, Member{Name: name, Value: value, Pos: c.pos(key)})
			continue
		}
		for _, mapping := range append([]*Node{value}, value.Items...) {
			if mapping.IsScalar() {
				c.fail(source.Syntax.At(c.pos(key), "<< merges mappings, not %s", mapping.Describe()).
					WithFix("give it an alias of a mapping, such as <<: *defaults"))
			}
			merged = append(merged, mapping.Members...)
		}
	}
	return withDefaults(members, merged)
}

// withDefaults appends each default whose name no earlier member has.
func withDefaults(members, defaults []Member) []Member {
	if defaults == nil {
		return members
	}
	taken := map[string]bool{}
	for _, member := range members {
		taken[member.Name] = true
	}
	for _, member := range defaults {
		if !taken[member.Name] {
			taken[member.Name] = true
			members = append(members, member)
		}
	}
	return members
}

// scalarKind keeps as text whatever JSON would spell differently, so no digit is ever lost.
func scalarKind(y *yaml.Node) Kind {
	switch {
	case y.Tag == "!!null":
		return Null
	case y.Tag == "!!bool":
		return Bool
	case (y.Style == 0 || y.Tag == "!!int" || y.Tag == "!!float") && IsNumber(y.Value):
		return Number
	}
	return String
}

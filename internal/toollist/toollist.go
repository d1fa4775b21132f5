// Package toollist reads what the tools of an MCP tools/list declare about failures: the codes
// under a key of _meta, and those in the failure branch of outputSchema.
package toollist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Options overrides what is otherwise worked out.
type Options struct {
	declared.Options
	MetaKey     string // the key of _meta that lists a tool's codes
	ExpectedKey string // that key, if any tool has it
}

// List is what a server's tools declare. Each endpoint has at most one response, its failure branch.
type List struct {
	declared.API
	MetaKey string          // "" when no tool lists codes in _meta
	Meta    map[string]Meta // by tool, for the tools that have the key
}

// Meta is the codes that one tool lists in _meta.
type Meta struct {
	Node  *tree.Node // the list or mapping as written
	Codes []*tree.Node
}

// Read reads a saved tools/list: a result, a JSON-RPC response, an array of tools, or an array of
// pages. The result is nil when the findings hold an error.
func Read(file source.File, options Options) (*List, diag.List) {
	r := declared.NewReader(options.Options)
	document := r.Open(file)
	if document == nil {
		return nil, r.Findings
	}
	// An event stream with one message reads as YAML.
	if message := document.Get("data"); message.Get("result") != nil {
		document = message
	}
	tools, found := toolsIn(document)
	if !found {
		return nil, diag.List{declared.NotSource.At(diag.Pos{File: file.Name}, "this is no list of MCP tools").
			WithFix("save the answer to tools/list: its result, the whole response, or the array of tools")}
	}
	return read(r, document, tools, options)
}

// FromTools is Read for the tools that a running server listed.
func FromTools(tools []*tree.Node, options Options) (*List, diag.List) {
	return read(declared.NewReader(options.Options), tree.NewList(tools...), tools, options)
}

func toolsIn(n *tree.Node) (tools []*tree.Node, found bool) {
	if list := cmp.Or(n.Get("result", "tools"), n.Get("tools")); list.Is(tree.List) {
		return list.Items, true
	}
	if n.Get("name").IsScalar() && n.Get("inputSchema") != nil {
		return []*tree.Node{n}, true
	}
	for _, item := range n.Elements() {
		if page, isPage := toolsIn(item); isPage {
			tools = append(tools, page...)
		} else if item.Get("name").IsScalar() {
			tools = append(tools, item)
		}
	}
	return tools, len(tools) > 0 || n.Is(tree.List) && len(n.Items) == 0
}

func read(r *declared.Reader, document *tree.Node, tools []*tree.Node, options Options) (*List, diag.List) {
	list := &List{API: declared.API{Document: document}, MetaKey: cmp.Or(options.MetaKey, metaKey(tools)), Meta: map[string]Meta{}}
	if options.MetaKey == "" && slices.ContainsFunc(tools, func(tool *tree.Node) bool { return codeList(tool.Get("_meta", options.ExpectedKey)) != nil }) {
		list.MetaKey = options.ExpectedKey
	}
	list.Name = cmp.Or(document.Get("serverInfo", "name"), document.Get("server", "name")).Scalar()
	for _, tool := range tools {
		name := tool.Get("name")
		if name.Scalar() == "" {
			r.Findings.Add(declared.NotSource.At(tool.Pos, "this tool has no name").WithFix("give it the name that tools/call takes"))
			continue
		}
		endpoint := &declared.Endpoint{Name: name.Text, Pos: name.Pos, Description: dedented(tool.Get("description").Scalar())}
		if endpoint.Description == "" {
			endpoint.Summary = cmp.Or(tool.Get("title"), tool.Get("annotations", "title")).Scalar()
		}
		if schema := cmp.Or(tool.Get("outputSchema"), tool.Get("output_schema")); schema != nil {
			r.Embed(schema)
			if body := failureBranch(r, schema); len(body.Shapes) > 0 {
				endpoint.Responses = []*declared.Response{{Pos: schema.Pos, Bodies: []declared.Body{body}}}
			}
		}
		if codes := codeList(tool.Get("_meta", list.MetaKey)); codes != nil {
			list.Meta[name.Text] = Meta{Node: codes, Codes: codesIn(codes)}
		}
		list.Endpoints = append(list.Endpoints, endpoint)
	}
	if len(list.Meta) == 0 {
		list.MetaKey = ""
	}
	if r.FindCodes(&list.API, diag.Pos{File: document.Pos.File}); r.Failed() {
		return nil, r.Findings
	}
	return list, r.Findings
}

// dedented takes the source code's indentation off a Python docstring, which Markdown would show as code.
// The line of its closing quotes tells how deep that is.
func dedented(description string) string {
	if end := strings.LastIndex(description, "\n"); end >= 0 && strings.TrimSpace(description[end:]) == "" {
		return strings.ReplaceAll(description, description[end:], "\n")
	}
	return description
}

// failureBranch returns the alternatives of a schema that describe a failure. Without any, it
// returns those that have a member for one beside their results.
func failureBranch(r *declared.Reader, schema *tree.Node) declared.Body {
	named := map[*tree.Node]bool{}
	for _, branch := range slices.Concat(schema.Get("anyOf").Elements(), schema.Get("oneOf").Elements()) {
		if declared.IsErrorName(branch.Get("$ref").Scalar()) {
			for _, shape := range r.Shapes(branch) {
				named[shape.Get("properties")] = true
			}
		}
	}
	var failures, mixed []*declared.Shape
	for _, shape := range r.Shapes(schema) {
		if shape.IsFailure() || named[shape.Get("properties")] {
			failures = append(failures, shape)
		} else if wrapped := wrappedFailure(shape); wrapped != nil {
			failures = append(failures, wrapped)
		} else if slices.ContainsFunc(shape.Names(), declared.Words("error errorcode errcode failure problem").Has) {
			mixed = append(mixed, shape)
		}
	}
	if failures != nil {
		return declared.Body{Shapes: failures}
	}
	return declared.Body{Shapes: mixed, Mixed: true}
}

// wrappedFailure returns the failure of a schema whose only member is a result or a failure, or nil.
// Servers wrap a union so, since an outputSchema has to be an object.
func wrappedFailure(shape *declared.Shape) *declared.Shape {
	if names := shape.Names(); len(names) == 1 {
		if failures := declared.FailuresAmong(shape.Member(names[0])); failures != nil {
			return shape.With(names[0], failures)
		}
	}
	return nil
}

// metaKey returns the key of _meta under which the most tools list codes, or "".
func metaKey(tools []*tree.Node) string {
	best, counts := "", map[string]int{}
	for _, tool := range tools {
		for _, member := range tool.Get("_meta").Entries() {
			name := member.Name[strings.LastIndex(member.Name, "/")+1:]
			isNamed := declared.IsErrorName(name) || declared.Plain(name) == "codes" ||
				slices.ContainsFunc(member.Value.Entries(), func(inner tree.Member) bool { return declared.IsErrorName(inner.Name) })
			if isNamed && len(codesIn(codeList(member.Value))) > 0 {
				if counts[member.Name]++; counts[member.Name] > counts[best] {
					best = member.Name
				}
			}
		}
	}
	return best
}

// codeList returns the list or mapping of codes in the value of a key of _meta, or nil.
func codeList(n *tree.Node) *tree.Node {
	for _, member := range n.Entries() {
		if declared.Words("codes errors errorcodes").Has(member.Name) && !member.Value.IsScalar() {
			return member.Value
		}
	}
	if n.IsScalar() {
		return nil
	}
	return n
}

func codesIn(list *tree.Node) []*tree.Node {
	var codes []*tree.Node
	for _, item := range list.Elements() {
		if code := codeOf(item); code.Scalar() != "" {
			codes = append(codes, code)
		}
	}
	for _, member := range list.Entries() {
		codes = append(codes, &tree.Node{Kind: tree.String, Text: member.Name, Pos: member.Pos})
	}
	return codes
}

// codeOf returns the code of one item of such a list. An HTTP status or a number that JSON-RPC
// reserves is shared by many failures, so it yields to a name beside it.
func codeOf(item *tree.Node) *tree.Node {
	code, name := item.Get("code"), cmp.Or(item.Get("error"), item.Get("reason"), item.Get("name"))
	number, _ := strconv.Atoi(code.Scalar())
	if isShared := number >= 400 && number <= 599 || number >= -32768 && number <= -32000; isShared && declared.LooksLikeCode(name.Scalar()) {
		return name
	}
	return cmp.Or(code, name, item)
}

// Package mcpserver gives agents the answers of package explain, as MCP tools.
//
// Its own failures, and their part of tools/list, are made from the catalog in examples/docsite-mcp.
package mcpserver

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	docsitemcp "docsite/examples/docsite-mcp"
	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/explain"
	"docsite/internal/export"
	"docsite/internal/tree"
)

//go:embed schemas.yaml
var schemasFile []byte

type server struct {
	api *explain.Reference
	own *catalog.Catalog
}

// New returns a server that answers from the API's reference.
func New(api *explain.Reference, version string) (*mcp.Server, error) {
	own, findings := catalog.Merge([]*catalog.Part{catalog.NewPart(tree.ParseYAML("catalog.yaml", docsitemcp.Catalog))})
	schemas, more := tree.ParseYAML("schemas.yaml", schemasFile)
	if findings = append(findings, more...); len(findings) > 0 {
		return nil, fmt.Errorf("the server's own %s: %s", findings[0].Pos, findings[0].Message)
	}
	s := &server{api, own}
	result := mcp.NewServer(&mcp.Implementation{Name: "docsite", Title: api.Catalog.Title(), Version: version}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}, // no logging, and the list never changes
		Instructions: "The reference for " + api.Catalog.Title() + ". When a call to that API fails, pass its response to " +
			"explain_response before you retry it.",
	})
	for _, tool := range own.Tools {
		input := schemas[0].Get(tool.Name, "input")
		result.AddTool(s.describe(tool, input, schemas[0].Get(tool.Name, "success")), s.handler(answers[tool.Name], input))
	}
	return result, nil
}

func (s *server) describe(tool *catalog.Endpoint, input, success *tree.Node) *mcp.Tool {
	exported := export.Tool(s.own, tool)
	output := exported.Get("outputSchema")
	branches := output.Get("anyOf")
	branches.Items = slices.Insert(branches.Items, 0, success)
	meta := mcp.Meta{}
	for _, member := range exported.Get("_meta").Members {
		meta[member.Name] = member.Value
	}
	return &mcp.Tool{Name: tool.Name, Description: tool.Description, Meta: meta, InputSchema: input, OutputSchema: output,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}}
}

func (s *server) handler(answer answerFunc, input *tree.Node) mcp.ToolHandler {
	return func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		arguments, err := readArguments(request.Params.Arguments, input)
		if err != nil {
			return s.failure(err)
		}
		text, structured, err := answer(s.api, arguments)
		if err != nil {
			return s.failure(err)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: structured}, nil
	}
}

// badArguments is the reason why a tool cannot use its arguments.
type badArguments struct{ error }

func readArguments(raw json.RawMessage, schema *tree.Node) (*tree.Node, error) {
	arguments := tree.NewMap()
	if len(raw) > 0 && string(raw) != "null" {
		parsed, findings := tree.ParseJSON("arguments", raw)
		if parsed == nil {
			return nil, badArguments{errors.New(findings[0].Message)}
		}
		arguments = parsed
	}
	if fault := new(conform.Checker).Check(schema, arguments); fault != nil {
		return nil, badArguments{errors.New(strings.TrimPrefix(strings.TrimPrefix(fault.Path, ".")+": "+fault.Text, ": "))}
	}
	return arguments, nil
}

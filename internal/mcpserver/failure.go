package mcpserver

import (
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/explain"
	"docsite/internal/tree"
)

// failure turns an error into the tool result that the server's own catalog describes.
func (s *server) failure(err error) (*mcp.CallToolResult, error) {
	var code string
	values := tree.NewMap()
	if missing, ok := errors.AsType[*explain.NotFound](err); ok {
		code = missing.Noun + "_not_found"
		values.With("name", tree.NewString(missing.Name)).With("suggestions", tree.NewStrings(missing.Near...)).
			With("advice", tree.Stated(s.api.Catalog.Service.UnknownCode))
	} else if errors.Is(err, explain.ErrNoCode) {
		code = "no_code_in_response"
	} else if _, ok := errors.AsType[badArguments](err); ok {
		code = "invalid_arguments"
		values.With("reason", tree.NewString(err.Error()))
	} else {
		return nil, err
	}
	result := &mcp.CallToolResult{}
	sent := envelope.For(s.own, withValues(s.own.Entry(code), values), catalog.MCP, nil).Body
	result.IsError, result.StructuredContent = sent.Get("isError").IsTrue(), sent.Get("structuredContent")
	for _, block := range sent.Get("content").Items {
		result.Content = append(result.Content, &mcp.TextContent{Text: block.Get("text").Text})
	}
	return result, nil
}

// withValues returns the code with real values in the place of its fields' examples.
func withValues(e *catalog.Entry, values *tree.Node) *catalog.Entry {
	actual := *e
	actual.Fields = nil
	for _, field := range e.Fields {
		if value := values.Get(field.Name); value != nil {
			actual.Fields = append(actual.Fields, &catalog.Field{Name: field.Name, Schema: tree.NewMap().With("example", value)})
		}
	}
	return &actual
}

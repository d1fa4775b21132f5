package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/testproject"
)

func TestImportReadsEveryPageOfAServerAndCallsNoTool(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "Notes", Version: "1"}, &mcp.ServerOptions{PageSize: 2})
	for i := range 5 {
		tool := &mcp.Tool{Name: fmt.Sprint("tool_", i), InputSchema: map[string]any{"type": "object"},
			Meta: mcp.Meta{"example.notes/errors": []string{fmt.Sprint("code_", i)}}}
		server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			t.Error("a tool was called")
			return &mcp.CallToolResult{}, nil
		})
	}
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	defer web.Close()

	var out strings.Builder
	dir := t.TempDir()
	if status := run(t.Context(), []string{"-C", dir, "import", "mcp", "--mcp-url", web.URL}, nil, &out, &out); status != 0 {
		t.Fatal(out.String())
	}
	c := testproject.Load(t, dir)
	if len(c.Tools) != 5 || len(c.Errors) != 5 || c.Service.Name != "Notes" || c.Service.MetaKey != "example.notes/errors" || !c.Tool("tool_4").Sends(c.Entry("code_4")) {
		t.Errorf("the import said %s", out.String())
	}
}

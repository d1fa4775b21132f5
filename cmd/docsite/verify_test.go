package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const notesToken = "a-token-for-notes"

// deployedNotes is the guide's service on loopback, with a REST twin.
func deployedNotes(t *testing.T) string {
	failure := func(code string) map[string]string { return map[string]string{"error": code, "message": "No."} }
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	server.AddTool(&mcp.Tool{Name: "note_get", InputSchema: map[string]any{"type": "object"}, Meta: mcp.Meta{"com.example/errors": []string{"not_found", "locked"}}},
		func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			code := map[string]string{`{"id":"none"}`: "not_found", `{"id":"2"}`: "locked"}[string(request.Params.Arguments)]
			return &mcp.CallToolResult{IsError: true, StructuredContent: failure(code)}, nil
		})
	routes := http.NewServeMux()
	routes.Handle("/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	routes.HandleFunc("GET /notes/none", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		_ = json.NewEncoder(w).Encode(failure("not_found"))
	})
	guard := auth.RequireBearerToken(func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		if token != notesToken {
			return nil, auth.ErrInvalidToken
		}
		return &auth.TokenInfo{Expiration: time.Now().Add(time.Hour)}, nil
	}, &auth.RequireBearerTokenOptions{ResourceMetadataURL: "https://notes.example/metadata"})
	listener := httptest.NewServer(guard(routes))
	t.Cleanup(listener.Close)
	return listener.URL
}

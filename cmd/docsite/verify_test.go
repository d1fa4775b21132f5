package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/testproject"
)

// guideBlock matches a code block, and the name of a file where one ends the sentence before it.
var guideBlock = regexp.MustCompile("(?s)(?:`([\\w./]+\\.\\w+)`:\n\n)?```(\\w+)\n(.*?)```")

// The guide's files are saved and its commands run, in order, and each must print what the guide shows.
func TestTheGuideToVerifying(t *testing.T) {
	t.Parallel()
	modules, dir, deployed := testproject.NeedNodeModules(t), t.TempDir(), deployedNotes(t)
	guide, err := os.ReadFile(testproject.Repo("docs", "verifying.md"))
	if err != nil {
		t.Fatal(err)
	}
	commands := 0
	shell := func(line string) (string, error) {
		commands++
		command := exec.Command("sh", "-c", strings.ReplaceAll(line, "https://notes.example", deployed))
		command.Dir, command.Env = dir, append(os.Environ(), "NOTES_TOKEN="+notesToken)
		out, err := command.CombinedOutput()
		return string(out), err
	}
	for _, block := range guideBlock.FindAllStringSubmatch(string(guide), -1) {
		switch file, language, text := block[1], block[2], block[3]; {
		case file != "":
			testproject.Write(t, dir, testproject.Files{file: text})
			if strings.HasPrefix(file, ".github/") {
				lastStep := text[strings.LastIndex(text, "run: ")+len("run: "):]
				if out, err := shell(lastStep); err == nil || !strings.Contains(out, "::error file=probes.yaml,line=2,col=24,title=undocumented-code::") {
					t.Errorf("the CI job gives %v:\n%s", err, out)
				}
			}
		case strings.HasPrefix(text, "npm install"):
			if err := os.Symlink(modules, filepath.Join(dir, "node_modules")); err != nil {
				t.Fatal(err)
			}
		case language == "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				if got, err := shell(line); strings.TrimSpace(got) != strings.TrimSpace(want) || (err != nil) != strings.Contains(want, "error:") {
					t.Errorf("$ %s\ngives %v:\n%s", line, err, got)
				}
			}
		default:
			if out, err := shell(text); err != nil || !strings.Contains(out, "2 probe calls") {
				t.Errorf("%sgives %v:\n%s", text, err, out)
			}
		}
	}
	if commands < 8 {
		t.Errorf("only %d commands were found", commands)
	}
}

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

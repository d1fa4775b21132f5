package verify

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/catalog"
	"docsite/internal/mcpclient"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

const rightToken = "the-right-token"

// The test binary is also the Go server on stdio.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "play" {
		_ = readService(os.Args[2]).sdkServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	os.Exit(m.Run())
}

// service is testdata/service.yaml.
type service struct {
	file  string // it as JSON, for a server in another process
	Auth  *struct{ Accepts, Metadata string }
	Tools []*mcp.Tool
	Calls map[string]struct {
		Result *mcp.CallToolResult
		Error  *jsonrpc.Error
		Hangs  bool
		Dies   bool
	}
	Requests map[string]struct {
		Status  int
		Headers map[string]string
		Body    json.RawMessage
	}
}

// fixture returns a file of testdata, after replacing each old text with the new one that follows it.
func fixture(t testing.TB, name string, edits ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for ; len(edits) > 0; edits = edits[2:] {
		if !strings.Contains(text, edits[0]) {
			t.Fatalf("%s does not hold %q", name, edits[0])
		}
		text = strings.Replace(text, edits[0], edits[1], 1)
	}
	return text
}

func newService(t *testing.T, edits ...string) *service {
	t.Helper()
	documents, mistakes := tree.ParseYAML("service.yaml", []byte(fixture(t, "service.yaml", edits...)))
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	return readService(fileOf(t, "service.json", documents[0].JSON())[0].Path)
}

func readService(file string) *service {
	s := &service{file: file}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, s)
	}
	if err != nil {
		panic(err)
	}
	return s
}

func (s *service) sdkServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, &mcp.ServerOptions{PageSize: 3})
	for _, tool := range s.Tools {
		server.AddTool(tool, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			switch call := s.Calls[tool.Name]; {
			case call.Dies:
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(3)
			case call.Hangs:
				<-ctx.Done()
			case call.Error != nil:
				return nil, call.Error
			case call.Result != nil:
				return call.Result, nil
			}
			return nil, fmt.Errorf("%s has no answer", tool.Name)
		})
	}
	return server
}

func (s *service) guard(handler http.Handler) http.Handler {
	if s.Auth == nil {
		return handler
	}
	return auth.RequireBearerToken(func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		if token != s.Auth.Accepts && s.Auth.Accepts != "any" {
			return nil, auth.ErrInvalidToken
		}
		return &auth.TokenInfo{Expiration: time.Now().Add(time.Hour)}, nil
	}, &auth.RequireBearerTokenOptions{ResourceMetadataURL: s.Auth.Metadata})(handler)
}

func (s *service) mcpHandler(revision string) http.Handler {
	server := s.sdkServer()
	options := &mcp.StreamableHTTPOptions{Stateless: revision == catalog.Revision20260728}
	return s.guard(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
}

func (s *service) restHandler() http.Handler {
	return s.guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := s.Requests[r.Method+" "+r.URL.Path]
		w.Header().Set("Content-Type", "application/json")
		for name, value := range answer.Headers {
			w.Header().Set(name, value)
		}
		w.WriteHeader(answer.Status)
		_, _ = w.Write(answer.Body)
	}))
}

func listen(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// player starts a service in one SDK, on one transport.
type player func(t *testing.T, s *service, revision string) mcpclient.Server

func goOverHTTP(t *testing.T, s *service, revision string) mcpclient.Server {
	return mcpclient.Server{URL: listen(t, s.mcpHandler(revision)), Credentials: mcpclient.Bearer(rightToken)}
}

func goOnStdio(_ *testing.T, s *service, _ string) mcpclient.Server {
	return mcpclient.Server{Command: `"` + os.Args[0] + `" play "` + s.file + `"`}
}

func typeScriptOnStdio(t *testing.T, s *service, _ string) mcpclient.Server {
	testproject.NeedNodeModules(t)
	return mcpclient.Server{Command: `node testdata/server.mjs "` + s.file + `"`}
}

// typeScriptOverHTTP starts one process for all the services of a test, since Node starts slowly.
func typeScriptOverHTTP(t *testing.T) player {
	testproject.NeedNodeModules(t)
	node := exec.Command("node", "testdata/server.mjs")
	node.Stderr = os.Stderr
	stdin, _ := node.StdinPipe()
	stdout, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stdin.Close()
		_ = node.Wait()
	})
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return func(_ *testing.T, s *service, _ string) mcpclient.Server {
		return mcpclient.Server{URL: strings.TrimSpace(address) + "?service=" + url.QueryEscape(s.file), Credentials: mcpclient.Bearer(rightToken)}
	}
}

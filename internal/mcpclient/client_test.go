package mcpclient

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// The test binary is also the servers that the tests start.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "serve" {
		serveStdio(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

func command(behaviour string) string { return `"` + os.Args[0] + `" serve ` + behaviour }

func sdkServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "acme"}, &mcp.ServerOptions{PageSize: 2})
	for i := range 5 {
		server.AddTool(&mcp.Tool{Name: fmt.Sprint("tool", i), InputSchema: json.RawMessage(`{"type":"object"}`)},
			func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return &mcp.CallToolResult{IsError: true, StructuredContent: request.Params.Arguments}, nil
			})
	}
	return server
}

func serveStdio(behaviour string) {
	if behaviour == "sdk" {
		_ = sdkServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		misbehave(behaviour, lines.Bytes(), os.Stdout)
	}
}

var pages atomic.Int64

// misbehave answers one request as a server that no SDK would let one build.
func misbehave(behaviour string, line []byte, out io.Writer) {
	request, _ := tree.ParseJSON("", line)
	answer := func(member, value string) {
		fmt.Fprintf(out, `{"jsonrpc":"2.0","id":%s,%q:%s}`+"\n", request.Get("id").JSON(), member, value)
	}
	switch method := request.Get("method").Scalar(); {
	case request.Get("id") == nil, method == "server/discover" && behaviour == "ignores-discover":
	case method == "server/discover" && behaviour == "dies-on-discover", method == "tools/list" && behaviour == "dies":
		fmt.Fprintln(os.Stderr, "no database at", os.Getenv("ACME_PASSWORD"))
		os.Exit(3)
	case method == "server/discover" && behaviour == "empty-cursor":
		answer("result", `{"resultType":"complete","supportedVersions":["2026-07-28"],"capabilities":{}}`)
	case method == "server/discover":
		answer("error", `{"code":-32601,"message":"no"}`)
	case method == "initialize":
		answer("result", `{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"raw"}}`)
	case behaviour == "hangs":
	case behaviour == "logs":
		fmt.Fprintln(out, "Listening")
	case behaviour == "repeats":
		answer("result", `{"tools":[],"nextCursor":"again"}`)
	case behaviour == "endless":
		answer("result", fmt.Sprintf(`{"tools":[],"nextCursor":"%d"}`, pages.Add(1)))
	case behaviour == "huge":
		answer("result", `"`+strings.Repeat("x", MaxMessage)+`"`)
	case behaviour == "deep":
		answer("result", strings.Repeat("[", 300)+strings.Repeat("]", 300))
	case behaviour == "chatters":
		for err := error(nil); err == nil; {
			_, err = fmt.Fprintln(out, `{"jsonrpc":"2.0","method":"notifications/message"}`)
		}
	case behaviour == "empty-cursor" && request.Get("params", "cursor") == nil:
		answer("result", `{"tools":[{"name":"first"}],"nextCursor":"","ttlMs":60000}`)
	default:
		answer("result", `{"tools":[{"name":"last","inputSchema":7}]}`)
	}
}

// eventWriter sends each line as an event of a stream.
type eventWriter struct{ http.ResponseWriter }

func (w eventWriter) Write(line []byte) (int, error) {
	defer w.ResponseWriter.(http.Flusher).Flush()
	return fmt.Fprintf(w.ResponseWriter, "data: %s\n", line)
}

// rawEndpoint misbehaves over HTTP, and never closes a stream.
func rawEndpoint(t *testing.T, behaviour string) string {
	return listen(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Mcp-Session-Id", "s")
		if r.Method == http.MethodPost && !strings.Contains(string(body), `"id"`) {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		misbehave(behaviour, body, eventWriter{w})
		<-r.Context().Done()
	})
}

func listen(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func sdkHandler(stateless bool) http.HandlerFunc {
	server := sdkServer()
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless}).ServeHTTP
}

func TestEveryRevisionOnBothTransports(t *testing.T) {
	for _, revision := range []string{catalog.Revision20250618, catalog.Revision20251125, catalog.Revision20260728} {
		handler := sdkHandler(revision == catalog.Revision20260728)
		address := listen(t, func(w http.ResponseWriter, r *http.Request) {
			if got := r.Header.Get("Mcp-Protocol-Version"); got != revision && r.Header.Get("Mcp-Session-Id") != "" {
				t.Errorf("a request of a %s session names the revision %q", revision, got)
			}
			handler(w, r)
		})
		for _, server := range []Server{{URL: address, Revision: revision}, {Command: command("sdk"), Revision: revision}} {
			c, err := Connect(t.Context(), server)
			if err != nil {
				t.Fatal(err)
			}
			if tools, err := c.Tools(t.Context()); len(tools) != 5 || c.Revision != revision || c.Name != "acme" {
				t.Errorf("%+v: %d tools of %q on %s, %v", server, len(tools), c.Name, c.Revision, err)
			}
			const sent = `{"z":12345678901234567890,"a":1.50}`
			arguments, _ := tree.ParseJSON("", []byte(sent))
			if reply, err := c.Call(t.Context(), "tool4", arguments, nil); reply.Body.Get("result", "structuredContent").JSON() != sent {
				t.Errorf("%+v: %s, %v", server, reply.Body.JSON(), err)
			}
			if reply, err := c.Call(t.Context(), "absent", nil, nil); reply.Body.Get("error", "code").Scalar() != "-32602" {
				t.Errorf("%+v: %s, %v", server, reply.Body.JSON(), err)
			}
			c.Close()
		}
	}
}

func TestAServerThatMisbehavesEndsInAClearError(t *testing.T) {
	t.Setenv("ACME_PASSWORD", "opensesame")
	for _, test := range []struct {
		behaviour, want string
		timeout         time.Duration
		stdioOnly       bool
	}{
		{behaviour: "fine", want: "last"},
		{behaviour: "empty-cursor", want: "first last"},
		{behaviour: "ignores-discover", want: "last", timeout: 4 * time.Second, stdioOnly: true},
		{behaviour: "dies-on-discover", want: "last", stdioOnly: true},
		{behaviour: "dies", want: "tools/list got no answer: the server ended (exit status 3), and its last words were: no database at [redacted]", stdioOnly: true},
		{behaviour: "logs", want: "(logs belong on stderr): Listening", stdioOnly: true},
		{behaviour: "hangs", want: "the server did not answer tools/list within 2s", timeout: 2 * time.Second},
		{behaviour: "repeats", want: `tools/list repeats the cursor "again"`},
		{behaviour: "endless", want: " pages ", timeout: 2 * time.Second},
		{behaviour: "huge", want: "one answer is larger than 16 MiB"},
		{behaviour: "deep", want: "the answer to tools/list cannot be read"},
		{behaviour: "chatters", want: "the server floods: it sent more than 10000 messages"},
	} {
		t.Run(test.behaviour, func(t *testing.T) {
			t.Parallel()
			servers := []Server{{Command: command(test.behaviour), Timeout: test.timeout}}
			if !test.stdioOnly {
				servers = append(servers, Server{URL: rawEndpoint(t, test.behaviour), Timeout: test.timeout})
			}
			for _, server := range servers {
				tools, err := ListTools(t.Context(), server)
				got := ""
				for _, tool := range tools {
					got += tool.Get("name").Scalar() + " "
				}
				if got += fmt.Sprint(err); !strings.Contains(got, test.want) {
					t.Errorf("%+v:\n got %s\nwant %s", server, got, test.want)
				}
			}
		})
	}
}

func TestRefusalsKeepTheirHeadersAndMaskTheToken(t *testing.T) {
	handler := sdkHandler(false)
	address := listen(t, func(w http.ResponseWriter, r *http.Request) {
		if sent := r.Header.Get("Authorization"); sent != "Bearer the-right-one" {
			w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
			http.Error(w, "refused: "+sent, http.StatusUnauthorized)
			return
		}
		handler(w, r)
	})
	_, err := Connect(t.Context(), Server{URL: address})
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Header.Get("WWW-Authenticate") == "" {
		t.Errorf("without a token: %v", err)
	}
	c, err := Connect(t.Context(), Server{URL: address, Credentials: Bearer("the-right-one")})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	wrong := Bearer("the-wrong-one")
	if reply, err := c.Call(t.Context(), "tool1", nil, &wrong); reply.Status != 401 || !reply.Echoed || reply.Body.Scalar() != "refused: Bearer [redacted]" {
		t.Errorf("with the wrong token: %+v, %v", reply, err)
	}
	if reply, err := c.Call(t.Context(), "tool1", nil, nil); !reply.Body.Get("result", "isError").IsTrue() {
		t.Errorf("after a refusal: %+v, %v", reply, err)
	}
}

func TestRedirectsStayOnTheOrigin(t *testing.T) {
	elsewhere := listen(t, func(http.ResponseWriter, *http.Request) { t.Error("a request reached another origin") })
	handler := sdkHandler(true)
	address := listen(t, func(w http.ResponseWriter, r *http.Request) {
		if target := map[string]string{"/away": elsewhere, "/mcp": "/mcp/"}[r.URL.Path]; target != "" {
			http.Redirect(w, r, target, http.StatusTemporaryRedirect)
			return
		}
		handler(w, r)
	})
	if _, err := ListTools(t.Context(), Server{URL: address + "/mcp"}); err != nil {
		t.Error(err)
	}
	_, err := ListTools(t.Context(), Server{URL: address + "/away?key=hunter2", Credentials: Bearer("the-right-one")})
	if text := fmt.Sprint(err); !strings.Contains(text, "redirects to another origin") || strings.Contains(text, "hunter2") {
		t.Error(text)
	}
}

func TestARedirectNeverTurnsAMessageIntoAGET(t *testing.T) {
	address := listen(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			t.Errorf("%s %s was requested", r.Method, r.URL)
		}
		http.Redirect(w, r, "/v2/mcp", http.StatusMovedPermanently)
	})
	if _, err := ListTools(t.Context(), Server{URL: address}); !strings.Contains(fmt.Sprint(err), `redirects with HTTP 301 to "/v2/mcp"`) {
		t.Error(err)
	}
}

func TestErrorsAboutCredentialsDoNotRepeatThem(t *testing.T) {
	t.Setenv("TWO_LINES", "hunter2\nhunter2")
	for _, headers := range [][]string{{"X-Key=hunter2"}, {"X-Key: hunter2"}, {"X-Key=TWO_LINES"}} {
		if _, err := FromEnvironment("", headers); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", headers, err)
		}
	}
}

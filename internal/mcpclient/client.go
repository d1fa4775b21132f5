// Package mcpclient talks to a running MCP server, over Streamable HTTP or a command's standard
// streams, and returns what the server sent as it sent it.
//
// Every request ends within the timeout, whatever the server does. Credentials go only to the
// origin that was named, and are masked in all that is returned. Close leaves no process behind.
package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// The limits on what a server may send.
const (
	MaxMessage  = 16 << 20 // bytes in one message or HTTP body
	maxTotal    = 64 << 20 // bytes in answer to one request, or in all the pages of a list
	maxMessages = 10_000   // notifications and requests of the server's while it owes an answer
	maxPages    = 10_000
)

// DefaultTimeout leaves time for a server that compiles itself as it starts.
const DefaultTimeout = 30 * time.Second

// Server says how to reach a server: by URL or by Command.
type Server struct {
	URL         string
	Command     string // a line for the system's shell
	Credentials Credentials
	Timeout     time.Duration // for connecting, for the whole list of tools, and for each call
	Revision    string        // the revision to ask for first; the newest when empty
	Version     string        // of docsite, for the server's log
}

// Named reports whether there is a server to talk to.
func (s Server) Named() bool { return s.URL != "" || s.Command != "" }

// Client is a connection to a server, for one goroutine at a time.
type Client struct {
	Revision string // the one that was agreed
	Name     string // what the server calls itself

	server  Server
	mask    *Mask
	link    link
	session *mcp.ClientSession
}

// link is what carries messages: a process or an HTTP endpoint.
type link interface {
	mcp.Transport
	// agreed tells the link which revision the session speaks.
	agreed(revision string)
	// explain puts a failure of the connection in the user's terms.
	explain(err error) error
	// close ends the link around the end of the session, and returns soon whatever the server does.
	close(endSession func())
}

// Refusal is an HTTP answer, other than a success, that ended Connect or Tools.
type Refusal struct {
	Method string
	Reply
}

func (r *Refusal) Error() string {
	text := fmt.Sprintf("the server answered %s with HTTP %s", r.Method, envelope.StatusText(r.Status))
	if message := r.Body.Get("error", "message").Scalar(); message != "" {
		text += fmt.Sprintf(": %.200q", message)
	}
	return text
}

// Connect opens a session in whichever revision the server speaks. The caller must Close it.
func Connect(ctx context.Context, server Server) (*Client, error) {
	server.Timeout = cmp.Or(server.Timeout, DefaultTimeout)
	c := &Client{server: server, mask: NewMask(server.Credentials)}
	ctx, cancel := context.WithTimeout(ctx, server.Timeout)
	defer cancel()
	first, second := cmp.Or(server.Revision, catalog.Revision20260728), catalog.Revision20260728
	if first == second {
		second = catalog.Revision20251125
	}
	err := c.open(ctx, first)
	// Some servers end at the sight of the other style of handshake, so it gets a fresh start.
	if err != nil && ctx.Err() == nil && (server.Command != "" || second > first) && c.open(ctx, second) == nil {
		err = nil
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Client) open(ctx context.Context, revision string) (err error) {
	if c.server.Command != "" {
		c.link, err = startProcess(c.server.Command)
	} else {
		c.link, err = newEndpoint(c.server.URL, c.server.Credentials)
	}
	if err != nil {
		c.link = nil
		return c.mask.Error(err)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "docsite", Version: cmp.Or(c.server.Version, "development")},
		&mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	client.AddSendingMiddleware(c.shakeHands)
	x, err := c.ask(ctx, nil, func(ctx context.Context) (err error) {
		c.session, err = client.Connect(ctx, tappedTransport{c.link}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
		return err
	})
	if c.session == nil {
		if err == nil {
			_, err = c.result(x)
		}
		c.Close()
		return cmp.Or(err, c.mask.Error(fmt.Errorf("the handshake failed: %w", x.sdkError)))
	}
	opened := c.session.InitializeResult()
	c.Revision = opened.ProtocolVersion
	if opened.ServerInfo != nil {
		c.Name = c.mask.Text(opened.ServerInfo.Name)
	}
	return nil
}

// shakeHands keeps time for initialize, as an older server may never answer server/discover,
// and tells the link the revision before the next message leaves.
func (c *Client) shakeHands(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "server/discover" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, c.server.Timeout/2)
			defer cancel()
		}
		result, err := next(ctx, method, request)
		if opened, ok := result.(*mcp.InitializeResult); ok && opened != nil {
			c.link.agreed(opened.ProtocolVersion)
		}
		return result, err
	}
}

// Close ends the session, and the server's processes if Connect started them.
func (c *Client) Close() {
	if c.link == nil {
		return
	}
	c.link.close(func() {
		if c.session != nil {
			_ = c.session.Close() // the answers are in hand; a server's bad goodbye changes none
		}
	})
	c.link, c.session = nil, nil
}

// ask runs one request of the SDK's. It fails only when the server gave no answer of any kind.
func (c *Client) ask(ctx context.Context, as *Credentials, request func(context.Context) error) (*exchange, error) {
	x := &exchange{credentials: as}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, exchangeKey{}, x), c.server.Timeout)
	defer cancel()
	// A write to a server that has stopped reading does not heed the context.
	if p, isProcess := c.link.(*process); isProcess {
		defer context.AfterFunc(ctx, p.abandonWrites)()
	}
	sdkError := request(ctx)
	seen := x.snapshot()
	seen.sdkError = sdkError
	var err error
	switch {
	case seen.response != nil || seen.refusal != nil:
	case errors.Is(ctx.Err(), context.Canceled):
		return seen, errors.New("interrupted")
	case seen.fault != nil:
		err = seen.fault
	case ctx.Err() != nil:
		err = fmt.Errorf("the server did not answer %s within %s", cmp.Or(seen.method, "the request"), c.server.Timeout)
	default:
		err = fmt.Errorf("%s got no answer: %w", cmp.Or(seen.method, "the request"), c.link.explain(cmp.Or(sdkError, errors.New("nothing was sent"))))
	}
	return seen, c.mask.Error(err)
}

// Reply is a server's answer to a call.
type Reply struct {
	// Answer holds the JSON-RPC response as its body, under status 200, unless HTTP refused the call.
	envelope.Answer
	Echoed bool // it repeated a credential, which has been masked
}

func (c *Client) reply(x *exchange) (Reply, error) {
	if x.refusal != nil {
		return c.mask.Reply(*x.refusal), nil
	}
	response, findings := tree.ParseJSON("", x.response)
	if response == nil {
		return Reply{}, fmt.Errorf("the answer to %s cannot be read: %s", x.method, findings[0].Message)
	}
	return c.mask.Reply(envelope.Answer{Status: 200, Body: response}), nil
}

// result returns the result of a request that must succeed.
func (c *Client) result(x *exchange) (*tree.Node, error) {
	reply, err := c.reply(x)
	switch failure := reply.Body.Get("error"); {
	case err != nil:
		return nil, err
	case x.refusal != nil:
		return nil, &Refusal{x.method, reply}
	case failure != nil:
		return nil, fmt.Errorf("the server answered %s with the JSON-RPC error %s: %.200q", x.method, failure.Get("code").Scalar(), failure.Get("message").Scalar())
	}
	return reply.Body.Get("result"), nil
}

// Tools returns the tools of every page of tools/list, each as the server sent it.
func (c *Client) Tools(ctx context.Context) ([]*tree.Node, error) {
	ctx, cancel := context.WithTimeout(ctx, c.server.Timeout)
	defer cancel()
	var tools []*tree.Node
	cursor, followed, size := "", map[string]bool{}, 0
	for len(followed) < maxPages && size <= maxTotal {
		x, err := c.ask(ctx, nil, func(ctx context.Context) error {
			_, err := c.session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		})
		if errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil && len(followed) > 0 {
			return nil, fmt.Errorf("tools/list had not ended after %d pages and %s", len(followed), c.server.Timeout)
		} else if err != nil {
			return nil, err
		}
		page, err := c.result(x)
		if err != nil {
			return nil, err
		}
		if !page.Get("tools").Is(tree.List) {
			return nil, errors.New(`the answer to tools/list has no list named "tools"`)
		}
		tools, size = append(tools, page.Get("tools").Items...), size+len(x.response)
		next := page.Get("nextCursor")
		// An empty cursor is a real one only since 2026-07-28; before, servers sent it to mean the end.
		if !next.Is(tree.String) || next.Text == "" && c.Revision < catalog.Revision20260728 {
			return tools, nil
		}
		if cursor = cmp.Or(next.Text, emptyCursor); followed[cursor] {
			return nil, fmt.Errorf("tools/list repeats the cursor %.80q, so the list never ends", next.Text)
		}
		followed[cursor] = true
	}
	return nil, fmt.Errorf("tools/list goes on past %d pages or %d MiB", maxPages, maxTotal>>20)
}

// Call calls a tool once, with other credentials unless as is nil. A failure that the server
// reports, in any lane, is a Reply; an error means that it gave no answer.
func (c *Client) Call(ctx context.Context, tool string, arguments *tree.Node, as *Credentials) (Reply, error) {
	if as != nil {
		c.mask.Add(*as)
	}
	if c.session == nil {
		ctx, cancel := context.WithTimeout(ctx, c.server.Timeout)
		defer cancel()
		if err := c.open(ctx, c.Revision); err != nil {
			return Reply{}, err
		}
		// The SDK learns from the list which arguments travel as headers.
		if _, err := c.Tools(ctx); err != nil {
			return Reply{}, err
		}
	}
	x, err := c.ask(ctx, as, func(ctx context.Context) error {
		_, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(cmp.Or(arguments, tree.NewMap()).JSON())})
		return err
	})
	if err != nil {
		return Reply{}, err
	}
	// The SDK gives up a session after some refusals, so the next call opens a new one.
	if x.refusal != nil && !keepsSession(*x.refusal) {
		c.Close()
	}
	return c.reply(x)
}

// ListTools connects, lists the tools and closes.
func ListTools(ctx context.Context, server Server) ([]*tree.Node, error) {
	c, err := Connect(ctx, server)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return c.Tools(ctx)
}

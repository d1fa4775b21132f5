package mcpclient

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/envelope"
)

// endpoint is a link over Streamable HTTP.
type endpoint struct {
	mcp.StreamableClientTransport
	address     *url.URL
	credentials Credentials
	revision    atomic.Value
	lifetime    context.Context
	end         context.CancelFunc
}

// ParseURL reads the address of a server. Its errors never repeat the address, which may hold a credential.
func ParseURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, errors.New("the address must start with http:// or https:// and a host")
	}
	if parsed.User != nil {
		return nil, errors.New("the address holds a user name or a password: pass credentials through the environment")
	}
	return parsed, nil
}

func newEndpoint(address string, credentials Credentials) (*endpoint, error) {
	parsed, err := ParseURL(address)
	if err != nil {
		return nil, err
	}
	e := &endpoint{address: parsed, credentials: credentials}
	e.lifetime, e.end = context.WithCancel(context.Background())
	e.Endpoint, e.HTTPClient, e.DisableStandaloneSSE = address, &http.Client{Transport: e}, true
	return e, nil
}

func (e *endpoint) agreed(revision string) { e.revision.Store(revision) }

func (e *endpoint) explain(err error) error { return WithoutURL(err) }

// WithoutURL drops the address from a failure of package http, since its query may hold a credential.
func WithoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func (e *endpoint) close(endSession func()) {
	defer e.end()
	defer time.AfterFunc(grace, e.end).Stop()
	endSession()
}

// RoundTrip adds the credentials, keeps every request on the named origin, and records refusals.
func (e *endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != e.address.Scheme || !strings.EqualFold(request.URL.Host, e.address.Host) {
		return nil, fmt.Errorf("the server redirects to another origin, %s://%s; name that address if you trust it", request.URL.Scheme, request.URL.Host)
	}
	// Package http follows a 301, 302 or 303 with a GET, which is no message and may call anything.
	if redirect := request.Response; redirect != nil && redirect.Request.Method != request.Method {
		return nil, fmt.Errorf("the server redirects with HTTP %d to %.120q; name that address if it is the MCP endpoint", redirect.StatusCode, request.URL.Path)
	}
	x := exchangeOf(request.Context())
	ctx, cancel := context.WithCancel(request.Context())
	context.AfterFunc(e.lifetime, cancel)
	request = request.Clone(ctx)
	credentials := e.credentials
	if x.credentials != nil {
		credentials = *x.credentials
	}
	credentials.AddTo(request.Header)
	// The SDK sets this header only on a connection that nothing wraps.
	if revision, agreed := e.revision.Load().(string); agreed && request.Header.Get("Mcp-Protocol-Version") == "" {
		request.Header.Set("Mcp-Protocol-Version", revision)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusBadRequest {
		// The SDK's own report of this races with the end of its connection.
		kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
		if response.StatusCode == http.StatusOK && kind != "" && kind != "application/json" && kind != "text/event-stream" {
			x.update(func() { x.fault = fmt.Errorf("the address answers with %.60q, so it is no MCP endpoint", kind) })
		}
		response.Body = &limitedBody{http.MaxBytesReader(nil, response.Body, MaxMessage), x}
		return response, nil
	}
	body, err := ReadBody(response)
	if err != nil {
		return nil, err
	}
	answer := envelope.NewAnswer(response.StatusCode, response.Header, body)
	x.update(func() { x.refusal = &answer })
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

var errTooLarge = fmt.Errorf("the server floods: one answer is larger than %d MiB", MaxMessage>>20)

// ReadBody reads and closes the body of a response, unless it is larger than MaxMessage.
func ReadBody(response *http.Response) ([]byte, error) {
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxMessage+1))
	if len(body) > MaxMessage {
		return nil, errTooLarge
	}
	return body, err
}

// limitedBody records that a body broke its limit, which the SDK would report as a stream that ended.
type limitedBody struct {
	io.ReadCloser
	exchange *exchange
}

func (b *limitedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if _, broke := errors.AsType[*http.MaxBytesError](err); broke {
		b.exchange.update(func() { b.exchange.fault = errTooLarge })
	}
	return n, err
}

// keepsSession reports whether the SDK carries on after a refusal.
func keepsSession(refusal envelope.Answer) bool {
	switch refusal.Status {
	case http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return envelope.IsRPCResponse(refusal.Body) && refusal.Body.Get("id").Scalar() != ""
}

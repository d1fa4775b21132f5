package mcpclient

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"docsite/internal/envelope"
)

// emptyCursor stands in for the cursor "", which the SDK would leave out of a request.
const emptyCursor = "docsite/empty-cursor"

// exchange is what became of one request. It travels in the request's context, because the SDK's
// own results drop members, round numbers, and lose the status and headers of an HTTP failure.
type exchange struct {
	credentials *Credentials // in place of the server's own, unless nil
	sdkError    error

	mutex    sync.Mutex
	id       jsonrpc.ID
	method   string
	response []byte
	refusal  *envelope.Answer
	fault    error // a limit or a rule of the transport that the server broke
	messages int
	bytes    int
}

type exchangeKey struct{}

// exchangeOf returns a throwaway exchange for a message that belongs to no request.
func exchangeOf(ctx context.Context) *exchange {
	if x, ok := ctx.Value(exchangeKey{}).(*exchange); ok {
		return x
	}
	return &exchange{}
}

func (x *exchange) update(change func()) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	change()
}

func (x *exchange) snapshot() (seen *exchange) {
	x.update(func() { seen = &exchange{method: x.method, response: x.response, refusal: x.refusal, fault: x.fault} })
	return seen
}

type tappedTransport struct{ mcp.Transport }

func (t tappedTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &tap{Connection: connection, current: &exchange{}}, err
}

// tap records the server's responses on their way to the SDK.
type tap struct {
	mcp.Connection
	mutex   sync.Mutex
	current *exchange
}

func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		x := exchangeOf(ctx)
		x.update(func() { x.id, x.method, x.response, x.refusal = request.ID, request.Method, nil, nil })
		t.mutex.Lock()
		t.current = x
		t.mutex.Unlock()
		if request.Method == "tools/list" {
			request.Params = bytes.Replace(request.Params, []byte(emptyCursor), nil, 1)
		}
	}
	return t.Connection.Write(ctx, message)
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := t.Connection.Read(ctx)
		if err != nil {
			return nil, err
		}
		t.mutex.Lock()
		x := t.current
		t.mutex.Unlock()
		if x.update(func() { err = x.record(message) }); err != nil {
			return nil, err
		}
		// The SDK would queue notifications without limit, and none of them matters here.
		if request, ok := message.(*jsonrpc.Request); !ok || request.IsCall() {
			return message, nil
		}
	}
}

func (x *exchange) record(message jsonrpc.Message) (err error) {
	switch message := message.(type) {
	case *jsonrpc.Request:
		x.bytes += len(message.Params)
	case *jsonrpc.Response:
		// The SDK makes up a response, with an error of another type, when a stream ends early.
		_, isServers := errors.AsType[*jsonrpc.Error](message.Error)
		if message.ID == x.id && x.response == nil && (message.Error == nil || isServers) {
			x.response, err = jsonrpc.EncodeMessage(message)
			return err
		}
	}
	if x.messages++; x.messages > maxMessages || x.bytes > maxTotal {
		x.fault = fmt.Errorf("the server floods: it sent more than %d messages or %d MiB in place of an answer to %s", maxMessages, maxTotal>>20, x.method)
	}
	return x.fault
}

// Package envelope turns the catalog's envelope template into what goes on the wire: a code's
// examples, the members that a client can branch on, JSON Schemas, and a reader of real responses.
package envelope

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// Example is one failure as it goes on the wire.
type Example struct {
	Surface catalog.Surface
	IsHTTP  bool // an HTTP answer; otherwise Body is a tool result or a JSON-RPC response
	Status  int  // 0 when it is not stated
	Headers []Header
	Body    *tree.Node // nil for an HTTP answer without one
}

// Header is one response header.
type Header struct{ Name, Value string }

// Examples returns the code's example for each surface that has one.
func Examples(c *catalog.Catalog, e *catalog.Entry) []*Example {
	examples := make([]*Example, 0, len(e.Surfaces))
	for _, surface := range e.Surfaces {
		if example := For(c, e, surface, nil); example != nil {
			examples = append(examples, example)
		}
	}
	return examples
}

// For returns the code's example on a surface, as the endpoint of send gives it unless send is nil.
// It returns nil where the catalog says too little to show one.
func For(c *catalog.Catalog, e *catalog.Entry, surface catalog.Surface, send *catalog.Send) *Example {
	f := newFiller(c, e, surface, send)
	switch {
	case e.Lane == catalog.LaneProtocol:
		return f.rpcError()
	case e.Lane == catalog.LaneAsync && e.Envelope.Async == nil:
		return nil
	case e.Lane == catalog.LaneHTTP:
		return f.httpAnswer(e.Envelope.HTTP.ContentType)
	case surface == catalog.MCP:
		return f.toolResult()
	case e.Lane == catalog.LaneAsync:
		// A successful answer is not a problem document, whatever the failures' media type.
		return f.httpAnswer("")
	}
	return f.httpAnswer(e.Envelope.REST.ContentType)
}

// JSON returns the example as errors.json gives it.
func (x *Example) JSON() *tree.Node {
	if !x.IsHTTP {
		return x.Body
	}
	headers := tree.NewMap()
	for _, header := range x.Headers {
		headers.With(header.Name, tree.NewString(header.Value))
	}
	return tree.NewMap().With("status", statedInt(x.Status)).With("headers", headers).With("body", x.Body)
}

// StatusText returns a status with its phrase, where it has one: "409 Conflict".
func StatusText(status int) string {
	if phrase := http.StatusText(status); phrase != "" {
		return strconv.Itoa(status) + " " + phrase
	}
	return strconv.Itoa(status)
}

var (
	textType   = tree.NewString("text")
	complete   = tree.NewString("complete")
	yes        = tree.NewBool(true)
	rpcVersion = tree.NewString("2.0")
	requestID  = tree.NewInt(1)
)

func (f *filler) toolResult() *Example {
	body := f.wireBody()
	result := tree.NewMap()
	if f.catalog.Service.MCPRevision >= catalog.Revision20260728 {
		result.With("resultType", complete)
	}
	result.With("content", tree.NewList(tree.NewMap().With("type", textType).With("text", f.textBlock(body))))
	if f.entry.Lane != catalog.LaneAsync {
		result.With("isError", yes)
	}
	if f.entry.Envelope.IsStructured() {
		result.With("structuredContent", body)
	}
	return &Example{Surface: catalog.MCP, Body: result}
}

func (f *filler) rpcError() *Example {
	if f.entry.RPCCode == nil || f.surface != catalog.MCP {
		return nil
	}
	failure := tree.NewMap().
		With("code", tree.NewInt(*f.entry.RPCCode)).
		With("message", f.slot(catalog.SlotMessage)).
		With("data", f.slot(catalog.SlotFields))
	response := tree.NewMap().With("jsonrpc", rpcVersion)
	// A request that could not be parsed has no id to answer with; the oldest revision needs one anyway.
	const parseError = -32700
	if *f.entry.RPCCode != parseError || f.catalog.Service.MCPRevision == catalog.Revision20250618 {
		response.With("id", requestID)
	}
	return &Example{Surface: catalog.MCP, Body: response.With("error", failure)}
}

func (f *filler) httpAnswer(contentType string) *Example {
	example := &Example{Surface: f.surface, IsHTTP: true, Status: f.status, Body: f.wireBody()}
	isContentType := func(header *catalog.Pair) bool { return strings.EqualFold(header.Name, "Content-Type") }
	if example.Body != nil && !slices.ContainsFunc(f.entry.Headers, isContentType) {
		example.Headers = append(example.Headers, Header{"Content-Type", cmp.Or(contentType, "application/json")})
	}
	for _, header := range f.entry.Headers {
		example.Headers = append(example.Headers, Header{header.Name, cmp.Or(header.Text, "<"+header.Name+">")})
	}
	if example.Status == 0 && example.Headers == nil {
		return nil
	}
	return example
}

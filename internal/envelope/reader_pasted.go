package envelope

import (
	"bytes"
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// Pasted reads whatever a person holds: a JSON-RPC response, a tool result, a bare body or text block,
// an event stream, an example of errors.json, or the output of `curl -i`. The text is UTF-8, as
// source.Decode gives it. It returns nil when it finds no failure.
func (r *Reader) Pasted(text []byte) *Reading {
	text = bytes.TrimSpace(text)
	if answer, isHTTP := parseCurl(text); isHTTP {
		return r.eitherSurface(answer)
	}
	return r.Value(NewAnswer(0, nil, text).Body)
}

// Value is Pasted for a value that has been parsed.
func (r *Reader) Value(value *tree.Node) *Reading {
	if answer, isHTTP := AnswerOf(value); isHTTP && value.Get("headers") != nil {
		return r.eitherSurface(answer)
	}
	switch {
	case value == nil:
		return nil
	case IsRPCResponse(value):
		return r.RPCResponse(value)
	case IsToolResult(value):
		return r.ToolResult(value)
	case IsToolResult(value.Get("result")):
		return r.ToolResult(value.Get("result"))
	}
	found := r.bare(value)
	if found == nil || !found.isKnown() {
		for _, failure := range []*tree.Node{value, value.Get("error")} {
			if number := failure.Get("code"); number.Is(tree.Number) && (r.byNumber[number.Text] != nil || strings.HasPrefix(number.Text, "-32")) {
				return r.RPCError(failure)
			}
		}
	}
	if found == nil {
		return nil
	}
	if found.isKnown() {
		return found.reading(found.entries[0].Lane, 0)
	}
	return found.reading(found.form.lane, 0)
}

// bare matches a body, or a text block, that came without the response around it.
func (r *Reader) bare(value *tree.Node) *match {
	sent := payload{body: value, texts: []string{value.Text}}
	if !value.IsScalar() {
		sent.texts[0] = value.JSON()
	}
	var kinds []formKind
	for _, lane := range []catalog.Lane{catalog.LaneResult, catalog.LaneAsync, catalog.LaneHTTP} {
		kinds = append(kinds, formKind{lane, catalog.REST}, formKind{lane, catalog.MCP})
	}
	return r.best(sent, nil, kinds...)
}

// IsToolResult reports whether a value is the result of a tools/call.
func IsToolResult(value *tree.Node) bool {
	content := value.Get("content")
	return value.Get("isError") != nil || value.Get("structuredContent") != nil ||
		len(content.Elements()) > 0 && content.Items[0].Get("type") != nil
}

func (r *Reader) eitherSurface(answer Answer) *Reading {
	if IsRPCResponse(answer.Body) {
		return r.HTTP(catalog.MCP, answer)
	}
	return r.HTTP(catalog.REST, answer)
}

// AnswerOf reads an answer in the shape that errors.json and logs give it: status, headers and body.
func AnswerOf(value *tree.Node) (answer Answer, ok bool) {
	status, err := strconv.Atoi(cmp.Or(cmp.Or(value.Get("status"), value.Get("statusCode"), value.Get("status_code")).Scalar(), "0"))
	if err != nil || status == 0 && !value.Get("headers").Is(tree.Map) {
		return answer, false
	}
	header := HeaderOf(value.Get("headers"))
	if body := value.Get("body"); !body.Is(tree.String) {
		return Answer{status, header, body}, true
	}
	return NewAnswer(status, header, []byte(value.Get("body").Text)), true
}

// HeaderOf reads headers from a mapping of each name to its value or values, or from HAR's list of names and values.
func HeaderOf(headers *tree.Node) http.Header {
	header := http.Header{}
	for _, pair := range headers.Elements() {
		header.Add(pair.Get("name").Scalar(), pair.Get("value").Scalar())
	}
	for _, member := range headers.Entries() {
		if member.Value.IsScalar() {
			header.Add(member.Name, member.Value.Scalar())
		}
		for _, item := range member.Value.Items {
			header.Add(member.Name, item.Scalar())
		}
	}
	return header
}

// parseCurl reads the last answer that `curl -i` printed. Package net/http would refuse "HTTP/2", and
// would trust a length and a chunking that curl has already undone.
func parseCurl(text []byte) (answer Answer, ok bool) {
	for bytes.HasPrefix(text, []byte("HTTP/")) {
		line, rest, _ := bytes.Cut(text, []byte("\n"))
		words := strings.Fields(string(line))
		status, err := strconv.Atoi(words[min(1, len(words)-1)])
		if err != nil {
			break
		}
		answer, ok = Answer{Status: status, Header: http.Header{}}, true
		for text = rest; ; text = rest {
			line, rest, _ = bytes.Cut(text, []byte("\n"))
			name, value, isHeader := strings.Cut(strings.TrimSpace(string(line)), ":")
			if !isHeader || strings.ContainsAny(name, ` {["`) {
				break
			}
			answer.Header.Add(name, strings.TrimSpace(value))
		}
		text = bytes.TrimSpace(text)
	}
	if !ok {
		return answer, false
	}
	return NewAnswer(answer.Status, answer.Header, text), true
}

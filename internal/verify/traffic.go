package verify

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/openapi"
	"docsite/internal/secret"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// The limits of a recording. Its length has none.
const (
	maxLine    = mcpclient.MaxMessage
	maxPending = 250_000 // requests that wait for their response
)

const gzipMark = "\x1f\x8b"

// recording reads one file of traffic, an exchange at a time.
type recording struct {
	*verifier
	pos     diag.Pos // of the exchange being read; without a column, so that its line is never quoted
	pending map[string]call
	asked   map[string]bool // the ids of the server's own requests, which may equal the client's
}

// call is what is remembered of a JSON-RPC request. The zero value stands for one that is not known.
type call struct{ method, tool string }

func callOf(request *tree.Node) call {
	if method := request.Get("method").Scalar(); method != "tools/call" {
		return call{method: method}
	}
	return call{"tools/call", request.Get("params", "name").Scalar()}
}

func (v *verifier) readTraffic(ctx context.Context, file source.File) {
	stream, findings := file.Stream()
	if findings != nil {
		v.report(findings...)
		return
	}
	defer stream.Close()
	// Closing ends a read that waits on a pipe, too.
	defer context.AfterFunc(ctx, func() { _ = stream.Close() })()
	v.readRecording(file.Name, stream)
}

func (v *verifier) readRecording(name string, stream io.Reader) {
	r := &recording{verifier: v, pos: diag.Pos{File: name}, pending: map[string]call{}, asked: map[string]bool{}}
	text := bufio.NewReaderSize(stream, 64<<10)
	start, _ := text.Peek(256) // a failed read is reported by the next one
	starts := func(expression string) bool { return regexp.MustCompile(expression).Match(start) }
	exchanges, faults := v.summary.Exchanges, len(v.findings.findings)
	var err error
	switch {
	case bytes.HasPrefix(start, []byte(gzipMark)):
		v.report(brokenRecord.At(r.pos, "the file is compressed").WithFix("unpack it with gunzip"))
	case strings.EqualFold(path.Ext(name), ".har") || starts(`^\s*\{\s*"log"\s*:\s*\{`):
		err = r.readHAR(text)
	case starts(`^\s*[\[{]\s*\n`):
		v.report(brokenRecord.At(r.pos, "this is indented JSON, and neither a HAR file nor JSON Lines").
			WithFix("put each message on one line, as `jq -c .` or `jq -c '.[]'` does"))
	default:
		err = r.readLines(text)
	}
	if err != nil {
		v.report(source.Unreadable.At(r.pos, "cannot read it: %v", err))
	} else if v.summary.Exchanges == exchanges && len(v.findings.findings) == faults {
		v.report(notCompared.At(diag.Pos{File: name}, "the recording holds no response").WithFix("check that the recorder was on"))
	}
}

func (r *recording) readLines(text *bufio.Reader) error {
	var line []byte
	for r.pos.Line = 1; ; r.pos.Line++ {
		part, err := text.ReadSlice('\n')
		for line = append(line[:0], part...); errors.Is(err, bufio.ErrBufferFull); {
			if part, err = text.ReadSlice('\n'); len(line) <= maxLine {
				line = append(line, part...)
			}
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if r.readLine(line); err != nil {
			return nil
		}
	}
}

func (r *recording) readLine(line []byte) {
	if len(line) > maxLine {
		r.report(brokenRecord.At(r.pos, "the line is longer than %d MiB", maxLine>>20))
		return
	}
	// Files that were joined each bring their own byte order mark.
	record, mistakes := tree.ParseJSON("", bytes.TrimPrefix(line, []byte("\uFEFF")))
	// A logger may put a time or an arrow before each message.
	if start := bytes.IndexByte(line, '{'); record == nil && start > 0 {
		record = rpcMessage(string(line[start:]))
	}
	switch {
	case record != nil:
		r.readRecord(record)
	case mistakes == nil:
	case bytes.Contains(line, []byte("}\r{")):
		r.report(brokenRecord.At(r.pos, "the lines end in a carriage return alone").WithFix("save the file with LF or CRLF line ends"))
	default:
		r.report(brokenRecord.At(r.pos, "%s, at column %d", mistakes[0].Message, mistakes[0].Pos.Column))
	}
}

func (r *recording) readRecord(record *tree.Node) {
	request, response := record.Get("request"), record.Get("response")
	switch {
	case record.Is(tree.List):
		for _, item := range record.Items {
			r.readRecord(item)
		}
	case request != nil && response != nil:
		r.readPair(request, response)
	case r.readMessage(cmp.Or(record.Get("session"), record.Get("sessionId")).Scalar(), unwrapped(record)):
	default:
		r.report(brokenRecord.At(r.pos, "this is neither a JSON-RPC message nor a {request, response} pair"))
	}
}

// unwrapped returns the message inside what a logger put around it.
func unwrapped(record *tree.Node) *tree.Node {
	if record.Get("jsonrpc") != nil {
		return record
	}
	for _, member := range record.Entries() {
		if message := parsedIfText(member.Value); message.Get("jsonrpc") != nil {
			return message
		}
	}
	return record
}

// readMessage pairs a response with its request by id. It reports whether the value is a JSON-RPC message.
func (r *recording) readMessage(session string, message *tree.Node) bool {
	id := session + " " + message.Get("id").JSON()
	if message.Get("method") != nil && (message.Get("jsonrpc") != nil || message.Get("params") != nil || message.Get("id") != nil) {
		if message.Get("id") != nil {
			r.remember(id, callOf(message))
		}
		return true
	}
	response := asResponse(message)
	if response == nil {
		return false
	}
	if r.asked[id] {
		delete(r.asked, id)
		return true
	}
	request := r.pending[id]
	delete(r.pending, id)
	r.judgeCall(request, r.mask.Reply(envelope.Answer{Status: http.StatusOK, Body: response}))
	return true
}

// asResponse returns a JSON-RPC response, whether or not a logger dropped its version, or nil.
func asResponse(message *tree.Node) *tree.Node {
	if message.Is(tree.Map) && message.Get("jsonrpc") == nil {
		message = &tree.Node{Kind: tree.Map, Members: append(slices.Clip(message.Members), tree.Member{Name: "jsonrpc", Value: tree.NewString("2.0")})}
	}
	if !envelope.IsRPCResponse(message) {
		return nil
	}
	return message
}

func (r *recording) remember(id string, request call) {
	if len(r.pending)+len(r.asked) >= maxPending {
		clear(r.pending)
		clear(r.asked)
	}
	if slices.Contains([]string{"sampling/createMessage", "elicitation/create", "roots/list"}, request.method) {
		r.asked[id] = true
		return
	}
	// Two sessions in one file may use one id, and then neither response can be placed.
	if earlier, waiting := r.pending[id]; waiting && earlier != request {
		request = call{}
	}
	r.pending[id] = request
}

func (r *recording) readPair(request, response *tree.Node) {
	answer, isHTTP := envelope.AnswerOf(response)
	if !isHTTP {
		if envelope.IsToolResult(response) {
			response = tree.NewMap().With("result", response)
		}
		answer = envelope.Answer{Status: http.StatusOK, Body: asResponse(response)}
	}
	address := cmp.Or(request.Get("url"), request.Get("path")).Scalar()
	switch {
	case !isHTTP && answer.Body == nil:
		r.report(brokenRecord.At(r.pos, "the response is neither a JSON-RPC response nor a {status, headers, body}"))
	case isHTTP && response.Get("body") == nil && cmp.Or(response.Get("data"), response.Get("json"), response.Get("text"), response.Get("content")) != nil:
		r.report(brokenRecord.At(r.pos, "the response has its body under another name").WithFix(`record it as "body"`))
	case address == "" && slices.Contains(openapi.Methods, strings.ToLower(request.Get("method").Scalar())):
		r.report(brokenRecord.At(r.pos, "the request has no address").WithFix(`record it as "url"`))
	case address == "":
		r.judgeCall(callOf(request), r.mask.Reply(answer))
	default:
		r.judgeRequest(&recordedRequest{request.Get("method").Scalar(), address, envelope.HeaderOf(request.Get("headers")), parsedIfText(request.Get("body"))}, answer)
	}
}

// rpcMessage parses a text only if it may be JSON-RPC.
func rpcMessage(text string) *tree.Node {
	if !strings.Contains(text, `"jsonrpc"`) {
		return nil
	}
	message, _ := tree.ParseJSON("", []byte(text))
	return message
}

// parsedIfText undoes a logger's quoting of a JSON-RPC message.
func parsedIfText(value *tree.Node) *tree.Node {
	if value.Is(tree.String) {
		return rpcMessage(value.Text)
	}
	return value
}

// judgeCall holds the answer to a JSON-RPC request against the catalog.
func (r *recording) judgeCall(request call, answer mcpclient.Reply) {
	r.summary.Exchanges++
	x := &exchange{Reply: answer, from: r.tool(request.tool), pos: r.pos}
	reading := r.read(x)
	isOurs := request.method == "" || request.method == "tools/call" || strings.HasPrefix(request.method, "tasks/")
	switch {
	case reading == nil && request.method == "tools/call" && !envelope.IsRPCResponse(answer.Body):
		// A failed tool call has the status 200, and browsers often leave an event stream out.
		r.report(notCompared.At(r.pos, "a tool call was recorded without its JSON-RPC response").WithFix("record the bodies of responses, event streams included"))
	case reading == nil:
	case !isOurs && reading.Lane != catalog.LaneHTTP && reading.Entries == nil, request.method == "server/discover" && answer.Status < http.StatusUnauthorized:
		// Clients try methods to learn what a server has, and the catalog speaks of tools.
		r.summary.Foreign++
	default:
		r.judge(x, reading)
		if request.method == "" && reading.Lane == catalog.LaneResult && len(r.catalog.Tools) > 0 {
			r.report(notCompared.At(r.pos, "no one request belongs to this failure, so any tool may have sent it").
				WithFix(`record each tools/call before its response, with a "session" beside it where ids repeat`))
		}
	}
	// A call of a tool that does not exist is the client's mistake, and says nothing about the server.
	ran := answer.Body.Get("result") != nil && (reading == nil || reading.Code != "")
	if ran && x.from.name != "" && x.from.endpoint == nil && len(r.catalog.Tools) > 0 {
		r.report(undocumentedEndpoint.At(r.pos, "the server ran %s, which the catalog does not have", x.from).About(x.from.about("")))
	}
}

// recordedRequest is what matters of an HTTP request.
type recordedRequest struct {
	method, address string
	header          http.Header
	body            *tree.Node
}

// judgeRequest holds the answer to an HTTP request against the catalog, if the request was for the service.
func (r *recording) judgeRequest(request *recordedRequest, answer envelope.Answer) {
	reply := r.mask.Reply(answer)
	reply.Echoed = mcpclient.MaskOfRequest(request.header).Reply(answer).Echoed || reply.Echoed
	if request.body.Get("jsonrpc") != nil {
		r.judgeCall(callOf(request.body), reply)
		return
	}
	parsed, err := url.Parse(request.address)
	if err != nil {
		r.report(brokenRecord.At(r.pos, "the request's address cannot be read"))
		return
	}
	r.summary.Exchanges++
	method := strings.ToUpper(cmp.Or(request.method, http.MethodGet))
	operations, isOurs := r.routes.find(method, parsed)
	x := &exchange{Reply: reply, from: restSender(operations, nil), pos: r.pos, mayBeForeign: parsed.Host != "" && r.sources.REST.URL == ""}
	reading := r.read(x)
	// The answer to HEAD has no body to hold a code.
	if reading == nil || method == http.MethodHead && reading.Entries == nil && reading.Code == "" {
		return
	}
	x.from = restSender(operations, reading.Entry())
	if x.from.endpoint == nil {
		// Off the catalog's routes, only the catalog's own envelope shows that a failure is the service's.
		if !isOurs || reading.Code == "" || reading.Values == nil || reading.Entries == nil && reading.Departures != nil {
			r.summary.Foreign++
			return
		}
		// A 404 or a 405 may say that the route does not exist.
		mayBeAbsent := answer.Status == http.StatusNotFound || answer.Status == http.StatusMethodNotAllowed
		switch shown := secret.Conceal(parsed.EscapedPath()); {
		case !mayBeAbsent && !r.routes.isEmpty():
			r.report(undocumentedEndpoint.At(r.pos, "the service answered %.20s %.120s, and no operation has that route", method, shown).
				WithFix("add the operation, or say with --rest-url what the operations' paths are appended to"))
		case r.routes.needsBase(method, parsed):
			r.report(notCompared.At(r.pos, "%.20s %.120s only ends like an operation's route, so any operation may have sent this failure", method, shown).
				WithFix("say with --rest-url what the operations' paths are appended to"))
		}
	}
	r.judge(x, reading)
}

package verify

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

const (
	notFound = `{"error":"not_found","message":"m","retryable":false}`
	gone     = `{"error":"gone","message":"m"}`
	goneText = `sent the code "gone"`
)

func toolCall(id any, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%#v,"method":"tools/call","params":{"name":%q}}`, id, tool)
}

func failedResult(id any, body string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%#v,"result":{"content":[],"isError":true,"structuredContent":%s}}`, id, body)
}

func pair(request, response string) string {
	return `{"request":` + request + `,"response":` + response + "}\n"
}

func toolFailure(tool, body string) string { return pair(toolCall(1, tool), failedResult(1, body)) }

func restFailure(method, address string, status int, body string) string {
	return pair(fmt.Sprintf(`{"method":%q,"url":%q}`, method, address), fmt.Sprintf(`{"status":%d,"body":%s}`, status, body))
}

func lines(texts ...string) string { return strings.Join(texts, "\n") }

// exampleTraffic has a line for each example of a catalog, from a tool or an operation that sends it.
func exampleTraffic(c *catalog.Catalog) (records []string) {
	for _, e := range c.Errors {
		for _, surface := range e.Surfaces {
			senders := append(c.Senders(e, surface), c.Endpoints(surface)...)
			from := senders[0]
			if reporter := c.Reporter(e); reporter != nil && surface == catalog.MCP {
				from = reporter
			} else if reporter != nil {
				from = reporter.Counterparts[0]
			}
			request := toolCall(1, from.Name)
			if surface == catalog.REST {
				request = fmt.Sprintf(`{"method":%q,"path":%q}`, from.Method, regexp.MustCompile(`\{\w+\}`).ReplaceAllString(from.Path, "7"))
			}
			records = append(records, pair(request, envelope.For(c, e, surface, from.Listing(e)).JSON().JSON()))
		}
	}
	return records
}

func TestJSONLines(t *testing.T) {
	key := testproject.Generated(2, 32)
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"messages out of order": {lines(toolCall(1, "job_get"), toolCall("1", "note_get"), failedResult("1", notFound), "", failedResult(1, notFound)),
			[]string{`t.jsonl:5: error unlisted-code: the tool "job_get" sent "not_found"`}},
		"sessions that share an id": {lines(`{"session":"a","message":`+toolCall(1, "job_get")+"}", `{"session":"b","message":`+toolCall(1, "note_get")+"}",
			`{"session":"a","message":`+failedResult(1, notFound)+"}"), []string{`unlisted-code: the tool "job_get"`}},
		"an id that is shared": {lines(toolCall(1, "note_get"), toolCall(1, "job_get"), failedResult(1, notFound)), []string{"t.jsonl:3: warning not-compared: no one request"}},
		"no request":           {failedResult(1, gone), []string{"the service " + goneText, "warning not-compared"}},
		"the server's own request": {lines(toolCall(1, "note_get"), `{"jsonrpc":"2.0","id":1,"method":"roots/list"}`,
			`{"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"no"}}`, failedResult(1, notFound)), nil},
		"a method that clients try":  {lines(`{"jsonrpc":"2.0","id":1,"method":"prompts/list"}`, `{"jsonrpc":"2.0","id":1,"error":{"code":-32601}}`, toolFailure("note_get", notFound)), nil},
		"a time before each message": {lines("12:00:01 [notes] --> "+toolCall(1, "note_get"), "[12:00:02] <-- "+failedResult(1, gone)), []string{`the tool "note_get" ` + goneText}},
		"messages as strings":        {fmt.Sprintf("{\"line\":%q}\n{\"line\":%q}", toolCall(1, "note_get"), failedResult(1, gone)), []string{`the tool "note_get" ` + goneText}},
		"a batch":                    {"[" + toolCall(1, "note_get") + "," + failedResult(1, gone) + "]", []string{`the tool "note_get" ` + goneText}},
		"repeats":                    {strings.Repeat(toolFailure("note_get", gone), 3), []string{`t.jsonl:1: error undocumented-code: the tool "note_get" sent the code "gone", which the catalog does not have (3 times)`}},
		"an internal code":           {toolFailure("note_get", `{"error":"tripwire","message":"m"}`), nil},
		"a former name":              {toolFailure("note_get", strings.Replace(notFound, "not_found", "missing", 1)), []string{"error former-name"}},
		"the other surface's code":   {toolFailure("note_get", `{"error":"busy","message":"m","retryable":true}`), []string{"error unlisted-code"}},
		"an unknown tool":            {toolFailure("note_delete", notFound), []string{`undocumented-endpoint: the server ran the tool "note_delete"`}},
		"an unknown number":          {pair(toolCall(1, "note_get"), `{"jsonrpc":"2.0","id":1,"error":{"code":-32603}}`), []string{"sent the JSON-RPC error -32603"}},
		"only successes":             {pair(toolCall(1, "note_get"), `{"content":[{"type":"text","text":"ok"}]}`), []string{"error nothing-compared"}},
		"nothing":                    {"", []string{"warning not-compared: the recording holds no response", "error nothing-compared"}},
		"compressed":                 {"\x1f\x8b\x08\x00\n\x00", []string{"the file is compressed"}},
		"old line ends":              {toolCall(1, "note_get") + "\r" + failedResult(1, notFound), []string{"the lines end in a carriage return alone"}},
		"as Windows saves it":        {"\uFEFF" + toolCall(1, "note_get") + "\r\n\r\n" + failedResult(1, notFound) + "\r\n", nil},
		"indented JSON":              {"{\n  \"jsonrpc\": \"2.0\"\n}", []string{"error broken-record: this is indented JSON"}},
		"a secret": {toolFailure("note_get", `{"error":"Bad key `+key+`","message":"api_key=`+key+`"}`),
			[]string{`sent the code "Bad key ********************************"`, `error leak: a failure of the tool "note_get" holds a credential in "message"`}},
		"a secret that breaks a schema": {toolFailure("note_update", `{"error":"revision_mismatch","message":"m","retryable":false,"currentRevision":1,"editor":"`+key+`"}`),
			[]string{"'********************************' does not match pattern"}},
		"broken lines": {lines("Starting", `{"jsonrpc":`, "7", "\xff", strings.Repeat("[", 300), `"`+strings.Repeat("x", maxLine)+`"`, pair("{}", "{}")+toolFailure("note_get", gone)),
			[]string{":1: error broken-record", ":2: error broken-record", ":3: error broken-record", ":4: error broken-record", ":5: error broken-record",
				":6: error broken-record: the line is longer than 16 MiB", ":7: error broken-record", ":8: error undocumented-code"}},

		"a wrong status": {restFailure("get", "https://notes.example/api/v2/notes/7?x=1", 400, notFound), []string{`wrong-status: the operation "getNote"`}},
		"statusCode":     {pair(`{"method":"GET","url":"/notes/7"}`, `{"statusCode":410,"body":`+gone+"}"), []string{`the operation "getNote" ` + goneText}},
		"the request's token, repeated": {pair(`{"url":"/notes/7","headers":{"authorization":"Bearer `+key+`"}}`, `{"status":410,"body":{"error":"`+key+`","message":"m"}}`),
			[]string{`sent the code "[redacted]"`, `error leak: a failure of the operation "getNote" repeats a credential`}},
		"the request's id, repeated": {pair(`{"url":"/notes/7","headers":{"x-request-id":"`+key+`","idempotency-key":"`+key+`"}}`,
			`{"status":404,"body":{"error":"not_found","message":"In `+key+`","retryable":false}}`), nil},
		"an unknown route":             {restFailure("DELETE", "/notes/7", 410, gone), []string{"undocumented-endpoint: the service answered DELETE /notes/7", goneText}},
		"a body under another name":    {pair(`{"method":"GET","url":"/notes/7"}`, `{"status":404,"data":`+notFound+"}"), []string{"broken-record: the response has its body"}},
		"a request without an address": {pair(`{"method":"GET","uri":"/notes/7"}`, `{"status":404,"body":`+notFound+"}"), []string{"broken-record: the request has no address"}},
		"an unknown base path":         {restFailure("GET", "/store/notes/7", 404, notFound), []string{"warning not-compared: GET /store/notes/7 only ends like"}},
		"a route that does not exist":  {restFailure("GET", "/no/such/route", 404, notFound), nil},
		"another service":              {restFailure("GET", "https://cdn.example/a.png", 404, `"Not here"`) + restFailure("GET", "/notes/7", 404, notFound), nil},
	} {
		t.Run(name, func(t *testing.T) {
			findings, _ := Run(t.Context(), notes(t), Sources{Traffic: fileOf(t, "t.jsonl", test.text)})
			if expect(t, findings, test.want...); strings.Contains(everyFormat(t, findings), key[:16]) {
				t.Error("a secret was printed")
			}
		})
	}
}

func harEntryOf(method, address, sent string, status int, content string) string {
	return fmt.Sprintf(`{"request":{"method":%q,"url":%q,"postData":{"text":%q}},`+"\n"+`"response":{"status":%d,"headers":[{"name":"content-type","value":"application/json"}],"content":%s}}`,
		method, address, sent, status, content)
}

func textContent(body string) string { return fmt.Sprintf(`{"size":%d,"text":%q}`, len(body), body) }

func packed(body string) string {
	var file bytes.Buffer
	writer := gzip.NewWriter(&file)
	_, _ = io.WriteString(writer, body)
	writer.Close()
	return base64.StdEncoding.EncodeToString(file.Bytes())
}

const harOpening, harClosing = `{"log":{"version":"1.2","pages":[{"entries":1}],"entries":[` + "\n", "\n]}}"

func TestHAR(t *testing.T) {
	const note = "https://notes.example/notes/7"
	key := testproject.Generated(2, 32)
	fine := harEntryOf("GET", note, "", 404, textContent(notFound))
	har := func(entries ...string) string { return harOpening + strings.Join(entries, ",\n") + harClosing }
	for name, test := range map[string]struct {
		text, restURL string
		want          []string
	}{
		"faithful": {text: har(fine, harEntryOf("GET", note, "", 0, "{}"), harEntryOf("GET", "https://notes.example/favicon.ico", "", 404, textContent("<html>")))},
		"base64": {text: har(fine, harEntryOf("GET", note, "", 410, `{"encoding":"base64","text":"`+base64.StdEncoding.EncodeToString([]byte(gone))+`"}`)),
			want: []string{`t.har:4: error undocumented-code: the operation "getNote" ` + goneText}},
		"MCP in an event stream": {text: har(harEntryOf("POST", "https://notes.example/mcp", toolCall(1, "note_get"), 200, textContent("event: message\ndata: "+failedResult(1, gone)+"\n\n"))),
			want: []string{`the tool "note_get" ` + goneText}},
		"a 401 of MCP":   {text: har(harEntryOf("POST", "https://notes.example/mcp", toolCall(1, "note_get"), 401, "{}")), want: []string{"error wrong-challenge"}},
		"another origin": {text: har(fine, harEntryOf("GET", "https://other.example/notes/7", "", 410, textContent(gone))), restURL: "https://notes.example"},
		"without bodies": {text: har(fine, harEntryOf("GET", note, "", 500, `{"size":90}`)), want: []string{"t.har:4: warning not-compared: a failure was recorded without its body"}},
		"without bodies or sizes": {text: har(fine, harEntryOf("GET", note, "", 500, `{"size":0,"mimeType":"application/json"}`), harEntryOf("GET", note, "", 500, `{"size":90,"text":""}`)),
			want: []string{"t.har:4: warning not-compared: a failure was recorded without its body (2 times)"}},
		"an empty body": {text: har(harEntryOf("GET", note, "", 500, `{"size":0,"mimeType":"x-unknown"}`), harEntryOf("GET", note, "", 500, `{"size":0,"mimeType":"application/json","text":""}`)),
			want: []string{"with no code where the envelope has one (2 times)"}},
		"gzip":                {text: har(harEntryOf("GET", note, "", 410, `{"encoding":"base64","text":"`+packed(gone)+`"}`)), want: []string{goneText}},
		"gzip past the limit": {text: har(harEntryOf("GET", note, "", 410, `{"encoding":"base64","text":"`+packed(strings.Repeat(" ", maxLine+1))+`"}`)), want: []string{"error broken-record"}},
		"the request's key, repeated": {text: har(strings.Replace(harEntryOf("GET", note, "", 404, textContent(strings.Replace(notFound, `"m"`, `"Not for `+key+`"`, 1))),
			`"postData"`, `"headers":[{"name":"x-api-key","value":"`+key+`"}],"postData"`, 1)), want: []string{"error leak"}},
		"a broken entry": {text: har(`{"request":7}`, harEntryOf("GET", note, "", 404, `{"encoding":"base64","text":"?"}`), harEntryOf("GET", note, "", 410, textContent(gone))),
			want: []string{`t.har:2: error broken-record: the value at "/request"`, "t.har:3: error broken-record", "t.har:5: error undocumented-code"}},
		"cut short": {text: harOpening + fine + ",\n" + fine[:20], want: []string{"t.har:4: error broken-record: the HAR file cannot be read from here on: unexpected EOF"}},
		"404.0":     {text: har(strings.Replace(fine, "404", "404.0", 1))},
		"a stream left out": {text: har(fine, harEntryOf("POST", "https://notes.example/mcp", toolCall(1, "note_get"), 200, "{}")),
			want: []string{"t.har:4: warning not-compared: a tool call was recorded without its JSON-RPC response"}},
		"no entries": {text: `{"log":{}}`, want: []string{"it has no list at log.entries"}},
	} {
		t.Run(name, func(t *testing.T) {
			findings, _ := Run(t.Context(), notes(t), Sources{Traffic: fileOf(t, "t.har", test.text), REST: Service{URL: test.restURL}})
			expect(t, findings, test.want...)
		})
	}
}

func TestTheAnswerToHEADNeedsNoCode(t *testing.T) {
	recording := restFailure("HEAD", "/notes/7", 404, `""`) + toolFailure("note_get", notFound)
	findings, _ := Run(t.Context(), notes(t, "method: GET", "method: HEAD"), Sources{Traffic: fileOf(t, "t.jsonl", recording)})
	expect(t, findings)
}

func TestAFailedReadIsNoPass(t *testing.T) {
	for name, text := range map[string]string{"t.jsonl": toolFailure("note_get", notFound), "t.har": harOpening} {
		v := newVerifier(notes(t), Sources{})
		v.readRecording(name, io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrClosedPipe)))
		expect(t, v.findings.list(), "error unreadable")
	}
}

// generated is a recording that never exists as a whole.
func generated(opening string, count int, record func(i int) string, closing string) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		var chunk strings.Builder
		chunk.WriteString(opening)
		for i := range count {
			if chunk.WriteString(record(i)); chunk.Len() > 64<<10 {
				_, _ = io.WriteString(writer, chunk.String())
				chunk.Reset()
			}
		}
		_, _ = io.WriteString(writer, chunk.String()+closing)
		writer.Close()
	}()
	return reader
}

func longRecording(name string, count int, body func(i int) string) io.Reader {
	if name == "t.har" {
		entry := func(i int) string { return harEntryOf("GET", fmt.Sprint("/notes/", i), "", 404, textContent(body(i))) }
		return generated(harOpening, count-1, func(i int) string { return entry(i) + ",\n" }, entry(count-1)+harClosing)
	}
	return generated("", count, func(i int) string { return lines(toolCall(i, "note_get"), failedResult(i, body(i)), "") }, "")
}

// heapAtEnd notes the live heap when its reader has been read to the end.
type heapAtEnd struct {
	io.Reader
	bytes uint64
}

func (h *heapAtEnd) Read(buffer []byte) (int, error) {
	n, err := h.Reader.Read(buffer)
	if err != nil || strings.HasSuffix(string(buffer[:n]), harClosing) {
		h.bytes = liveHeap()
	}
	return n, err
}

func liveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func TestARecordingFullOfDistinctFaultsTakesLittleMemory(t *testing.T) {
	const count = 10_000
	padding := strings.Repeat("word ", 400)
	for _, name := range []string{"t.jsonl", "t.har"} {
		v, before := newVerifier(notes(t), Sources{}), liveHeap()
		recording := &heapAtEnd{Reader: longRecording(name, count, func(i int) string { return fmt.Sprintf(`{"error":"new_%d","message":%q}`, i, padding) })}
		v.readRecording(name, recording)
		findings := v.findings.list()
		if v.summary.Failures != count || len(findings) != mostPerRule+1 || !strings.HasSuffix(findings[mostPerRule].Message, "only counted (9000 times)") {
			t.Errorf("%s: %d findings, %+v", name, len(findings), v.summary)
		}
		if recording.bytes == 0 || recording.bytes > before+8<<20 {
			t.Errorf("%s: the heap went from %d to %d bytes, over a recording of 20 MB", name, before, recording.bytes)
		}
	}
}

func BenchmarkTraffic(b *testing.B) {
	c := notes(b)
	for _, name := range []string{"t.jsonl", "t.har"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				newVerifier(c, Sources{}).readRecording(name, longRecording(name, 100_000, func(int) string { return notFound }))
			}
		})
	}
}

func FuzzTraffic(f *testing.F) {
	c := notes(f)
	for _, record := range exampleTraffic(testproject.Load(f, testproject.Repo()))[:5] {
		f.Add(record)
	}
	f.Add(lines(toolCall(1, "note_get"), failedResult(1, notFound)))
	f.Add(harOpening + harEntryOf("GET", "/notes/7", "", 404, textContent(notFound)) + harClosing)
	f.Fuzz(func(t *testing.T, text string) {
		v := newVerifier(c, Sources{})
		v.readRecording("t", strings.NewReader(text))
		for _, finding := range v.findings.list() {
			if finding.Pos.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%s is past the end of the file", finding.Pos)
			}
		}
	})
}

package envelope_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

const readerCatalog = `
site: {base_url: "https://acme.example/"}
envelope:
  async: {status: complete, result: $body}
errors:
  not_found: {status: 404, aliases: [missing]}
  conflict: {status: 409, fields: {revision: {type: integer}}}
  hidden: {internal: true}
  too_costly: {lane: async}
  expired: {lane: http, status: 401, headers: {WWW-Authenticate: 'Bearer error="invalid_token"'}}
  no_token: {lane: http, status: 401}
  slow_down: {lane: http, status: 429}
  bad_params: {lane: protocol, rpc_code: -32602}
  unknown_tool: {lane: protocol, rpc_code: -32602, message: "Unknown tool: {name}"}
  listed: {envelope: {body: {errors: [{code: $code}]}}}
  typed: {aliases: [old_type], envelope: {rest: {body: {type: $url}}}}
  worded: {envelope: {mcp: {text: "[$code] $message", structured: false}}}
  traced: {fields: {id: , n: }, envelope: {body: {id: $value, fault: {name: $code, ...: $fields}}}}
  teapot: {envelope: {body: {kettle: false}}}
`

func describeReading(r *envelope.Reading) string {
	if r == nil {
		return "no failure"
	}
	words := []string{string(r.Lane)}
	for _, e := range r.Entries {
		words = append(words, e.Code)
	}
	if r.Entries == nil || r.Former {
		words = append(words, fmt.Sprintf("sent as %q", r.Code))
	}
	if len(r.Fields.Entries()) > 0 {
		words = append(words, r.Fields.JSON())
	}
	for _, other := range r.Others {
		words = append(words, "and", describeReading(other))
	}
	return strings.Join(append(words, r.Departures...), " ")
}

var pastes = [][2]string{
	{`{"error":"conflict","message":"m","revision":7}`, `result conflict {"revision":7}`},
	{`{"id":"r1","fault":{"name":"traced","n":2}}`, `result traced {"id":"r1","n":2}`},
	{`{"error":"missing","message":"m"}`, `result not_found sent as "missing"`},
	{`{"error":"new","message":"m"}`, `result sent as "new"`},
	{`{"error":"hidden"}`, `result hidden "message" is missing`},
	{`{"id":1,"name":"a"}`, `no failure`},
	{`{"error":null}`, `no failure`},
	{``, `no failure`},
	{`{"isError":true,"content":[{"type":"text","text":"Oops"}]}`, `result sent as ""`},
	{`{"isError":true,"content":[{"type":"text","text":"[worded] No."}]}`, `result worded`},
	{`[worded] No.`, `result worded`},
	{`{"isError":true,"content":[{"type":"text","text":"{\"error\":\"not_found\",\"message\":\"m\"}"}]}`, `result not_found structuredContent is missing`},
	{`{"structuredContent":{"error":"not_found","message":"m"}}`, `async not_found`},
	{`{"structuredContent":{"error":"not_found","message":"m","count":3}}`, `no failure`},
	{`{"structuredContent":{"status":"complete","result":{"error":"too_costly","message":"m"}}}`, `async too_costly`},
	{`{"structuredContent":{"status":"complete","result":{"error":"new","message":"m"}}}`, `async sent as "new"`},
	{`{"structuredContent":{"status":"complete","result":{"id":4}}}`, `no failure`},
	{`{"jsonrpc":"2.0","id":1,"result":{"taskId":"t","result":{"isError":true,"structuredContent":{"error":"not_found","message":""}}}}`, `result not_found`},
	{`{"jsonrpc":"2.0","id":null,"error":{"code":-32602,"message":"Unknown tool: x"}}`, `protocol unknown_tool bad_params`},
	{`{"code":-32602,"message":"No."}`, `protocol bad_params unknown_tool`},
	{`{"jsonrpc":"2.0","error":{"code":-32603,"message":"No."}}`, `protocol sent as "-32603"`},
	{`{"jsonrpc":"2.0","error":{"code":-32603,"data":{"error":"not_found","message":"m"}}}`, `protocol not_found`},
	{"event: message\ndata: {\"jsonrpc\":\"2.0\",\"method\":\"x\"}\n\ndata: {\"jsonrpc\":\"2.0\",\r\ndata: \"error\":{\"code\":-1}}", `protocol sent as "-1"`},
	{`{"errors":[{"code":"listed"},{"code":"new"}]}`, `result listed and result sent as "new"`},
	{`{"type":"https://acme.example/errors/old_type/"}`, `result typed sent as "https://acme.example/errors/old_type/"`},
	{`{"kettle":false}`, `result teapot`},
	{"HTTP/1.1 100 Continue\r\n\r\nHTTP/2 404 \r\ncontent-length: 2\r\n\r\n{\"error\":\"not_found\",\"message\":\"m\"}", `result not_found`},
	{"HTTP/2 401\nwww-authenticate: Basic realm=\"a, error=b\", Bearer error=\"invalid_token\"\n\n", `http expired`},
	{"HTTP/2 401\nwww-authenticate: Bearer realm=a", `http no_token expired`},
	{"HTTP/2 403\nwww-authenticate: Bearer error=insufficient_scope", `http sent as "insufficient_scope"`},
	{"HTTP/1.1 429 Too Many Requests\n\n{\"error\":\"Too many\"}", `http slow_down`},
	{"HTTP/1.1 429 Too Many Requests\n{\"error\":\"quota\",\"message\":\"m\"}", `result sent as "quota"`},
	{"HTTP/1.1 502 Bad Gateway\n\n<html>", `result sent as ""`},
	{"HTTP/1.1 200 OK\n\n{\"error\":\"new\",\"message\":\"m\"}", `no failure`},
	{"HTTP/1.1 400 Bad\n\n{\"jsonrpc\":\"2.0\",\"error\":{\"code\":-32602}}", `protocol bad_params unknown_tool`},
}

func TestReaderFindsTheCodeInWhatIsPasted(t *testing.T) {
	reader := envelope.NewReader(testproject.Catalog(t, readerCatalog))
	for _, paste := range pastes {
		if got := describeReading(reader.Pasted([]byte(paste[0]))); got != paste[1] {
			t.Errorf("%s\n got %s\nwant %s", paste[0], got, paste[1])
		}
	}
}

func TestReaderFindsFailuresUnderStatus200(t *testing.T) {
	reader := envelope.NewReader(testproject.Catalog(t, "envelope: {body: {ok: false, error: $code}}\nerrors: {a: {status: 200}}"))
	for body, want := range map[string]string{`{"ok":false,"error":"a"}`: "result a", `{"ok":false,"error":"b"}`: `result sent as "b"`,
		`{"ok":true}`: "no failure", `{"ok":true,"error":"b"}`: "no failure"} {
		if got := describeReading(reader.HTTP(catalog.REST, envelope.NewAnswer(200, nil, []byte(body)))); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func randomCatalog(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	body := func() string {
		return pick(`{error: $code, message: $message, ...: $fields}`, `{ok: false, error: {code: $code, retryable: $retry, details: $fields}}`,
			`{errors: [{code: $code, title: $title, meta: $fields}]}`, `{type: $url, status: $status, detail: $message, ...: $fields}`,
			`{code: $code, error: $message, ...: $fields}`, `{pair: [$code, $message], ...: $fields}`)
	}
	template := func() string {
		return fmt.Sprintf("{body: %s, async: %s%s%s%s}", body(),
			pick(`{status: complete, result: $body}`, `{done: true, ...: $body}`, `{jobs: [{failure: $body}]}`),
			pick("", ", rest: {body: "+body()+"}"), pick("", ", http: {body: "+body()+"}"),
			pick("", `, mcp: {text: "$code: $message", structured: false}`, `, mcp: {text: $body, structured: false}`,
				`, mcp: {text: "$message ($code)", structured: false}`, `, mcp: {text: "Failed. $body"}`, ", mcp: {body: "+body()+"}"))
	}
	yaml := "site: {base_url: 'https://acme.example/docs/'}\nenvelope: " + template() + "\nerrors:\n"
	for i := range 12 {
		code := fmt.Sprintf(pick("code_%d", "Code %d: no", "%d", "00%d", "https://acme.example/p/%d", "ошибка.%d", "a(%d)"), i)
		fields := pick("", ", fields: {limit: {example: 3}}")
		keys := pick("lane: result"+fields, "status: 409"+fields, "status: 200"+fields, "lane: async"+fields, "lane: async, status: 200",
			"lane: protocol, rpc_code: -3260"+pick("1", "2")+fields, "lane: http, status: "+pick("401", "429"),
			`lane: http, status: 403, headers: {WWW-Authenticate: 'Bearer error="`+pick("a", "b")+`"'}`)
		yaml += fmt.Sprintf("  %q: {%s%s%s}\n", code, keys, pick("", ", message: 'At {limit} (of: {all})'", ", retry: never, title: T"),
			pick("", "", ", envelope: "+template()))
	}
	return yaml
}

func TestEveryExampleReadsBackAsItsOwnCode(t *testing.T) {
	examples := 0
	for seed := range uint64(300) {
		yaml := randomCatalog(rand.New(rand.NewPCG(seed, 1)))
		c := testproject.Catalog(t, yaml)
		reader := envelope.NewReader(c)
		for _, e := range c.Errors {
			for _, example := range envelope.Examples(c, e) {
				examples++
				got := reader.Pasted([]byte(example.JSON().Indented()))
				mayShare := e.Lane == catalog.LaneProtocol || e.Lane == catalog.LaneHTTP && example.Body == nil
				if got == nil || !slices.Contains(got.Entries, e) || len(got.Entries) > 1 && !mayShare || got.Lane != e.Lane || got.Departures != nil {
					t.Fatalf("seed %d: %q reads as %s\n%s\n%s", seed, e.Code, describeReading(got), example.JSON().JSON(), yaml)
				}
				if sent := example.JSON().JSON(); strings.Contains(sent, `"limit":3`) && got.Fields.Get("limit").Scalar() != "3" {
					t.Fatalf("seed %d: the field of %q is lost in %s", seed, e.Code, sent)
				}
			}
		}
	}
	if examples < 5000 {
		t.Errorf("only %d examples were read", examples)
	}
}

func FuzzReader(f *testing.F) {
	for _, paste := range pastes {
		f.Add([]byte(paste[0]))
	}
	c := testproject.Catalog(f, readerCatalog)
	reader := envelope.NewReader(c)
	f.Fuzz(func(t *testing.T, text []byte) {
		reading := reader.Pasted(text)
		if reading == nil {
			return
		}
		if !slices.Contains(catalog.Lanes, reading.Lane) || reading.Former && c.Former(reading.Code) == nil && !strings.Contains(reading.Code, "/") {
			t.Errorf("%q reads as %s", text, describeReading(reading))
		}
	})
}

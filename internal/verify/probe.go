package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/tree"
)

// prober makes the probes' calls. After a call that gets no answer it makes no more on that
// surface, so a dead service costs one timeout.
type prober struct {
	*verifier
	server   *liveServer
	restIsUp bool
}

func (v *verifier) runProbes(ctx context.Context, probes []*probe, server *liveServer) {
	r := &prober{v, server, v.sources.REST.URL != ""}
	for _, p := range probes {
		var overMCP, overREST *envelope.Reading
		if p.credentials != nil {
			v.mask.Add(*p.credentials)
		}
		if p.tool != nil {
			overMCP = r.callTool(ctx, p)
		}
		if p.rest != nil {
			overREST = r.callOperation(ctx, p)
		}
		if overMCP != nil && overREST != nil {
			v.compareTwins(p, overMCP.Fields, overREST.Fields)
		}
	}
}

// leave counts a call that is not made, and says why unless another finding already does.
func (r *prober) leave(pos diag.Pos, isNamed bool, flags string) *envelope.Reading {
	r.summary.CallsLeft++
	if !isNamed {
		r.report(notCompared.At(withoutExcerpt(pos), "this call was not made, because it needs %s", flags).WithFix("add %s", flags))
	}
	return nil
}

func (r *prober) callTool(ctx context.Context, p *probe) *envelope.Reading {
	switch {
	case r.server == nil:
		return r.leave(p.tool.Pos, r.sources.MCP.Named(), "--mcp-url or --mcp-command")
	case p.credentials != nil && r.sources.MCP.URL == "":
		return r.leave(p.tool.Pos, false, "--mcp-url")
	}
	reply, err := r.server.Call(ctx, p.tool.Text, p.arguments, p.credentials)
	x := &exchange{Reply: reply, from: r.tool(p.tool.Text), pos: p.tool.Pos, expected: p.entry}
	if err != nil {
		r.server = nil
		r.report(serverFault.At(x.pos, "%v", err).About(x.from.about("")))
		return nil
	}
	reading := r.judgeProbe(x)
	if reading != nil {
		r.checkResult(r.server, x)
	}
	return reading
}

func (r *prober) callOperation(ctx context.Context, p *probe) *envelope.Reading {
	service := r.sources.REST
	if !r.restIsUp {
		return r.leave(p.rest.pos, service.URL != "", "--rest-url")
	}
	if p.credentials != nil {
		service.Credentials = *p.credentials
	}
	answer, err := service.send(ctx, p.rest)
	if err != nil {
		r.restIsUp = false
		r.report(serverFault.At(p.rest.pos, "%v", err))
		return nil
	}
	address, _ := url.Parse(service.address(p.rest)) // it has been sent
	operations, _ := r.routes.find(p.rest.method, address)
	x := &exchange{Reply: r.mask.Reply(answer), from: restSender(operations, p.entry), pos: p.rest.pos, expected: p.entry}
	if x.from.endpoint == nil {
		x.from.name = p.rest.method + " " + address.Path
	}
	return r.judgeProbe(x)
}

// judgeProbe returns the failure if it has the code that the probe names.
func (v *verifier) judgeProbe(x *exchange) *envelope.Reading {
	v.summary.Calls++
	got := "succeeded"
	reading := v.read(x)
	switch {
	case reading != nil:
		e := v.judge(x, reading)
		if e == x.expected || slices.ContainsFunc(reading.Others, func(other *envelope.Reading) bool { return other.Entry() == x.expected }) {
			return reading
		}
		if got = "failed without a known code"; e != nil {
			got = fmt.Sprintf("gave %q", e.Code)
		} else if reading.Code != "" {
			got = fmt.Sprintf("gave %.120q", reading.Code)
		}
	case x.Status >= http.StatusMultipleChoices:
		got = fmt.Sprintf("answered HTTP %d, and a probe follows no redirect", x.Status)
	case x.Body.Get("result", "resultType").Scalar() == "input_required":
		got = "asked for more input"
	}
	v.report(probeFailed.At(x.pos, "%s must give %q, and it %s", x.from, x.expected.Code, got).About(x.from.about(x.expected.Code)))
	return nil
}

// compareTwins finds the fields that only one of a probe's two failures has. A required one has been reported already.
func (v *verifier) compareTwins(p *probe, overMCP, overREST *tree.Node) {
	for _, member := range slices.Concat(overMCP.Entries(), overREST.Entries()) {
		isSettled := func(f *catalog.Field) bool { return f.Name == member.Name && (f.Only != "" || !f.Optional) }
		if overMCP.Get(member.Name) != nil && overREST.Get(member.Name) != nil || slices.ContainsFunc(p.entry.AllFields(), isSettled) {
			continue
		}
		has := catalog.MCP
		if overMCP.Get(member.Name) == nil {
			has = catalog.REST
		}
		v.report(twinsDiffer.At(p.tool.Pos, "%q has the field %.60q on %s, and not on %s", p.entry.Code, member.Name, has.Label(), has.Other().Label()).
			About(diag.Subject{Code: p.entry.Code, Tool: p.tool.Text}))
	}
}

func (s Service) address(q *request) string { return strings.TrimRight(s.URL, "/") + q.path }

// send makes one request. It follows no redirect, which could lead to an operation that no probe names.
func (s Service) send(ctx context.Context, q *request) (answer envelope.Answer, err error) {
	timeout := cmp.Or(s.Timeout, mcpclient.DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	body := q.body.Scalar()
	if q.body != nil && !q.body.Is(tree.String) {
		body = q.body.JSON()
	}
	sent, err := http.NewRequestWithContext(ctx, q.method, s.address(q), strings.NewReader(body))
	if err != nil {
		return answer, mcpclient.WithoutURL(err)
	}
	sent.Header.Set("Accept", "application/json, application/problem+json, */*")
	if q.body != nil {
		sent.Header.Set("Content-Type", "application/json")
	}
	s.Credentials.AddTo(sent.Header)
	for name, values := range q.header {
		sent.Header[name] = values
	}
	var received []byte
	response, err := http.DefaultTransport.RoundTrip(sent)
	if err == nil {
		defer response.Body.Close()
		received, err = mcpclient.ReadBody(response)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return answer, fmt.Errorf("the service did not answer within %s", timeout)
	} else if err != nil {
		return answer, fmt.Errorf("the request got no answer: %w", err)
	}
	return envelope.NewAnswer(response.StatusCode, response.Header, received), nil
}

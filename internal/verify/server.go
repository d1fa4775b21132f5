package verify

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/tree"
)

// madeUpToken is sent to see how a server refuses a token that it does not know.
const madeUpToken = "docsite-verify-made-up"

// liveServer is a connection to an MCP server whose tools have been listed.
type liveServer struct {
	*mcpclient.Client
	outputSchemas map[string]*tree.Node
}

// connect compares the server's tools, and its refusals, with the catalog. It returns nil when the server cannot be used.
func (v *verifier) connect(ctx context.Context, hasProbes bool) *liveServer {
	named := v.sources.MCP
	named.Revision = v.catalog.Service.MCPRevision
	client, err := mcpclient.Connect(ctx, named)
	var tools []*tree.Node
	if err == nil {
		if tools, err = client.Tools(ctx); err != nil {
			client.Close()
		}
	}
	if refusal, refused := errors.AsType[*mcpclient.Refusal](err); refused && refusal.Status == http.StatusUnauthorized {
		const fix = "name the environment variable that holds a valid token with --mcp-token-env"
		if named.Credentials.IsZero() && !hasProbes {
			v.report(notCompared.At(diag.Pos{}, "the server wants a token, so its tools were not compared").WithFix(fix))
		} else {
			v.report(serverFault.At(diag.Pos{}, "%v", err).WithFix(fix))
		}
		v.checkRefusals(ctx, named)
		return nil
	} else if err != nil {
		v.report(serverFault.At(diag.Pos{}, "%v", err))
		return nil
	}
	v.summary.Revision = client.Revision
	if service := v.catalog.Service; service.Node.Get("mcp_revision") != nil && client.Revision != service.MCPRevision {
		v.report(otherRevision.At(service.At("mcp_revision"), "asked for MCP %s, the server chose %s", service.MCPRevision, client.Revision))
	}
	server := &liveServer{client, map[string]*tree.Node{}}
	for _, tool := range tools {
		if schema := tool.Get("outputSchema"); schema.Is(tree.Map) {
			server.outputSchemas[tool.Get("name").Scalar()] = schema
		}
	}
	v.compareTools(tools)
	v.checkOutputSchemas(ctx, server)
	if named.URL != "" {
		v.checkRefusals(ctx, named)
	}
	return server
}

// checkRefusals asks for the list of tools without a token, and with a made-up one.
func (v *verifier) checkRefusals(ctx context.Context, named mcpclient.Server) {
	all := slices.Concat(v.catalog.Errors, v.catalog.Internal)
	i := slices.IndexFunc(all, func(e *catalog.Entry) bool {
		only, _ := e.OnlyOn()
		return e.Lane == catalog.LaneHTTP && only != catalog.REST && slices.Contains(e.Statuses, http.StatusUnauthorized)
	})
	pos := v.catalog.Service.Pos
	if i >= 0 {
		pos = all[i].Pos
	}
	var refusals []*exchange
	for _, credentials := range []mcpclient.Credentials{{}, mcpclient.Bearer(madeUpToken)} {
		stranger := named
		stranger.Credentials = credentials
		_, err := mcpclient.ListTools(ctx, stranger)
		refusal, refused := errors.AsType[*mcpclient.Refusal](err)
		switch {
		case refused:
			x := &exchange{Reply: refusal.Reply, from: sender{surface: catalog.MCP}, pos: pos}
			v.judge(x, v.read(x))
			refusals = append(refusals, x)
		case err != nil:
			v.report(serverFault.At(pos, "without a valid token: %v", err).WithFix("refuse such a request with HTTP 401 and a challenge"))
			return
		case i < 0:
			return
		case credentials.IsZero():
			// A server may serve strangers, and still refuse a bad token.
		case refusals == nil && named.Credentials.IsZero():
			v.report(notCompared.At(pos, "this server wants no token, so the 401 of %q was not seen", all[i].Code).WithFix("verify a deployment that checks tokens"))
		default:
			v.report(noRefusal.At(pos, "the server lists its tools for a made-up token, and the catalog says %q", all[i].Code).About(all[i].Subject()))
		}
	}
	if refusals != nil {
		v.checkDiscovery(ctx, refusals[0], named)
	}
}

// checkDiscovery warns of a 401 from which a client cannot find out where to get a token.
func (v *verifier) checkDiscovery(ctx context.Context, x *exchange, named mcpclient.Server) {
	challenge, isBearer := envelope.Challenge(x.Header)
	if x.Status != http.StatusUnauthorized || !isBearer || challenge["resource_metadata"] != "" {
		return
	}
	const wellKnown = "/.well-known/oauth-protected-resource"
	address, _ := mcpclient.ParseURL(named.URL) // it has been connected to
	origin := Service{URL: address.Scheme + "://" + address.Host, Timeout: named.Timeout}
	for _, path := range []string{wellKnown + strings.TrimSuffix(address.EscapedPath(), "/"), wellKnown} {
		if answer, err := origin.send(ctx, &request{method: http.MethodGet, path: path}); err == nil && answer.Status == http.StatusOK {
			return
		}
	}
	finding := wrongChallenge.At(x.pos, "the challenge of the 401 has no resource_metadata, and nothing is at %s", wellKnown).
		WithFix("publish one of them, so that a client can find the authorization server")
	// A service with fixed keys has no authorization server.
	finding.Severity = diag.Warning
	v.report(finding)
}

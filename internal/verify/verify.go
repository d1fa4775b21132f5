// Package verify holds a catalog against the real thing, in both directions: a running MCP server,
// an OpenAPI document, recorded traffic, and the answers to calls that the team has written down.
// It calls no tool and no operation that a probe does not name, and it writes nothing.
package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Sources is what the catalog is held against. Any of them may be left out.
type Sources struct {
	MCP     mcpclient.Server
	REST    Service
	OpenAPI []source.File
	Traffic []source.File
	Probes  []source.File
}

// Service is a running REST API.
type Service struct {
	URL         string // what the operations' paths are appended to
	Credentials mcpclient.Credentials
	Timeout     time.Duration
}

// Run compares the catalog with each source. Its findings have the catalog's severities and waivers applied.
func Run(ctx context.Context, c *catalog.Catalog, sources Sources) (diag.List, *Summary) {
	v := newVerifier(c, sources)
	probes, mistakes := readProbes(c, sources.Probes)
	// A mistake in one probe may be a mistake about what another would do to the service.
	if mistakes.Fails(false) {
		return mistakes, v.summarise()
	}
	v.compareOpenAPI(sources.OpenAPI)
	for _, file := range sources.Traffic {
		v.readTraffic(ctx, file)
	}
	var server *liveServer
	if sources.MCP.Named() {
		if server = v.connect(ctx, len(probes) > 0); server != nil {
			defer server.Close()
		}
	}
	v.runProbes(ctx, probes, server)
	summary := v.summarise()
	findings := c.Apply(v.findings.list())
	for i := range findings {
		f := &findings[i]
		for _, text := range []*string{&f.Message, &f.Fix, &f.Code, &f.Tool, &f.Operation} {
			*text = v.mask.Text(*text)
		}
	}
	if !summary.ComparedAnything() && !findings.Fails(false) {
		findings.Add(nothingCompared.At(diag.Pos{}, "nothing was compared with the catalog"))
	}
	return findings, summary
}

type verifier struct {
	catalog   *catalog.Catalog
	sources   Sources
	reader    *envelope.Reader
	routes    *router
	checker   conform.Checker
	mask      *mcpclient.Mask
	schemas   map[fieldOn]*tree.Node
	reports   map[*catalog.Endpoint]bool // the endpoints that report async codes; empty when the catalog names none
	sentByAny []*catalog.Entry           // the codes that need no operation to list them
	lists     map[failureList]map[*catalog.Entry]bool
	findings  collector
	evidence  map[*catalog.Entry]evidence
	summary   Summary
}

func newVerifier(c *catalog.Catalog, sources Sources) *verifier {
	v := &verifier{catalog: c, sources: sources, reader: envelope.NewReader(c), routes: newRouter(c, sources.REST.URL),
		mask: mcpclient.NewMask(sources.MCP.Credentials, sources.REST.Credentials), schemas: map[fieldOn]*tree.Node{},
		reports: map[*catalog.Endpoint]bool{}, lists: map[failureList]map[*catalog.Entry]bool{}, evidence: map[*catalog.Entry]evidence{}}
	for _, e := range slices.Concat(c.Errors, c.Internal) {
		if e.Lane == catalog.LaneHTTP || e.Internal && e.CommonOn(catalog.REST) {
			v.sentByAny = append(v.sentByAny, e)
		}
		if reporter := c.Reporter(e); reporter != nil {
			for _, p := range append([]*catalog.Endpoint{reporter}, reporter.Counterparts...) {
				v.reports[p] = true
			}
		}
	}
	return v
}

// report records findings. An error about a known code contradicts that code, even if it is waived later.
func (v *verifier) report(findings ...diag.Finding) {
	for _, f := range findings {
		v.findings.add(f)
		if e := v.catalog.Known(f.Code); e != nil && f.Severity == diag.Error {
			v.learn(e, contradicted)
		}
	}
}

func (v *verifier) learn(e *catalog.Entry, found evidence) { v.evidence[e] = max(v.evidence[e], found) }

// sender is whatever sent or declared a code.
type sender struct {
	surface  catalog.Surface
	name     string            // a tool's name or a request's route; "" when it is not known
	endpoint *catalog.Endpoint // nil when the catalog has none of that name
}

func senderOf(p *catalog.Endpoint) sender { return sender{p.Surface, p.Name, p} }

func (v *verifier) tool(name string) sender { return sender{catalog.MCP, name, v.catalog.Tool(name)} }

func (s sender) String() string {
	if s.name == "" {
		return "the service"
	}
	return fmt.Sprintf("the %s %.120q", s.surface.Noun(), s.name)
}

func (s sender) about(code string) diag.Subject {
	if s.surface == catalog.MCP {
		return diag.Subject{Code: code, Tool: s.name}
	}
	return diag.Subject{Code: code, Operation: s.name}
}

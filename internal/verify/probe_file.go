package verify

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/mcpclient"
	"docsite/internal/secret"
	"docsite/internal/source"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// probe is a call that must fail with a code: of a tool, of an operation, or of both as twins.
type probe struct {
	entry       *catalog.Entry
	tool        *tree.Node // its name, or nil
	arguments   *tree.Node
	rest        *request
	credentials *mcpclient.Credentials // in place of the run's, unless nil
}

type request struct {
	pos          diag.Pos
	method, path string
	header       http.Header
	body         *tree.Node
}

type probeReader struct {
	catalog  *catalog.Catalog
	findings diag.List
}

func readProbes(c *catalog.Catalog, files []source.File) ([]*probe, diag.List) {
	r := &probeReader{catalog: c}
	var probes []*probe
	for _, file := range files {
		documents, findings := tree.Read(file)
		r.findings.Add(findings...)
		before, mistakes := len(probes), len(r.findings)
		for _, document := range documents {
			probes = append(probes, r.document(document)...)
		}
		if len(probes) == before && len(r.findings) == mistakes && findings == nil {
			r.findings.Add(badProbe.At(diag.Pos{File: file.Name}, "the file holds no probes"))
		}
	}
	return probes, r.findings
}

func (r *probeReader) refuse(n *tree.Node, format string, args ...any) {
	r.findings.Add(badProbe.At(n.Pos, format, args...))
}

func (r *probeReader) document(list *tree.Node) (probes []*probe) {
	if list.Is(tree.Map) {
		r.checkKeys(list, "probes")
		list = list.Get("probes")
	}
	if list != nil && !list.Is(tree.List) && !list.Is(tree.Null) {
		r.refuse(list, "the probes are %s, not a list", list.Describe())
	}
	for _, item := range list.Elements() {
		if item.Is(tree.Map) {
			probes = append(probes, r.probe(item))
		} else {
			r.refuse(item, "a probe is a mapping, and this is %s", item.Describe())
		}
	}
	return probes
}

func (r *probeReader) checkKeys(n *tree.Node, known ...string) {
	for _, member := range n.Members {
		if n.Get(member.Name) != member.Value {
			r.findings.Add(badProbe.At(member.Pos, "the key %q is here twice", member.Name).WithFix("start each probe with a dash of its own"))
		} else if !slices.Contains(known, member.Name) && !strings.HasPrefix(member.Name, "x-") {
			finding := badProbe.At(member.Pos, "unknown key %q", member.Name).WithFix("the keys here are %s", strings.Join(known, ", "))
			if near := spell.Nearest(member.Name, slices.Values(known)); near != "" {
				finding = finding.WithFix("did you mean %q?", near)
			}
			r.findings.Add(finding)
		}
	}
}

func (r *probeReader) probe(n *tree.Node) *probe {
	r.checkKeys(n, "code", "tool", "arguments", "rest", "token", "token_env")
	p := &probe{entry: r.code(n), tool: n.Get("tool"), arguments: n.Get("arguments"), rest: r.request(n.Get("rest")), credentials: r.credentials(n)}
	if p.arguments.Is(tree.Null) {
		p.arguments = nil
	}
	switch {
	case p.tool == nil && n.Get("rest") == nil:
		r.refuse(n, "the probe names neither a tool nor a rest request")
	case p.tool != nil && p.tool.Scalar() == "":
		r.refuse(p.tool, "tool is the name of a tool")
	case p.arguments != nil && (p.tool == nil || !p.arguments.Is(tree.Map)):
		r.refuse(p.arguments, "arguments is a mapping, beside tool")
	}
	return p
}

func (r *probeReader) code(n *tree.Node) *catalog.Entry {
	code := n.Get("code").Scalar()
	e := r.catalog.Known(code)
	if code == "" {
		r.refuse(n, "the probe has no code that its call must give")
	} else if e == nil {
		finding := badProbe.At(n.Get("code").Pos, "the catalog has no code %q", code).WithFix("add the code to the catalog")
		if now := r.catalog.Former(code); now != nil {
			finding = finding.WithFix("write its present name, %q", now.Code)
		} else if near := spell.Nearest(code, r.catalog.CodeNames()); near != "" {
			finding = finding.WithFix("did you mean %q?", near)
		}
		r.findings.Add(finding)
	}
	return e
}

func (r *probeReader) credentials(n *tree.Node) *mcpclient.Credentials {
	var credentials mcpclient.Credentials
	var err error
	switch token, variable := n.Get("token"), n.Get("token_env"); {
	case token == nil && variable == nil:
		return nil
	case token == nil && variable.Scalar() != "":
		if credentials, err = mcpclient.FromEnvironment(variable.Text, nil); err != nil {
			r.findings.Add(badProbe.At(withoutExcerpt(variable.Pos), "token_env: %v", err).WithFix("set the variable where verify runs"))
		}
	case variable == nil && token.Scalar() == "invalid":
		credentials = mcpclient.Bearer(madeUpToken)
	case variable != nil || token.Scalar() != "none":
		r.findings.Add(badProbe.At(withoutExcerpt(n.Pos), "a probe never holds a token").
			WithFix("write token: none, token: invalid, or token_env with the name of an environment variable"))
	}
	return &credentials
}

// withoutExcerpt keeps a line that may hold a credential from being quoted.
func withoutExcerpt(pos diag.Pos) diag.Pos { return diag.Pos{File: pos.File, Line: pos.Line} }

func (r *probeReader) request(n *tree.Node) *request {
	if n == nil {
		return nil
	}
	q := &request{pos: n.Pos, method: n.Get("method").Scalar(), path: n.Get("path").Scalar(), header: http.Header{}, body: n.Get("body")}
	if n.Is(tree.Map) {
		r.checkKeys(n, "method", "path", "headers", "body")
	} else {
		q.method, q.path, _ = strings.Cut(n.Scalar(), " ")
	}
	q.method, q.path = strings.ToUpper(q.method), strings.TrimSpace(q.path)
	if _, err := url.ParseRequestURI(q.path); err != nil || !strings.HasPrefix(q.path, "/") || !httpguts.ValidHeaderFieldName(q.method) {
		r.findings.Add(badProbe.At(n.Pos, "a rest request needs a method, and a path that starts with /").
			WithFix(`write "GET /brands/none", or {method: POST, path: /brands, body: {}}; --rest-url gives the origin`))
	}
	if headers := n.Get("headers"); headers != nil && !headers.Is(tree.Map) {
		r.refuse(headers, "headers is a mapping from name to value")
	}
	for _, header := range n.Get("headers").Entries() {
		if !httpguts.ValidHeaderFieldName(header.Name) || !header.Value.IsScalar() || !httpguts.ValidHeaderFieldValue(header.Value.Text) {
			r.refuse(header.Value, "%q is no header that HTTP can carry", header.Name)
		} else if kind := secret.FindNamed(header.Name, header.Value.Text); kind != "" {
			r.findings.Add(badProbe.At(withoutExcerpt(header.Pos), "the header %s holds %s", header.Name, kind).
				WithFix("pass it through the environment, with token_env, --rest-token-env or --rest-header-env"))
		}
		q.header.Add(header.Name, header.Value.Scalar())
	}
	return q
}

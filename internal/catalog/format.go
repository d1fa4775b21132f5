package catalog

import (
	"math"

	"docsite/internal/tree"
)

// This file is the catalog format. To add a key, give it a row here and a field to fill.

var (
	surface = oneOf(Surfaces...)
	status  = integer(200, 599, "the HTTP status that the API really sends, from 200 to 599")
)

var catalogKeys = keys[Catalog]{
	define("format", formatNumber, func(c *Catalog) *int { return &c.format }, "The version of the catalog format."),
	define("service", serviceKeys.codec(), func(c *Catalog) *Service { return &c.Service }, "The API as a whole."),
	define("site", siteKeys.codec(), func(c *Catalog) *Site { return &c.Site }, "The built site."),
	define("envelope", envelopeKeys.codec(), func(c *Catalog) *Envelope { return &c.Envelope }, "A template of what a failure puts on the wire."),
	define("scopes", pairs(text), func(c *Catalog) *[]*Scope { return &c.Scopes }, "What each scope allows, by name."),
	define("errors", entries, func(c *Catalog) *[]*Entry { return &c.Errors }, "The error codes, each as it goes on the wire."),
	define("tools", endpoints(MCP, toolKeys), func(c *Catalog) *[]*Endpoint { return &c.Tools }, "The MCP tools, by name."),
	define("operations", endpoints(REST, operationKeys), func(c *Catalog) *[]*Endpoint { return &c.Operations }, "The REST operations, by id."),
	define("rules", pairs(oneOf("error", "warning", "info", "off")), func(c *Catalog) *[]*RuleSeverity { return &c.Severities }, "Another severity for a rule, by its id."),
	define("waivers", listOf(pointerTo(requiring(waiverKeys.codec(), "rule", "reason"))), func(c *Catalog) *[]*Waiver { return &c.Waivers }, "Findings that the team accepts, each with its reason."),
}

var serviceKeys = keys[Service]{
	define("name", text, func(s *Service) *string { return &s.Name }, "The name of the API."),
	define("version", text, func(s *Service) *string { return &s.Version }, "The version of the error vocabulary."),
	define("mcp_revision", oneOf(Revision20250618, Revision20251125, Revision20260728), func(s *Service) *string { return &s.MCPRevision }, "The MCP revision that shapes the examples. The default is the newest."),
	define("surfaces", listOf(surface), func(s *Service) *[]Surface { return &s.Surfaces }, "The surfaces that get examples. The default is those that have tools or operations, else both."),
	define("meta_key", text, func(s *Service) *string { return &s.MetaKey }, "The _meta key under which tools/list gives each tool's codes."),
	define("unknown_code", text, func(s *Service) *string { return &s.UnknownCode }, "What a client should do with a code that is not listed. Markdown."),
}

var siteKeys = keys[Site]{
	define("title", text, func(s *Site) *string { return &s.Title }, "The name in the header and in page titles."),
	define("description", text, func(s *Site) *string { return &s.Description }, "One sentence for the start page, search engines and llms.txt."),
	define("language", language, func(s *Site) *string { return &s.Language }, "The language of the prose, such as en or pt-BR."),
	define("logo", text, func(s *Site) *string { return &s.Logo }, "An image in static/, by its path from there."),
	define("accent", colour, func(s *Site) *string { return &s.Accent }, "The accent colour, as a hex colour in quotes."),
	define("links", links, func(s *Site) *[]*Link { return &s.Links }, "Links for the header: a mapping from title to URL, or a list of title and url."),
	define("edit_url", webURL, func(s *Site) *string { return &s.EditURL }, "Where sources are edited. A file's path replaces {path}, or else is appended."),
	define("base_url", baseURL, func(s *Site) *string { return &s.BaseURL }, "Where the site is served. Without it, links start at / and there is no sitemap."),
}

var linkKeys = keys[Link]{
	define("title", text, func(l *Link) *string { return &l.Title }, "The link's text."),
	define("url", linkURL, func(l *Link) *string { return &l.URL }, "A web address, or a path from the site's root."),
}

var envelopeKeys = keys[Envelope]{
	define("body", template, func(e *Envelope) **tree.Node { return &e.Body }, "The failure's body, with placeholders such as $code, $message and $fields."),
	define("fields", fields, func(e *Envelope) *[]*Field { return &e.Fields }, "The fields that every failure carries."),
	define("values", wireValueKeys.codec(), func(e *Envelope) *WireValues { return &e.Values }, "What goes on the wire for the catalog's own words."),
	define("async", template, func(e *Envelope) **tree.Node { return &e.Async }, "The successful result that reports an async failure, with $body in its place."),
	define("rest", httpFormKeys.codec(), func(e *Envelope) *HTTPForm { return &e.REST }, "What differs on REST."),
	define("mcp", mcpFormKeys.codec(), func(e *Envelope) *MCPForm { return &e.MCP }, "What differs in a tool result."),
	define("http", httpFormKeys.codec(), func(e *Envelope) *HTTPForm { return &e.HTTP }, "The body of lane http, which has none without this."),
}

var wireValueKeys = keys[WireValues]{
	define("retry", wireValues(Retries...), func(v *WireValues) **tree.Node { return &v.Retry }, "The value of $retry for each retry class."),
	define("state", wireValues(States...), func(v *WireValues) **tree.Node { return &v.State }, "The value of $state for each state."),
	define("next_action", wireValues[string](), func(v *WireValues) **tree.Node { return &v.NextAction }, "The value of $next_action for each next action."),
}

var httpFormKeys = keys[HTTPForm]{
	define("content_type", headerValue, func(f *HTTPForm) *string { return &f.ContentType }, "The body's media type. The default is application/json."),
	define("body", template, func(f *HTTPForm) **tree.Node { return &f.Body }, "The body, with placeholders."),
}

var mcpFormKeys = keys[MCPForm]{
	define("text", text, func(f *MCPForm) *string { return &f.Text }, "The text block, with placeholders; $body is the body as JSON. The default is $message."),
	define("structured", statedFlag, func(f *MCPForm) **bool { return &f.Structured }, "Whether the body is sent as structuredContent. The default is true."),
	define("body", template, func(f *MCPForm) **tree.Node { return &f.Body }, "The body, with placeholders."),
}

var entries = named(entryKeys, func(code string) *Entry { return &Entry{Code: code} }, (*Entry).origin)

var entryKeys = keys[Entry]{
	define("title", text, func(e *Entry) *string { return &e.Title }, "What happened, in one line."),
	define("meaning", text, func(e *Entry) *string { return &e.Meaning }, "What the failure means. Markdown."),
	define("action", text, func(e *Entry) *string { return &e.Action }, "What to do about it. Markdown."),
	define("message", sentence, func(e *Entry) *string { return &e.Message }, "An example sentence; {name} takes the example of that field."),
	define("group", text, func(e *Entry) *string { return &e.Group }, "A heading to list the code under."),
	define("lane", oneOf(Lanes...), func(e *Entry) *Lane { return &e.Lane }, "Where the failure travels. The default is result."),
	define("status", oneOrMore(status), func(e *Entry) *[]int { return &e.Statuses }, "The HTTP status, or a list; examples use the first."),
	define("rpc_code", pointerTo(integer(math.MinInt32, math.MaxInt32, "a whole JSON-RPC number, such as -32602")), func(e *Entry) **int { return &e.RPCCode }, "The JSON-RPC number of a code in lane protocol."),
	define("reported_by", ref, func(e *Entry) *Ref { return &e.ReportedBy }, "The tool, or else the operation, whose successful result reports a code in lane async."),
	define("retry", oneOf(Retries...), func(e *Entry) *Retry { return &e.Retry }, "Whether the call may be sent again."),
	define("state", oneOrMore(oneOf(States...)), func(e *Entry) *[]State { return &e.States }, "Whether anything changed; a list where it varies by call."),
	define("next_action", text, func(e *Entry) *string { return &e.NextAction }, "One identifier that a client can branch on, such as refetch."),
	define("fields", fields, func(e *Entry) *[]*Field { return &e.Fields }, "The code's own fields: JSON Schema by name, plus example, optional and only."),
	define("headers", headers, func(e *Entry) *[]*Pair { return &e.Headers }, "An example value for each response header."),
	define("common", flagOr(oneOf("mcp", "rest", "true")), func(e *Entry) *string { return &e.Common }, "Every tool (mcp), every operation (rest) or both (true) can send it."),
	define("only", only, func(e *Entry) *[]*Pair { return &e.Only }, "The one surface that has the code on purpose, with the reason."),
	define("aliases", listOf(formerName), func(e *Entry) *[]Ref { return &e.Aliases }, "Former codes. Their addresses redirect, and look-up finds them."),
	define("since", text, func(e *Entry) *string { return &e.Since }, "The version that added the code."),
	define("deprecated", flagOr(version), func(e *Entry) *string { return &e.Deprecated }, "The version that deprecated the code, or true."),
	define("replaced_by", ref, func(e *Entry) *Ref { return &e.ReplacedBy }, "The code that succeeds this one."),
	define("see", listOf(ref), func(e *Entry) *[]Ref { return &e.See }, "Related codes."),
	define("slug", slug, func(e *Entry) *string { return &e.StatedSlug }, "The last part of the page's address, where the default does not suit."),
	define("envelope", pointerTo(envelopeKeys.codec()), func(e *Entry) **Envelope { return &e.Override }, "Overrides the catalog's envelope for this code, key by key."),
	define("internal", flag, func(e *Entry) *bool { return &e.Internal }, "Known to verify, but in no page, index or export."),
}

func endpoints(surface Surface, ks keys[Endpoint]) codec[[]*Endpoint] {
	return named(ks, func(name string) *Endpoint { return &Endpoint{Surface: surface, Name: name} }, (*Endpoint).origin)
}

var endpointKeys = keys[Endpoint]{
	define("description", text, func(p *Endpoint) *string { return &p.Description }, "What it does. Markdown."),
	define("scope", oneOrMore(ref), func(p *Endpoint) *[]Ref { return &p.Scopes }, "The scope that it needs, or a list."),
	define("errors", sends, func(p *Endpoint) *[]*Send { return &p.Listed }, "The codes that it can send: a list, or a mapping from code to a note or to note, status and message."),
	define("slug", slug, func(p *Endpoint) *string { return &p.StatedSlug }, "The last part of the page's address, where the default does not suit."),
}

var toolKeys = append(keys[Endpoint]{
	define("rest", oneOrMore(ref), func(p *Endpoint) *[]Ref { return &p.REST }, "The operation, or operations, that do the same job."),
	define("gaps", reasons, func(p *Endpoint) *[]*Pair { return &p.Gaps }, "Codes that one side of this pair lacks on purpose, each with the reason."),
}, endpointKeys...)

var operationKeys = append(keys[Endpoint]{
	define("method", method, func(p *Endpoint) *string { return &p.Method }, "The HTTP method."),
	define("path", text, func(p *Endpoint) *string { return &p.Path }, "The path, with parameters in braces."),
}, endpointKeys...)

var sendKeys = keys[Send]{
	define("note", text, func(s *Send) *string { return &s.Note }, "When this tool or operation sends the code. Markdown."),
	define("status", status, func(s *Send) *int { return &s.Status }, "The status here, where it differs from the code's."),
	define("message", sentence, func(s *Send) *string { return &s.Message }, "The sentence here, where it differs from the code's."),
}

var waiverKeys = keys[Waiver]{
	define("rule", text, func(w *Waiver) *string { return &w.Rule }, "The id of the rule."),
	define("code", text, func(w *Waiver) *string { return &w.Code }, "The code that the finding is about."),
	define("tool", text, func(w *Waiver) *string { return &w.Tool }, "The tool that the finding is about."),
	define("operation", text, func(w *Waiver) *string { return &w.Operation }, "The operation that the finding is about."),
	define("file", text, func(w *Waiver) *string { return &w.File }, "The file that the finding is in."),
	define("address", text, func(w *Waiver) *string { return &w.Address }, "The page address that the finding is about."),
	define("reason", text, func(w *Waiver) *string { return &w.Reason }, "Why the team accepts it."),
}

// JSONSchema describes a catalog file to editors.
func JSONSchema() *tree.Node {
	schema := tree.NewMap().
		With("$schema", tree.NewString("https://json-schema.org/draft/2020-12/schema")).
		With("title", tree.NewString("docsite catalog"))
	schema.Members = append(schema.Members, catalogKeys.schema().Members...)
	schema.Get("properties").With("$schema", described(typed("string"), "Where an editor finds this schema."))
	return schema.With("$defs", tree.NewMap().With("field", fieldSchema()))
}

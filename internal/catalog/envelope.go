package catalog

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/spell"
	"docsite/internal/tree"
)

// Envelope is the template of what a failure puts on the wire. Package envelope fills it in.
type Envelope struct {
	Origin
	Body   *tree.Node // never nil in an envelope that is in force
	Fields []*Field
	Values WireValues
	Async  *tree.Node
	REST   HTTPForm
	MCP    MCPForm
	HTTP   HTTPForm
}

// WireValues maps the catalog's words to what goes on the wire. Each is a Map, or nil.
type WireValues struct {
	Retry, State, NextAction *tree.Node
}

// HTTPForm is the body of an HTTP answer.
type HTTPForm struct {
	ContentType string
	Body        *tree.Node
}

// MCPForm is what differs in a tool result.
type MCPForm struct {
	Text       string
	Structured *bool
	Body       *tree.Node
}

// The placeholders of a template.
const (
	SlotCode       = "$code"
	SlotNumber     = "$number"
	SlotMessage    = "$message"
	SlotTitle      = "$title"
	SlotStatus     = "$status"
	SlotURL        = "$url"
	SlotRetry      = "$retry"
	SlotState      = "$state"
	SlotNextAction = "$next_action"
	SlotFields     = "$fields"
	SlotBody       = "$body" // in async and mcp.text only
)

// Spread is the key under which $fields is spread in place.
const Spread = "..."

// Slots lists the placeholders.
var Slots = []string{SlotCode, SlotNumber, SlotMessage, SlotTitle, SlotStatus, SlotURL,
	SlotRetry, SlotState, SlotNextAction, SlotFields, SlotBody}

// SlotOf returns the placeholder that a node of a template is, or "" for anything else.
func SlotOf(n *tree.Node) string {
	if n.Is(tree.String) && strings.HasPrefix(n.Text, "$") && slices.Contains(Slots, n.Text) {
		return n.Text
	}
	return ""
}

// Holds reports whether the placeholder stands anywhere in a template.
func Holds(template *tree.Node, slot string) bool {
	return template.Scalar() == slot ||
		slices.ContainsFunc(template.Elements(), func(item *tree.Node) bool { return Holds(item, slot) }) ||
		slices.ContainsFunc(template.Entries(), func(member tree.Member) bool { return Holds(member.Value, slot) })
}

var defaultBody = tree.NewMap().
	With("error", tree.NewString(SlotCode)).
	With("message", tree.NewString(SlotMessage)).
	With(Spread, tree.NewString(SlotFields))

// BodyFor returns the template of the failure's body in a lane, or nil where there is none.
func (e *Envelope) BodyFor(lane Lane, surface Surface) *tree.Node {
	switch {
	case lane == LaneProtocol:
		return nil
	case lane == LaneHTTP:
		return e.HTTP.Body
	case surface == REST:
		return cmp.Or(e.REST.Body, e.Body)
	}
	return cmp.Or(e.MCP.Body, e.Body)
}

// Sends reports whether the placeholder goes on the wire in a lane.
func (e *Envelope) Sends(lane Lane, surface Surface, slot string) bool {
	return Holds(e.BodyFor(lane, surface), slot) || lane == LaneAsync && Holds(e.Async, slot) ||
		surface == MCP && lane != LaneHTTP && strings.Contains(e.MCP.Text, slot)
}

// TextTemplate is the template of a tool result's text block.
func (e *Envelope) TextTemplate() string { return cmp.Or(e.MCP.Text, SlotMessage) }

// IsStructured reports whether a tool result carries the body as structuredContent.
func (e *Envelope) IsStructured() bool { return e.MCP.Structured == nil || *e.MCP.Structured }

func (e *Envelope) overriddenBy(o *Envelope) *Envelope {
	if o == nil {
		return e
	}
	form := func(own, shared HTTPForm) HTTPForm {
		return HTTPForm{cmp.Or(own.ContentType, shared.ContentType), cmp.Or(own.Body, shared.Body)}
	}
	merged := &Envelope{
		Origin: o.Origin,
		Body:   cmp.Or(o.Body, e.Body),
		Fields: e.Fields,
		Values: WireValues{cmp.Or(o.Values.Retry, e.Values.Retry), cmp.Or(o.Values.State, e.Values.State),
			cmp.Or(o.Values.NextAction, e.Values.NextAction)},
		Async: cmp.Or(o.Async, e.Async),
		REST:  form(o.REST, e.REST),
		MCP:   MCPForm{cmp.Or(o.MCP.Text, e.MCP.Text), cmp.Or(o.MCP.Structured, e.MCP.Structured), cmp.Or(o.MCP.Body, e.MCP.Body)},
		HTTP:  form(o.HTTP, e.HTTP),
	}
	if o.Fields != nil {
		merged.Fields = o.Fields
	}
	return merged
}

var template = codec[*tree.Node]{
	read: func(r *reader, n *tree.Node) *tree.Node {
		wraps := r.key == "async"
		if wraps && !slices.ContainsFunc([]string{SlotBody, SlotCode, SlotNumber, SlotURL}, func(slot string) bool { return Holds(n, slot) }) {
			r.findings.Add(badEnvelope.At(n.Pos, "the async template has no place for the failure").
				WithFix("put $body where the result holds it, such as {status: complete, result: $body}"))
		}
		r.checkTemplate(n, wraps)
		return anyValue.read(r, n)
	},
	write:  anyValue.write,
	schema: anyValue.schema,
}

func (r *reader) checkTemplate(n *tree.Node, wraps bool) {
	switch slot := SlotOf(n); {
	case slot == SlotBody && !wraps:
		r.findings.Add(badEnvelope.At(n.Pos, "a body cannot hold $body").WithFix("use $body only in async and mcp.text"))
	case slot == "" && strings.HasPrefix(n.Text, "$"):
		for _, known := range Slots {
			if spell.Distance(strings.ToLower(n.Text), known, 1) <= 1 {
				r.findings.Add(nearPlaceholder.At(n.Pos, "%q is no placeholder, so examples show it as it is", n.Text).
					WithFix("did you mean %s?", known))
			}
		}
	}
	for _, item := range n.Items {
		r.checkTemplate(item, wraps)
	}
	for _, member := range n.Members {
		if slot := SlotOf(member.Value); member.Name == Spread && slot != SlotFields && slot != SlotBody {
			r.findings.Add(badEnvelope.At(member.Value.Pos, "only $fields, or $body in async, can be spread").WithFix("write ...: $fields"))
		}
		r.checkTemplate(member.Value, wraps)
	}
}

// checkEnvelope reports what keeps a code from fitting the envelope that is in force for it.
func (r *reader) checkEnvelope(c *Catalog, e *Entry) {
	if e.Lane == LaneProtocol {
		return
	}
	for _, surface := range e.Surfaces {
		body := e.Envelope.BodyFor(e.Lane, surface)
		holds := func(slot string) bool { return e.Envelope.Sends(e.Lane, surface, slot) }
		if !tree.IsNumber(e.Code) && holds(SlotNumber) {
			r.findings.Add(badEnvelope.At(e.Pos, "the envelope sends $number, and %q is not a JSON number", e.Code).
				WithFix("use $code in the envelope, or override the envelope for this code").About(e.Subject()))
		}
		if c.Site.BaseURL == "" && holds(SlotURL) {
			r.findings.Add(badEnvelope.At(e.Envelope.Pos, "$url needs site.base_url").
				WithFix("set site.base_url to the address that responses link to"))
		}
		r.checkFieldPlaces(e, surface, body, holds(SlotFields))
		if surface == MCP && e.Lane != LaneHTTP && e.Envelope.IsStructured() && c.Service.MCPRevision < Revision20260728 {
			if e.Lane == LaneAsync && e.Envelope.Async != nil {
				body = e.Envelope.Async
			}
			if slot := SlotOf(body); !body.Is(tree.Map) && slot != SlotFields && slot != SlotBody {
				r.findings.Add(badEnvelope.At(body.Pos, "MCP %s needs structuredContent to be an object", c.Service.MCPRevision).
					WithFix("give envelope.mcp a body that is a mapping, or structured: false"))
			}
		}
	}
}

func (r *reader) checkFieldPlaces(e *Entry, surface Surface, body *tree.Node, placed bool) {
	for _, field := range e.AllFields() {
		switch {
		case !field.On(surface):
		case !placed && e.Lane == LaneHTTP:
			r.findings.Add(badEnvelope.At(field.Pos, "the field %q has no place in the body of lane http", field.Name).
				WithFix("give envelope.http a body with ...: $fields, or describe a header instead"))
		case !placed:
			r.findings.Add(badEnvelope.At(field.Pos, "the field %q has no place in the envelope's body", field.Name).
				WithFix("add ...: $fields, or a member such as details: $fields, to the body"))
		case spreadsBeside(body, field.Name):
			r.findings.Add(badEnvelope.At(field.Pos, "the field %q has the name of a member of the envelope's body", field.Name).
				WithFix("rename the field, or override the envelope for this code"))
		}
	}
}

// spreadsBeside reports whether the template spreads the fields into a mapping that has the name.
func spreadsBeside(template *tree.Node, name string) bool {
	return template.Get(Spread) != nil && template.Get(name) != nil ||
		slices.ContainsFunc(template.Elements(), func(item *tree.Node) bool { return spreadsBeside(item, name) }) ||
		slices.ContainsFunc(template.Entries(), func(member tree.Member) bool { return spreadsBeside(member.Value, name) })
}

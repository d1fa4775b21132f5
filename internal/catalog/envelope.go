package catalog

import (
	"cmp"
	"slices"
	"strings"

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
	SlotValue      = "$value" // of the field that has the member's name
	SlotBody       = "$body"  // in async and mcp.text only
)

// Spread is the key under which $fields is spread in place.
const Spread = "..."

// Slots lists the placeholders.
var Slots = []string{SlotCode, SlotNumber, SlotMessage, SlotTitle, SlotStatus, SlotURL,
	SlotRetry, SlotState, SlotNextAction, SlotFields, SlotValue, SlotBody}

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

// PlacedFields returns the names of the fields that a body has as $value, and so not in $fields.
func PlacedFields(body *tree.Node) map[string]bool {
	var placed map[string]bool
	body.Walk(func(n *tree.Node) {
		for _, member := range n.Members {
			if member.Value.Text == SlotValue {
				if placed == nil {
					placed = map[string]bool{}
				}
				placed[member.Name] = true
			}
		}
	})
	return placed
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

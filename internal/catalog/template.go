package catalog

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// MaxTemplate is how many values one template of an envelope may hold, since every code repeats it.
const MaxTemplate = 1000

var template = codec[*tree.Node]{
	read: func(r *reader, n *tree.Node) *tree.Node {
		size := 0
		n.Walk(func(*tree.Node) { size++ })
		if r.tooMany(n.Pos, size, MaxTemplate, "values") {
			return nil
		}
		wraps := r.key == "async"
		if wraps && !slices.ContainsFunc([]string{SlotBody, SlotCode, SlotNumber, SlotURL}, func(slot string) bool { return Holds(n, slot) }) {
			r.findings.Add(badEnvelope.At(n.Pos, "the async template has no place for the failure").
				WithFix("put $body where the result holds it, such as {status: complete, result: $body}"))
		}
		if SlotOf(n) == SlotValue {
			r.misplacedValue(n.Pos)
		}
		n.Walk(func(value *tree.Node) { r.checkPlaceholder(value, wraps) })
		return anyValue.read(r, n)
	},
	write:  anyValue.write,
	schema: anyValue.schema,
}

func (r *reader) misplacedValue(pos diag.Pos) {
	r.findings.Add(badEnvelope.At(pos, "$value stands only under a field's name in a body").WithFix("write a member such as request_id: $value"))
}

func (r *reader) checkPlaceholder(n *tree.Node, wraps bool) {
	switch slot := SlotOf(n); {
	case slot == SlotValue && wraps, slices.ContainsFunc(n.Items, func(item *tree.Node) bool { return SlotOf(item) == SlotValue }):
		r.misplacedValue(n.Pos)
	case slot == SlotBody && !wraps:
		r.findings.Add(badEnvelope.At(n.Pos, "a body cannot hold $body").WithFix("use $body only in async and mcp.text"))
	case slot == "" && slotInside(n.Text) != "":
		r.findings.Add(nearPlaceholder.At(n.Pos, "%s is only a part of this value, so examples show it as it is", slotInside(n.Text)).
			WithFix("make the placeholder the whole value; for an address, use $url, or the addresses as codes"))
	case slot == "" && strings.HasPrefix(n.Text, "$"):
		for _, known := range Slots {
			if spell.Distance(strings.ToLower(n.Text), known, 1) <= 1 {
				r.findings.Add(nearPlaceholder.At(n.Pos, "%q is no placeholder, so examples show it as it is", n.Text).
					WithFix("did you mean %s?", known))
			}
		}
	}
	if spread := n.Get(Spread); spread != nil && SlotOf(spread) != SlotFields && SlotOf(spread) != SlotBody {
		r.findings.Add(badEnvelope.At(spread.Pos, "only $fields, or $body in async, can be spread").WithFix("write ...: $fields"))
	}
}

// slotInside returns a placeholder that stands as a word in a longer text, or "".
func slotInside(text string) string {
	for _, piece := range strings.Split(text, "$")[1:] {
		rest := strings.TrimLeft(piece, "abcdefghijklmnopqrstuvwxyz_")
		if word := "$" + strings.TrimSuffix(piece, rest); slices.Contains(Slots, word) {
			return word
		}
	}
	return ""
}

// form is the templates that one example is made from.
type form struct {
	body, wrapper *tree.Node
	text          string
}

// shape is what a form asks of the codes that use it.
type shape struct {
	slots    map[string]diag.Pos // where each placeholder first stands
	filled   int                 // how many placeholders one example fills
	taken    map[string]bool     // the names beside spread fields
	placed   map[string]bool     // the fields that have a member of their own
	root     *tree.Node          // the template of the whole example
	isObject bool

	reported []string // so that a fault of the form is reported once, not for each code
	refused  map[*Field]bool
}

// shapes keeps each form's shape, since thousands of codes share one.
type shapes map[form]*shape

func (known shapes) of(r *reader, e *Entry, surface Surface) *shape {
	f := form{body: e.Envelope.BodyFor(e.Lane, surface)}
	if e.Lane == LaneAsync {
		f.wrapper = e.Envelope.Async
	}
	if surface == MCP && e.Lane != LaneHTTP {
		f.text = e.Envelope.MCP.Text
	}
	if known[f] == nil {
		known[f] = r.newShape(f, e.Envelope.At("mcp", "text"))
	}
	return known[f]
}

func (r *reader) newShape(f form, textPos diag.Pos) *shape {
	s := &shape{slots: map[string]diag.Pos{}, taken: map[string]bool{}, placed: PlacedFields(f.body), refused: map[*Field]bool{}}
	if strings.Contains(f.text, SlotValue) {
		r.misplacedValue(textPos)
	}
	// $body stands for all that has been filled before it: the body, and then the wrapper.
	inBody := 0
	note := func(slot string, pos diag.Pos, times int) {
		if _, seen := s.slots[slot]; !seen {
			s.slots[slot] = pos
		}
		if s.filled += times; slot == SlotBody {
			s.filled += times * inBody
		}
	}
	for _, template := range []*tree.Node{f.body, f.wrapper} {
		template.Walk(func(n *tree.Node) {
			if slot := SlotOf(n); slot != "" {
				note(slot, n.Pos, 1)
			}
			r.checkSpread(s, n, f.body)
		})
		inBody = s.filled
	}
	for _, slot := range Slots {
		if times := strings.Count(f.text, slot); times > 0 {
			note(slot, textPos, times)
		}
	}
	if s.root = cmp.Or(f.wrapper, f.body); SlotOf(s.root) == SlotBody {
		s.root = f.body
	}
	s.isObject = s.root.Is(tree.Map) || SlotOf(s.root) == SlotFields
	return s
}

// checkSpread notes the names that a mapping puts beside spread fields, and reports those that a
// spread body would send twice.
func (r *reader) checkSpread(s *shape, mapping, body *tree.Node) {
	spread := mapping.Get(Spread)
	if spread == nil {
		return
	}
	spreadsBody := SlotOf(spread) == SlotBody
	if spreadsBody && !body.Is(tree.Map) && SlotOf(body) != SlotFields {
		r.findings.Add(badEnvelope.At(spread.Pos, "the body is not a mapping, so it cannot be spread").
			WithFix("give it a name, such as result: $body"))
	}
	for _, member := range mapping.Members {
		if member.Name == Spread {
			continue
		}
		if !spreadsBody || body.Get(Spread) != nil || SlotOf(body) == SlotFields {
			s.taken[member.Name] = true
		}
		if spreadsBody && body.Get(member.Name) != nil {
			r.findings.Add(badEnvelope.At(member.Pos, "%q is also a member of the body that is spread beside it", member.Name).
				WithFix("rename one of them, or give $body a name of its own"))
		}
	}
}

// checkEnvelope reports what keeps a code from fitting the envelope that is in force for it.
func (r *reader) checkEnvelope(c *Catalog, e *Entry, known shapes) {
	if e.Lane == LaneProtocol || r.gaveUp() {
		return
	}
	for _, surface := range e.Surfaces {
		s := known.of(r, e, surface)
		once := func(finding diag.Finding) {
			if !slices.Contains(s.reported, finding.Message) {
				s.reported = append(s.reported, finding.Message)
				r.findings.Add(finding)
			}
		}
		if _, sent := s.slots[SlotNumber]; sent && !tree.IsNumber(e.Code) {
			r.findings.Add(badEnvelope.At(e.Pos, "the envelope sends $number, and %q is not a JSON number", e.Code).
				WithFix("use $code in the envelope, or override the envelope for this code").About(e.Subject()))
		}
		if pos, sent := s.slots[SlotURL]; sent && c.Site.BaseURL == "" && c.Site.Node.Get("base_url").Scalar() == "" {
			once(badEnvelope.At(pos, "$url needs site.base_url").WithFix("set site.base_url to the address that responses link to"))
		}
		if s.filled > MaxPlaceholders {
			once(source.Limit.At(e.Envelope.Pos, "the envelope fills more than %d placeholders", MaxPlaceholders).WithFix("use fewer placeholders"))
		}
		if !s.isObject && surface == MCP && e.Lane != LaneHTTP && e.Envelope.IsStructured() && c.Service.MCPRevision < Revision20260728 {
			once(badEnvelope.At(s.root.Pos, "MCP %s needs structuredContent to be an object", c.Service.MCPRevision).
				WithFix("give envelope.mcp a body that is a mapping, or structured: false"))
		}
		for _, field := range e.AllFields() {
			if problem, fix := s.refuses(field, e.Lane); problem != "" && field.On(surface) && !s.refused[field] {
				s.refused[field] = true
				r.findings.Add(badEnvelope.At(field.Pos, "the field %q %s", field.Name, problem).WithFix("%s", fix))
			}
		}
	}
}

// refuses says why the field cannot go on the wire, or returns "".
func (s *shape) refuses(field *Field, lane Lane) (problem, fix string) {
	_, hasFields := s.slots[SlotFields]
	switch {
	case s.placed[field.Name]:
	case !hasFields && lane == LaneHTTP:
		return "has no place in the body of lane http", "give envelope.http a body with ...: $fields, or describe a header instead"
	case !hasFields:
		return "has no place in the envelope's body", "add ...: $fields, or a member such as details: $fields, to the body"
	case s.taken[field.Name]:
		return "has the name of a member of the envelope's body", "rename the field, or override the envelope for this code"
	}
	return "", ""
}

package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// form is one use of an envelope.
type form struct {
	lane    catalog.Lane
	surface catalog.Surface
}

// formChange says how a form differs, in words that follow the name of the envelope.
type formChange struct {
	rule *diag.Rule
	pos  diag.Pos
	text string
}

type formChanges []formChange

func (c *comparison) compareEnvelope(code topic, before, after *catalog.Entry) {
	if before.Lane != after.Lane || after.Lane == catalog.LaneProtocol {
		return
	}
	for _, surface := range catalog.Surfaces {
		if !hasForm(before, surface) || !hasForm(after, surface) {
			continue
		}
		f := form{after.Lane, surface}
		shared, known := c.sharedForms[f]
		if !known {
			shared = c.formChanges(f, &c.before.Envelope, &c.after.Envelope, c.before.Errors)
			c.sharedForms[f] = shared
		}
		changes := shared
		if before.Override != nil || after.Override != nil {
			changes = c.formChanges(f, before.Envelope, after.Envelope, []*catalog.Entry{before})
		}
		for _, change := range changes {
			inherited := slices.ContainsFunc(shared, func(other formChange) bool { return other.text == change.text })
			c.reportForm(code, change, inherited)
		}
		for _, change := range wireChanges(f, before, after) {
			c.reportForm(code, change, before.Envelope.Values == c.before.Envelope.Values && after.Envelope.Values == c.after.Envelope.Values)
		}
		if before.Code == after.Code && before.Slug != after.Slug && before.Envelope.Sends(f.lane, f.surface, catalog.SlotURL) {
			code.report(envelopeChanged, after.At("slug"), "the $url of %s now ends in /%s, not /%s", code.name, after.Address(), before.Address())
		}
		if before.Title != "" && after.Title == "" && catalog.Holds(before.Envelope.BodyFor(f.lane, f.surface), catalog.SlotTitle) {
			code.report(envelopeChanged, after.Pos, "%s no longer has a title, so its body loses $title", code.name)
		}
	}
}

// reportForm reports a change that a code inherits from the catalog's envelope only once.
func (c *comparison) reportForm(t topic, change formChange, inherited bool) {
	name := "the envelope of " + t.name
	if inherited {
		if c.sharedChanges[change.text] {
			return
		}
		t, name, c.sharedChanges[change.text] = c.envelopeTopic(), "the envelope", true
	}
	t.report(change.rule, cmp.Or(change.pos, t.origin.At("envelope")), "%s %s", name, change.text)
}

// hasForm counts a code without examples as being on both surfaces. A surface that lists the code
// sends it, whether or not the site shows that.
func hasForm(e *catalog.Entry, surface catalog.Surface) bool {
	return len(e.Surfaces) == 0 || slices.Contains(e.Surfaces, surface) || len(e.ListedBy(surface)) > 0
}

// formChanges compares the envelope that the old side's codes had with the one that follows it.
func (c *comparison) formChanges(f form, before, after *catalog.Envelope, codes []*catalog.Entry) formChanges {
	var changes formChanges
	was, is := before.BodyFor(f.lane, f.surface), after.BodyFor(f.lane, f.surface)
	where := ""
	switch {
	case f.lane == catalog.LaneHTTP:
		where = " in lane http"
	case was != before.Body || is != after.Body:
		where = " on " + f.surface.Label()
	}
	changes.members(where, was, is, placedIn(codes, was, is))
	if f.lane == catalog.LaneAsync {
		changes.members(" in lane async", before.Async, after.Async, nil)
	}
	switch {
	case f.lane == catalog.LaneHTTP && was != nil && is != nil:
		changes.contentType(before.HTTP, after.HTTP, after.At("http", "content_type"))
	case f.lane == catalog.LaneResult && f.surface == catalog.REST:
		changes.contentType(before.REST, after.REST, after.At("rest", "content_type"))
	case f.lane != catalog.LaneHTTP && f.surface == catalog.MCP:
		changes.toolResult(before, after)
	}
	if old, current := c.before.Site.BaseURL, c.after.Site.BaseURL; old != current && before.Sends(f.lane, f.surface, catalog.SlotURL) {
		changes.add(envelopeChanged, c.after.Site.At("base_url"), "sends a $url under %s, not %s", current, old)
	}
	return changes
}

func (l *formChanges) add(rule *diag.Rule, pos diag.Pos, format string, args ...any) {
	*l = append(*l, formChange{rule, pos, fmt.Sprintf(format, args...)})
}

// members compares two templates leaf by leaf, so that a new member is no break.
func (l *formChanges) members(where string, before, after *tree.Node, placed []string) {
	var pos diag.Pos
	if after != nil {
		pos = after.Pos
	}
	was, is := leaves(before, placed), leaves(after, placed)
	if lost := without(was, is); len(lost) > 0 {
		text := "loses " + spellList(lost, "and")
		if gained := without(is, was); len(gained) > 0 {
			text += ", and gains " + spellList(gained, "and")
		}
		l.add(envelopeChanged, pos, "%s%s", text, where)
	} else if gained := without(is, was); len(gained) > 0 {
		l.add(fieldAdded, pos, "gains %s%s", spellList(gained, "and"), where)
	}
}

// placedIn returns those fields of the codes that either body has as $value.
func placedIn(codes []*catalog.Entry, before, after *tree.Node) []string {
	return slices.DeleteFunc(namesIn(catalog.PlacedFields(before), catalog.PlacedFields(after)), func(name string) bool {
		return !slices.ContainsFunc(codes, func(e *catalog.Entry) bool { return byName(e.AllFields())[name] != nil })
	})
}

// leaves spells each leaf of a template with its path, as in "{error.code: $code}". A placed field
// that stands under $fields here gets a leaf there, so that its move into or out of $fields shows.
func leaves(template *tree.Node, placed []string) []string {
	var spelled []string
	own := catalog.PlacedFields(template)
	for _, member := range envelope.Members(template) {
		path := member.Path
		for _, name := range placed {
			if member.Slot == catalog.SlotFields && !own[name] {
				spelled = append(spelled, "{"+append(slices.Clip(path), name).String()+": "+catalog.SlotValue+"}")
			}
		}
		if member.IsSpread {
			path = append(slices.Clip(path), catalog.Spread)
		}
		leaf := cmp.Or(member.Slot, canonical(member.Constant))
		if len(path) > 0 {
			leaf = "{" + path.String() + ": " + leaf + "}"
		}
		spelled = append(spelled, leaf)
	}
	slices.Sort(spelled)
	return spelled
}

func (l *formChanges) contentType(before, after catalog.HTTPForm, pos diag.Pos) {
	const unstated = "application/json"
	if was, is := cmp.Or(before.ContentType, unstated), cmp.Or(after.ContentType, unstated); mediaType(was) != mediaType(is) {
		l.add(envelopeChanged, pos, "is sent as %s, not %s", is, was)
	}
}

// mediaType gives a content type one spelling. JSON is UTF-8 whether or not that is said.
func mediaType(contentType string) string {
	return strings.ReplaceAll(strings.ToLower(strings.ReplaceAll(contentType, " ", "")), ";charset=utf-8", "")
}

func (l *formChanges) toolResult(before, after *catalog.Envelope) {
	if before.IsStructured() && !after.IsStructured() {
		l.add(envelopeChanged, after.At("mcp", "structured"), "is no longer sent as structuredContent")
	} else if !before.IsStructured() && after.IsStructured() {
		l.add(fieldAdded, after.At("mcp", "structured"), "is now also sent as structuredContent")
	}
	if was, is := before.TextTemplate(), after.TextTemplate(); was != is {
		// A text block that held only words for a person was never there to be parsed.
		rule := wordingChanged
		if slices.ContainsFunc(envelope.SplitText(was), func(part string) bool {
			return slices.Contains(catalog.Slots, part) && part != catalog.SlotMessage && part != catalog.SlotTitle
		}) {
			rule = envelopeChanged
		}
		l.add(rule, after.At("mcp", "text"), "has the text block %q, not %q", is, was)
	}
}

// wireChanges compares what goes on the wire for the words that a code has on both sides.
func wireChanges(f form, before, after *catalog.Entry) formChanges {
	var changes formChanges
	compare := func(slot string, old, current *tree.Node, word string, kept bool) {
		if !kept || identical(old, current) || !before.Envelope.Sends(f.lane, f.surface, slot) || !after.Envelope.Sends(f.lane, f.surface, slot) {
			return
		}
		pos := after.Envelope.At("values", slot[1:], word)
		switch was, is := canonical(envelope.WireValue(old, word)), canonical(envelope.WireValue(current, word)); was {
		case is:
		case "":
			changes.add(valueStated, pos, "now sends %s as the %s of %s", is, slot, word)
		default:
			changes.add(envelopeChanged, pos, "sends %s as the %s of %s, not %s", cmp.Or(is, "nothing"), slot, word, was)
		}
	}
	was, is := before.Envelope.Values, after.Envelope.Values
	compare(catalog.SlotRetry, was.Retry, is.Retry, string(after.Retry), before.Retry == after.Retry)
	compare(catalog.SlotNextAction, was.NextAction, is.NextAction, after.NextAction, before.NextAction == after.NextAction)
	for _, state := range after.States {
		compare(catalog.SlotState, was.State, is.State, string(state), slices.Contains(before.States, state))
	}
	return changes
}

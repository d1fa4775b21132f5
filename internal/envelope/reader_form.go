package envelope

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

type formKind struct {
	lane    catalog.Lane
	surface catalog.Surface
}

// form is one shape that failures take on the wire. Codes whose templates are alike share it.
type form struct {
	formKind
	body       *tree.Node // in lane async, with the result around it
	text       []string   // the parts of a tool result's text
	structured bool       // the body travels as JSON of its own
	named      bool       // something in it names the code
	entries    []*catalog.Entry
	used       map[*catalog.Entry]bool
	expression func() *regexp.Regexp // of the text, with a group for each placeholder
}

// formSet gathers the distinct forms of a catalog.
type formSet struct {
	byKind     map[formKind][]*form
	bySpelling map[string]*form
	byEnvelope map[formKey]*form
}

type formKey struct {
	formKind
	envelope *catalog.Envelope
}

func newFormSet(byKind map[formKind][]*form) formSet {
	return formSet{byKind, map[string]*form{}, map[formKey]*form{}}
}

// add records the forms of an envelope in a lane, as those of e unless it is nil.
func (s formSet) add(envelope *catalog.Envelope, lane catalog.Lane, e *catalog.Entry) {
	for _, surface := range catalog.Surfaces {
		key := formKey{formKind{lane, surface}, envelope}
		f, known := s.byEnvelope[key]
		if !known {
			f = s.distinct(newForm(key))
			s.byEnvelope[key] = f
		}
		if f != nil && e != nil {
			f.entries, f.used[e] = append(f.entries, e), true
		}
	}
}

func (s formSet) distinct(f *form) *form {
	if f == nil {
		return nil
	}
	spelling := tree.NewList(tree.NewStrings(string(f.lane), string(f.surface)), tree.NewBool(f.structured), f.body, tree.NewStrings(f.text...)).JSON()
	if s.bySpelling[spelling] == nil {
		s.bySpelling[spelling] = f
		s.byKind[f.formKind] = append(s.byKind[f.formKind], f)
	}
	return s.bySpelling[spelling]
}

func newForm(key formKey) *form {
	f := &form{formKind: key.formKind, body: key.envelope.BodyFor(key.lane, key.surface), structured: true, used: map[*catalog.Entry]bool{}}
	if key.lane == catalog.LaneAsync {
		f.body = withBody(key.envelope.Async, f.body)
	}
	if f.body == nil {
		return nil
	}
	if key.surface == catalog.MCP && key.lane != catalog.LaneHTTP {
		f.text, f.structured = SplitText(key.envelope.TextTemplate()), key.envelope.IsStructured()
	}
	bodyIsSent := f.structured || slices.Contains(f.text, catalog.SlotBody)
	f.named = bodyIsSent && namesCode(f.body) || slices.ContainsFunc(f.text, isIdentity)
	f.expression = sync.OnceValue(f.compileText)
	return f
}

func namesCode(template *tree.Node) bool {
	return slices.ContainsFunc(identitySlots[:], func(slot string) bool { return catalog.Holds(template, slot) })
}

// withBody returns the async template with the body's template in the place of $body.
func withBody(template, body *tree.Node) *tree.Node {
	if catalog.SlotOf(template) == catalog.SlotBody {
		return body
	}
	if template == nil || template.IsScalar() {
		return template
	}
	whole := &tree.Node{Kind: template.Kind}
	for _, item := range template.Items {
		whole.Items = append(whole.Items, withBody(item, body))
	}
	for _, member := range template.Members {
		if value := withBody(member.Value, body); member.Name == catalog.Spread && catalog.SlotOf(value) != catalog.SlotFields {
			whole.Members = append(whole.Members, value.Entries()...)
		} else {
			whole.With(member.Name, value)
		}
	}
	return whole
}

// compileText returns nil for a template past the limits of package regexp.
func (f *form) compileText() *regexp.Regexp {
	const jsonValue = `\{\s*(?:".*)?\}`
	expression := `(?s)^\s*`
	for i, part := range f.text {
		switch {
		case isIdentity(part):
			expression += "(" + f.codeAlternatives(f.text[i+1:]) + `\S+?)`
		case part == catalog.SlotFields:
			expression += "(" + jsonValue + "|)"
		case part == catalog.SlotBody && f.body.Is(tree.Map):
			expression += "(" + jsonValue + ")"
		case slices.Contains(catalog.Slots, part):
			expression += "(.*?)"
		default:
			expression += regexp.QuoteMeta(part)
		}
	}
	compiled, _ := regexp.Compile(expression + `\s*$`)
	return compiled
}

// codeAlternatives spells out the codes that a plain word would cut short, longest first.
func (f *form) codeAlternatives(following []string) string {
	var codes []string
	for _, e := range f.entries {
		for _, code := range append(catalog.Names(e.Aliases), e.Code) {
			if strings.ContainsAny(code, " \t\r\n") ||
				len(following) > 0 && (slices.Contains(catalog.Slots, following[0]) || strings.Contains(code, following[0])) {
				codes = append(codes, regexp.QuoteMeta(code)+"|")
			}
		}
	}
	slices.SortStableFunc(codes, func(a, b string) int { return len(b) - len(a) })
	return strings.Join(codes, "")
}

package envelope

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// filler puts one code's values in the places of a template.
type filler struct {
	catalog *catalog.Catalog
	entry   *catalog.Entry
	surface catalog.Surface
	status  int
	message string
	body    *tree.Node // the value of $body, once it is known
}

func newFiller(c *catalog.Catalog, e *catalog.Entry, surface catalog.Surface, send *catalog.Send) filler {
	f := filler{catalog: c, entry: e, surface: surface, status: e.Status(), message: e.Message}
	if send != nil {
		f.status, f.message = cmp.Or(send.Status, f.status), cmp.Or(send.Message, f.message)
	}
	f.message = cmp.Or(Sentence(e, f.message, surface), "<message>")
	return f
}

// Body returns the code's failure body on a surface, without the result that wraps it in
// lane async. It returns nil in a lane that has no body.
func Body(c *catalog.Catalog, e *catalog.Entry, surface catalog.Surface, send *catalog.Send) *tree.Node {
	f := newFiller(c, e, surface, send)
	return f.fill(e.Envelope.BodyFor(e.Lane, surface))
}

// Sentence returns a message with each {name} replaced by the example of that field of the code.
func Sentence(e *catalog.Entry, message string, surface catalog.Surface) string {
	if !strings.Contains(message, "{") {
		return message
	}
	fields := e.AllFields()
	var filled strings.Builder
	for {
		before, rest, found := strings.Cut(message, "{")
		filled.WriteString(before)
		if !found {
			return filled.String()
		}
		i := slices.IndexFunc(fields, func(f *catalog.Field) bool {
			after, named := strings.CutPrefix(rest, f.Name)
			return named && strings.HasPrefix(after, "}")
		})
		if i < 0 {
			filled.WriteByte('{')
			message = rest
		} else {
			filled.WriteString(inSentence(fields[i].Example(surface)))
			message = rest[len(fields[i].Name)+1:]
		}
	}
}

func inSentence(value *tree.Node) string {
	if value.Is(tree.String) {
		return value.Text
	}
	if len(value.Elements()) == 0 || !value.Items[0].IsScalar() {
		return value.JSON()
	}
	var items []string
	for _, item := range value.Items {
		items = append(items, inSentence(item))
	}
	return strings.Join(items, ", ")
}

// wireBody is the failure's body, inside the successful result that reports it in lane async.
func (f *filler) wireBody() *tree.Node {
	f.body = f.fill(f.entry.Envelope.BodyFor(f.entry.Lane, f.surface))
	if f.entry.Lane == catalog.LaneAsync {
		return f.fill(f.entry.Envelope.Async)
	}
	return f.body
}

// fill returns nil for a placeholder whose value the catalog does not state.
func (f *filler) fill(template *tree.Node) *tree.Node {
	switch {
	case template.Is(tree.List):
		list := tree.NewList()
		for _, item := range template.Items {
			if value := f.fill(item); value != nil {
				list.Items = append(list.Items, value)
			}
		}
		return list
	case template.Is(tree.Map):
		object := &tree.Node{Kind: tree.Map, Members: make([]tree.Member, 0, len(template.Members)+len(f.entry.Fields))}
		for _, member := range template.Members {
			if member.Name == catalog.Spread {
				object.Members = append(object.Members, f.fill(member.Value).Entries()...)
			} else if member.Value.Text != catalog.SlotValue {
				object.With(member.Name, f.fill(member.Value))
			} else if field := f.field(member.Name); field != nil {
				object.With(member.Name, field.Example(f.surface))
			}
		}
		return object
	case catalog.SlotOf(template) != "":
		return f.slot(template.Text)
	}
	return template
}

func (f *filler) slot(slot string) *tree.Node {
	e := f.entry
	switch slot {
	case catalog.SlotCode:
		return tree.NewString(e.Code)
	case catalog.SlotNumber:
		if !tree.IsNumber(e.Code) {
			return nil
		}
		return &tree.Node{Kind: tree.Number, Text: e.Code}
	case catalog.SlotMessage:
		return tree.NewString(f.message)
	case catalog.SlotTitle:
		return WireValue(nil, e.Title)
	case catalog.SlotStatus:
		return statedInt(f.status)
	case catalog.SlotURL:
		return tree.NewString(URL(f.catalog, e))
	case catalog.SlotRetry:
		return WireValue(e.Envelope.Values.Retry, string(e.Retry))
	case catalog.SlotState:
		if len(e.States) == 0 {
			return nil
		}
		return WireValue(e.Envelope.Values.State, string(e.States[0]))
	case catalog.SlotNextAction:
		return WireValue(e.Envelope.Values.NextAction, e.NextAction)
	case catalog.SlotFields:
		return f.fields()
	}
	return f.body
}

// URL is the value of $url. It may be the failure's identity, so only site.base_url shapes it.
func URL(c *catalog.Catalog, e *catalog.Entry) string { return c.Site.BaseURL + e.Address() }

// WireValue returns what goes on the wire for one of the catalog's words, or nil when that is
// not stated. A word that values leaves out stands for itself only among other words.
func WireValue(values *tree.Node, word string) *tree.Node {
	if word == "" {
		return nil
	}
	if value := values.Get(word); value != nil {
		return value
	}
	if slices.ContainsFunc(values.Entries(), func(member tree.Member) bool { return !member.Value.Is(tree.String) }) {
		return nil
	}
	return tree.NewString(word)
}

// field returns the field of that name that the code has on the surface, or nil.
func (f *filler) field(name string) *catalog.Field {
	for _, field := range f.entry.AllFields() {
		if field.Name == name && field.On(f.surface) {
			return field
		}
	}
	return nil
}

// gathered yields the fields that stand in the place of $fields.
func (f *filler) gathered(yield func(*catalog.Field) bool) {
	placed := catalog.PlacedFields(f.entry.Envelope.BodyFor(f.entry.Lane, f.surface))
	for _, field := range f.entry.AllFields() {
		if field.On(f.surface) && !placed[field.Name] && !yield(field) {
			return
		}
	}
}

func (f *filler) fields() *tree.Node {
	var object *tree.Node
	for field := range f.gathered {
		if object == nil {
			object = tree.NewMap()
		}
		object.With(field.Name, field.Example(f.surface))
	}
	return object
}

// textBlock fills the template of a tool result's text, in which $body is the given body as JSON.
func (f *filler) textBlock(body *tree.Node) *tree.Node {
	template := f.entry.Envelope.TextTemplate()
	if template == catalog.SlotMessage {
		return f.slot(template)
	}
	f.body = body
	var text strings.Builder
	for _, part := range SplitText(template) {
		if !slices.Contains(catalog.Slots, part) {
			text.WriteString(part)
		} else if value := f.slot(part); value.Is(tree.String) {
			text.WriteString(value.Text)
		} else if value != nil {
			text.WriteString(value.JSON())
		}
	}
	return tree.NewString(text.String())
}

// SplitText cuts a text template into its placeholders and the constant text around them.
func SplitText(template string) []string {
	var parts []string
	start := 0
	for i := range len(template) {
		if template[i] != '$' {
			continue
		}
		found := slices.IndexFunc(catalog.Slots, func(slot string) bool { return strings.HasPrefix(template[i:], slot) })
		if found < 0 {
			continue
		}
		if start < i {
			parts = append(parts, template[start:i])
		}
		parts = append(parts, catalog.Slots[found])
		start = i + len(catalog.Slots[found])
	}
	if start < len(template) {
		parts = append(parts, template[start:])
	}
	return parts
}

func statedInt(value int) *tree.Node {
	if value == 0 {
		return nil
	}
	return tree.NewInt(value)
}

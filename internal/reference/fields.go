package reference

import (
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/page"
	"docsite/internal/tree"
	"docsite/internal/words"
)

// withNested returns each field followed by the properties inside it, at any depth.
func withNested(fields []*catalog.Field) []*catalog.Field {
	all := make([]*catalog.Field, 0, len(fields))
	for _, field := range fields {
		all = append(all, field)
		if nested := field.Nested(); nested != nil {
			all = append(all, withNested(nested)...)
		}
	}
	return all
}

func (r *Pages) fieldsTable(fields []*catalog.Field) *page.Table {
	fields = withNested(fields)
	table := &page.Table{Of: "fields", Label: words.Fields, Columns: []string{words.Field, words.Type, words.Description}, Rows: make([]page.Row, len(fields))}
	for i, field := range fields {
		table.Rows[i] = page.Row{Field: field.Name, Cells: []page.Line{{page.Name(field.Name)}, fieldType(field), r.fieldDescription(field)}}
	}
	return table.WithoutEmptyColumns()
}

func fieldType(field *catalog.Field) page.Line {
	var line page.Line
	if name := field.Type(); name != "" {
		line = append(line, page.Quiet(name))
	}
	if field.Optional {
		line = line.Join(page.Space, page.Label(page.Neutral, words.Optional))
	}
	if field.Only != "" {
		line = line.Join(page.Space, page.Label(page.Neutral, onlyOn(field.Only)))
	}
	return line
}

func (r *Pages) fieldDescription(field *catalog.Field) page.Line {
	line := page.Inline(r.Prose(field.Description()).InCell())
	return line.Join(page.Space, oneOf(field.Schema.Get("enum").Elements())...)
}

func oneOf(values []*tree.Node) page.Line {
	if len(values) == 0 {
		return nil
	}
	line := page.Line{page.Text(words.OneOf)}
	for i, value := range values {
		if i > 0 {
			line = append(line, page.Comma)
		}
		line = append(line, valueName(value))
	}
	return append(line, page.Text("."))
}

func valueName(value *tree.Node) page.Span {
	if value.Is(tree.String) && value.Text != "" {
		return page.Name(value.Text)
	}
	return page.Name(value.JSON())
}

// members returns a table of the envelope's members for each body that the service sends. A tool
// result that is only a sentence has no body.
func (r *Pages) members() []page.Block {
	c := r.Catalog
	var surfaces []catalog.Surface
	var bodies []string
	carrying := slices.DeleteFunc(slices.Clone(c.Service.Surfaces), func(surface catalog.Surface) bool {
		return surface == catalog.MCP && !c.Envelope.IsStructured() && !strings.Contains(c.Envelope.TextTemplate(), catalog.SlotBody)
	})
	for _, surface := range carrying {
		if body := c.Envelope.BodyFor(catalog.LaneResult, surface).JSON(); !slices.Contains(bodies, body) {
			surfaces, bodies = append(surfaces, surface), append(bodies, body)
		}
	}
	var blocks []page.Block
	for _, surface := range surfaces {
		fields := c.Envelope.Fields
		if len(surfaces) > 1 || len(carrying) < len(c.Service.Surfaces) {
			blocks = append(blocks, page.Paragraph{page.Text(words.Surfaces[surface].Body)})
			fields = slices.DeleteFunc(slices.Clone(fields), func(field *catalog.Field) bool { return !field.On(surface) })
		}
		blocks = append(blocks, r.membersTable(c.Envelope.BodyFor(catalog.LaneResult, surface), fields))
	}
	return blocks
}

func (r *Pages) membersTable(body *tree.Node, fields []*catalog.Field) *page.Table {
	table := &page.Table{Of: "members", Label: words.Members, Columns: []string{words.Member, words.BranchOnIt, words.Holds}}
	add := func(name, holds page.Line, branch string) {
		table.Rows = append(table.Rows, page.Row{Cells: []page.Line{name, {page.Text(branch)}, holds}})
	}
	addField := func(path envelope.Path, field *catalog.Field) {
		add(page.Line{page.Name(path.String())}, fieldType(field).Join(page.NewLine, r.fieldDescription(field)...), words.BranchField)
	}
	placed := catalog.PlacedFields(body)
	for _, member := range envelope.Members(body) {
		name, slot := page.Line{page.Name(member.Path.String())}, words.Slots[member.Slot]
		if len(member.Path) == 0 {
			name = page.Line{page.Quiet(words.WholeBody)}
		}
		if member.Slot == catalog.SlotFields {
			for _, field := range fields {
				if !placed[field.Name] {
					addField(append(slices.Clip(member.Path), field.Name), field)
				}
			}
		}
		isItsField := func(f *catalog.Field) bool {
			return member.Slot == catalog.SlotValue && f.Name == member.Path[len(member.Path)-1]
		}
		switch own := slices.IndexFunc(fields, isItsField); {
		case own >= 0:
			addField(member.Path, fields[own])
		case member.Constant != nil:
			add(name, page.Line{page.Text(words.Always), valueName(member.Constant), page.Text(".")}, words.BranchConstant)
		case member.IsSpread:
			add(page.Line{page.Quiet(slot.Label)}, page.Line{page.Text(slot.Detail)}, slot.Answer)
		default:
			add(name, page.Line{page.Text(slot.Detail)}.Join(page.Space, oneOf(r.wireValues(member.Slot))...), slot.Answer)
		}
	}
	return table
}

// wireValues returns the values that the catalog's codes send for a placeholder with few of them.
func (r *Pages) wireValues(slot string) []*tree.Node {
	var values []*tree.Node
	seen := map[string]bool{}
	add := func(mapping *tree.Node, word string) {
		if value := envelope.WireValue(mapping, word); value != nil && !seen[value.JSON()] {
			values, seen[value.JSON()] = append(values, value), true
		}
	}
	for _, e := range r.Catalog.Errors {
		switch wire := e.Envelope.Values; slot {
		case catalog.SlotRetry:
			add(wire.Retry, string(e.Retry))
		case catalog.SlotNextAction:
			add(wire.NextAction, e.NextAction)
		case catalog.SlotState:
			for _, state := range e.States {
				add(wire.State, string(state))
			}
		}
	}
	if len(values) > maxLinks {
		return nil
	}
	return values
}

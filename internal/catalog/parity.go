package catalog

import (
	"cmp"
	"slices"
)

// ParityState says on which sides of a tool and its operations a code stands.
type ParityState string

// The parity states.
const (
	Gap       ParityState = "gap"       // one side only, with no reason
	Explained ParityState = "explained" // one side only, on purpose
	Both      ParityState = "both"
)

// ParityRow compares one code between a tool and its operations.
type ParityRow struct {
	Entry   *Entry
	State   ParityState
	Side    Surface  // the side that has the code, unless both do
	Reason  string   // of an explained row
	Differs []*Field // the one-sided fields of a row that both sides have, named by path
}

// Parity compares a tool with the union of its operations, in lanes result and async.
// Gaps come first, then explained rows. A tool with no counterpart has no rows.
func (c *Catalog) Parity(tool *Endpoint) []ParityRow {
	if len(tool.Counterparts) == 0 {
		return nil
	}
	reasons := make(map[string]string, len(tool.Gaps))
	for _, gap := range tool.Gaps {
		reasons[gap.Name] = gap.Text
	}
	var rows []ParityRow
	add := func(e *Entry, onMCP, onREST bool) {
		if e.Lane == LaneResult || e.Lane == LaneAsync {
			rows = append(rows, parityRow(e, onMCP, onREST, reasons[e.Code]))
		}
	}
	var listed []*Entry
	for _, op := range tool.Counterparts {
		listed = append(listed, op.Own()...)
	}
	byCode := func(a, b *Entry) int { return Compare(a.Code, b.Code) }
	slices.SortFunc(listed, byCode)
	listed = slices.Compact(listed)
	for _, e := range c.Codes(tool) {
		_, isListed := slices.BinarySearchFunc(listed, e, byCode)
		add(e, true, isListed || e.CommonOn(REST))
	}
	for _, e := range append(listed, c.common[REST]...) {
		if !tool.Sends(e) {
			add(e, false, true)
		}
	}
	// The states' names happen to sort from the least to the most urgent.
	slices.SortStableFunc(rows, func(a, b ParityRow) int { return cmp.Compare(b.State, a.State) })
	return rows
}

func parityRow(e *Entry, onMCP, onREST bool, gapReason string) ParityRow {
	if onMCP && onREST {
		return ParityRow{Entry: e, State: Both, Differs: oneSided(e.AllFields())}
	}
	row := ParityRow{Entry: e, State: Gap, Side: REST, Reason: gapReason}
	if onMCP {
		row.Side = MCP
	}
	if only, reason := e.OnlyOn(); only == row.Side && row.Reason == "" {
		row.Reason = reason
	}
	if row.Reason != "" {
		row.State = Explained
	}
	return row
}

func oneSided(fields []*Field) []*Field {
	var found []*Field
	for _, field := range fields {
		if field.Only != "" {
			found = append(found, field)
		} else {
			found = append(found, oneSided(field.Nested())...)
		}
	}
	return found
}

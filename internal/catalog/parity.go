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
	var rows []ParityRow
	add := func(e *Entry, onMCP, onREST bool) {
		if e.Lane == LaneResult || e.Lane == LaneAsync {
			rows = append(rows, parityRow(tool, e, onMCP, onREST))
		}
	}
	for _, e := range c.Codes(tool) {
		add(e, true, slices.ContainsFunc(tool.Counterparts, func(op *Endpoint) bool { return op.Sends(e) }))
	}
	for i, op := range tool.Counterparts {
		for _, e := range c.Codes(op) {
			if !tool.Sends(e) && !slices.ContainsFunc(tool.Counterparts[:i], func(op *Endpoint) bool { return op.Sends(e) }) {
				add(e, false, true)
			}
		}
	}
	// The states' names happen to sort from the least to the most urgent.
	slices.SortStableFunc(rows, func(a, b ParityRow) int { return cmp.Compare(b.State, a.State) })
	return rows
}

func parityRow(tool *Endpoint, e *Entry, onMCP, onREST bool) ParityRow {
	if onMCP && onREST {
		return ParityRow{Entry: e, State: Both, Differs: oneSided(e.AllFields())}
	}
	row := ParityRow{Entry: e, State: Gap, Side: REST}
	if onMCP {
		row.Side = MCP
	}
	if only, reason := e.OnlyOn(); only == row.Side {
		row.Reason = reason
	}
	for _, gap := range tool.Gaps {
		if gap.Name == e.Code {
			row.Reason = gap.Text
		}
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

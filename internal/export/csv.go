package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

type column struct {
	name string
	cell func(*catalog.Entry) string
}

func columns(in *Input) []column {
	type entry = *catalog.Entry
	senders := func(surface catalog.Surface) func(entry) string {
		return func(e entry) string {
			return joined(e.ListedBy(surface), ", ", func(p *catalog.Endpoint) string { return p.Name })
		}
	}
	return []column{
		{"code", func(e entry) string { return e.Code }},
		{"title", func(e entry) string { return e.Title }},
		{"group", func(e entry) string { return e.Group }},
		{"lane", func(e entry) string { return string(e.Lane) }},
		{"status", statusList},
		{"rpc_code", rpcCode},
		{"retry", func(e entry) string { return string(e.Retry) }},
		{"state", func(e entry) string { return joined(e.States, ", ", func(s catalog.State) string { return string(s) }) }},
		{"next_action", func(e entry) string { return e.NextAction }},
		{"message", func(e entry) string { return e.Message }},
		{"meaning", func(e entry) string { return e.Meaning }},
		{"action", func(e entry) string { return e.Action }},
		{"fields", func(e entry) string { return joined(e.Fields, ", ", func(f *catalog.Field) string { return f.Name }) }},
		{"common", func(e entry) string { return e.Common }},
		{"tools", senders(catalog.MCP)},
		{"operations", senders(catalog.REST)},
		{"since", func(e entry) string { return e.Since }},
		{"deprecated", func(e entry) string { return e.Deprecated }},
		{"replaced_by", func(e entry) string { return e.ReplacedBy.Name }},
		{"aliases", func(e entry) string { return strings.Join(catalog.Names(e.Aliases), ", ") }},
		{"url", func(e entry) string { return in.url(e.Address()) }},
	}
}

func rpcCode(e *catalog.Entry) string {
	if e.RPCCode == nil {
		return ""
	}
	return strconv.Itoa(*e.RPCCode)
}

func spreadsheet(in *Input) ([]byte, error) {
	columns := columns(in)
	rows := make([][]string, 1+len(in.Catalog.Errors))
	for _, column := range columns {
		rows[0] = append(rows[0], column.name)
	}
	for i, e := range in.Catalog.Errors {
		rows[i+1] = make([]string, len(columns))
		for j, column := range columns {
			rows[i+1][j] = inert(strings.TrimRight(column.cell(e), "\n"))
		}
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

// inert puts an apostrophe wherever a spreadsheet could start a formula: at the start of the cell,
// and after a semicolon, a tab or a line break, where one that expects another separator starts a cell.
func inert(cell string) string {
	const starters = "=+-@＝＋－＠"
	if !strings.ContainsAny(cell, starters) || tree.IsNumber(cell) {
		return cell
	}
	var out strings.Builder
	atStart := true
	for _, r := range cell {
		if atStart && strings.ContainsRune(starters, r) {
			out.WriteByte('\'')
		}
		atStart = strings.ContainsRune(";\t\r\n", r) || atStart && (r == '"' || unicode.IsSpace(r))
		out.WriteRune(r)
	}
	return out.String()
}

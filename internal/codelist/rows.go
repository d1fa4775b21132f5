package codelist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docsite/internal/declared"
)

// readTables reads the tables that hold codes. Beside one that surely does, a page's others are about something else.
func (r *reader) readTables() {
	if len(r.tables) == 0 {
		fix := "name a CSV, TSV, JSON, YAML or Markdown file that has a row for each code"
		if r.list.IsPage {
			fix = "put the codes in a table with | between its cells; bullets, headings and HTML tables are not read"
		}
		r.findings.Add(declared.NotSource.At(r.whole, "there is no table or list with a code in it").WithFix("%s", fix))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(r.options.Columns)) {
		if name := r.options.Columns[key]; !slices.ContainsFunc(r.tables, func(t *table) bool { return t.find(name) >= 0 }) {
			r.findings.Add(declared.Ambiguous.At(r.tables[0].pos, "there is no column %q", name).
				WithFix("give --%s one of %.300s", key, strings.Join(r.tables[0].header, ", ")))
			return
		}
	}
	readings, best := make([]*reading, len(r.tables)), lastHope
	for i, t := range r.tables {
		readings[i] = r.guess(t)
		best = max(best, r.confidence(readings[i]))
	}
	var kept []*reading
	for _, g := range readings {
		if confidence := r.confidence(g); confidence < best && (g.isMarkdown() || confidence <= lastHope) {
			r.list.Ignored = append(r.list.Ignored, fmt.Sprintf("the table at line %d", g.pos.Line))
		} else if r.settle(g) {
			kept = append(kept, g)
		}
	}
	// A heading that stands above every code groups nothing.
	isGrouped := slices.ContainsFunc(kept, func(g *reading) bool {
		return len(r.tables) > 1 && !g.isMarkdown() || slices.ContainsFunc(g.rows, func(row tableRow) bool { return row.heading != kept[0].rows[0].heading })
	})
	for _, g := range kept {
		r.list.Regrouped += g.fillMergedGroups()
		r.readRows(g, isGrouped)
	}
	if len(r.list.Used) == 0 && !r.findings.Fails(false) {
		r.findings.Add(declared.Ambiguous.At(r.tables[0].pos, "no column is named like a code: there are %.300s", strings.Join(r.tables[0].header, ", ")).
			WithFix("name the column with --code, and put a header above the rows if they have none"))
	}
}

func (r *reader) confidence(g *reading) int {
	at, hasCode := g.at[Code]
	switch _, isNamed := r.options.Columns[Code]; {
	case !hasCode:
		return never
	case isNamed, g.candidates[0].sureness > lastHope && (declared.IsErrorName(g.header[at]) || g.has(Status) && g.candidates[0].sureness >= labelled):
		return named
	}
	return g.candidates[0].sureness
}

func (g *reading) has(key string) bool {
	_, found := g.at[key]
	return found
}

func (t *table) isUsed(column int) bool {
	return slices.ContainsFunc(t.rows, func(row tableRow) bool { return row.cell(column) != "" })
}

// settle notes what the columns were taken for, and reports a true tie.
func (r *reader) settle(g *reading) bool {
	if _, isNamed := r.options.Columns[Code]; !isNamed && len(g.candidates) > 1 {
		a, b := g.candidates[0], g.candidates[1]
		if better(a, b) == 0 && a.sureness > unnamed && slices.ContainsFunc(g.rows, func(row tableRow) bool { return row.cell(a.at) != row.cell(b.at) }) {
			r.findings.Add(declared.Ambiguous.At(g.pos, "the code could be in column %q (such as %q) or %q (such as %q)", g.header[a.at], a.example, g.header[b.at], b.example).
				WithFix("choose with --code %d or --code %d", a.at+1, b.at+1))
			return false
		}
	}
	for _, c := range Columns {
		if at, found := g.at[c.Key]; found && (c.Key == Code || g.isUsed(at)) && !slices.Contains(r.list.Used, Choice{Key: c.Key, Name: g.header[at]}) {
			r.list.Used = append(r.list.Used, Choice{Key: c.Key, Name: g.header[at]})
		}
	}
	for _, c := range g.candidates {
		if c.at != g.at[Code] && c.sureness > lastHope {
			r.list.Rivals = append(r.list.Rivals, Choice{Key: Code, Name: g.header[c.at], Example: c.example})
		}
	}
	for i, header := range g.header {
		if g.isFree(i) && g.isUsed(i) && !slices.Contains(r.list.Unused, header) {
			r.list.Unused = append(r.list.Unused, header)
		}
	}
	return true
}

// fillMergedGroups undoes what saving does to merged cells left of the codes: only a group's first row keeps its name.
// It returns how many rows get a group.
func (g *reading) fillMergedGroups() (count int) {
	at, hasGroup := g.at[Group]
	if !hasGroup || at > g.at[Code] || g.rows[0].cell(at) == "" || g.isStructured {
		return 0
	}
	seen := map[string]bool{}
	for _, row := range g.rows {
		if seen[row.cell(at)] {
			return 0
		}
		seen[row.cell(at)] = row.cell(at) != ""
	}
	for i, row := range g.rows {
		if at < len(row.cells) && row.cells[at] == "" {
			row.cells[at] = g.rows[i-1].cell(at)
			count++
		}
	}
	return count
}

func (r *reader) readRows(g *reading, isGrouped bool) {
	at := g.at[Code]
	listsCodes, areWords := g.listsCodes(at), g.mostly(at, isCodeLike)
	areStatuses := !g.has(Status) && g.mostly(at, isKnownFailure)
	isHeading := g.headingTest(areWords)
	for i, written := range g.rows {
		row := Row{Pos: written.pos, Values: g.values(written)}
		code := g.text(written, at)
		if areStatuses && isStatus(code) {
			row.Values[Status] = code
		}
		if isStatus(written.heading) && row.Values[Status] == "" {
			row.Values[Status] = written.heading
		} else if isGrouped && written.heading != "" && row.Values[Group] == "" {
			row.Values[Group] = written.heading
		}
		isRemark := filled(written.cells) == 1 && isHeading(code) || strings.HasPrefix(code, "# ") || strings.HasPrefix(code, "```") ||
			i == len(g.rows)-1 && i > 0 && declared.Words("total totals grandtotal sum summe gesamt").Has(code)
		switch {
		case listsCodes:
			row.Codes = Split(code)
		case isBlank(code) || isRemark:
			r.findings.Add(noCode.At(row.Pos, "this row has no code, and was left out"))
			continue
		case areWords:
			var isDeprecated bool
			if row.Codes, isDeprecated = g.codesIn(written); isDeprecated {
				row.Values[Deprecated] = cmp.Or(row.Values[Deprecated], "true")
			}
		default:
			row.Codes = []string{code}
		}
		r.list.Rows = append(r.list.Rows, row)
	}
	r.list.ByEndpoint = r.list.ByEndpoint || listsCodes
}

func (g *reading) values(row tableRow) map[string]string {
	values := make(map[string]string, len(g.at))
	for key, at := range g.at {
		cell := row.cell(at)
		if !column(key).IsProse {
			cell = g.text(row, at)
		}
		if key != Code && !isBlank(cell) {
			values[key] = cell
		}
	}
	onREST, onMCP := isEverySender(cmp.Or(values[Operation], values[Path])), isEverySender(values[Tool])
	if onREST {
		values[Operation], values[Path], values[Common] = "", "", "rest"
	}
	if onMCP {
		values[Tool], values[Common] = "", "mcp"
	}
	if onREST && onMCP {
		values[Common] = "true"
	}
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	return values
}

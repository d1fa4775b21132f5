package codelist

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/source"
)

// headerRows is how far down a title and remarks may push the header.
const headerRows = 30

func (r *reader) delimited(text []byte) {
	separator := r.separator(text)
	if !r.spend(bytes.Count(text, []byte{separator}) + bytes.Count(text, []byte("\n"))) {
		return
	}
	rows, err := r.records(text, separator, false, len(text))
	if mistake, ok := errors.AsType[*csv.ParseError](err); ok {
		// People type quotes inside cells, which is harmless unless one swallows the end of its line.
		rows, _ = r.records(text, separator, true, len(text))
		lines := bytes.Split(text, []byte("\n"))
		for _, row := range rows {
			isOpen := bytes.Count(lines[row.pos.Line-1], []byte(`"`))%2 == 1 && row.pos.Line == mistake.StartLine
			if spans := slices.ContainsFunc(row.cells, func(cell string) bool { return strings.Contains(cell, "\n") }); row.pos.Line >= mistake.StartLine &&
				(spans || isOpen && errors.Is(err, csv.ErrQuote)) {
				r.findings.Add(source.Syntax.At(diag.Pos{File: r.whole.File, Line: mistake.StartLine}, "a quote in this row is not closed, or not doubled").
					WithFix(`put the whole cell in quotes, and write each quote inside it as ""`))
				return
			}
		}
	}
	r.headed(rows)
}

// records reads up to limit rows that are not empty.
func (r *reader) records(text []byte, separator byte, lazy bool, limit int) ([]tableRow, error) {
	parser := csv.NewReader(bytes.NewReader(text))
	parser.Comma, parser.LazyQuotes, parser.FieldsPerRecord, parser.TrimLeadingSpace = rune(separator), lazy, -1, separator != '\t'
	var rows []tableRow
	for len(rows) < limit {
		cells, err := parser.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = unguarded(trim(cell))
		}
		if line, _ := parser.FieldPos(0); filled(cells) > 0 {
			rows = append(rows, tableRow{pos: diag.Pos{File: r.whole.File, Line: line}, cells: cells})
		}
	}
	return rows, nil
}

// unguarded undoes the ways in which a file keeps a spreadsheet from reading a cell as a number or a formula.
func unguarded(cell string) string {
	switch {
	case len(cell) > 3 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`):
		return cell[2 : len(cell)-1]
	case len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@0", cell[1]) >= 0 && !strings.HasSuffix(cell, "'"):
		return cell[1:]
	}
	return cell
}

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// separator returns the one that gives the best header, and then the most rows as wide as that.
func (r *reader) separator(text []byte) byte {
	const sample = 1 << 18
	best, bestScore := byte(','), []int{0, 0}
	for _, separator := range []byte("\t;,|") {
		rows, _ := r.records(text[:min(len(text), sample)], separator, true, 2*headerRows)
		if len(rows) == 0 {
			continue
		}
		at, known := r.headerRow(rows)
		width, even := len(rows[at].cells), 0
		for _, row := range rows[at:] {
			if len(row.cells) == width && width > 1 {
				even++
			}
		}
		if score := []int{known, even}; slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// headerRow returns the row that has the most names of columns, and how many. Without any, it
// returns the first row that is no title.
func (r *reader) headerRow(rows []tableRow) (at, known int) {
	rows = rows[:min(len(rows), headerRows)]
	width := 0
	for _, row := range rows {
		width = max(width, filled(row.cells))
	}
	first := slices.IndexFunc(rows, func(row tableRow) bool { return filled(row.cells) >= min(width, 2) })
	for i, row := range rows {
		count := 0
		for _, cell := range row.cells {
			if r.isColumnName(cell) {
				count++
			}
		}
		// A lone name further down is a value, and a lone cell above a wider table is its title.
		isTitled := i > 0 && width == 1 && at == i-1 && strings.Contains(strings.Join(rows[at].cells, ""), " ")
		if i >= first && (count > known && (count > 1 || i == first) || count > 0 && isTitled) && !slices.ContainsFunc(row.cells, isStatus) {
			at, known = i, count
		}
	}
	if known == 0 {
		return first, 0
	}
	return at, known
}

// headed makes a table of rows among which the header is still to be found.
func (r *reader) headed(rows []tableRow) {
	if rows = slices.DeleteFunc(rows, func(row tableRow) bool { return filled(row.cells) == 0 }); len(rows) == 0 {
		return
	}
	at, known := r.headerRow(rows)
	t := &table{pos: rows[at].pos, header: slices.Clone(rows[at].cells), rows: rows[at+1:]}
	if known == 0 && slices.ContainsFunc(t.header, isValue) {
		t.header, t.rows = make([]string, len(t.header)), rows[at:]
	}
	t.rows = slices.DeleteFunc(t.rows, func(row tableRow) bool { return slices.Equal(row.cells, t.header) })
	for _, row := range t.rows {
		if len(row.cells) > len(t.header) && filled(row.cells[len(t.header):]) > 0 {
			r.findings.Add(source.Syntax.At(row.pos, "this row has %d cells, and the first row has %d", len(row.cells), len(t.header)).
				WithFix("put text that holds the separator in quotes, or name the further column in the header"))
			return
		}
	}
	for i, name := range t.header {
		if name == "" {
			t.header[i] = strconv.Itoa(i + 1)
		}
	}
	r.tables = append(r.tables, t)
}

// isValue reports whether a cell is surely not the name of a column.
func isValue(cell string) bool {
	isCode := declared.LooksLikeCode(cell) && strings.ContainsAny(cell, "0123456789_./")
	return isCode && !strings.HasSuffix(declared.Plain(cell), "code") || strings.Count(cell, " ") > 3
}

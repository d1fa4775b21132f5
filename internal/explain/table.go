package explain

import (
	"strings"

	extast "github.com/yuin/goldmark/extension/ast"
)

// table aligns the columns and wraps the last. Where that leaves it too little room, each row
// becomes a short list under its first cell.
func (l layout) table(table *extast.Table, width int) []string {
	const gap, minLastColumn = 2, 30
	var rows [][]string
	widths := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		style := ""
		if rows == nil {
			style = faint
		}
		cells, cell := make([]string, len(widths)), row.FirstChild()
		for i := 0; i < len(cells) && cell != nil; i, cell = i+1, cell.NextSibling() {
			l.bare = i < len(cells)-1
			cells[i] = l.inline(cell, style)
			widths[i] = max(widths[i], columns(cells[i]))
		}
		rows = append(rows, cells)
	}
	last, room := len(widths)-1, width-len(indent)
	for _, taken := range widths[:last] {
		room -= taken + gap
	}
	if room < min(minLastColumn, widths[last]) {
		return stacked(rows, width)
	}
	var lines []string
	for _, cells := range rows {
		lead := indent
		for i, cell := range cells[:last] {
			lead += cell + strings.Repeat(" ", widths[i]-columns(cell)+gap)
		}
		wrapped := wrap(cells[last], room)
		if wrapped == nil {
			wrapped = []string{""}
		}
		lines = append(lines, prefixed(wrapped, lead, strings.Repeat(" ", width-room))...)
	}
	return lines
}

func stacked(rows [][]string, width int) []string {
	var lines []string
	const deeper = indent + indent
	for _, cells := range rows[1:] {
		lines = append(lines, prefixed(wrap(cells[0], width-len(indent)), indent, indent)...)
		for i := 1; i < len(cells); i++ {
			if cells[i] != "" {
				lines = append(lines, prefixed(wrap(rows[0][i]+": "+cells[i], width-len(deeper+indent)), deeper, deeper+indent)...)
			}
		}
	}
	return lines
}

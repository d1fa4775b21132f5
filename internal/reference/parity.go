package reference

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"docsite/internal/catalog"
	"docsite/internal/page"
	"docsite/internal/parallel"
	"docsite/internal/words"
)

// pair is a tool compared with its operations.
type pair struct {
	tool   *catalog.Endpoint
	rows   []catalog.ParityRow
	folded int    // common codes that are alike on both sides, and too many to repeat for each pair
	class  string // that of its most urgent row
}

// The classes of a row, which the page's filter goes by.
const (
	classGap       = "gap"
	classExplained = "explained"
	classDiffers   = "differs"
	classAlike     = "alike"
)

func rowClass(row catalog.ParityRow) string {
	switch {
	case row.State == catalog.Gap:
		return classGap
	case row.State == catalog.Explained:
		return classExplained
	case len(row.Differs) > 0:
		return classDiffers
	}
	return classAlike
}

func (r *Pages) newPair(tool *catalog.Endpoint) *pair {
	const mostCommonRows = 10
	p := &pair{tool: tool, rows: r.Catalog.Parity(tool), class: classAlike}
	isPlainCommon := func(row catalog.ParityRow) bool {
		return rowClass(row) == classAlike && row.Entry.CommonOn(catalog.MCP) && row.Entry.CommonOn(catalog.REST)
	}
	for _, row := range p.rows {
		// The classes' names happen to sort from the least to the most urgent.
		if p.class = max(p.class, rowClass(row)); isPlainCommon(row) {
			p.folded++
		}
	}
	if p.folded <= mostCommonRows {
		p.folded = 0
	} else {
		p.rows = slices.Clone(slices.DeleteFunc(p.rows, isPlainCommon))
	}
	return p
}

// parityItem is one row of a pair, the end of a pair (row == len(rows)), or an endpoint with no counterpart.
type parityItem struct {
	pair  *pair
	row   int
	alone *catalog.Endpoint
}

func (p *pair) appendItems(items []parityItem) []parityItem {
	for row := range p.rows {
		items = append(items, parityItem{pair: p, row: row})
	}
	if p.folded > 0 || len(p.rows) == 0 {
		items = append(items, parityItem{pair: p, row: len(p.rows)})
	}
	return items
}

func (r *Pages) parityItemSize(item parityItem) int {
	if item.alone != nil {
		return r.linkSize(item.alone.Name)
	}
	size := 250
	if item.row == 0 {
		size += 400 + (1+min(len(item.pair.tool.Counterparts), maxLinks))*r.linkSize(item.pair.tool.Name)
	}
	if item.row < len(item.pair.rows) {
		row := item.pair.rows[item.row]
		size += 2*len(row.Entry.Code) + r.leadSize(row.Reason) + 80*len(row.Differs)
	}
	return size
}

func (r *Pages) parityRoutes() []page.Route {
	c := r.Catalog
	if len(c.Tools) == 0 || len(c.Operations) == 0 {
		return nil
	}
	isAlone := func(p *catalog.Endpoint) bool { return len(p.Counterparts) == 0 }
	pairs := parallel.Map(slices.DeleteFunc(slices.Clone(c.Tools), isAlone), r.newPair)
	slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(b.class, a.class) })
	var items []parityItem
	for _, p := range pairs {
		items = p.appendItems(items)
	}
	paired := len(items)
	for _, p := range slices.Concat(c.Tools, c.Operations) {
		if isAlone(p) {
			items = append(items, parityItem{alone: p})
		}
	}
	route := page.Route{Address: ParityAddress, Title: words.Parity, Summary: words.ParityLead}
	return page.Paginate(route, r.href, items, r.parityItemSize, func(chunk page.Chunk[parityItem]) *page.Page {
		p := &page.Page{Kind: page.KindList, Title: words.ParityTitle, Lead: words.ParityLead}
		if chunk.IsFirst {
			p.Add(totals(pairs, len(items)-paired))
		}
		p.Add(page.GapFilter)
		for ofPair := range byPair(chunk.Items) {
			p.Add(r.parityGroup(ofPair))
		}
		p.Add(chunk.Pager...)
		return p
	})
}

func totals(pairs []*pair, alone int) page.Totals {
	counts := map[catalog.ParityState]int{}
	for _, p := range pairs {
		counts[catalog.Both] += p.folded
		for _, row := range p.rows {
			counts[row.State]++
		}
	}
	total := func(label string, count int) page.Fact {
		return page.Fact{Label: label, Value: page.Line{page.Text(strconv.Itoa(count))}}
	}
	return page.Totals{total(words.Pairs, len(pairs)), total(words.Gaps, counts[catalog.Gap]), total(words.Explained, counts[catalog.Explained]),
		total(words.OnBothSides, counts[catalog.Both]), total(words.NoCounterpart, alone)}
}

// byPair yields the items of each pair together, and last those that have no pair.
func byPair(items []parityItem) iter.Seq[[]parityItem] {
	return func(yield func([]parityItem) bool) {
		for start, end := 0, 1; start < len(items); end++ {
			if end == len(items) || items[end].pair != items[start].pair {
				if !yield(items[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// parityGroup shows items of one pair, or items that have none, under a heading.
func (r *Pages) parityGroup(items []parityItem) page.Group {
	if p := items[0].pair; p != nil {
		heading := page.Heading{Level: 2, ID: "pair-" + p.tool.Slug, Text: p.tool.Name, IsName: true}
		return page.Group{Class: "pair " + p.class, Blocks: append([]page.Block{heading}, r.pairBlocks(items)...)}
	}
	var facts page.Facts
	for _, surface := range catalog.Surfaces {
		var line page.Line
		for _, item := range items {
			if item.alone.Surface == surface {
				line = line.Join(page.Comma, r.endpointLink(item.alone))
			}
		}
		facts = addFact(facts, words.Surfaces[surface].Many, line)
	}
	heading := page.Heading{Level: 2, ID: "no-counterpart", Text: words.NoCounterpart}
	return page.Group{Class: "pair " + classDiffers, Blocks: []page.Block{heading, facts}}
}

// pairBlocks shows items of one pair.
func (r *Pages) pairBlocks(items []parityItem) []page.Block {
	p := items[0].pair
	sides := append(page.Line{r.endpointLink(p.tool), page.Text(words.ComparedWith)}, links(p.tool.Counterparts, r.endpointLink)...)
	if len(p.rows) == 0 && p.folded == 0 {
		return []page.Block{page.Paragraph(append(sides, page.Text(". "+words.NoPairCodes)))}
	}
	table := &page.Table{Of: "parity", Label: p.tool.Name, Rows: make([]page.Row, len(items)),
		Columns: []string{words.Code, catalog.MCP.Label(), catalog.REST.Label(), words.Notes}}
	for i, item := range items {
		if item.row < len(p.rows) {
			table.Rows[i] = r.parityRow(p.rows[item.row])
		} else {
			common := page.Text(fmt.Sprintf(words.SomeCommonCodes, p.folded)).To(r.href(p.tool.Address()))
			table.Rows[i] = page.Row{Class: classAlike, Cells: []page.Line{{common}, present, present, nil}}
		}
	}
	return []page.Block{page.Paragraph(sides), table.WithoutEmptyColumns()}
}

var (
	present = page.Line{page.Text(words.Yes)}
	absent  = page.Line{{Style: page.Strong, Text: words.No}}
)

func (r *Pages) parityRow(row catalog.ParityRow) page.Row {
	cells := []page.Line{{r.codeLink(row.Entry)}, present, present, nil}
	var note page.Line
	switch row.State {
	case catalog.Gap:
		note = page.Line{page.Label(page.Danger, words.Gap), page.AfterBadge, page.Text(words.NoReason)}
	case catalog.Explained:
		note = page.Line{page.Label(page.Note, words.Explained)}.Join(page.AfterBadge, r.lead(row.Reason)...)
	}
	for _, field := range row.Differs {
		note = note.Join(page.NewLine, page.Name(field.Name), page.Text(": "+onlyOn(field.Only)))
	}
	if row.Side != "" {
		cells[1+slices.Index(catalog.Surfaces, row.Side.Other())] = absent
	}
	cells[3] = note
	return page.Row{Class: rowClass(row), Cells: cells}
}

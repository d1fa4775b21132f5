package reference

import (
	"cmp"
	"slices"
	"strconv"

	"docsite/internal/catalog"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/words"
)

// change is the addition or the deprecation of a code.
type change struct {
	version       string // "" when it is not stated
	entry         *catalog.Entry
	isDeprecation bool
}

func (r *Pages) changesRoutes() []page.Route {
	var changes []change
	for _, e := range r.Catalog.Errors {
		if e.Since != "" {
			changes = append(changes, change{version: e.Since, entry: e})
		}
		if e.Deprecated == "true" {
			changes = append(changes, change{entry: e, isDeprecation: true})
		} else if e.Deprecated != "" {
			changes = append(changes, change{version: e.Deprecated, entry: e, isDeprecation: true})
		}
	}
	if changes == nil {
		return nil
	}
	slices.SortStableFunc(changes, func(a, b change) int { return catalog.Compare(b.version, a.version) })
	size := func(c change) int {
		return r.briefSize(c.entry) + r.linkSize(c.entry.ReplacedBy.Name) + 3*len(c.version) + 250
	}
	route := page.Route{Address: ChangesAddress, Title: words.Changes, Summary: words.ChangesLead}
	return page.Paginate(route, r.href, changes, size, func(chunk page.Chunk[change]) *page.Page {
		p := &page.Page{Kind: page.KindList, Title: words.Changes, Lead: words.ChangesLead}
		var table *page.Table
		ids := map[string]int{}
		for i, c := range chunk.Items {
			if i == 0 || c.version != chunk.Items[i-1].version {
				title := cmp.Or(c.version, words.NoVersion)
				id := "version-" + markdown.Anchor(c.version)
				if ids[id]++; ids[id] > 1 { // 1.10 and 11.0 have one anchor
					id += "." + strconv.Itoa(ids[id])
				}
				table = &page.Table{Of: "changes", Label: title, Columns: []string{words.Code, words.Change, words.Meaning}}
				p.Section(id, title, table)
			}
			table.Rows = append(table.Rows, r.changeRow(c))
		}
		p.Add(chunk.Pager...)
		return p
	})
}

func (r *Pages) changeRow(c change) page.Row {
	kind, meaning := page.Label(page.Good, words.Added), r.gist(c.entry)
	if c.isDeprecation {
		kind, meaning = page.Label(page.Caution, words.Deprecated), meaning.Join(page.NewLine, r.successor(c.entry)...)
	}
	return page.Row{Cells: []page.Line{{r.codeLink(c.entry)}, {kind}, meaning}}
}

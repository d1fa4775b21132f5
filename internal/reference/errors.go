package reference

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/words"
)

func (r *Pages) errorsRoutes(opening func() []*markdown.Directive) []page.Route {
	route := page.Route{Address: ErrorsAddress, Title: words.Errors, Summary: words.ErrorsListLead}
	return page.Paginate(route, r.href, r.Catalog.Errors, r.briefSize, func(codes page.Chunk[*catalog.Entry]) *page.Page {
		p := &page.Page{Kind: page.KindList, Title: words.Errors}
		if codes.IsFirst {
			r.addOverview(p, opening())
		}
		if len(codes.Items) == 0 {
			p.Section("all-codes", words.AllCodes, page.Paragraph{page.Text(words.NoCodes)})
			return p
		}
		list := append([]page.Block{r.briefTable(words.AllCodes, codes.Items, nil)}, codes.Pager...)
		p.Section("all-codes", words.AllCodes, page.CodeFilters, page.Group{ID: "code-list", Blocks: list})
		return p
	})
}

// addOverview adds what stands above the list, but for what the opening prose has placed itself.
func (r *Pages) addOverview(p *page.Page, opening []*markdown.Directive) {
	placed := func(name string, fits func(*markdown.Directive) bool) bool {
		return slices.ContainsFunc(opening, func(d *markdown.Directive) bool { return d.Name == name && fits(d) })
	}
	p.Lead = words.ErrorsListLead
	if e := r.typical(""); e != nil {
		p.Lead = words.ErrorsLead
		p.Add(page.Paragraph{page.Text(words.SkipToCodes).To("#all-codes")})
		p.ProseAt = len(p.Blocks)
		if !placed("envelope", func(*markdown.Directive) bool { return true }) {
			var intro page.Line
			for _, surface := range e.Surfaces {
				intro = intro.Join(page.Space, page.Text(words.Surfaces[surface].Arrives))
			}
			intro = intro.Join(page.Space, page.Text(words.ShapeExample), r.codeLink(e), page.Text(":"))
			p.Section("shape", words.Shape, page.Paragraph(intro), r.samples(e, ""))
		}
		if members := r.members(); members != nil && !placed("fields", func(d *markdown.Directive) bool { return d.Get("code") == "" }) {
			p.Section("members", words.Members, members...)
		}
	}
	common := r.codesWhere(isCommon)
	if len(common) > 0 && !placed("codes", func(d *markdown.Directive) bool { return d.Get("common") == "true" && len(d.Arguments) == 1 }) {
		p.Section("common-codes", words.CommonCodes, r.commonNote(common))
		p.Add(r.adviceTable(words.CommonCodes, common, ErrorsAddress)...)
	}
	// A catalog that shows no examples and names no lane has not said how its failures travel.
	if lanes := r.lanes(); len(lanes) > 1 || len(lanes) == 1 && (len(r.Catalog.Service.Surfaces) > 0 || lanes[0].ID != string(catalog.LaneResult)) {
		p.Section("lanes", words.LanesTitle, lanes)
	}
	p.Section("unknown-codes", words.UnknownCodes, page.Paragraph{page.Text(words.UnknownDefault)})
	if advice := r.Catalog.Service.UnknownCode; advice != "" {
		p.Blocks[len(p.Blocks)-1] = page.Prose(r.Prose(advice))
	}
}

func isCommon(e *catalog.Entry) bool { return e.CommonOn(catalog.MCP) || e.CommonOn(catalog.REST) }

func (r *Pages) codesWhere(keep func(*catalog.Entry) bool) []*catalog.Entry {
	var entries []*catalog.Entry
	for _, e := range r.Catalog.Errors {
		if keep(e) {
			entries = append(entries, e)
		}
	}
	return entries
}

// commonNote says who sends the common codes, and names those that one surface lacks.
func (r *Pages) commonNote(common []*catalog.Entry) page.Paragraph {
	line := page.Line{page.Text(words.AnyCall)}
	for _, surface := range catalog.Surfaces {
		oneSided := slices.DeleteFunc(slices.Clone(common), func(e *catalog.Entry) bool { return e.CommonOn(surface.Other()) })
		if len(oneSided) > 0 && (r.Catalog.Shows(surface.Other()) || len(r.Catalog.Endpoints(surface.Other())) > 0) {
			line = append(line.Join(page.Space, page.Text(words.Surfaces[surface].CommonOnlyHere)), links(oneSided, r.codeLink)...)
			line = append(line, page.Text("."))
		}
	}
	return page.Paragraph(line)
}

func (r *Pages) lanes() page.Lanes {
	const codesShown = 3
	var lanes page.Lanes
	for _, lane := range catalog.Lanes {
		entries := r.codesWhere(func(e *catalog.Entry) bool { return e.Lane == lane })
		if len(entries) == 0 {
			continue
		}
		place := page.Lane{ID: string(lane), Place: words.Lanes[lane].Answer, Description: words.Lanes[lane].Detail,
			All: page.Text(words.CodeCount(len(entries))).To(r.href(ErrorsAddress) + "?lane=" + string(lane) + "#code-list")}
		if surfaces := r.Catalog.Service.Surfaces; lane == catalog.LaneResult && len(surfaces) == 1 {
			place.Place = words.Surfaces[surfaces[0]].One
		}
		for _, e := range entries[:min(len(entries), codesShown)] {
			place.Codes = append(place.Codes, r.codeLink(e))
		}
		lanes = append(lanes, place)
	}
	return lanes
}

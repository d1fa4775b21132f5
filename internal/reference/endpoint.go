package reference

import (
	"fmt"
	"slices"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/highlight"
	"docsite/internal/page"
	"docsite/internal/tree"
	"docsite/internal/words"
)

func (r *Pages) endpointListRoutes(surface catalog.Surface) []page.Route {
	endpoints, text := r.Catalog.Endpoints(surface), words.Surfaces[surface]
	if len(endpoints) == 0 {
		return nil
	}
	size := func(p *catalog.Endpoint) int {
		return r.linkSize(p.Name) + len(p.Path) + r.leadSize(p.Description) + 80
	}
	route := page.Route{Address: surface.Section(), Title: text.Many, Summary: text.ListLead}
	return page.Paginate(route, r.href, endpoints, size, func(chunk page.Chunk[*catalog.Endpoint]) *page.Page {
		table := &page.Table{Of: "endpoints", Label: text.Many, Columns: []string{text.One, words.Description, words.Codes}}
		for _, p := range chunk.Items {
			name := page.Line{r.endpointLink(p)}
			if route := p.Route(); route != "" {
				name = name.Join(page.NewLine, page.Quiet(route))
			}
			count := page.Quiet(words.CodeCount(len(p.Own()) + len(r.Catalog.Common(surface))))
			table.Rows = append(table.Rows, page.Row{Cells: []page.Line{name, r.lead(p.Description), {count}}})
		}
		return &page.Page{Kind: page.KindList, Title: text.Many, Lead: text.ListLead,
			Blocks: append([]page.Block{table.WithoutEmptyColumns()}, chunk.Pager...)}
	})
}

// EndpointPage returns a tool's or an operation's page with all its codes.
func (r *Pages) EndpointPage(p *catalog.Endpoint) *page.Page {
	return r.endpointPage(p, page.Whole(r.Catalog.Codes(p)))
}

func (r *Pages) endpointRoutes(p *catalog.Endpoint) []page.Route {
	route := page.Route{Address: p.Address(), Title: p.Name, IsName: true, Summary: p.Route(), Source: p.Pos.File}
	size := func(e *catalog.Entry) int {
		return r.briefSize(e) + r.sendSize(p.Listing(e)) + 3*len(e.ReportedBy.Name)
	}
	return page.Paginate(route, r.href, r.Catalog.Codes(p), size, func(codes page.Chunk[*catalog.Entry]) *page.Page {
		return r.endpointPage(p, codes)
	})
}

func (r *Pages) endpointPage(endpoint *catalog.Endpoint, codes page.Chunk[*catalog.Entry]) *page.Page {
	p := &page.Page{Kind: page.KindEndpoint, Title: endpoint.Name, IsName: true, Description: r.Summary(endpoint.Description)}
	if codes.IsFirst {
		p.Add(page.Prose(r.Prose(endpoint.Description)))
		if facts := r.endpointFacts(endpoint); facts != nil {
			p.Add(facts)
		}
		p.ProseAt = len(p.Blocks)
	}
	firstCommon := slices.IndexFunc(codes.Items, func(e *catalog.Entry) bool { return e.CommonOn(endpoint.Surface) })
	own, common := codes.Items, []*catalog.Entry(nil)
	if firstCommon >= 0 {
		own, common = codes.Items[:firstCommon], codes.Items[firstCommon:]
	}
	if len(codes.Items) == 0 {
		p.Section("codes", words.Codes, page.Paragraph{page.Text(words.NoOwnCodes)})
	}
	if len(own) > 0 {
		title := words.OwnCodes
		if len(r.Catalog.Common(endpoint.Surface)) == 0 {
			title = words.Codes
		}
		p.Section("codes", title, r.briefTable(title, own, endpoint))
	}
	if len(common) > 0 {
		p.Section("common-codes", words.CommonCodes, page.Paragraph{page.Text(words.Surfaces[endpoint.Surface].CommonNote)},
			r.briefTable(words.CommonCodes, common, endpoint))
	}
	p.Add(codes.Pager...)
	if !codes.IsFirst {
		return p
	}
	if reported := r.reportedBy(endpoint); len(reported) > 0 {
		p.Section("reported-codes", words.ReportedCodes, r.adviceTable(words.ReportedCodes, reported, ErrorsAddress+"?lane=async")...)
	}
	if endpoint.Surface == catalog.MCP && r.Catalog.Service.MetaKey != "" {
		p.Section("meta", words.Meta, r.metaSample(endpoint))
	}
	return p
}

func (r *Pages) endpointFacts(p *catalog.Endpoint) page.Facts {
	var facts page.Facts
	if route := p.Route(); route != "" {
		facts = addFact(facts, words.Route, page.Line{page.Name(route)})
	}
	var scopes page.Line
	for _, ref := range p.Scopes {
		line := page.Line{page.Name(ref.Name)}
		if scope := r.Catalog.Scope(ref.Name); scope != nil {
			line = line.Join(page.Space, r.lead(scope.Text)...)
		}
		scopes = scopes.Join(page.NewLine, line...)
	}
	return addFact(addFact(facts, words.Scope, scopes), words.Surfaces[p.Surface].Counterpart, links(p.Counterparts, r.endpointLink))
}

// reporters gives the async codes of each endpoint that reports some, itself or as a counterpart.
type reporters struct {
	once  sync.Once
	codes map[*catalog.Endpoint][]*catalog.Entry
}

func (r *Pages) reportedBy(p *catalog.Endpoint) []*catalog.Entry {
	r.reporters.once.Do(func() {
		codes := map[*catalog.Endpoint][]*catalog.Entry{}
		for _, e := range r.Catalog.Errors {
			if reporter := r.Catalog.Reporter(e); reporter != nil {
				for _, p := range append(slices.Clip(reporter.Counterparts), reporter) {
					if only, _ := e.OnlyOn(); only != p.Surface.Other() {
						codes[p] = append(codes[p], e)
					}
				}
			}
		}
		r.reporters.codes = codes
	})
	return r.reporters.codes[p]
}

func (r *Pages) metaSample(tool *catalog.Endpoint) page.Samples {
	const most = 500
	codes, caption := r.Catalog.MetaCodes(tool), words.MetaCaption
	if len(codes) > most {
		codes, caption = codes[:most], fmt.Sprintf(words.MetaCutCaption, most, len(codes))
	}
	entry := tree.NewMap().With("name", tree.NewString(tool.Name)).
		With("_meta", tree.NewMap().With(r.Catalog.Service.MetaKey, tree.NewStrings(codes...)))
	return page.Samples{{Caption: caption, Body: highlight.NewJSON(entry)}}
}

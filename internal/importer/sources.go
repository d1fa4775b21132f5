package importer

import (
	"cmp"
	"maps"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/openapi"
	"docsite/internal/source"
	"docsite/internal/toollist"
	"docsite/internal/tree"
)

// OpenAPI is an OpenAPI document, with the files that it refers to.
func OpenAPI(file source.File, options declared.Options) Source {
	return func(d *draft, c *catalog.Catalog) {
		options.Expected, options.Unused = statedPlace(c, catalog.REST), true
		api, findings := openapi.Read(file, options)
		if d.findings.Add(findings...); api == nil {
			return
		}
		r, from := d.newAPIReader(api, catalog.REST), len(d.summary)
		r.read()
		hasCodes := len(r.found) > 0
		for _, member := range api.Document.Entries() {
			if strings.HasPrefix(member.Name, "x-") && declared.IsErrorName(member.Name) && !member.Value.IsScalar() {
				r.extension(member, !hasCodes)
			}
		}
		maps.Copy(d.scopes, openapi.Scopes(api.Document))
		r.report(file.Name, from)
	}
}

// ToolFile is a saved tools/list.
func ToolFile(file source.File, options toollist.Options) Source {
	return tools(file.Name, options, func(options toollist.Options) (*toollist.List, diag.List) { return toollist.Read(file, options) })
}

// Server is the tools that a running server listed, with what it calls itself.
func Server(name string, listed []*tree.Node, options toollist.Options) Source {
	return tools("the server's tools/list", options, func(options toollist.Options) (*toollist.List, diag.List) {
		list, findings := toollist.FromTools(listed, options)
		if list != nil {
			list.Name = name
		}
		return list, findings
	})
}

func tools(name string, options toollist.Options, read func(toollist.Options) (*toollist.List, diag.List)) Source {
	return func(d *draft, c *catalog.Catalog) {
		options.Expected, options.ExpectedKey = statedPlace(c, catalog.MCP), c.Service.MetaKey
		list, findings := read(options)
		if d.findings.Add(findings...); list == nil {
			return
		}
		r, from := d.newAPIReader(&list.API, catalog.MCP), len(d.summary)
		for _, tool := range r.read() {
			if tool != nil {
				r.meta(tool, list.Meta[tool.name])
			}
		}
		if list.MetaKey != "" {
			d.metaKey = list.MetaKey
			d.say("Codes are listed under %q in the _meta of %s.", list.MetaKey, diag.Plural(len(list.Meta), "tool"))
		} else if options.MetaKey != "" {
			d.findings.Add(declared.Ambiguous.At(diag.Pos{File: list.Document.Pos.File}, "no tool lists codes under %q in its _meta", options.MetaKey).
				WithFix("correct --meta-key, or leave it out"))
		}
		for _, member := range list.Document.Entries() {
			if declared.IsErrorName(member.Name) && !member.Value.IsScalar() {
				r.extension(member, true)
			}
		}
		r.report(name, from)
		if next := list.Document.Get("nextCursor").Scalar() + list.Document.Get("result", "nextCursor").Scalar(); next != "" {
			d.say("The file is one page of a longer list; --mcp-url and --mcp-command read every page.")
		}
	}
}

func (r *apiReader) meta(tool *endpoint, meta toollist.Meta) {
	notes := meta.Node.ByName()
	for _, name := range meta.Codes {
		if c := r.noteCode(name.Text, name.Pos); c != nil {
			s := r.send(tool, c)
			if note := notes[name.Text]; note.Is(tree.String) {
				s.note = cmp.Or(s.note, note.Text)
			}
		}
	}
	if len(meta.Codes) == 0 || meta.Node.Is(tree.List) && meta.Node.Items[0].IsScalar() || notes[meta.Codes[0].Text].IsScalar() {
		return
	}
	list, _ := codelist.FromValue(meta.Node)
	if list == nil || list.ByEndpoint {
		return
	}
	for i, row := range list.Rows {
		name := row.Codes[0]
		// The list's reader may take another member for the code.
		if r.byCode[name] == nil && len(list.Rows) == len(meta.Codes) {
			name = meta.Codes[i].Text
		}
		if c := r.byCode[name]; c != nil {
			r.takeRow(c, row)
		}
	}
}

// statedPlace returns where the catalog's own envelope has the code, or nil.
func statedPlace(c *catalog.Catalog, surface catalog.Surface) declared.Pointer {
	if !statesBody(c, surface) {
		return nil
	}
	return declared.PlaceOfCode(c.Envelope.BodyFor(catalog.LaneResult, surface))
}

func statesBody(c *catalog.Catalog, surface catalog.Surface) bool {
	return c.Envelope.Node.Get("body") != nil || c.Envelope.Node.Get(string(surface), "body") != nil
}

package verify

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/toollist"
	"docsite/internal/tree"
)

// compareTools holds what tools/list declares against the catalog.
func (v *verifier) compareTools(tools []*tree.Node) {
	place := v.codePlace(catalog.MCP)
	options := toollist.Options{Options: declared.Options{Expected: place}, MetaKey: v.catalog.Service.MetaKey}
	list, mistakes := toollist.FromTools(tools, options)
	if list == nil || !slices.Equal(list.CodeAt, place) {
		// The schemas have no codes where the envelope does, so what they list is something else.
		list, mistakes = toollist.FromTools(withoutOutputSchemas(tools), options)
	}
	if list == nil {
		v.report(serverFault.At(diag.Pos{}, "the list of tools cannot be read: %s", mistakes[len(mistakes)-1].Message).WithFix("correct the server's tools/list"))
		return
	}
	v.summary.Tools = v.compareEndpoints(catalog.MCP, "the server", list.Endpoints, func(tool *declared.Endpoint) *catalog.Endpoint { return v.catalog.Tool(tool.Name) })
	for _, tool := range list.Endpoints {
		v.compareToolCodes(v.tool(tool.Name), tool, list)
	}
}

func withoutOutputSchemas(tools []*tree.Node) []*tree.Node {
	bare := make([]*tree.Node, len(tools))
	for i, tool := range tools {
		bare[i] = tree.NewMap().With("name", tool.Get("name")).With("_meta", tool.Get("_meta"))
		bare[i].Pos = tool.Pos
	}
	return bare
}

func (v *verifier) compareToolCodes(from sender, tool *declared.Endpoint, list *toollist.List) {
	p, pos := from.endpoint, v.catalog.Service.Pos
	if p != nil {
		pos = p.Pos
	}
	meta, hasMeta := list.Meta[tool.Name]
	inMeta := map[*catalog.Entry]bool{}
	for _, code := range meta.Codes {
		if e := v.known(from, code.Text, pos); e != nil {
			inMeta[e] = true
			v.checkListed(from, e, pos)
		}
	}
	// Tools often share one failure schema, so its list says which codes exist, not who sends them.
	for _, response := range tool.Responses {
		for _, failure := range response.Failures {
			if !failure.Listed {
				continue
			}
			if e := v.known(from, failure.Code, pos); e != nil && v.maySend(from, e) {
				v.learn(e, declaredAlike)
			}
		}
	}
	key := v.catalog.Service.MetaKey
	if p == nil || !hasMeta && key == "" {
		return
	}
	for _, e := range v.catalog.Codes(p) {
		switch {
		case e.Lane != catalog.LaneResult || inMeta[e]:
		case !hasMeta:
			v.report(noMeta.At(pos, "%s has no list of codes in _meta[%q]", from, key).About(p.Subject()))
			return
		default:
			v.report(undeclaredCode.At(listingPos(p, e), "the catalog lists %q for %s, and its _meta[%q] does not", e.Code, from, list.MetaKey).About(from.about(e.Code)))
		}
	}
}

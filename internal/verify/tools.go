package verify

import (
	"cmp"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/secret"
	"docsite/internal/toollist"
	"docsite/internal/tree"
)

// compareTools holds what tools/list declares against the catalog.
func (v *verifier) compareTools(tools []*tree.Node, server *liveServer) {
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
	for _, tool := range tools {
		server.outputSchemas[tool.Get("name").Scalar()] = tool.Get("outputSchema")
	}
	v.summary.Tools = v.compareEndpoints(catalog.MCP, "the server", list.Endpoints, func(tool *declared.Endpoint) *catalog.Endpoint { return v.catalog.Tool(tool.Name) })
	reported := map[*catalog.Endpoint][]*catalog.Entry{}
	for _, e := range v.catalog.Errors {
		if reporter := v.catalog.Reporter(e); reporter != nil {
			reported[reporter] = append(reported[reporter], e)
		}
	}
	for _, tool := range list.Endpoints {
		from := v.tool(tool.Name)
		v.compareToolCodes(from, tool, list)
		if schema := server.outputSchemas[tool.Name]; schema.Is(tree.Map) && from.endpoint != nil {
			v.checkOutputSchema(from.endpoint, schema, reported[from.endpoint], server.Revision)
		}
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

// checkOutputSchema finds the documented failures that a tool's outputSchema does not allow.
func (v *verifier) checkOutputSchema(p *catalog.Endpoint, schema *tree.Node, reported []*catalog.Entry, revision string) {
	from := senderOf(p)
	if schema.Get("type").Scalar() != "object" && revision < catalog.Revision20260728 {
		v.report(outputSchema.At(p.Pos, `the outputSchema of %s lacks the root "type": "object" that MCP %s requires`, from, revision).About(p.Subject()))
	}
	failed := slices.DeleteFunc(v.catalog.Codes(p), func(e *catalog.Entry) bool { return e.Lane != catalog.LaneResult })
	var checker conform.Checker // the run's own would keep every tool's compiled schema to the end
	for _, e := range append(failed, reported...) {
		for _, sample := range v.samples(e) {
			example := envelope.For(v.catalog, sample, catalog.MCP, p.Listing(e))
			if example != nil && !v.passesOutputSchema(&checker, from, e.Code, schema, example.Body, listingPos(p, e)) {
				break
			}
		}
	}
}

func (v *verifier) passesOutputSchema(checker *conform.Checker, from sender, code string, schema, result *tree.Node, pos diag.Pos) bool {
	content := result.Get("structuredContent")
	if content == nil || !schema.Is(tree.Map) {
		return true
	}
	fault := checker.Check(schema, content)
	if fault != nil {
		v.report(outputSchema.At(pos, "the outputSchema of %s rejects %q: structuredContent%s: %.200s", from, code, fault.Path, secret.Conceal(fault.Text)).About(from.about(code)))
	}
	return fault == nil
}

// samples returns copies of an entry whose examples are failures that the catalog allows: one with
// every field, and one without the optional fields. It returns none where no value is known to fit a field.
func (v *verifier) samples(e *catalog.Entry) []*catalog.Entry {
	bare := *e.Envelope
	bare.Fields = nil
	full, least := *e, *e
	full.Envelope, full.Fields, least.Envelope, least.Fields = &bare, nil, &bare, nil
	for _, field := range e.AllFields() {
		if !field.On(catalog.MCP) {
			continue
		}
		schema, value := v.schemaOf(field, catalog.MCP), field.Example(catalog.MCP)
		if v.checker.Check(schema, value) != nil {
			if value = sampleOf(schema); v.checker.Check(schema, value) != nil {
				return nil
			}
		}
		sampled := &catalog.Field{Name: field.Name, Schema: tree.NewMap().With("example", value)}
		if full.Fields = append(full.Fields, sampled); !field.Optional {
			least.Fields = append(least.Fields, sampled)
		}
	}
	if len(least.Fields) == len(full.Fields) {
		return []*catalog.Entry{&full}
	}
	return []*catalog.Entry{&full, &least}
}

// sampleOf makes a value of a schema's type, where an example would show the text "<name>".
func sampleOf(schema *tree.Node) *tree.Node {
	first := func(keyword string) *tree.Node {
		if items := schema.Get(keyword).Elements(); len(items) > 0 {
			return items[0]
		}
		return nil
	}
	if stated := cmp.Or(catalog.StatedExample(schema), first("enum")); stated != nil {
		return stated
	}
	switch cmp.Or(first("type"), schema.Get("type")).Scalar() {
	case "integer", "number":
		return cmp.Or(schema.Get("minimum"), tree.NewInt(1))
	case "boolean":
		return tree.NewBool(true)
	case "array":
		return tree.NewList()
	case "object":
		object := tree.NewMap()
		for _, property := range schema.Get("properties").Entries() {
			object.With(property.Name, sampleOf(property.Value))
		}
		return object
	}
	return tree.NewString("text")
}

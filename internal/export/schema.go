package export

import (
	"cmp"
	"errors"
	"fmt"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

var errNoBody = errors.New("no code has a body there; see envelope and service.surfaces in the catalog")

func failureSchema(in *Input) ([]byte, error) {
	c := in.Catalog
	var schema *tree.Node
	title := c.Title()
	switch {
	case in.Tool != "" || in.Operation != "":
		surface, p := catalog.MCP, c.Tool(in.Tool)
		if in.Tool == "" {
			surface, p = catalog.REST, c.Operation(in.Operation)
		}
		if p == nil {
			return nil, unknownEndpoint(c, surface, cmp.Or(in.Tool, in.Operation))
		}
		schema, title = envelope.EndpointSchema(c, p), title+": "+p.Name
	case in.Surface != "":
		schema, title = envelope.SurfaceSchema(c, in.Surface), title+": "+in.Surface.Label()
	default:
		schema = everySurface(c)
	}
	if schema == nil {
		return nil, errNoBody
	}
	document := tree.NewMap().
		With("$schema", tree.NewString("https://json-schema.org/draft/2020-12/schema")).
		With("title", tree.NewString(title))
	document.Members = append(document.Members, schema.Members...)
	return jsonFile(document), nil
}

func unknownEndpoint(c *catalog.Catalog, surface catalog.Surface, name string) error {
	if near := spell.Nearest(name, c.EndpointNames(surface)); near != "" {
		return fmt.Errorf("the catalog has no %s %q; did you mean %q?", surface.Noun(), name, near)
	}
	return fmt.Errorf("the catalog has no %s %q", surface.Noun(), name)
}

func everySurface(c *catalog.Catalog) *tree.Node {
	choices, definitions := tree.NewList(), tree.NewMap()
	for _, surface := range catalog.Surfaces {
		if schema := envelope.SurfaceSchema(c, surface); schema != nil {
			choices.Items = append(choices.Items, reference("#/$defs/"+string(surface)))
			definitions.With(string(surface), schema)
		}
	}
	if choices.Items == nil {
		return nil
	}
	return tree.NewMap().With("anyOf", choices).With("$defs", definitions)
}

func reference(pointer string) *tree.Node { return tree.NewMap().With("$ref", tree.NewString(pointer)) }

func toolList(in *Input) ([]byte, error) {
	c := in.Catalog
	if len(c.Tools) == 0 {
		return nil, errors.New("the catalog has no tools; list them under tools, or run docsite import mcp")
	}
	if c.Service.MetaKey == "" {
		in.Notes = append(in.Notes, "the tools have no _meta, since service.meta_key is not set")
	}
	tools := tree.NewList()
	// Common codes give many tools the same list, and then only their names differ.
	byCodes := map[string]*tree.Node{}
	for _, tool := range c.Tools {
		key := joined(c.Codes(tool), "\x00", func(e *catalog.Entry) string { return e.Code })
		if byCodes[key] == nil {
			byCodes[key] = Tool(c, tool)
		}
		entry := tree.NewMap().With("name", tree.NewString(tool.Name))
		tools.Items = append(tools.Items, entry.With("_meta", byCodes[key].Get("_meta")).With("outputSchema", byCodes[key].Get("outputSchema")))
	}
	return jsonFile(tree.NewMap().With("tools", tools)), nil
}

// Tool returns what the catalog adds to a tool's entry in tools/list: its name, its codes in
// _meta, and the failure branches of its outputSchema.
func Tool(c *catalog.Catalog, tool *catalog.Endpoint) *tree.Node {
	entry := tree.NewMap().With("name", tree.NewString(tool.Name))
	if key := c.Service.MetaKey; key != "" {
		entry.With("_meta", tree.NewMap().With(key, tree.NewStrings(c.MetaCodes(tool)...)))
	}
	return entry.With("outputSchema", envelope.EndpointSchema(c, tool))
}

package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

// checkOutputSchemas finds the documented failures that the tools' outputSchemas do not allow.
func (v *verifier) checkOutputSchemas(ctx context.Context, server *liveServer) {
	timeout := cmp.Or(v.sources.MCP.Timeout, mcpclient.DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reported := map[*catalog.Endpoint][]*catalog.Entry{}
	for _, e := range v.catalog.Errors {
		if reporter := v.catalog.Reporter(e); reporter != nil {
			reported[reporter] = append(reported[reporter], e)
		}
	}
	// Common codes meet the same schema in tool after tool.
	passed := map[string]map[*catalog.Entry]bool{}
	for _, p := range v.catalog.Tools {
		source := server.outputSchemas[p.Name]
		if source == nil {
			continue
		}
		if source.Get("type").Scalar() != "object" && server.Revision < catalog.Revision20260728 {
			v.report(outputSchema.At(p.Pos, `the outputSchema of %s lacks the root "type": "object" that MCP %s requires`, senderOf(p), server.Revision).About(p.Subject()))
		}
		schema, text := conform.New(source), source.JSON()
		if passed[text] == nil {
			passed[text] = map[*catalog.Entry]bool{}
		}
		allowed := passed[text]
		failed := slices.DeleteFunc(v.catalog.Codes(p), func(e *catalog.Entry) bool { return e.Lane != catalog.LaneResult })
		for _, e := range append(failed, reported[p]...) {
			if ctx.Err() != nil {
				v.report(serverFault.At(p.Pos, "the tools' outputSchemas were not all checked within %s", timeout))
				return
			}
			isCommon := p.Listing(e) == nil // a listing may have a message or a status of its own
			if isCommon && allowed[e] {
				continue
			}
			passes, err := v.checkSamples(p, e, schema)
			if allowed[e] = isCommon && passes; err != nil {
				v.giveUpOnSchema(server, senderOf(p), p.Pos, err)
				break
			}
		}
	}
}

// checkSamples reports the first failure with the code that the schema rejects.
func (v *verifier) checkSamples(p *catalog.Endpoint, e *catalog.Entry, schema *conform.Schema) (passes bool, err error) {
	for _, sample := range v.samples(e) {
		if example := envelope.For(v.catalog, sample, catalog.MCP, p.Listing(e)); example != nil {
			if passes, err := v.passesOutputSchema(senderOf(p), e.Code, schema, example.Body, listingPos(p, e)); !passes {
				return false, err
			}
		}
	}
	return true, nil
}

// checkResult holds a real result against the outputSchema of the tool that sent it.
func (v *verifier) checkResult(server *liveServer, x *exchange) {
	if source := server.outputSchemas[x.from.name]; source != nil {
		if _, err := v.passesOutputSchema(x.from, x.expected.Code, conform.New(source), x.Body.Get("result"), x.pos); err != nil {
			v.giveUpOnSchema(server, x.from, x.pos, err)
		}
	}
}

func (v *verifier) passesOutputSchema(from sender, code string, schema *conform.Schema, result *tree.Node, pos diag.Pos) (bool, error) {
	content := result.Get("structuredContent")
	if content == nil {
		return true, nil
	}
	fault, err := schema.Check(content)
	if fault != nil {
		v.report(outputSchema.At(pos, "the outputSchema of %s rejects %q: structuredContent%s: %.200s", from, code, fault.Path, secret.Conceal(fault.Text)).About(from.about(code)))
	}
	return fault == nil && err == nil, err
}

func (v *verifier) giveUpOnSchema(server *liveServer, from sender, pos diag.Pos, err error) {
	delete(server.outputSchemas, from.name)
	rule := notCompared
	if errors.Is(err, conform.ErrTooCostly) {
		rule = serverFault
	}
	v.report(rule.At(pos, "the outputSchema of %s cannot be checked: %v", from, err).About(from.about("")).
		WithFix("correct the schema, since a client that validates results meets the same"))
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

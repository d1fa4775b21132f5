package lint

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/diag"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

var exampleSchema = &rule{
	Rule: diag.Rule{ID: "example-schema", Severity: diag.Error, Waivable: true,
		Reason: "Readers copy the example, and tools trust the schema, so one of them is misled.",
		Fix:    "correct the example or the schema; quote an example that is meant as text"},
	catalog: func(p *pass) { eachExample(p.Envelope.Fields, p.checkExample) },
	code:    func(p *pass, e *catalog.Entry) { eachExample(ownFields(e), p.checkExample) },
}

// ownFields returns the fields that are written under the code.
func ownFields(e *catalog.Entry) []*catalog.Field {
	if e.Override == nil {
		return e.Fields
	}
	return slices.Concat(e.Fields, e.Override.Fields)
}

// eachExample visits every example that the fields state, at any depth.
func eachExample(fields []*catalog.Field, visit func(field *catalog.Field, example *tree.Node)) {
	stated := func(field *catalog.Field) {
		if example := field.Schema.Get("example"); example != nil {
			visit(field, example)
		}
		for _, example := range field.Schema.Get("examples").Elements() {
			visit(field, example)
		}
	}
	for _, field := range fields {
		stated(field)
		for name, items := field.Name+"[]", field.Schema.Get("items"); items != nil; name, items = name+"[]", items.Get("items") {
			stated(&catalog.Field{Name: name, Schema: items, Only: field.Only})
		}
		eachExample(field.Nested(), visit)
	}
}

func (p *pass) checkExample(field *catalog.Field, example *tree.Node) {
	for _, surface := range catalog.Surfaces {
		if !field.On(surface) {
			continue
		}
		if fault := p.fault(field, surface, field.ValueOn(surface, example)); fault != nil {
			p.report(cmp.Or(fault.Value.Pos, example.Pos), "the example of %q breaks its schema: %s", field.Name+fault.Path, fault.Text)
			return
		}
	}
}

// fault holds a value against a field's schema, unless the value only stands in for one.
func (p *pass) fault(field *catalog.Field, surface catalog.Surface, value *tree.Node) *conform.Fault {
	if isPlaceholder(value) {
		return nil
	}
	fault := p.schemas.Check(field.JSONSchema(surface), value)
	if fault != nil && isPlaceholder(fault.Value) {
		return nil
	}
	return fault
}

// isPlaceholder recognises <token>, {id} and text that is cut short.
func isPlaceholder(value *tree.Node) bool {
	if !value.Is(tree.String) {
		return false
	}
	wrapped := func(left, right string) bool {
		return strings.HasPrefix(value.Text, left) && strings.HasSuffix(value.Text, right)
	}
	return wrapped("<", ">") || wrapped("{", "}") && !strings.Contains(value.Text, `"`) || wrapped("", "...") || wrapped("", "…")
}

var internalDetail = &rule{
	Rule: diag.Rule{ID: "internal-detail", Severity: diag.Warning,
		Reason: "A stack trace or a server's file path helps an attacker and no client, and an example shows what the server really sends.",
		Fix:    "take it out of the server's answer, and then out of the catalog"},
	catalog: func(p *pass) {
		eachExample(p.Envelope.Fields, p.checkValue)
		for _, endpoint := range slices.Concat(p.Tools, p.Operations) {
			for _, send := range endpoint.Listed {
				p.subject = endpoint.Subject()
				p.subject.Code = send.Code
				if kind := detailIn(send.Message); kind != "" {
					p.report(send.At("message"), "the message of %q from %q holds %s", send.Code, endpoint.Name, kind)
				}
			}
		}
	},
	code: func(p *pass, e *catalog.Entry) {
		if kind := detailIn(e.Message); kind != "" {
			p.report(e.At("message"), "the message of %q holds %s", e.Code, kind)
		}
		for _, header := range e.Headers {
			if kind := detailIn(header.Text); kind != "" {
				p.report(header.Pos, "the header %s of %q holds %s", header.Name, e.Code, kind)
			}
		}
		eachExample(ownFields(e), p.checkValue)
	},
}

func (p *pass) checkValue(field *catalog.Field, value *tree.Node) {
	if kind := detailIn(value.Text); kind != "" {
		p.report(value.Pos, "the example of %q holds %s", field.Name, kind)
	}
	for _, item := range value.Items {
		p.checkValue(field, item)
	}
	for _, member := range value.Members {
		p.checkValue(field, member.Value)
	}
}

// A JSON Pointer, a URL's path and a path in the caller's own files look much the same, so only a server's folders count.
var serverPath = lazy(`(?:^|[\s"'(=\[\x60]|file://)(?:` +
	`/(?:var/(?:www|lib|log|run|task|tmp|app|data)|usr/(?:src|lib|local|share|bin)|etc|opt|srv|proc)/[\w.@-]+[./]\w` +
	`|/(?:home|Users)/[\w.-]+/[\w.@-]+/[\w.@/-]+\.[A-Za-z]` +
	`|/(?:app|root|tmp|go|build|home)/[\w.@/-]+\.(?:go|py|rb|java|kt|[cm]?js|tsx?|php|cs|rs|exs?|cpp)\b` +
	`|[A-Za-z]:\\+(?:Users|inetpub|Windows|Program Files|ProgramData|app|src|build)\b)`)

// detailIn names the server's internals in a text, or returns "".
func detailIn(text string) string {
	if trace := secret.FindTrace(text); trace != "" {
		return trace
	}
	if strings.ContainsAny(text, `/\`) && serverPath().MatchString(text) {
		return "a server's file path"
	}
	return ""
}

package reference

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

// Text is a piece of Markdown in the catalog.
type Text struct {
	Markdown string
	Pos      diag.Pos
	Subject  diag.Subject
}

// Batch visits some of a catalog's texts.
type Batch func(visit func(Text))

// Texts returns all the Markdown that the catalog's pages can show, in batches that can run side by side.
func Texts(c *catalog.Catalog) []Batch {
	shared := func(visit func(Text)) {
		v := textVisitor{visit: visit}
		v.text(c.Service.UnknownCode, c.Service.Origin, "unknown_code")
		v.fields(c.Envelope.Fields)
		v.pairs(c.Scopes)
	}
	return slices.Concat([]Batch{shared}, batches(c.Errors, textVisitor.code),
		batches(c.Tools, textVisitor.endpoint), batches(c.Operations, textVisitor.endpoint))
}

func batches[T interface{ Subject() diag.Subject }](items []T, each func(textVisitor, T)) []Batch {
	var all []Batch
	for chunk := range slices.Chunk(items, 64) {
		all = append(all, func(visit func(Text)) {
			for _, item := range chunk {
				each(textVisitor{visit, item.Subject()}, item)
			}
		})
	}
	return all
}

type textVisitor struct {
	visit   func(Text)
	subject diag.Subject
}

func (v textVisitor) text(markdown string, origin catalog.Origin, key ...string) {
	if markdown != "" {
		v.visit(Text{markdown, origin.At(key...), v.subject})
	}
}

func (v textVisitor) fields(fields []*catalog.Field) {
	for _, field := range withNested(fields) {
		v.text(field.Description(), field.Origin, "description")
	}
}

func (v textVisitor) pairs(pairs []*catalog.Pair) {
	for _, pair := range pairs {
		v.text(pair.Text, pair.Origin)
	}
}

func (v textVisitor) code(e *catalog.Entry) {
	v.text(e.Meaning, e.Origin, "meaning")
	v.text(e.Action, e.Origin, "action")
	v.fields(e.Fields)
	v.pairs(e.Only)
	if e.Override != nil {
		v.fields(e.Override.Fields)
	}
}

func (v textVisitor) endpoint(p *catalog.Endpoint) {
	v.text(p.Description, p.Origin, "description")
	v.pairs(p.Gaps)
	for _, send := range p.Listed {
		v.text(send.Note, send.Origin, "note")
	}
}

package reference

import (
	"docsite/internal/catalog"
	"docsite/internal/diag"
)

// Text is a piece of Markdown in the catalog.
type Text struct {
	Markdown string
	Pos      diag.Pos
	Subject  diag.Subject
}

// Texts returns all the Markdown that the catalog's pages can show.
func Texts(c *catalog.Catalog) []Text {
	texts := make([]Text, 0, 4*len(c.Errors))
	var subject diag.Subject
	add := func(markdown string, origin catalog.Origin, key ...string) {
		if markdown != "" {
			texts = append(texts, Text{markdown, origin.At(key...), subject})
		}
	}
	addFields := func(fields []*catalog.Field) {
		for _, field := range withNested(fields) {
			add(field.Description(), field.Origin, "description")
		}
	}
	addPairs := func(pairs []*catalog.Pair) {
		for _, pair := range pairs {
			add(pair.Text, pair.Origin)
		}
	}
	add(c.Service.UnknownCode, c.Service.Origin, "unknown_code")
	addFields(c.Envelope.Fields)
	addPairs(c.Scopes)
	for _, e := range c.Errors {
		subject = e.Subject()
		add(e.Meaning, e.Origin, "meaning")
		add(e.Action, e.Origin, "action")
		addFields(e.Fields)
		addPairs(e.Only)
		if e.Override != nil {
			addFields(e.Override.Fields)
		}
	}
	for _, surface := range catalog.Surfaces {
		for _, p := range c.Endpoints(surface) {
			subject = p.Subject()
			add(p.Description, p.Origin, "description")
			addPairs(p.Gaps)
			for _, send := range p.Listed {
				add(send.Note, send.Origin, "note")
			}
		}
	}
	return texts
}

package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/markdown"
	"docsite/internal/site"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

var staleExample = &rule{
	Rule: diag.Rule{ID: "stale-example", Severity: diag.Warning,
		Reason: "A JSON block in the envelope's shape is read as what the server sends, so its code and fields must be the catalog's.",
		Fix:    `correct the block, or replace it with ::envelope{code="..."}`},
	snippets: func(p *pass, text site.Snippets) {
		for _, block := range text.All {
			response := responseIn(block)
			if response == "" {
				continue
			}
			if reading := p.prose.reader().Pasted([]byte(response)); reading != nil {
				for _, failure := range append([]*envelope.Reading{reading}, reading.Others...) {
					p.checkFailure(block, failure)
				}
			}
		}
	},
}

// responseIn returns the part of a block that may be a response, or "". A command or a request may come before a status line.
func responseIn(block markdown.Snippet) string {
	if !block.IsBlock {
		return ""
	}
	text := strings.TrimSpace(block.Text)
	if status := strings.Index("\n"+text, "\nHTTP/"); status >= 0 {
		return text[status:]
	}
	if slices.Contains([]string{"", "json", "jsonc", "json5", "http", "text", "txt"}, block.Language) && strings.IndexAny(text, "{[") == 0 {
		return text
	}
	return ""
}

func (p *pass) checkFailure(block markdown.Snippet, failure *envelope.Reading) {
	// A text template can match inside JSON that is no failure, and leaves punctuation in the code.
	if failure.Values == nil || failure.Code == "" || strings.ContainsAny(failure.Code, `"{}<>|$*…`) || strings.Contains(failure.Code, "...") {
		return
	}
	e, whole := failure.Entry(), p.hasWholeShape(failure)
	switch {
	case e == nil:
		if whole && !p.standsForAnyCode(failure) {
			f := p.report(within(block, failure.Code), "this example has the code %q, which is not in the catalog", failure.Code)
			if near := p.prose.targets().near.OneEditFrom(failure.Code); len(near) > 0 {
				fix(f, "did you mean %q?", near[0])
			}
		}
	case !whole && !isDistinctive(e.Code):
	case failure.Former:
		if p.subject.Code != e.Code {
			fix(p.report(within(block, failure.Code), "this example has %q, a former name of %q", failure.Code, e.Code), "write %q", e.Code)
		}
	default:
		p.checkFields(block, failure, whole)
	}
}

// hasWholeShape wants more than the place of the code, since much JSON has a "type" or a "code".
func (p *pass) hasWholeShape(failure *envelope.Reading) bool {
	evidence := len(failure.Values)
	if failure.Values[catalog.SlotFields] != nil {
		evidence--
	}
	for _, surface := range catalog.Surfaces {
		if slices.ContainsFunc(envelope.Members(p.Envelope.BodyFor(failure.Lane, surface)), func(m envelope.Member) bool { return m.Constant != nil }) {
			evidence++
		}
	}
	return len(failure.Departures) == 0 && evidence > 1
}

// standsForAnyCode recognises a made-up code in a picture of the shape, and another site's problem type.
func (p *pass) standsForAnyCode(failure *envelope.Reading) bool {
	if url := failure.Values[catalog.SlotURL]; url.Scalar() == failure.Code {
		return !strings.HasPrefix(failure.Code, p.Site.BaseURL)
	}
	filler := []string{"string", "code", "error", "some", "the", "your", "my", "example", "name", "here", "machine", "readable", "snake", "case", "foo", "bar"}
	return failure.Code == "about:blank" || !slices.ContainsFunc(spell.Words(failure.Code), func(word string) bool { return !slices.Contains(filler, word) })
}

func (p *pass) checkFields(block markdown.Snippet, failure *envelope.Reading, whole bool) {
	e := failure.Entry()
	strangers := slices.DeleteFunc(envelope.Strangers(e, failure.Fields), func(name string) bool { return name == "..." || name == "…" })
	var absent []string
	for _, field := range e.AllFields() {
		value := failure.Fields.Get(field.Name)
		if value == nil {
			absent = append(absent, field.Name)
			// Examples often leave out what every failure carries.
			if whole && len(strangers) == 0 && failure.Fields.Get("...") == nil && !field.Optional && field.Only == "" && slices.Contains(e.Fields, field) {
				p.report(within(block, failure.Code), "this example of %q lacks the field %q", e.Code, field.Name)
			}
			continue
		}
		if fault := p.fault(field, cmp.Or(field.Only, catalog.MCP), value); fault != nil && p.fault(field, cmp.Or(field.Only, catalog.REST), value) != nil {
			p.report(within(block, field.Name), "in this example of %q, %q breaks its schema: %s", e.Code, field.Name+fault.Path, fault.Text)
		}
	}
	for _, name := range strangers {
		f := p.report(within(block, name), "this example has the field %q, which %q does not have", name, e.Code)
		if near := spell.Nearest(name, slices.Values(absent)); near != "" {
			fix(f, "did you mean %q?", near)
		}
	}
}

// within returns the line of a page's block on which a JSON string first stands. A block in the
// catalog has only the position of its text.
func within(block markdown.Snippet, text string) diag.Pos {
	before, _, found := strings.Cut(block.Text, tree.NewString(text).JSON())
	if !found || strings.HasPrefix(block.Pos.File, catalog.Folder+"/") {
		return block.Pos
	}
	pos := block.Pos
	pos.Line += strings.Count(before, "\n")
	pos.Column += utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return pos
}

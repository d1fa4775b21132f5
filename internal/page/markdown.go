package page

import (
	"bytes"
	"strings"

	"docsite/internal/markdown"
	"docsite/internal/words"
)

// AppendMarkdown appends the page as Markdown, title included.
func (p *Page) AppendMarkdown(out []byte) []byte {
	return p.AppendBody(Heading{Level: 1, Text: p.Title, IsName: p.IsName}.appendMarkdown(out))
}

// AppendBody appends the Markdown under the title.
func (p *Page) AppendBody(out []byte) []byte {
	if p.Lead != "" {
		out = Paragraph{Text(p.Lead)}.appendMarkdown(out)
	}
	return bytes.TrimSuffix(Group{Blocks: p.Blocks}.appendMarkdown(out), []byte("\n"))
}

// Every block ends in a blank line.
func endBlock(out []byte) []byte { return append(out, "\n\n"...) }

// Markdown returns the line as Markdown.
func (l Line) Markdown() string { return string(l.appendTo(nil)) }

func (l Line) appendTo(out []byte) []byte {
	for i := range l {
		span := &l[i]
		if span.Href != "" {
			out = append(out, '[')
		}
		switch span.Style {
		case Code:
			out = markdown.AppendCode(out, span.Text)
		case Rich:
			out = append(out, strings.ReplaceAll(span.Markdown, "\n", " ")...)
		case Break:
			out = append(out, " — "...)
		case Strong:
			out = append(markdown.AppendEscaped(append(out, "**"...), span.Text), "**"...)
		default:
			if span.Style == Badge && i > 0 && l[i-1].Style == Badge {
				out = append(out, " · "...)
			}
			out = markdown.AppendEscaped(out, span.Text)
		}
		if span.Href != "" {
			out = append(append(append(out, "]("...), span.Href...), ')')
		}
	}
	return out
}

func (h Heading) appendMarkdown(out []byte) []byte {
	out = append(append(out, "######"[:h.Level]...), ' ')
	if h.IsName {
		return endBlock(markdown.AppendCode(out, h.Text))
	}
	return endBlock(markdown.AppendEscaped(out, h.Text))
}

func (p Prose) appendMarkdown(out []byte) []byte {
	if p.Markdown == "" {
		return out
	}
	return endBlock(append(out, p.Markdown...))
}

func (p Part) appendMarkdown(out []byte) []byte {
	return Prose{Markdown: p.Markdown}.appendMarkdown(out)
}

func (p Paragraph) appendMarkdown(out []byte) []byte {
	if len(p) == 0 {
		return out
	}
	return endBlock(Line(p).appendTo(out))
}

func (t *Table) appendMarkdown(out []byte) []byte {
	for _, column := range t.Columns {
		out = append(append(append(out, "| "...), column...), ' ')
	}
	out = append(out, "|\n"...)
	for range t.Columns {
		out = append(out, "|---"...)
	}
	out = append(out, "|\n"...)
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			out = append(out, "| "...)
			start := len(out)
			if out = cell.appendTo(out); bytes.IndexByte(out[start:], '|') >= 0 {
				out = append(out[:start], bytes.ReplaceAll(out[start:], []byte("|"), []byte(`\|`))...)
			}
			out = append(out, ' ')
		}
		out = append(out, "|\n"...)
	}
	return append(out, '\n')
}

func appendItem(out []byte, item Line) []byte {
	return append(item.appendTo(append(out, "- "...)), '\n')
}

func (f Facts) appendMarkdown(out []byte) []byte {
	for _, fact := range f {
		out = append(append(append(out, "- **"...), fact.Label...), ":** "...)
		out = append(fact.Value.appendTo(out), '\n')
	}
	return append(out, '\n')
}

func (t Totals) appendMarkdown(out []byte) []byte { return Facts(t).appendMarkdown(out) }

func (a *Answer) appendMarkdown(out []byte) []byte {
	if a.Title != "" {
		out = Paragraph{{Style: Strong, Text: a.Title}}.appendMarkdown(out)
	}
	out = Paragraph(a.Badges).appendMarkdown(out)
	if a.Notice != nil {
		out = Paragraph(a.Notice).appendMarkdown(append(out, "> "...))
	}
	out = Prose(a.Meaning).appendMarkdown(out)
	if a.Sentence != "" {
		out = appendItem(out, Line{{Style: Strong, Text: words.ExampleMessage + ":"}, Text(" "), Text(a.Sentence)})
	}
	for _, verdict := range a.Verdicts {
		out = append(out, "- **"...)
		out = append(append(append(append(out, verdict.Question...), "** "...), verdict.Word...), '.')
		if verdict.Detail != "" {
			out = append(append(out, ' '), verdict.Detail...)
		}
		out = append(out, '\n')
	}
	if a.Next != "" {
		out = appendItem(out, Line{{Style: Strong, Text: words.NextAction + ":"}, Text(" "), Name(a.Next)})
	}
	out = append(out, '\n')
	if a.Action.Markdown != "" {
		out = Prose(a.Action).appendMarkdown(Heading{Level: 2, Text: words.WhatToDo}.appendMarkdown(out))
	}
	return out
}

// AppendHead appends an HTTP answer's status line and headers, token by token.
func (s *Sample) AppendHead(out []byte, token func(out []byte, isName bool, text string) []byte) []byte {
	if s.Status != "" {
		out = append(token(token(out, true, "HTTP/1.1"), false, " "+s.Status), '\n')
	}
	for _, header := range s.Headers {
		out = append(token(token(out, true, header.Name), false, ": "+header.Value), '\n')
	}
	return out
}

func (samples Samples) appendMarkdown(out []byte) []byte {
	for i := range samples {
		sample := &samples[i]
		out = append(markdown.AppendEscaped(out, sample.Caption), ":\n\n"...)
		head := sample.AppendHead(nil, func(out []byte, _ bool, text string) []byte { return append(out, text...) })
		newline := []byte("\n")
		switch {
		case head == nil:
			out = markdown.AppendFence(out, "json", sample.Body.Text, newline)
		case sample.Body == nil:
			out = markdown.AppendFence(out, "http", head)
		default:
			out = markdown.AppendFence(out, "http", head, newline, sample.Body.Text, newline)
		}
		out = append(out, '\n')
	}
	return out
}

func (lanes Lanes) appendMarkdown(out []byte) []byte {
	for _, lane := range lanes {
		item := Line{{Style: Strong, Text: lane.Place}, Text(" ("), Name(lane.ID), Text("): " + lane.Description + " ")}
		for _, code := range lane.Codes {
			item = append(item, code, Text(", "))
		}
		out = appendItem(out, append(item, lane.All))
	}
	return append(out, '\n')
}

func (cards Cards) appendMarkdown(out []byte) []byte {
	for _, card := range cards {
		item := Line{Text(card.Title).To(card.Href)}
		if card.Text != "" {
			item = append(item, Text(": "+card.Text))
		}
		out = appendItem(out, item)
	}
	return append(out, '\n')
}

func (g Group) appendMarkdown(out []byte) []byte {
	for _, block := range g.Blocks {
		out = block.appendMarkdown(out)
	}
	return out
}

func (p *Pager) appendMarkdown(out []byte) []byte {
	if p.Next == "" {
		return out
	}
	return Paragraph{Text(words.Continues).To(p.Next)}.appendMarkdown(out)
}

func (Widget) appendMarkdown(out []byte) []byte { return out }

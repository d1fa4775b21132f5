package templates

import (
	"context"
	"html"
	"io"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"docsite/internal/highlight"
	"docsite/internal/page"
)

// The components here run millions of times in a large site. A generated one costs several
// allocations for each call and for each value, so these write their few tags themselves.

// raw is HTML that is known to be safe.
type raw string

func (r raw) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, string(r))
	return err
}

type text string

func (t text) Render(ctx context.Context, w io.Writer) error {
	return raw(html.EscapeString(string(t))).Render(ctx, w)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func write(w io.Writer, appendTo func([]byte) []byte) error {
	buffer := buffers.Get().(*[]byte)
	*buffer = appendTo((*buffer)[:0])
	_, err := w.Write(*buffer)
	buffers.Put(buffer)
	return err
}

type line page.Line

func (l line) Render(_ context.Context, w io.Writer) error { return write(w, l.appendTo) }

func link(text, href string) line { return line{page.Text(text).To(href)} }

func title(text string, isName bool) line {
	if isName {
		return line{page.Name(text)}
	}
	return line{page.Text(text)}
}

var spanTags = [...]struct{ start, end string }{
	page.Code: {"<code>", "</code>"}, page.Muted: {`<span class="muted">`, "</span>"},
	page.Strong: {"<strong>", "</strong>"}, page.Break: {"<br>", ""},
}

func (l line) appendTo(out []byte) []byte {
	for i := range l {
		span := &l[i]
		if span.Href != "" {
			out = append(highlight.AppendAttribute(append(out, `<a href="`...), span.Href), `">`...)
		}
		switch span.Style {
		case page.Rich:
			out = append(out, span.Text...)
		case page.Badge:
			out = append(append(append(out, `<span class="badge `...), span.Tone.String()...), `">`...)
			out = append(highlight.AppendText(out, span.Text), "</span> "...)
		default:
			tags := &spanTags[span.Style]
			out = append(highlight.AppendText(append(out, tags.start...), span.Text), tags.end...)
		}
		if span.Href != "" {
			out = append(out, "</a>"...)
		}
	}
	return out
}

type rows []page.Row

func (rs rows) Render(_ context.Context, w io.Writer) error {
	return write(w, func(out []byte) []byte {
		for _, row := range rs {
			out = append(out, "<tr"...)
			if row.Class != "" {
				out = append(append(append(out, ` class="`...), row.Class...), '"')
			}
			if row.Field != "" {
				out = append(highlight.AppendAttribute(append(out, ` data-field="`...), row.Field), '"')
			}
			out = append(out, '>')
			for _, cell := range row.Cells {
				out = append(line(cell).appendTo(append(out, "<td>"...)), "</td>"...)
			}
			out = append(out, "</tr>"...)
		}
		return out
	})
}

// wire is a sample's status line, headers and body. The body alone is what gets copied.
type wire page.Sample

func wireOf(sample *page.Sample) *wire { return (*wire)(sample) }

func (s *wire) Render(_ context.Context, w io.Writer) error {
	return write(w, func(out []byte) []byte {
		out = (*page.Sample)(s).AppendHead(append(out, `<pre class="chroma" tabindex="0"><code>`...), func(out []byte, isName bool, text string) []byte {
			if isName {
				return highlight.AppendToken(out, chroma.NameAttribute, text)
			}
			return highlight.AppendText(out, text)
		})
		if s.Body != nil {
			if s.Headers != nil {
				out = append(out, '\n')
			}
			out = append(s.Body.AppendHTML(append(out, `<span class="json">`...)), "</span>"...)
		}
		return append(out, "</code></pre>"...)
	})
}

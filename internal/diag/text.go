package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"docsite/internal/secret"
)

// Sources gives the text of the file that a position names, or "" when there is none to show.
type Sources func(file string) string

// excerptWidth keeps a minified file from filling the terminal.
const excerptWidth = 120

// WriteText prints findings for a person, with the source line where sources has it.
// A rule that fires many times is summarised.
func WriteText(w io.Writer, findings List, sources Sources) error {
	return Report{Findings: findings, Sources: sources}.WriteText(w)
}

// WriteText prints the report for a person.
func (r Report) WriteText(w io.Writer) error {
	quote := newQuoter(r.Findings, r.Sources)
	shown, hidden := r.Findings.Summarised()
	if r.All {
		shown, hidden = r.Findings.Sorted(), nil
	}
	var out strings.Builder
	for _, f := range shown {
		if f.Pos.File != "" {
			out.WriteString(Printable(f.Pos.String()) + ": ")
		}
		fmt.Fprintf(&out, "%s: %s [%s]\n", f.Severity, Printable(f.Message), f.Rule.ID)
		out.WriteString(quote.excerpt(f.Pos))
		if f.Fix != "" {
			fmt.Fprintf(&out, "  fix: %s\n", Printable(f.Fix))
		}
	}
	for _, more := range hidden {
		fmt.Fprintf(&out, "%s: and %d more of this rule [%s]\n", more.Severity, more.Count, more.Rule.ID)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// Printable turns control characters into spaces, so that users' text cannot drive a terminal
// or reorder a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

type quoter struct {
	sources Sources
	lines   map[string][]string
}

func newQuoter(findings List, sources Sources) *quoter {
	q := &quoter{sources: sources, lines: map[string][]string{}}
	for _, f := range findings {
		// A credential can span lines, and other findings can sit beside it: quote nothing from its file.
		if f.Rule.Private {
			q.lines[f.Pos.File] = nil
		}
	}
	return q
}

func (q *quoter) excerpt(pos Pos) string {
	if q.sources == nil || pos.Line == 0 || pos.Column == 0 {
		return ""
	}
	lines, known := q.lines[pos.File]
	if !known {
		lines = strings.Split(q.sources(pos.File), "\n")
		q.lines[pos.File] = lines
	}
	if pos.Line > len(lines) {
		return ""
	}
	text := strings.TrimRight(lines[pos.Line-1], "\r")
	if text == "" || len(text) > 100*excerptWidth || secret.Find(text) != "" {
		return ""
	}
	line := []rune(Printable(secret.Conceal(text)))
	column := min(pos.Column-1, len(line))
	start := max(0, column-excerptWidth*2/3)
	shown := string(line[start:min(len(line), start+excerptWidth)])
	return fmt.Sprintf("%5d | %s\n      | %*s^\n", pos.Line, shown, column-start, "")
}

package diff

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"docsite/internal/diag"
)

// Markdown is the format of a pull-request comment.
var Markdown = diag.Format{Name: "markdown", Write: writeMarkdown}

// maxSection keeps three sections under the 65,536 characters that GitHub takes in a comment.
const maxSection = 20_000

func writeMarkdown(report diag.Report, w io.Writer) error {
	findings := report.Findings.Sorted()
	var out strings.Builder
	fmt.Fprintf(&out, "## Error catalog: %s\n", headline(findings))
	for _, section := range []struct {
		severity diag.Severity
		title    string
	}{{diag.Error, "Breaking"}, {diag.Warning, "Warnings"}, {diag.Info, "Other changes"}} {
		own := slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.Severity != section.severity })
		if len(own) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n", section.title)
			writeSection(&out, own, report.All)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func headline(findings diag.List) string {
	if count := findings.Count(diag.Error); count > 0 {
		return diag.Plural(count, "breaking change")
	}
	if len(findings) == 0 {
		return "no changes"
	}
	// Only an accepted or lowered break is a rule of severity error among these.
	if slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule.Severity == diag.Error }) {
		return "every breaking change is accepted"
	}
	return "no breaking changes"
}

func writeSection(out *strings.Builder, findings diag.List, all bool) {
	shown := findings
	if !all {
		shown, _ = findings.Summarised()
	}
	// Accepted breaks lead the other changes.
	slices.SortStableFunc(shown, func(a, b diag.Finding) int { return slices.Index(Rules, a.Rule) - slices.Index(Rules, b.Rule) })
	start, left := out.Len(), len(findings)
	for _, f := range shown {
		item := fmt.Sprintf("- %s (`%s`)\n", inert(f.Message), f.Rule.ID)
		if f.Severity == diag.Error {
			item += fmt.Sprintf("  - Fix: %s\n", inert(f.Fix))
		}
		if all || out.Len()-start+len(item) <= maxSection {
			out.WriteString(item)
			left--
		}
	}
	if left > 0 {
		fmt.Fprintf(out, "- and %d more, which `docsite diff --all` lists\n", left)
	}
}

// inert keeps users' text from being read as Markdown, HTML or maths, or from notifying anybody.
func inert(text string) string {
	var out strings.Builder
	isWord := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z' || text[i] >= '0' && text[i] <= '9')
	}
	text = diag.Printable(text)
	for i, r := range text {
		if strings.ContainsRune("\\`*[]<>&~|$", r) || r == '_' && (!isWord(i-1) || !isWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		if r == '@' || r == '#' {
			out.WriteString("&#8203;")
		}
	}
	return out.String()
}

package diag

import (
	"fmt"
	"io"
	"strings"
)

// WriteGitHub prints the workflow commands that GitHub Actions shows as annotations.
func (r Report) WriteGitHub(w io.Writer) error {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	levels := map[Severity]string{Error: "error", Warning: "warning", Info: "notice"}
	var out strings.Builder
	for _, f := range r.Findings.Sorted() {
		fmt.Fprintf(&out, "::%s ", levels[f.Severity])
		if f.Pos.File != "" {
			fmt.Fprintf(&out, "file=%s,", property.Replace(Printable(r.RepoPath(f.Pos.File))))
			if f.Pos.Line > 0 {
				fmt.Fprintf(&out, "line=%d,", f.Pos.Line)
			}
			if f.Pos.Column > 0 {
				fmt.Fprintf(&out, "col=%d,", f.Pos.Column)
			}
		}
		fmt.Fprintf(&out, "title=%s::%s\n", f.Rule.ID, message.Replace(f.advice()))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

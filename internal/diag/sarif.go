package diag

import (
	"cmp"
	"io"
	"net/url"
)

// WriteSARIF prints a SARIF 2.1.0 log, with the members that GitHub's code scanning requires.
func (r Report) WriteSARIF(w io.Writer) error {
	type object = map[string]any
	text := func(text string) object { return object{"text": text} }
	levels := map[Severity]string{Error: "error", Warning: "warning", Info: "note"}
	rules, results, indexes := []object{}, []object{}, map[*Rule]int{}
	for _, f := range r.Findings.Sorted() {
		if _, listed := indexes[f.Rule]; !listed {
			indexes[f.Rule] = len(rules)
			rules = append(rules, object{
				"id":                   f.Rule.ID,
				"shortDescription":     text(f.Rule.ID),
				"fullDescription":      text(f.Rule.Reason),
				"help":                 text(cmp.Or(f.Rule.Fix, f.Rule.Reason)),
				"defaultConfiguration": object{"level": levels[f.Rule.Severity]},
			})
		}
		// Code scanning refuses a result with no place, so one about no file is about the project.
		uri := url.URL{Path: r.RepoPath(cmp.Or(f.Pos.File, "."))}
		line, column := max(f.Pos.Line, 1), max(f.Pos.Column, 1)
		results = append(results, object{
			"ruleId":    f.Rule.ID,
			"ruleIndex": indexes[f.Rule],
			"level":     levels[f.Severity],
			"message":   text(f.advice()),
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": uri.String()},
				"region":           object{"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1},
			}}},
		})
	}
	return writeJSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "docsite", "version": r.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

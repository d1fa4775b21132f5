// Package importer adds what an OpenAPI document, a tool list or a list of codes says to a
// project's catalog. It only ever adds: what is already written stays byte for byte, and whatever
// the source no longer has, or says otherwise, is reported. It writes only a catalog that loads.
package importer

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/patch"
)

var (
	leftOut = &diag.Rule{ID: "left-out", Severity: diag.Warning,
		Reason: "The source has a value that a catalog cannot hold or must not publish.",
		Fix:    "correct the source, or write the value in the catalog by hand"}
	repeated = &diag.Rule{ID: "repeated-row", Severity: diag.Warning,
		Reason: "A code has one page, so its rows are merged, and where they differ the first one counts.",
		Fix:    "merge the rows in the list, or give each its own code"}
	disagrees = &diag.Rule{ID: "source-disagrees", Severity: diag.Warning,
		Reason: "An import changes nothing that is already written, so one of the two stays wrong.",
		Fix:    "correct the source, or the catalog; a key that you delete is imported again"}
	vanished = &diag.Rule{ID: "not-in-source", Severity: diag.Warning,
		Reason: "An import deletes nothing, so the site may go on showing what the API no longer has.",
		Fix:    "deprecate or delete it, unless it comes from another source"}
)

// Rules lists the rules that an import can report.
var Rules = slices.Concat(declared.Rules, codelist.Rules, []*diag.Rule{leftOut, repeated, disagrees, vanished}, patch.Rules)

// Source reads something into a draft, given the catalog as it stands.
type Source func(*draft, *catalog.Catalog)

// Result is what an import did, or would do. With an error among its findings, it has no changes.
type Result struct {
	Summary  []string // sentences on what was found, where, and what was left out
	Changes  []Change // in the order in which they are written
	Findings diag.List
}

// Change is one file's new content.
type Change struct {
	Name     string
	Old, New []byte // Old is nil for a new file, and New for a file of the starter's example, which is removed

	path  string
	moved func(diag.Pos) diag.Pos
}

// Run adds the sources to the catalog of the project at dir, which need not exist.
// Imports into one project wait for one another.
func Run(dir string, sources ...Source) (result *Result, err error) {
	err = exclusively(dir, func() error {
		result = Plan(dir, sources...)
		for _, change := range result.Changes {
			for i, f := range result.Findings {
				if f.Pos.File == change.Name {
					result.Findings[i].Pos = change.moved(f.Pos)
				}
			}
		}
		return write(dir, result.Changes)
	})
	return result, err
}

// Plan is Run without writing.
func Plan(dir string, sources ...Source) *Result {
	p, findings := openProject(dir)
	if findings.Fails(false) {
		return &Result{Findings: findings}
	}
	d := newDraft()
	for _, read := range sources {
		if read(d, p.catalog); d.findings.Fails(false) {
			return &Result{Findings: d.findings}
		}
	}
	merge(d, p)
	// The rest of the draft is large, and can be collected while the files are read back.
	summary, warnings := d.summary, d.findings
	changes, findings := p.apply()
	if findings.Fails(false) {
		return &Result{Findings: findings}
	}
	return &Result{Summary: summary, Changes: changes, Findings: append(warnings, findings...)}
}

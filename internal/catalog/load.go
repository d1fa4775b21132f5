package catalog

import (
	"path"
	"slices"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/parallel"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Load reads the catalog of the project at dir. The catalog is never nil and holds what could
// be read, but it is true only when the findings hold no error.
func Load(dir string) (*Catalog, diag.List) {
	return LoadWith(dir, func(file source.File) *Part { return NewPart(tree.Read(file)) })
}

// LoadWith is Load with another way from a file to its part, which it calls for several files at once.
func LoadWith(dir string, read func(source.File) *Part) (*Catalog, diag.List) {
	files, findings := Files(dir)
	if len(files) == 0 && len(findings) == 0 {
		findings.Add(noCatalog.At(diag.Pos{File: Folder}, "there is no catalog/ folder with a YAML or JSON file here"))
	}
	c, more := Merge(parallel.Map(files, read))
	return c, append(findings, more...)
}

// Files lists the catalog files of the project at dir.
func Files(dir string) ([]source.File, diag.List) {
	files, findings := source.List(dir, Folder)
	return slices.DeleteFunc(files, func(file source.File) bool {
		return !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(file.Name)))
	}), findings
}

// Part is what one file adds to a catalog. Merge only reads it, so a part whose file has not
// changed can serve again.
type Part struct {
	documents  []*Catalog
	settings   []tree.Member
	findings   diag.List
	incomplete bool // something that other files refer to may have been lost
}

// settingKeys name the mappings that several files may share, key by key.
var settingKeys = []string{"service", "site", "envelope", "scopes", "rules"}

// NewPart reads the documents of one file, given the findings of parsing it.
func NewPart(documents []*tree.Node, parsing diag.List) *Part {
	part := &Part{incomplete: len(parsing) > 0}
	r := reader{findings: parsing}
	for _, document := range documents {
		r.key = "a catalog file"
		if format := document.Get("format"); isNewerFormat(format) {
			formatNumber.read(&r, format)
			part.incomplete = true
			continue
		}
		r.members(document) // reports a repeated key, whose definitions are read all the same
		c := &Catalog{}
		for i, member := range document.Members {
			if slices.Contains(settingKeys, member.Name) {
				part.settings = append(part.settings, member)
			} else if member.Name != "$schema" {
				var one Catalog
				catalogKeys.read(&r, &tree.Node{Kind: tree.Map, Members: document.Members[i : i+1]}, &one)
				c.Errors, c.Waivers = append(c.Errors, one.Errors...), append(c.Waivers, one.Waivers...)
				c.Tools, c.Operations = append(c.Tools, one.Tools...), append(c.Operations, one.Operations...)
			}
		}
		part.documents = append(part.documents, c)
	}
	if r.gaveUp() {
		part.incomplete = true
	}
	part.findings = r.findings
	return part
}

// Merge joins parts into one resolved catalog, as Load does.
func Merge(parts []*Part) (*Catalog, diag.List) {
	c, r := &Catalog{format: Format}, &reader{}
	settings, incomplete := tree.NewMap(), false
	for _, part := range parts {
		r.findings.Add(part.findings...)
		incomplete = incomplete || part.incomplete
		for _, member := range part.settings {
			if settings.Get(member.Name) == nil {
				settings.With(member.Name, &tree.Node{Kind: tree.Map, Pos: member.Pos})
			}
			r.key = member.Name
			merged := settings.Get(member.Name)
			merged.Members = append(merged.Members, r.members(member.Value)...)
		}
		for _, document := range part.documents {
			c.Errors = appendCopies(c.Errors, document.Errors)
			c.Tools = appendCopies(c.Tools, document.Tools)
			c.Operations = appendCopies(c.Operations, document.Operations)
			c.Waivers = append(c.Waivers, document.Waivers...)
		}
	}
	catalogKeys.read(r, settings, c)
	r.resolve(c)
	gaveUp := r.gaveUp()
	if incomplete {
		// What a broken file defines is unknown, so names that seem to be missing may not be.
		r.findings = slices.DeleteFunc(r.findings, func(f diag.Finding) bool { return f.Rule == unknownName || f.Rule == unknownScope })
	}
	if gaveUp {
		r.findings.Add(source.Limit.At(diag.Pos{File: Folder}, "docsite stopped looking after %d mistakes", MaxMistakes).
			WithFix("correct these, and run it again to see any others"))
	}
	// A mistake in an envelope or an anchor is met once for every use.
	return c, r.findings.Sorted()
}

// appendCopies keeps resolve's work out of the parts.
func appendCopies[T any](list, originals []*T) []*T {
	copies := make([]T, len(originals))
	for i, original := range originals {
		copies[i] = *original
		list = append(list, &copies[i])
	}
	return list
}

package importer

import (
	"cmp"
	"path/filepath"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/parallel"
	"docsite/internal/patch"
	"docsite/internal/source"
	"docsite/internal/starter"
	"docsite/internal/tree"
)

// project is the catalog as it stands, with the additions that an import has in mind for it.
type project struct {
	*patch.Additions
	dir     string
	files   []*catalogFile
	catalog *catalog.Catalog
	created map[string]*tree.Node // the top-level keys that are new
	retired []Change              // the removals of the starter's example
}

type catalogFile struct {
	*patch.File
	path     string
	part     *catalog.Part
	findings diag.List
	isNew    bool
}

// sections are the top-level keys that an import writes, each with the file that it gets when it is
// new. Each refers only to those before it.
var sections = []struct{ key, file string }{{"service", "service.yaml"}, {"envelope", "service.yaml"}, {"scopes", "service.yaml"},
	{"errors", "errors.yaml"}, {"operations", "operations.yaml"}, {"tools", "tools.yaml"}}

// openProject reports only the mistakes that hide what a file says. The import may mend others,
// such as a code that is listed but not yet defined.
func openProject(dir string) (*project, diag.List) {
	listed, findings := catalog.Files(dir)
	p := &project{Additions: patch.NewAdditions(), dir: dir, created: map[string]*tree.Node{}}
	p.files = parallel.Map(listed, func(file source.File) *catalogFile {
		data, findings := file.Bytes(source.MaxSize)
		parsed, more := patch.Parse(file.Name, data)
		return &catalogFile{File: parsed, path: file.Path, part: catalog.NewPart(parsed.Documents, nil), findings: append(findings, more...)}
	})
	for _, file := range p.files {
		findings.Add(file.findings...)
	}
	p.retireExample()
	p.catalog, _ = p.load()
	return p, findings
}

// retireExample drops the API that init made up, which would be published as part of the real one.
// It stays once it is edited, or other definitions may rest on it.
func (p *project) retireExample() {
	example := starter.UntouchedExample(p.dir)
	if example[starter.ExampleCatalog] == nil {
		return
	}
	others := &project{files: slices.DeleteFunc(slices.Clone(p.files), func(file *catalogFile) bool { return example[file.Name] != nil })}
	if c, _ := others.load(); len(c.Errors)+len(c.Internal)+len(c.Tools)+len(c.Operations) > 0 {
		return
	}
	p.files = others.files
	for _, name := range starter.Example {
		if example[name] != nil {
			p.retired = append(p.retired, Change{Name: name, Old: example[name], path: filepath.Join(p.dir, name)})
		}
	}
}

func (p *project) load() (*catalog.Catalog, diag.List) {
	parts := make([]*catalog.Part, len(p.files))
	for i, file := range p.files {
		parts[i] = file.part
	}
	return catalog.Merge(parts)
}

// section returns the Map that takes new members of a top-level key: they go where most of its members are.
func (p *project) section(key string) *tree.Node {
	var largest *tree.Node
	for _, file := range p.files {
		for _, document := range file.Documents {
			if n := document.Get(key); n != nil && (largest == nil || len(n.Members) > len(largest.Members)) {
				largest = n
			}
		}
	}
	if largest != nil {
		return p.To(largest, tree.Map)
	}
	if p.created[key] == nil {
		p.created[key] = tree.NewMap()
	}
	return p.created[key]
}

func (p *project) file(name string) *catalogFile {
	name = catalog.Folder + "/" + name
	if i := slices.IndexFunc(p.files, func(file *catalogFile) bool { return file.Name == name }); i >= 0 {
		return p.files[i]
	}
	empty, _ := patch.Parse(name, starter.Opening(p.dir))
	p.files = append(p.files, &catalogFile{File: empty, path: filepath.Join(p.dir, name), part: catalog.NewPart(nil, nil), isNew: true})
	return p.files[len(p.files)-1]
}

// apply returns the files that change, provided that the catalog then loads.
func (p *project) apply() ([]Change, diag.List) {
	for _, section := range sections {
		if members := p.created[section.key]; len(members.Entries()) > 0 {
			p.To(p.file(section.file).Root(), tree.Map).With(section.key, members)
		}
	}
	results := parallel.Map(p.files, func(file *catalogFile) *catalogFile {
		result := *file
		if result.File, result.findings = p.Apply(file.File); result.File != file.File {
			result.part = catalog.NewPart(result.Documents, nil)
		}
		return &result
	})
	// The additions are as large as the catalog that is loaded next.
	p.Additions, p.created = nil, nil
	var findings diag.List
	for _, result := range results {
		findings.Add(result.findings...)
	}
	if _, loading := (&project{files: results}).load(); loading.Fails(false) || findings.Fails(false) {
		return nil, p.blame(append(findings, loading...))
	}
	var changes []Change
	turns := map[string]int{}
	for i, result := range results {
		if old := p.files[i]; result.File != old.File {
			change := Change{Name: old.Name, New: result.Bytes, path: old.path, moved: result.Moved}
			if !old.isNew {
				change.Old = append([]byte{}, old.Bytes...)
			}
			changes, turns[old.Name] = append(changes, change), turn(result.Documents)
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(turns[a.Name], turns[b.Name]) })
	if changes != nil {
		changes = append(p.retired, changes...)
	}
	return changes, findings
}

// turn orders files so that an import that is cut short between two leaves no name undefined.
func turn(documents []*tree.Node) int {
	last := 0
	for i, section := range sections {
		if slices.ContainsFunc(documents, func(document *tree.Node) bool { return document.Get(section.key) != nil }) {
			last = i
		}
	}
	return last
}

// blame returns the catalog's own errors if it has any, since those have lines that exist.
func (p *project) blame(findings diag.List) diag.List {
	isHarmless := func(f diag.Finding) bool { return f.Severity != diag.Error }
	if _, own := p.load(); own.Fails(false) {
		return slices.DeleteFunc(own, isHarmless)
	}
	findings = slices.DeleteFunc(findings, isHarmless)
	for i, f := range findings {
		if !slices.Contains(patch.Rules, f.Rule) {
			findings[i].Pos, findings[i].Message = diag.Pos{File: f.Pos.File}, "after this import, "+f.Message
		}
	}
	return findings
}

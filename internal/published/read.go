package published

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// MaxSize is the most bytes that an errors.json may hold; 100,000 codes take about a third of it.
const MaxSize = 512 << 20

var notPublished = &diag.Rule{ID: "not-errors-json", Severity: diag.Error,
	Reason: "The file is not the errors.json of a site that docsite built.",
	Fix:    "name the errors.json at the root of a built site"}

// Rules lists this package's rules.
var Rules = []*diag.Rule{notPublished}

// Read loads the bytes of an errors.json. The site is nil when the findings hold an error.
func Read(name string, data []byte) (*Site, diag.List) {
	text, findings := source.Decode(name, data)
	var root *tree.Node
	if findings == nil {
		root, findings = tree.ParseJSONWithout(name, text, isDerived)
	}
	if findings != nil {
		return nil, findings
	}
	if root.Get("format") == nil || !root.Get("errors").Is(tree.List) {
		return nil, diag.List{notPublished.At(diag.Pos{File: name}, "this is not an errors.json: it has no format and no list of errors")}
	}
	c, findings := catalog.Merge([]*catalog.Part{catalog.NewPart([]*tree.Node{asCatalog(root)}, nil)})
	if findings.Fails(false) {
		return nil, findings
	}
	site := &Site{Catalog: c, BasePath: cmp.Or(root.Get("base_path").Scalar(), "/")}
	address := func(url *tree.Node) string { return strings.TrimPrefix(url.Scalar(), site.BasePath) }
	for _, url := range root.Get("pages").Elements() {
		site.Pages = append(site.Pages, address(url))
	}
	for _, redirect := range root.Get("redirects").Elements() {
		site.Redirects = append(site.Redirects, Redirect{address(redirect.Get("from")), address(redirect.Get("to"))})
	}
	for _, digest := range root.Get("waiver_digests").Elements() {
		site.waiverDigests = append(site.waiverDigests, digest.Scalar())
	}
	// Warnings were the publisher's to read.
	return site, nil
}

// isDerived picks the bulk of errors.json, which resolving the catalog gives again.
func isDerived(path []string) bool {
	return path[0] == "parity" ||
		len(path) == 2 && path[0] == "errors" && slices.Contains([]string{"url", "tools", "operations", "examples"}, path[1])
}

// asCatalog rewrites errors.json as a catalog document.
func asCatalog(root *tree.Node) *tree.Node {
	document := without(root, "base_path", "errors", "tools", "operations", "pages", "redirects", "waiver_digests")
	entries := byName(root.Get("errors"), "code", func(entry *tree.Node) *tree.Node { return without(entry, "code") })
	document.With("errors", entries)
	for _, surface := range catalog.Surfaces {
		list, common := surface.Noun()+"s", commonCodes(entries, surface)
		document.With(list, byName(root.Get(list), nameKey(surface), func(endpoint *tree.Node) *tree.Node {
			sends, notes := tree.NewMap(), endpoint.Get("notes").ByName()
			for _, code := range endpoint.Get("errors").Elements() {
				if note := notes[code.Text]; note != nil || !common[code.Text] {
					sends.Members = append(sends.Members, tree.Member{Name: code.Text, Value: cmp.Or(note, noNote), Pos: code.Pos})
				}
			}
			return without(endpoint, nameKey(surface), "url", "errors", "notes").With("errors", sends)
		}))
	}
	return document
}

var noNote = &tree.Node{}

// commonCodes returns the codes that errors.json gives for every endpoint, listed there or not.
func commonCodes(entries *tree.Node, surface catalog.Surface) map[string]bool {
	common := map[string]bool{}
	for _, entry := range entries.Members {
		e := catalog.Entry{Common: entry.Value.Get("common").Scalar(), Lane: catalog.Lane(entry.Value.Get("lane").Scalar())}
		for _, side := range entry.Value.Get("only").Entries() {
			e.Only = append(e.Only, &catalog.Pair{Name: side.Name})
		}
		if e.CommonOn(surface) {
			common[entry.Name] = true
		}
	}
	return common
}

func byName(list *tree.Node, key string, keys func(*tree.Node) *tree.Node) *tree.Node {
	object := tree.NewMap()
	for _, item := range list.Elements() {
		object.Members = append(object.Members, tree.Member{Name: item.Get(key).Scalar(), Value: keys(item), Pos: item.Pos})
	}
	return object
}

func without(object *tree.Node, names ...string) *tree.Node {
	kept := slices.DeleteFunc(slices.Clone(object.Members), func(m tree.Member) bool { return slices.Contains(names, m.Name) })
	return &tree.Node{Kind: tree.Map, Members: kept, Pos: object.Pos}
}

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
		root, findings = tree.ParseJSON(name, text)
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

// asCatalog rewrites errors.json as a catalog document, without what resolving derives.
func asCatalog(root *tree.Node) *tree.Node {
	document := without(root, "base_path", "errors", "tools", "operations", "parity", "pages", "redirects", "waiver_digests")
	document.With("errors", byName(root.Get("errors"), "code", func(entry *tree.Node) *tree.Node {
		return without(entry, "code", "url", "tools", "operations", "examples")
	}))
	for _, surface := range catalog.Surfaces {
		list := surface.Noun() + "s"
		document.With(list, byName(root.Get(list), nameKey(surface), func(endpoint *tree.Node) *tree.Node {
			sends := tree.NewMap()
			for _, code := range endpoint.Get("errors").Elements() {
				value := cmp.Or(endpoint.Get("notes", code.Text), &tree.Node{})
				sends.Members = append(sends.Members, tree.Member{Name: code.Text, Value: value, Pos: code.Pos})
			}
			return without(endpoint, nameKey(surface), "url", "errors", "notes").With("errors", sends)
		}))
	}
	return document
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

package serve

import (
	"bytes"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// partCache spares a plan the parsing of the catalog files that have not changed. It compares
// their text, since two saves can share a size and a time.
type partCache struct{ byName map[string]parsed }

type parsed struct {
	text []byte
	part *catalog.Part
}

func (cache *partCache) load(dir string) (*catalog.Catalog, diag.List) {
	last, next := cache.byName, map[string]parsed{}
	cache.byName = next
	var mutex sync.Mutex
	return catalog.LoadWith(dir, func(file source.File) *catalog.Part {
		text, findings := file.Text()
		if findings != nil {
			return catalog.NewPart(nil, findings)
		}
		known, found := last[file.Name]
		if !found || !bytes.Equal(known.text, text) {
			known = parsed{text, catalog.NewPart(tree.Parse(file.Name, text))}
		}
		mutex.Lock()
		defer mutex.Unlock()
		next[file.Name] = known
		return known.part
	})
}

// Package lookup writes the index that the look-up box and the code list's filters read in the
// browser. The same catalog gives the same bytes, and internal codes are in no file.
//
// The entry file has a fixed address and holds what it takes to find a code by name. The parts hold
// the rest, and are fetched when a query needs them. Each part bears a stamp of its content, which the
// entry repeats, so that a browser can tell a part of another deploy.
//
// Pages are numbered: the codes, then the tools, the operations and the guides.
// static/theme/lookup/store.ts has the same shapes as types.
package lookup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"docsite/internal/catalog"
)

// Folder is where a site keeps the index, beside the look-up page.
const Folder = "lookup/"

// Prose is what the index takes from the site's Markdown. Its functions run when a file needs them.
type Prose struct {
	Guides  []Guide
	Advice  func() string                // the service's advice on unknown codes, as safe HTML
	Summary func(markdown string) string // a description as one short line of plain text
}

// Guide is a page written in Markdown.
type Guide struct {
	Address, Title string
	Sections       func() []Section
}

// Section is the plain text under one heading. The text above the first has no heading or anchor.
type Section struct{ Anchor, Heading, Text string }

// File is one file of the index. Render is safe to call at any time, from any goroutine.
type File struct {
	Path   string // from the site's root
	Render func() []byte
}

type part struct {
	name  string
	build func(*indexer) any
}

var parts = []part{
	{"titles", (*indexer).titles},
	{"sentences", (*indexer).sentences},
	{"guides", (*indexer).sections},
	{"remarks", (*indexer).remarks},
	{"facets", (*indexer).facets},
	{"senders", (*indexer).senders},
}

type indexer struct {
	catalog   *catalog.Catalog
	prose     Prose
	endpoints []*catalog.Endpoint
	variants  map[*catalog.Entry][]*catalog.Send
}

type stamped struct {
	stamp string
	file  []byte
}

// Files returns the files of the index. It does no work until one is rendered.
func Files(c *catalog.Catalog, prose Prose) []File {
	x := sync.OnceValue(func() *indexer { return newIndexer(c, prose) })
	var files []File
	rendered := map[string]func() stamped{}
	for _, p := range parts {
		render := sync.OnceValue(func() stamped { return stamp(encode(p.build(x()))) })
		rendered[p.name] = render
		files = append(files, File{Folder + p.name + ".json", func() []byte { return render().file }})
	}
	return append(files, File{Folder + "index.json", func() []byte {
		entry := x().entry()
		for name, render := range rendered {
			entry.Stamps[name] = render().stamp
		}
		return encode(entry)
	}})
}

func stamp(data []byte) stamped {
	sum := sha256.Sum256(data)
	text := hex.EncodeToString(sum[:6])
	return stamped{text, slices.Concat(fmt.Appendf(nil, `{"stamp":%q,"data":`, text), data, []byte("}"))}
}

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the index holds only strings, integers and lists and maps of them
	}
	return data
}

// newIndexer gathers what endpoints say differently from a code's own page.
func newIndexer(c *catalog.Catalog, prose Prose) *indexer {
	x := &indexer{c, prose, slices.Concat(c.Tools, c.Operations), map[*catalog.Entry][]*catalog.Send{}}
	for _, endpoint := range x.endpoints {
		for _, send := range endpoint.Listed {
			if send.Status != 0 || send.Message != "" {
				x.variants[send.Entry] = append(x.variants[send.Entry], send)
			}
		}
	}
	return x
}

// statuses returns a code's own statuses, then those that only an endpoint gives it.
func (x *indexer) statuses(e *catalog.Entry) []int {
	statuses := e.Statuses
	for _, send := range x.variants[e] {
		if send.Status != 0 && !slices.Contains(statuses, send.Status) {
			statuses = append(slices.Clip(statuses), send.Status)
		}
	}
	return statuses
}

// messages yields the number of each code with each sentence that it is sent with.
func (x *indexer) messages(yield func(id int, message string) bool) {
	for id, e := range x.catalog.Errors {
		if e.Message != "" && !yield(id, e.Message) {
			return
		}
		seen := map[string]bool{"": true, e.Message: true}
		for _, send := range x.variants[e] {
			if !seen[send.Message] && !yield(id, send.Message) {
				return
			}
			seen[send.Message] = true
		}
	}
}

package spell

import (
	"hash/maphash"
	"slices"
)

// Index finds the names that are one edit from a word, at a cost that does not grow with their number.
// Two such texts become equal when at most one byte is deleted from each.
type Index struct {
	seed  maphash.Seed
	first map[uint64]int32 // the hash of a name, whole or less a byte -> its latest link
	links []link           // the first is the end of every chain
	names []string
}

type link struct{ name, next int32 }

// NewIndex indexes the names, which are told apart by case.
func NewIndex(names []string) *Index {
	size := 1
	for _, name := range names {
		size += len(name) + 1
	}
	index := &Index{seed: maphash.MakeSeed(), first: make(map[uint64]int32, size), links: make([]link, 1, size), names: names}
	for i, name := range names {
		index.eachKey(name, func(key uint64) {
			index.links = append(index.links, link{int32(i), index.first[key]})
			index.first[key] = int32(len(index.links) - 1)
		})
	}
	return index
}

func (x *Index) eachKey(text string, visit func(uint64)) {
	visit(maphash.String(x.seed, text))
	shorter := make([]byte, 0, 128)
	for i := range len(text) {
		visit(maphash.Bytes(x.seed, append(append(shorter, text[:i]...), text[i+1:]...)))
	}
}

// OneEditFrom returns the names at Distance 1 from word, in the order in which they were given.
func (x *Index) OneEditFrom(word string) []string {
	var found []int32
	x.eachKey(word, func(key uint64) {
		for at := x.first[key]; at != 0; at = x.links[at].next {
			if name := x.links[at].name; Distance(word, x.names[name], 1) == 1 {
				found = append(found, name)
			}
		}
	})
	slices.Sort(found)
	var names []string
	for _, name := range slices.Compact(found) {
		names = append(names, x.names[name])
	}
	return names
}

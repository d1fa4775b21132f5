package spell

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIndexAgreesWithDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, random.IntN(7))
		for i := range letters {
			letters[i] = "ab_"[random.IntN(3)]
		}
		return string(letters)
	}
	names := make([]string, 200)
	for i := range names {
		names[i] = word()
	}
	index := NewIndex(names)
	for range 500 {
		typed := word()
		want := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return Distance(typed, name, 1) != 1 })
		if got := index.OneEditFrom(typed); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", typed, got, want)
		}
	}
}

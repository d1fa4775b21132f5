package spell_test

import (
	"slices"
	"testing"

	"docsite/internal/spell"
)

func TestNearest(t *testing.T) {
	known := []string{"title", "status", "state", "not_found", "next_action"}
	for word, want := range map[string]string{
		"titel": "title", "TITLE": "title", "stat": "state", "statuss": "status", "notfound": "not_found",
		"nextAction": "next_action", "colour": "", "id": "", "": "",
	} {
		if got := spell.Nearest(word, slices.Values(known)); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		limit, want int
	}{
		{"same", "same", 0, 0}, {"ab", "ba", 2, 1}, {"kitten", "sitting", 3, 3}, {"kitten", "sitting", 1, 2}, {"", "abc", 5, 3},
	} {
		if got, back := spell.Distance(c.a, c.b, c.limit), spell.Distance(c.b, c.a, c.limit); got != c.want || back != c.want {
			t.Errorf("Distance(%q, %q, %d) = %d, and %d the other way, want %d", c.a, c.b, c.limit, got, back, c.want)
		}
	}
}

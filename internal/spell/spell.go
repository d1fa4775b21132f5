// Package spell finds the name that a mistyped one was meant to be.
package spell

import (
	"iter"
	"strings"
)

// Nearest returns the candidate closest to word, ignoring case, or "" when none is close.
// Of equally close candidates it returns the first.
func Nearest(word string, candidates iter.Seq[string]) string {
	word = strings.ToLower(word)
	best, limit := "", min(len(word)/4+1, 3)
	for candidate := range candidates {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > limit {
			continue
		}
		if distance := Distance(word, strings.ToLower(candidate), limit); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// Distance counts the bytes to insert, delete, replace or swap with a neighbour to turn a into b.
// It gives up past limit, and then returns limit+1.
func Distance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return min(len(a)+len(b), limit+1)
	}
	if limit <= 0 || max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	rest := min(Distance(a[1:], b[1:], limit-1), Distance(a[1:], b, limit-1), Distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, Distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}

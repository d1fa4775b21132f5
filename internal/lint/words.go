package lint

import (
	"regexp"
	"slices"
	"sync"

	"docsite/internal/spell"
)

func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(spell.Words(name), func(word string) bool { return slices.Contains(words, word) })
}

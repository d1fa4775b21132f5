package diff

import (
	"fmt"
	"slices"
	"strings"

	"docsite/internal/tree"
)

// identical reports whether two values are the same, member by member and in order.
func identical(a, b *tree.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, identical) &&
		slices.EqualFunc(a.Members, b.Members, func(x, y tree.Member) bool { return x.Name == y.Name && identical(x.Value, y.Value) })
}

// alike reports whether two values differ at most in order and spelling.
func alike(a, b *tree.Node) bool { return identical(a, b) || canonical(a) == canonical(b) }

// canonical is a value's JSON with every list and mapping sorted, or "" for no value.
func canonical(n *tree.Node) string {
	if n == nil {
		return ""
	}
	if n.IsScalar() {
		return n.JSON()
	}
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, canonical(item))
	}
	for _, member := range n.Members {
		parts = append(parts, fmt.Sprintf("%q:%s", member.Name, canonical(member.Value)))
	}
	slices.Sort(parts)
	if n.Is(tree.List) {
		return "[" + strings.Join(parts, ",") + "]"
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// changedKeys returns those of the keys whose values differ between two mappings.
// Text that is only wrapped anew has not changed.
func changedKeys(before, after *tree.Node, keys ...string) []string {
	return slices.DeleteFunc(keys, func(key string) bool {
		was, is := before.Get(key), after.Get(key)
		return alike(was, is) || was.IsScalar() && is.IsScalar() && slices.Equal(strings.Fields(was.Text), strings.Fields(is.Text))
	})
}

// spellSet spells values in one order and each once: "404 or 409".
func spellSet[T any](values []T) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
	}
	slices.Sort(words)
	return spellList(slices.Compact(words), "or")
}

func spellList(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// without returns the values that others lacks.
func without(values, others []string) []string {
	drop := setOf(others)
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return drop[value] })
}

func setOf(values []string) map[string]bool {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

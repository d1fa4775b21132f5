package gfm

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"docsite/internal/markdown"
)

// splitHeading takes a closing {#id}, which Starlight would show, off a heading's escaped text.
func splitHeading(content string) (title, id string) {
	start := strings.LastIndex(content, `\{#`)
	if start < 0 || !strings.HasSuffix(content, `\}`) || strings.Contains(content[start:], " ") {
		return content, ""
	}
	return content[:start], strings.ReplaceAll(content[start+len(`\{#`):len(content)-len(`\}`)], `\`, "")
}

// Anchors returns the id that the generators give to each heading of a page, under that id itself
// and under the one that the heading states.
func Anchors(source []byte) map[string]string {
	w := &writer{source: source, resolve: func(string) string { return "" }}
	ids, repeats := map[string]string{}, map[string]int{}
	_ = ast.Walk(Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() == ast.KindHeading {
			// Without links, all markup is punctuation, which an id leaves out.
			title, stated := splitHeading(w.inlines(node))
			id := markdown.Anchor(title)
			if repeats[id]++; repeats[id] > 1 {
				id += "-" + strconv.Itoa(repeats[id]-1)
			}
			if ids[id] = id; stated != "" {
				ids[stated] = id
			}
		}
		return ast.WalkContinue, nil
	})
	return ids
}

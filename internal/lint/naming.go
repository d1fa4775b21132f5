package lint

import (
	"slices"
	"strings"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

// style is a way to join words. A one-word name can fit several.
type style struct {
	name string
	fits func(shape) bool
}

var styles = []style{
	{"snake_case", func(s shape) bool { return !s.upper && !s.hyphen && !s.space }},
	{"UPPER_SNAKE_CASE", func(s shape) bool { return !s.lower && !s.hyphen && !s.space }},
	{"kebab-case", func(s shape) bool { return !s.upper && !s.underscore && !s.space }},
	{"UPPER-KEBAB-CASE", func(s shape) bool { return !s.lower && !s.underscore && !s.space }},
	{"camelCase", func(s shape) bool { return !s.opensUpper && !s.underscore && !s.hyphen && !s.space }},
	{"PascalCase", func(s shape) bool { return s.opensUpper && s.lower && !s.underscore && !s.hyphen && !s.space }},
}

// shape is which kinds of character a name has.
type shape struct{ lower, upper, opensUpper, underscore, hyphen, space bool }

// shapeOf looks at the part after a namespace. Numbers and URLs have no style.
func shapeOf(code string) (s shape, styled bool) {
	name := code[strings.LastIndexAny(code, ".:/")+1:]
	s = shape{
		lower: strings.ContainsFunc(name, unicode.IsLower), upper: strings.ContainsFunc(name, unicode.IsUpper),
		opensUpper: strings.IndexFunc(name, unicode.IsUpper) == 0,
		underscore: strings.Contains(name, "_"), hyphen: strings.Contains(name, "-"), space: strings.Contains(name, " "),
	}
	return s, (s.lower || s.upper) && !strings.Contains(code, "://") && code != "about:blank"
}

var namingStyle = &rule{
	Rule: diag.Rule{ID: "naming-style", Severity: diag.Warning,
		Reason: "People guess a code's spelling from the others. A style counts as the catalog's when three codes in four have it.",
		Fix:    "rename it before it ships, or waive this if clients already know it"},
	catalog: func(p *pass) {
		var named []*catalog.Entry
		var shapes []shape
		counts := make([]int, len(styles))
		for _, e := range p.Errors {
			// OAuth and JSON-RPC name the codes of the other lanes, and a deprecated one is past renaming.
			s, styled := shapeOf(e.Code)
			if !styled || e.Deprecated != "" || e.Lane == catalog.LaneHTTP || e.Lane == catalog.LaneProtocol {
				continue
			}
			named, shapes = append(named, e), append(shapes, s)
			for i, style := range styles {
				if style.fits(s) {
					counts[i]++
				}
			}
		}
		most := slices.Max(counts)
		if 4*most < 3*len(named) {
			return
		}
		for i, e := range named {
			// Where styles tie, as they do among one-word codes, any of them will do.
			fits := false
			for j, style := range styles {
				fits = fits || counts[j] == most && style.fits(shapes[i])
			}
			if !fits {
				p.subject = e.Subject()
				p.report(e.Pos, "%q is not in %s, as most codes are", e.Code, styles[slices.Index(counts, most)].name)
			}
		}
	},
}

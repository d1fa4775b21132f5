// Package hosting writes and reads the files that tell a static host how to serve a site.
package hosting

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// The files that hosts read, and do not serve.
const (
	HeadersFile   = "_headers"
	RedirectsFile = "_redirects"
)

// Policy is the Content-Security-Policy of a page's meta element, where frame-ancestors has no effect.
const Policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: https:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'"

// PolicyHeader is the header that holds a policy.
const PolicyHeader = "Content-Security-Policy"

// Headers returns the _headers of a site at root, whose files under assets never change.
// Hosts join repeated headers, so it leaves out those that the project's own rules give every page.
func Headers(root, assets, own string) string {
	var out strings.Builder
	stated := ParseHeaders(own)
	rule := func(pattern string, headers ...string) {
		lines := ""
		for _, header := range headers {
			name, _, _ := strings.Cut(header, ":")
			if !stated.Cover(root+pattern, name) {
				lines += "  " + header + "\n"
			}
		}
		if lines != "" {
			out.WriteString(root + pattern + "\n" + lines)
		}
	}
	rule("*", PolicyHeader+": "+Policy+"; frame-ancestors 'none'",
		"X-Content-Type-Options: nosniff", "Referrer-Policy: strict-origin-when-cross-origin")
	rule(assets+"*", "Cache-Control: public, max-age=31536000, immutable")
	rule("*.md", "Content-Type: text/markdown; charset=utf-8")
	rule("errors.json", "Access-Control-Allow-Origin: *")
	return out.String() + own
}

// HeaderRules is a parsed _headers file.
type HeaderRules []headerRule

type headerRule struct {
	pattern     string
	name, value string
}

// ParseHeaders reads a _headers file. Like the hosts, it skips what it cannot read.
func ParseHeaders(text string) HeaderRules {
	var rules HeaderRules
	pattern := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "/") || strings.HasPrefix(line, "https://") {
			pattern = line
		} else if name, value, found := strings.Cut(line, ":"); found && pattern != "" && !strings.HasPrefix(line, "#") {
			rules = append(rules, headerRule{pattern, strings.TrimSpace(name), strings.TrimSpace(value)})
		}
	}
	return rules
}

// For returns the headers of a path.
func (rules HeaderRules) For(path string) http.Header {
	headers := http.Header{}
	for _, rule := range rules {
		if _, matches := match(rule.pattern, path); matches {
			headers.Add(rule.name, rule.value)
		}
	}
	return headers
}

// Cover reports whether the rules give a header to every path that a pattern stands for.
func (rules HeaderRules) Cover(pattern, name string) bool { return rules.For(pattern).Get(name) != "" }

// Redirect is one line of a _redirects file.
type Redirect struct {
	From, To string
	Status   int
	IsForced bool // it also beats a file at that address
}

// String always gives the status, since hosts differ in their default.
func (r Redirect) String() string { return fmt.Sprintf("%s %s %d\n", r.From, r.To, r.Status) }

// ParseRedirects reads a _redirects file. It skips rules that depend on a query, a country or the like.
func ParseRedirects(text string) []Redirect {
	var redirects []Redirect
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, " #")
		words := append(strings.Fields(line), "")
		if len(words) < 3 || len(words) > 4 || !strings.HasPrefix(words[0], "/") {
			continue
		}
		number, isForced := strings.CutSuffix(words[2], "!")
		if status, err := strconv.Atoi(cmp.Or(number, "301")); err == nil && status >= 200 && status < 600 {
			redirects = append(redirects, Redirect{words[0], words[1], status, isForced})
		}
	}
	return redirects
}

// Target returns where the rule sends a path, if it applies. Rules ignore a closing slash.
func (r Redirect) Target(path string) (string, bool) {
	values, matches := match(r.From, path)
	if !matches {
		values, matches = match(strings.TrimSuffix(r.From, "/"), strings.TrimSuffix(path, "/"))
	}
	if !matches {
		return "", false
	}
	var replacements []string
	// Reversed, the order has :idx before :id.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		replacements = append(replacements, name, values[name])
	}
	return strings.NewReplacer(replacements...).Replace(r.To), true
}

// match returns the value of each placeholder of a pattern. A star is :splat.
func match(pattern, path string) (values map[string]string, matches bool) {
	values = map[string]string{}
	for pattern != "" {
		if after, isSplat := strings.CutPrefix(pattern, "*"); isSplat {
			splat, matches := strings.CutSuffix(path, after)
			values[":splat"] = splat
			return values, matches
		}
		if name, _, _ := strings.Cut(pattern[1:], "/"); strings.HasPrefix(pattern, "/:") && len(path) > 1 && path[0] == '/' {
			value, _, _ := strings.Cut(path[1:], "/")
			values[name], pattern, path = value, pattern[1+len(name):], path[1+len(value):]
			continue
		}
		if path == "" || path[0] != pattern[0] {
			return nil, false
		}
		pattern, path = pattern[1:], path[1:]
	}
	return values, path == ""
}

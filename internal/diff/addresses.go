package diff

import (
	"net/url"
	"path"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/hosting"
	"docsite/internal/page"
	"docsite/internal/published"
	"docsite/internal/site"
)

// compareAddresses reports each page and each redirect of the old site that now leads nowhere.
// Addresses run from the site's root, so the base path is no part of them.
func (c *comparison) compareAddresses(before, after *published.Site) {
	was, is := newHost(before, after), newHost(after, before)
	settled, removed := c.compareNamedPages(is)
	for _, address := range before.Pages {
		if key := keyOf(address); !settled[key] && !(&page.Route{Address: address}).IsContinuation() && !is.answers(key) {
			c.findings.Add(addressLost.At(diag.Pos{}, "the page /%s is gone, and nothing redirects it", address).About(diag.Subject{Address: "/" + address}))
		}
	}
	for _, redirect := range before.Redirects {
		mattered, isKept := false, false
		for _, reading := range readings(redirect, before, after) {
			from := keyOf(reading.From)
			target, worked := was.follow(from)
			mattered = mattered || isPattern(from) || worked && !was.pages[from] && !removed[target]
			// A rule's placeholders stand for themselves, so that a rule which is still there matches.
			isKept = isKept || is.answers(from) || isPattern(from) && is.redirect(from) != nil
		}
		if mattered && !isKept {
			c.findings.Add(addressLost.At(diag.Pos{}, "/%s no longer redirects to a page", redirect.From).About(diag.Subject{Address: "/" + redirect.From}))
		}
	}
}

// compareNamedPages holds the address of each code, tool and operation to the same thing. It returns
// the addresses that it has dealt with, and those among them whose loss a removal already reports.
func (c *comparison) compareNamedPages(is *host) (settled, removed map[string]bool) {
	settled, removed = map[string]bool{}, map[string]bool{}
	owners := map[string]string{}
	remove := func(address string) { settled[keyOf(address)], removed[keyOf(address)] = true, true }
	compare := func(name, before, after string, origin catalog.Origin, subject diag.Subject) {
		settled[keyOf(before)], subject.Address = true, "/"+before
		switch target, found := is.follow(keyOf(before)); {
		case !found:
			c.findings.Add(addressLost.At(origin.At("slug"), "the page of %q moves from /%s to /%s, and nothing redirects it", name, before, after).About(subject))
		case target != keyOf(after) && owners[target] != "":
			c.findings.Add(addressLost.At(origin.At("slug"), "the page of %q moves to /%s, and /%s now shows %q", name, after, before, owners[target]).
				About(subject).WithFix("give %q a slug of its own", owners[target]))
		}
	}
	for _, e := range c.after.Errors {
		owners[keyOf(e.Address())] = e.Code
	}
	for _, before := range c.before.Errors {
		if after := c.successors[before]; after != nil {
			compare(before.Code, before.Address(), after.Address(), after.Origin, before.Subject())
		} else {
			remove(before.Address())
		}
	}
	for _, surface := range catalog.Surfaces {
		kept := map[string]*catalog.Endpoint{}
		for _, p := range c.after.Endpoints(surface) {
			kept[p.Name], owners[keyOf(p.Address())] = p, p.Name
		}
		if len(kept) == 0 && len(c.before.Endpoints(surface)) > 0 {
			remove(surface.Section())
		}
		for _, before := range c.before.Endpoints(surface) {
			if after := kept[before.Name]; after != nil {
				compare(before.Name, before.Address(), after.Address(), after.Origin, before.Subject())
			} else {
				remove(before.Address())
			}
		}
	}
	return settled, removed
}

// host answers for the addresses of one side, as keyOf spells them.
type host struct {
	pages    map[string]bool
	exact    map[string]string
	patterns []hosting.Redirect
}

// readings also gives a redirect as it reads under the other side's base path: a project's
// _redirects holds the path that it is deployed at, which only --base-url may have stated.
func readings(r published.Redirect, s, other *published.Site) []published.Redirect {
	if extra, isDeeper := strings.CutPrefix(other.BasePath, s.BasePath); isDeeper && extra != "" && strings.HasPrefix(r.From, extra) {
		return []published.Redirect{r, {From: strings.TrimPrefix(r.From, extra), To: strings.TrimPrefix(r.To, extra)}}
	}
	return []published.Redirect{r}
}

func newHost(s, other *published.Site) *host {
	h := &host{pages: make(map[string]bool, len(s.Pages)), exact: make(map[string]string, len(s.Redirects))}
	for _, address := range s.Pages {
		h.pages[keyOf(address)] = true
	}
	for _, r := range s.Redirects {
		for _, reading := range readings(r, s, other) {
			h.add(reading.From, reading.To)
		}
	}
	return h
}

func (h *host) add(from, to string) {
	from = keyOf(from)
	if _, isTaken := h.exact[from]; isPattern(from) {
		h.patterns = append(h.patterns, hosting.Redirect{From: from, To: to})
	} else if !isTaken {
		h.exact[from] = to
	}
}

func isPattern(key string) bool { return strings.Contains(key, "*") || strings.Contains(key, "/:") }

// keyOf gives the ways to write one address the same spelling.
func keyOf(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	if plain, err := url.PathUnescape(address); err == nil {
		address = plain
	}
	return path.Clean(strings.TrimSuffix("/"+address, "/index.html") + "/")
}

func (h *host) redirect(key string) *string {
	if to, found := h.exact[key]; found {
		return &to
	}
	for _, rule := range h.patterns {
		for _, spelling := range []string{key, key + "/"} {
			if to, applies := rule.Target(spelling); applies {
				return &to
			}
		}
	}
	return nil
}

// maxHops is where browsers give up on a chain of redirects.
const maxHops = 20

// follow returns where a visit ends, and whether something is there. A side does not list its plain
// files or what lies outside it, so a redirect to one of those is taken on trust.
func (h *host) follow(key string) (end string, found bool) {
	for hops := range maxHops {
		if h.pages[key] {
			return key, true
		}
		to := h.redirect(key)
		if to == nil {
			return key, hops > 0 && path.Ext(key) != "" && path.Base(key) != site.NotFoundFile
		}
		if published.IsElsewhere(*to) {
			return *to, true
		}
		key = keyOf(*to)
	}
	return key, false
}

func (h *host) answers(key string) bool {
	_, found := h.follow(key)
	return found
}

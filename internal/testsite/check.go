package testsite

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// MaxPageSize is the most bytes that an HTML page may have.
const MaxPageSize = 300_000

// Check describes the faults of a site that is served at base, a whole address or a path: dead links
// and anchors in any file, broken or active markup, heavy pages, and names that Windows refuses.
func (f Files) Check(base string) []string {
	root, err := url.Parse(base)
	if err != nil {
		return []string{err.Error()}
	}
	c := &checker{files: f, root: root, ids: map[string]map[string]bool{}, links: map[link]string{}}
	for _, name := range f.Names() {
		c.name = name
		c.checkFile(f[name])
	}
	for to, from := range c.links {
		c.name = from
		c.follow(to)
	}
	slices.Sort(c.faults)
	return c.faults
}

type checker struct {
	files  Files
	root   *url.URL
	name   string                     // of the file in hand
	ids    map[string]map[string]bool // of each page
	links  map[link]string            // one file that holds each
	faults []string
}

type link struct{ path, anchor string }

func (c *checker) report(faults ...string) {
	for _, fault := range faults {
		c.faults = append(c.faults, c.name+": "+fault)
	}
}

var (
	refusedByWindows = regexp.MustCompile(`(?i)[<>:"\\|?*\x00-\x1f]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)|[^/]{256}`)
	generatedRule    = regexp.MustCompile(`^(/[^\s*:]*) (/[^\s*:]*) 301\n$`)
	sourceComment    = regexp.MustCompile(`(?m)^<!-- (\S*/) -->$`)
	bundledFile      = regexp.MustCompile(`\./((?:part|file)-\w+\.\w+)`)
)

func (c *checker) checkFile(content string) {
	if refusedByWindows.MatchString(c.name) {
		c.report("Windows refuses this name")
	}
	switch name := c.name; {
	case path.Ext(name) == ".html":
		c.checkPage(content)
	case path.Base(name) == "index.md" || name == "llms.txt":
		c.checkMarkdown(content)
	case name == "llms-full.txt": // its links are those of the twins
		for _, match := range sourceComment.FindAllStringSubmatch(content, -1) {
			c.wantInside(match[1])
		}
	case name == "errors.json":
		c.checkCatalog(content)
	case strings.HasPrefix(name, "sitemap"):
		c.checkSitemap(content)
	case name == "robots.txt":
		if _, sitemap, found := strings.Cut(content, "Sitemap: "); found {
			c.wantInside(strings.TrimSpace(sitemap))
		}
	case name == "_redirects":
		for line := range strings.Lines(content) {
			if rule := generatedRule.FindStringSubmatch(line); rule == nil {
				c.report(fmt.Sprintf("%q is no plain rule", line))
			} else {
				c.wantInside(rule[1], rule[2])
			}
		}
	case strings.HasPrefix(name, "_assets/"):
		for _, match := range bundledFile.FindAllStringSubmatch(content, -1) {
			c.want(match[1])
		}
	}
}

func (c *checker) checkPage(content string) {
	page := Parse(content)
	ids, repeated := IDs(page)
	c.ids[c.name] = ids
	c.report(slices.Concat(repeated, Unbalanced(content))...)
	if len(content) > MaxPageSize {
		c.report(fmt.Sprintf("the page has %d bytes", len(content)))
	}
	if count := page.Find("h1").Length(); count != 1 {
		c.report(fmt.Sprintf("the page has %d titles", count))
	}
	c.wantLinks(page)
	if _, target, found := strings.Cut(page.Find("meta[http-equiv=refresh]").AttrOr("content", ""), "url="); found {
		c.wantInside(target)
	}
	page.Find("head > meta, head > link, head > script[src], .lookup, .filters, header.top > button").Remove()
	c.report(Active(page)...)
}

func (c *checker) checkMarkdown(content string) {
	view := Parse(ViewMarkdown(content))
	view.Find("a[role^=doc-]").Remove() // the viewer's own links to footnotes
	c.wantLinks(view)
	c.report(Active(view)...)
}

func (c *checker) checkCatalog(content string) {
	var catalog struct {
		Errors, Tools, Operations []struct{ URL string }
		Pages                     []string
		Redirects                 []struct{ From, To string }
	}
	if err := json.Unmarshal([]byte(content), &catalog); err != nil {
		c.report(err.Error())
	}
	for _, entry := range slices.Concat(catalog.Errors, catalog.Tools, catalog.Operations) {
		c.wantInside(entry.URL)
	}
	for _, redirect := range catalog.Redirects {
		c.wantInside(redirect.From, redirect.To)
	}
	c.wantInside(catalog.Pages...)
}

func (c *checker) checkSitemap(content string) {
	var sitemap struct {
		Pages []string `xml:"url>loc"`
		Parts []string `xml:"sitemap>loc"`
	}
	if err := xml.Unmarshal([]byte(content), &sitemap); err != nil {
		c.report(err.Error())
	}
	c.wantInside(append(sitemap.Pages, sitemap.Parts...)...)
}

func (c *checker) wantLinks(within *goquery.Selection) {
	for _, attribute := range []string{"href", "src"} {
		for _, address := range Attributes(within.Find("["+attribute+"]"), attribute) {
			if !c.want(address) && c.name == "404.html" && !strings.ContainsAny(address[:min(len(address), 1)], "/#") && !strings.Contains(address, ":") {
				c.report(address + " is relative, and this page is served at any address")
			}
		}
	}
}

// want notes a link to follow, unless it leads to another site.
func (c *checker) want(address string) (isForeign bool) {
	to, err := url.Parse(address)
	if err != nil || to.Scheme != "" && to.Host == "" || to.Host != "" && (to.Host != c.root.Host || !strings.HasPrefix(to.Path, c.root.Path)) {
		return true
	}
	to = (&url.URL{Path: c.root.Path + c.name}).ResolveReference(to)
	c.links[link{to.Path, to.Fragment}] = c.name
	return false
}

func (c *checker) wantInside(addresses ...string) {
	for _, address := range addresses {
		if c.want(address) {
			c.report(address + " is outside the site")
		}
	}
}

func (c *checker) follow(to link) {
	name, isInside := strings.CutPrefix(to.path, c.root.Path)
	if strings.HasSuffix(to.path, "/") {
		name += "index.html"
	}
	if _, exists := c.files[name]; !exists || !isInside {
		c.report("dead link " + to.path)
		return
	}
	if path.Base(name) == "index.md" { // a twin has the sections of its page
		name = strings.TrimSuffix(name, ".md") + ".html"
	}
	if ids := c.ids[name]; ids != nil && to.anchor != "" && to.anchor != "top" && !ids[to.anchor] {
		c.report("dead anchor " + to.path + "#" + to.anchor)
	}
}

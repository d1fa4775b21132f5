package hosting

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"slices"

	"docsite/internal/output"
)

// SitemapFile is the sitemap, or the index of several.
const SitemapFile = "sitemap.xml"

// maxSitemapURLs keeps a file within the protocol's 50,000 URLs and, with long ones, its 50 MiB.
const maxSitemapURLs = 25_000

// Sitemaps returns the sitemap of the pages at the escaped addresses under baseURL.
func Sitemaps(baseURL string, addresses []string) []output.File {
	list := func(name, set, item string, addresses []string) output.File {
		return output.File{Path: name, Write: func(w io.Writer) error {
			out := bufio.NewWriter(w)
			_, _ = fmt.Fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", set)
			start, end := "<"+item+"><loc>"+html.EscapeString(baseURL), "</loc></"+item+">\n"
			for _, address := range addresses {
				_, _ = out.WriteString(start + html.EscapeString(address) + end)
			}
			_, _ = fmt.Fprintf(out, "</%s>\n", set)
			return out.Flush()
		}}
	}
	if len(addresses) <= maxSitemapURLs {
		return []output.File{list(SitemapFile, "urlset", "url", addresses)}
	}
	var files []output.File
	var names []string
	for chunk := range slices.Chunk(addresses, maxSitemapURLs) {
		name := fmt.Sprintf("sitemap-%d.xml", len(files)+1)
		files, names = append(files, list(name, "urlset", "url", chunk)), append(names, name)
	}
	return append(files, list(SitemapFile, "sitemapindex", "sitemap", names))
}

// Robots returns a robots.txt that allows everything. baseURL may be "".
func Robots(baseURL string) string {
	text := "User-agent: *\nAllow: /\n"
	if baseURL != "" {
		text += "\nSitemap: " + baseURL + SitemapFile + "\n"
	}
	return text
}

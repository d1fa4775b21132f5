package testsite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

var (
	activeElements = strings.Fields("script style iframe frame object embed form svg math link meta base textarea button template noscript")
	voidElements   = strings.Fields("br col hr img input link meta wbr")
)

// Active describes whatever inside the selection could run a script or restyle the page.
func Active(within *goquery.Selection) []string {
	var found []string
	for _, element := range within.Find("*").Nodes {
		if slices.Contains(activeElements, element.Data) {
			found = append(found, "a <"+element.Data+"> element")
		}
		for _, attribute := range element.Attr {
			value := strings.ToLower(strings.Join(strings.Fields(attribute.Val), ""))
			runs := strings.HasPrefix(value, "javascript:") || strings.HasPrefix(value, "vbscript:") || strings.HasPrefix(value, "data:text")
			// Tables in a Markdown viewer align their cells by style.
			restyles := attribute.Key == "style" && !strings.HasPrefix(value, "text-align:")
			if strings.HasPrefix(attribute.Key, "on") || restyles || runs && (attribute.Key == "href" || attribute.Key == "src") {
				found = append(found, fmt.Sprintf("<%s %s=%q>", element.Data, attribute.Key, attribute.Val))
			}
		}
	}
	return found
}

// Unbalanced describes the first tag that lacks its other half. A browser would mend that silently,
// and might take the rest of the page into the element.
func Unbalanced(text string) []string {
	var open []string
	for tokens := html.NewTokenizer(strings.NewReader(text)); ; {
		kind := tokens.Next()
		name, _ := tokens.TagName()
		switch {
		case kind == html.ErrorToken && len(open) > 0:
			return []string{"<" + open[len(open)-1] + "> never ends"}
		case kind == html.ErrorToken:
			return nil
		case kind == html.StartTagToken && !slices.Contains(voidElements, string(name)):
			open = append(open, string(name))
		case kind == html.EndTagToken && (len(open) == 0 || open[len(open)-1] != string(name)):
			return []string{fmt.Sprintf("</%s> comes inside %v", name, open)}
		case kind == html.EndTagToken:
			open = open[:len(open)-1]
		}
	}
}

// IDs returns the ids inside the selection, and describes those that repeat.
func IDs(within *goquery.Selection) (ids map[string]bool, repeated []string) {
	ids = map[string]bool{}
	for _, id := range Attributes(within.Find("[id]"), "id") {
		if ids[id] {
			repeated = append(repeated, "the id "+id+" repeats")
		}
		ids[id] = true
	}
	return ids, repeated
}

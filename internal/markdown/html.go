package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"docsite/internal/diag"
)

var (
	voidElements = strings.Fields("br col hr img wbr")
	elements     = append(strings.Fields(`a abbr b bdi blockquote caption center cite code colgroup dd del details dfn div dl dt em
		figcaption figure h1 h2 h3 h4 h5 h6 i ins kbd li mark ol p pre q rp rt ruby s samp small span strong sub summary sup
		table tbody td tfoot th thead time tr u ul var`), voidElements...)
)

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowNoAttrs().OnElements(elements...)
	p.AllowAttrs("id", "title", "lang", "dir").Globally()
	// Addresses have been through resolve, like those of any other link.
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img", "col", "td", "th")
	p.AllowAttrs("colspan", "rowspan", "start", "span").Matching(bluemonday.Integer).OnElements("td", "th", "ol", "col")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("p", "div", "img", "td", "th")
	p.AllowAttrs("open").OnElements("details")
	return p
})

// openTag is an element of raw HTML that must end before the node that it stands in does.
type openTag struct {
	name   string
	parent ast.Node
}

func (r *rendering) inlineHTML(n *ast.RawHTML) {
	clean := r.sanitise(n.Segments.Value(r.source), n)
	r.editLines(n.Segments.Sliced(0, n.Segments.Len()), clean)
	replace(n, &made{html: clean})
}

func (r *rendering) htmlBlock(n *ast.HTMLBlock) {
	lines := slices.Clone(n.Lines().Sliced(0, n.Lines().Len()))
	if n.HasClosure() {
		lines = append(lines, n.ClosureLine)
	}
	var raw []byte
	for _, line := range lines {
		raw = append(raw, line.Value(r.source)...)
	}
	if opensWithMarkup(raw) {
		clean := r.sanitise(raw, n)
		if n.HTMLBlockType == ast.HTMLBlockType1 { // in the twin, only </pre> is left to end it
			clean += r.endTag("pre", n.Parent())
		}
		if bytes.HasSuffix(raw, []byte("\n")) && !strings.HasSuffix(clean, "\n") { // an open comment took the line's end
			clean += "\n"
		}
		r.editLines(lines, clean+blockEnd(n, clean))
		replace(n, &made{html: clean})
		return
	}
	// A script, or another generator's component: show it as the code that it is.
	code := strings.TrimRight(string(raw), "\n") + "\n"
	before := r.source[:lines[0].Start]
	if len(before) == 0 || bytes.HasSuffix(before, []byte("\n\n")) {
		r.editLines(lines, Fence("html", code))
	} else { // a fence may not count here, and would leave the script live
		r.editLines(lines, "<pre>"+asText(code)+"</pre>\n")
	}
	replace(n, &made{code: &Snippet{Text: code, IsBlock: true, Language: "html"}})
}

// blockEnd returns what keeps the twin's blocks apart once a comment between them is gone.
func blockEnd(n *ast.HTMLBlock, clean string) string {
	_, endsList := n.PreviousSibling().(*ast.List)
	switch isEmpty := strings.TrimSpace(clean) == ""; {
	case isEmpty && endsList:
		return separator + "\n"
	case !isEmpty && n.HTMLBlockType == ast.HTMLBlockType2:
		return "\n"
	}
	return ""
}

func opensWithMarkup(raw []byte) bool {
	tokens := html.NewTokenizer(bytes.NewReader(bytes.TrimSpace(raw)))
	if tokens.Next() == html.CommentToken {
		return bytes.HasPrefix(tokens.Raw(), []byte("<!--"))
	}
	name, _ := tokens.TagName()
	return slices.Contains(elements, string(name))
}

// asText also keeps the text from becoming a link in the twin, where Markdown may read it again.
var asText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "[", "&#91;", "`", "&#96;").Replace

// sanitise keeps harmless elements, drops comments, and turns any other tag into visible text.
func (r *rendering) sanitise(raw []byte, node ast.Node) string {
	var out strings.Builder
	pos := r.pos(node.Pos())
	for tokens := html.NewTokenizer(bytes.NewReader(raw)); ; {
		kind := tokens.Next()
		written := string(tokens.Raw())
		token := tokens.Token()
		if token.DataAtom == atom.H1 { // the page's title is its only level 1
			token.Data = "h2"
		}
		switch {
		case kind == html.ErrorToken:
			return out.String() + asText(written)
		case kind == html.TextToken:
			out.WriteString(asText(token.Data))
		case kind == html.CommentToken && strings.HasPrefix(written, "<!--"):
		case kind == html.CommentToken || kind == html.DoctypeToken || !slices.Contains(elements, token.Data):
			out.WriteString(asText(written))
		case kind == html.EndTagToken:
			out.WriteString(r.endTag(token.Data, node.Parent()))
		default:
			out.WriteString(r.startTag(token, node.Parent(), pos))
		}
	}
}

func (r *rendering) startTag(token html.Token, parent ast.Node, pos diag.Pos) string {
	var kept []html.Attribute
	alt := ""
	for _, attribute := range token.Attr {
		switch key := attribute.Key; {
		case key == "href" && token.Data == "a" || key == "src" && token.Data == "img":
			if attribute.Val = r.resolve(attribute.Val, key == "src", pos); attribute.Val == "" {
				continue
			}
		case key == "id" || key == "name" && token.Data == "a":
			if r.page == nil || attribute.Val == "" || r.isTaken(attribute.Val) {
				continue
			}
			attribute.Key, attribute.Val = "id", r.claim(attribute.Val)
		case key == "alt":
			alt = attribute.Val
		}
		kept = append(kept, attribute)
	}
	if token.Data == "img" && !slices.ContainsFunc(kept, func(a html.Attribute) bool { return a.Key == "src" }) {
		return asText(alt)
	}
	selfClosing := token.Type == html.SelfClosingTagToken
	token.Type, token.Attr = html.StartTagToken, kept
	tag := policy().Sanitize(token.String())
	switch {
	case slices.Contains(voidElements, token.Data):
	case selfClosing || len(r.openTags) >= maxNesting:
		tag += "</" + token.Data + ">"
	default:
		r.openTags = append(r.openTags, openTag{token.Data, parent})
		if token.Data == "a" {
			r.inLinks++
		}
	}
	return tag
}

// endTag ends the named element and those inside it. An end with no start could close the page's own.
func (r *rendering) endTag(name string, parent ast.Node) string {
	for i := len(r.openTags) - 1; i >= 0 && r.openTags[i].parent == parent; i-- {
		if r.openTags[i].name == name {
			return r.endTagsFrom(i)
		}
	}
	return ""
}

func (r *rendering) endTagsFrom(index int) string {
	ends := ""
	for _, tag := range slices.Backward(r.openTags[index:]) {
		ends += "</" + tag.name + ">"
		if tag.name == "a" {
			r.inLinks--
		}
	}
	r.openTags = r.openTags[:index]
	return ends
}

func (r *rendering) closeTags(parent ast.Node) {
	first := slices.IndexFunc(r.openTags, func(tag openTag) bool { return tag.parent == parent })
	if first < 0 {
		return
	}
	ends := r.endTagsFrom(first)
	parent.AppendChild(parent, &made{html: ends})
	for parent.Type() == ast.TypeInline {
		parent = parent.Parent()
	}
	if parent.Kind() == ast.KindDocument {
		r.edit(len(r.source), len(r.source), "\n\n"+ends)
	} else if parent.Lines().Len() > 0 {
		end := parent.Lines().At(parent.Lines().Len() - 1).Stop
		r.edit(end, end, ends)
	}
}

// editLines replaces lines in the twin, and keeps the new ones inside the same quote or list item.
func (r *rendering) editLines(lines []text.Segment, with string) {
	if len(lines) == 0 {
		return
	}
	start, end := lines[0].Start, lines[len(lines)-1].Stop
	if strings.Contains(strings.TrimSuffix(with, "\n"), "\n") {
		with = Indent(with, r.containerPrefix(start))
	}
	r.edit(start, end, with)
}

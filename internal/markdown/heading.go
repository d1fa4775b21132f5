package markdown

import (
	"bytes"
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"docsite/internal/words"
)

// appendWords appends the text of an inline node, or of a block's inline content, without the images in it.
func appendWords(out []byte, node ast.Node, source []byte) []byte {
	text, isText := node.(*ast.Text)
	if link, isLink := node.(*ast.AutoLink); isLink {
		return append(out, link.Label(source)...)
	}
	if !isText {
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			if child.Kind() != ast.KindImage {
				out = appendWords(out, child, source)
			}
		}
		return out
	}
	value := text.Value(source)
	if !text.IsRaw() {
		value = unescape(value)
	}
	out = append(out, value...)
	if text.SoftLineBreak() || text.HardLineBreak() {
		out = append(out, ' ')
	}
	return out
}

func unescape(text []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
}

// Anchor returns the id of a heading as GitHub makes it, so that links work in both places.
func Anchor(heading string) string {
	return cmp.Or(strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || c == '_' || unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(c)
		}
		return -1
	}, strings.TrimSpace(heading)), "section")
}

// madeID matches the ids of the frame around a page, and those of footnotes.
var madeID = pattern(`^(page:\w+|fn(ref\d*)?:\d+)$`)

func (r *rendering) isTaken(id string) bool {
	return r.page.Anchors[id] || slices.Contains(r.reserved, id) || strings.Contains(id, ":") && madeID().MatchString(id)
}

// claim returns the id, with a number after it where it is taken.
func (r *rendering) claim(wanted string) string {
	id := wanted
	for r.isTaken(id) {
		if r.repeats == nil {
			r.repeats = map[string]int{}
		}
		r.repeats[wanted]++
		id = wanted + "-" + strconv.Itoa(r.repeats[wanted])
	}
	r.page.Anchors[id] = true
	return id
}

// headingWords leaves out a badge or an icon, but reads the image of a heading that has nothing else.
func (r *rendering) headingWords(n ast.Node) (title string) {
	for ; n != nil && title == ""; n = n.FirstChild() {
		title = strings.TrimSpace(string(appendWords(nil, n, r.source)))
	}
	return title
}

var statedID = pattern(`\s*\{#([\pL\pN_.:-]+)\}$`)

// nameHeading returns a heading's words and its id, and takes a closing {#id} off it.
func (r *rendering) nameHeading(n *ast.Heading) (title, id string) {
	title = r.headingWords(n)
	last, endsInText := n.LastChild().(*ast.Text)
	if !endsInText || !strings.HasSuffix(title, "}") {
		return title, r.claim(Anchor(title))
	}
	match := statedID().FindStringSubmatch(title)
	if match == nil {
		return title, r.claim(Anchor(title))
	}
	// The parser may have cut the mark into several texts.
	for cut := last.Segment.Stop - len(match[0]); endsInText && last.Segment.Stop > cut; last, endsInText = last.PreviousSibling().(*ast.Text) {
		last.Segment.Stop = max(cut, last.Segment.Start)
	}
	return strings.TrimSuffix(title, match[0]), r.claim(match[1])
}

// liftTitle takes an opening level-1 heading as the page's title, unless the front matter states another.
// A comment, a logo in HTML or a link's definition may come before it.
func (r *rendering) liftTitle(root ast.Node) {
	node := root.FirstChild()
	for node != nil && (node.Kind() == ast.KindHTMLBlock || node.Kind() == ast.KindLinkReferenceDefinition) {
		node = node.NextSibling()
	}
	first, ok := node.(*ast.Heading)
	if !ok || first.Level != 1 || first.Lines().Len() == 0 {
		return
	}
	if r.statedTitle != "" && !strings.EqualFold(r.statedTitle, statedID().ReplaceAllString(r.headingWords(first), "")) {
		return
	}
	r.page.Title, r.page.TitleID = r.nameHeading(first)
	start := bytes.LastIndexByte(r.source[:first.Lines().At(0).Start], '\n') + 1
	end := r.lineEnd(first.Lines().At(first.Lines().Len()-1).Stop - 1)
	if !strings.HasPrefix(strings.TrimSpace(string(r.source[start:end])), "#") {
		end = r.lineEnd(end) // the line of = under it
	}
	r.edit(start, end, "\n") // keeps the blocks around it apart
	root.RemoveChild(root, first)
}

func (r *rendering) heading(n *ast.Heading) {
	if r.page == nil {
		n.Level = min(n.Level+2, 6)
		r.visitChildren(n)
		return
	}
	n.Level = max(n.Level, 2) // the page's title is its only level 1
	title, id := r.nameHeading(n)
	r.endSection()
	r.page.Sections = append(r.page.Sections, Section{Level: n.Level, ID: id, Title: title})
	r.visitChildren(n)
	r.words = r.words[:0]
	n.SetAttributeString("id", []byte(id))
	n.AppendChild(n, &made{html: `<a class="anchor" href="#` + html.EscapeString(id) + `" aria-label="` + words.LinkToSection + `"></a>`})
}

func (r *rendering) endSection() {
	if r.page != nil {
		r.page.Sections[len(r.page.Sections)-1].Text = strings.TrimSpace(string(r.words))
		r.words = r.words[:0]
	}
}

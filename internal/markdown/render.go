package markdown

import (
	"bytes"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/words"
)

// rendering is the work on one text: it rewrites goldmark's tree, and notes the twin's edits.
type rendering struct {
	Notes
	source []byte
	start  diag.Pos
	links  Links

	page        *Document // nil for catalog prose
	statedTitle string
	reserved    []string
	repeats     map[string]int
	locator     *source.Locator
	words       []byte // of the section so far

	edits        []edit
	openTags     []openTag
	addressBytes int
	inLinks      int
	defined      map[int]string // what the link definition at an offset resolved to
}

func newRendering(text []byte, start diag.Pos, links Links) *rendering {
	return &rendering{source: text, start: start, links: links}
}

func (r *rendering) run() []Part {
	if offset, reason := pastLimit(r.source); reason != "" {
		r.Findings.Add(source.Limit.At(r.pos(offset), "%s", reason).WithFix("split it, or put it in a fenced code block"))
		return []Part{{}}
	}
	engine := engines[dialect{page: r.page != nil, bareLinks: mayHoldBareLink(r.source)}]()
	root := engine.Parser().Parse(text.NewReader(r.source))
	if r.page != nil {
		r.liftTitle(root)
	} else {
		r.endLead(root)
	}
	r.visitChildren(root)
	r.endSection()
	parts := renderParts(engine, r.source, root)
	r.writeTwin(parts)
	return parts
}

func (r *rendering) pos(offset int) diag.Pos {
	if r.page == nil {
		return r.start
	}
	if r.locator == nil {
		r.locator = source.NewLocator(r.start.File, r.source)
	}
	pos := r.locator.At(max(offset, 0))
	pos.Line += r.start.Line - 1
	return pos
}

func (r *rendering) visitChildren(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; {
		next := child.NextSibling()
		r.visit(child)
		child = next
	}
	r.closeTags(parent)
}

func (r *rendering) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		r.noteWords(n)
		r.escapeStrays(n)
	case *ast.CodeSpan:
		r.codeSpan(n)
	case *ast.Heading:
		r.heading(n)
	case *ast.Link:
		r.link(n, &n.Destination, n.Reference != nil)
	case *ast.Image:
		r.link(n, &n.Destination, n.Reference != nil)
	case *ast.AutoLink:
		r.autoLink(n)
	case *ast.LinkReferenceDefinition:
		r.definition(n)
	case *ast.FencedCodeBlock:
		r.closeFence(n)
		r.codeBlock(n, string(n.Language(r.source)))
	case *ast.CodeBlock:
		r.codeBlock(n, "")
	case *ast.HTMLBlock:
		r.htmlBlock(n)
	case *ast.RawHTML:
		r.inlineHTML(n)
	case *ast.Blockquote:
		r.alert(n)
		r.visitChildren(n)
	case *extast.Table:
		r.visitChildren(n)
		n.Parent().InsertBefore(n.Parent(), n, &made{html: `<div class="table" tabindex="0" role="group" aria-label="` + words.Table + `">`})
		n.Parent().InsertAfter(n.Parent(), n, &made{html: "</div>\n"})
	case *extast.TaskCheckBox:
		state := `aria-label="` + words.TaskOpen + `"`
		if n.IsChecked {
			state = `aria-label="` + words.TaskDone + `" checked`
		}
		replace(n, &made{html: `<input type="checkbox" disabled ` + state + `> `})
	case *made:
		r.directive(n)
	default:
		r.visitChildren(n)
		if r.page != nil && n.Type() == ast.TypeBlock {
			r.words = append(r.words, ' ')
		}
	}
}

func replace(old, with ast.Node) { old.Parent().ReplaceChild(old.Parent(), old, with) }

func (r *rendering) noteWords(n ast.Node) {
	if r.page != nil {
		r.words = appendWords(r.words, n, r.source)
	}
}

func (r *rendering) codeSpan(n *ast.CodeSpan) {
	r.noteWords(n)
	first, ok := n.FirstChild().(*ast.Text)
	if !ok {
		return
	}
	code := string(appendWords(nil, n, r.source))
	r.Snippets = append(r.Snippets, Snippet{Text: code, Pos: r.pos(first.Segment.Start)})
	if r.inLinks > 0 {
		return
	}
	if address := r.links.Named(code); address != "" {
		link := ast.NewLink()
		link.Destination = []byte(address)
		replace(n, link)
		link.AppendChild(link, n)
	}
}

func (r *rendering) codeBlock(n ast.Node, info string) {
	// Other generators put their options right after the language: js{1,3}, rust,linenos.
	if end := strings.IndexFunc(info, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("+#-_", c)
	}); end >= 0 {
		info = info[:end]
	}
	snippet := Snippet{Text: string(n.Lines().Value(r.source)), IsBlock: true, Language: strings.ToLower(info)}
	if n.Lines().Len() > 0 {
		snippet.Pos = r.pos(n.Lines().At(0).Start)
		r.Snippets = append(r.Snippets, snippet)
	}
	replace(n, &made{code: &snippet})
}

// alert turns a quote that opens with a line such as [!NOTE] into a callout.
func (r *rendering) alert(quote *ast.Blockquote) {
	first, ok := quote.FirstChild().(*ast.Paragraph)
	if !ok || first.Lines().Len() == 0 {
		return
	}
	line := first.Lines().At(0)
	marker, opens := bytes.CutPrefix(bytes.TrimSpace(line.Value(r.source)), []byte("[!"))
	kind, closes := strings.CutSuffix(strings.ToLower(string(marker)), "]")
	title := words.Alerts[kind]
	if !opens || !closes || title == "" {
		return
	}
	for {
		child, isText := first.FirstChild().(*ast.Text)
		if !isText || child.Segment.Start >= line.Stop {
			break
		}
		first.RemoveChild(first, child)
	}
	quote.SetAttributeString("class", []byte("callout "+kind))
	quote.InsertBefore(quote, first, &made{html: `<p class="callout-title">` + html.EscapeString(title) + "</p>\n"})
	if !first.HasChildren() {
		quote.RemoveChild(quote, first)
	}
}

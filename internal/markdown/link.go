package markdown

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"docsite/internal/diag"
)

var (
	scheme      = pattern(`^[a-z][a-z0-9+.-]*:`)
	inlineImage = pattern(`^data:image/(png|gif|jpeg|webp|avif);`)
)

// resolve returns the address to publish for a destination, or "" when there is none to publish.
func (r *rendering) resolve(destination string, isImage bool, pos diag.Pos) string {
	// Browsers skip spaces and control characters when they read a scheme.
	bare := strings.ToLower(strings.Map(func(c rune) rune {
		if c <= ' ' {
			return -1
		}
		return c
	}, destination))
	switch found := scheme().FindString(bare); {
	case found == "" && !strings.HasPrefix(bare, "//"):
		return r.links.Resolve(destination, pos)
	case slices.Contains([]string{"javascript:", "vbscript:", "data:", "file:", "blob:"}, found) && (!isImage || !inlineImage().MatchString(bare)):
		r.Findings.Add(unsafeLink.At(pos, "a link to a %s address is published as plain text", found))
		return ""
	}
	return destination
}

// offsetOf returns where a slice of the source starts in it, or -1 for any other slice.
func (r *rendering) offsetOf(part []byte) int {
	offset := cap(r.source) - cap(part)
	if len(part) == 0 || offset < 0 || offset >= len(r.source) || &r.source[offset] != &part[0] {
		return -1
	}
	return offset
}

// rewrite resolves a destination. Every use of a link definition shares the definition's result.
func (r *rendering) rewrite(destination []byte, isImage bool, fallback int) (address string, offset int, first bool) {
	offset = r.offsetOf(destination)
	if address, done := r.defined[offset]; done {
		return address, offset, false
	}
	if offset >= 0 {
		fallback = offset
	}
	address = r.resolve(string(unescape(destination)), isImage, r.pos(fallback))
	if offset >= 0 {
		if r.defined == nil {
			r.defined = map[int]string{}
		}
		r.defined[offset] = address
	}
	return address, offset, offset >= 0
}

var twinEscaper = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", "|", "%7C", `\`, "%5C")

func (r *rendering) editDestination(offset int, destination []byte, address string) {
	switch {
	case address == "" && r.source[offset-1] != '<':
		r.edit(offset, offset+len(destination), "<>")
	case address != string(unescape(destination)):
		r.edit(offset, offset+len(destination), twinEscaper.Replace(address))
	}
}

func (r *rendering) definition(n *ast.LinkReferenceDefinition) {
	if r.page == nil && bytes.HasPrefix(n.Label, []byte("^")) { // a viewer would read it as a footnote, with markup in it
		r.editLines(n.Lines().Sliced(0, n.Lines().Len()), separator)
	}
	if address, offset, first := r.rewrite(n.Destination, true, n.Pos()); first {
		r.editDestination(offset, n.Destination, address)
	}
}

// link rewrites a link or an image. One that leads nowhere leaves its words behind.
func (r *rendering) link(n ast.Node, destination *[]byte, isReference bool) {
	isImage := n.Kind() == ast.KindImage
	written := *destination
	if !r.mayRepeat(written, n.Pos()) {
		n.Parent().RemoveChild(n.Parent(), n)
		return
	}
	address, offset, first := r.rewrite(written, isImage, n.Pos())
	if first && (address != "" || isReference || !r.unlinkInTwin(n, offset, offset+len(written))) {
		r.editDestination(offset, written, address)
	}
	r.inLinks++
	r.visitChildren(n)
	r.inLinks--
	if address != "" {
		if address != string(unescape(written)) {
			*destination = []byte(address)
		}
		return
	}
	for parent := n.Parent(); n.HasChildren(); {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	n.Parent().RemoveChild(n.Parent(), n)
}

// unlinkInTwin takes the brackets off a link of the usual form, [words](destination).
func (r *rendering) unlinkInTwin(n ast.Node, start, end int) bool {
	opening := "["
	if n.Kind() == ast.KindImage {
		opening = "!["
	}
	usual := n.Pos() >= 0 && bytes.HasPrefix(r.source[n.Pos():], []byte(opening)) &&
		bytes.HasSuffix(r.source[:start], []byte("](")) && bytes.HasPrefix(r.source[end:], []byte(")"))
	if usual {
		r.edit(n.Pos(), n.Pos()+len(opening), "")
		r.edit(start-len("]("), end+len(")"), "")
	}
	return usual
}

func (r *rendering) autoLink(n *ast.AutoLink) {
	r.noteWords(n)
	label := n.Label(r.source)
	offset := r.offsetOf(label)
	if n.AutoLinkType == ast.AutoLinkEmail || r.resolve(string(n.URL(r.source)), false, r.pos(offset)) != "" {
		return
	}
	replace(n, &made{html: html.EscapeString(string(label))})
	if offset > 0 {
		r.edit(offset-len("<"), offset+len(label)+len(">"), Escape(string(label)))
	}
}

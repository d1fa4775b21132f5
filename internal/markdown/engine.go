package markdown

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// pattern compiles on first use, to keep the program's start short.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// dialect is a set of extensions. Looking for bare links stops at every space, which doubles
// the cost of parsing, so a text that can hold none goes without.
type dialect struct{ page, bareLinks bool }

var engines = func() map[dialect]func() goldmark.Markdown {
	all := map[dialect]func() goldmark.Markdown{}
	for _, d := range []dialect{{false, false}, {false, true}, {true, false}, {true, true}} {
		all[d] = sync.OnceValue(d.newEngine)
	}
	return all
}()

func (d dialect) newEngine() goldmark.Markdown {
	engine := goldmark.New(goldmark.WithExtensions(
		// The default, a style attribute, is blocked by the site's Content-Security-Policy.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.TaskList))
	engine.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(madeRenderer{}, 100)))
	if d.bareLinks {
		extension.Linkify.Extend(engine)
	}
	if d.page {
		extension.Footnote.Extend(engine)
		engine.Parser().AddOptions(parser.WithBlockParsers(util.Prioritized(directiveParser{}, 100)))
	}
	return engine
}

var kindMade = ast.NewNodeKind("Made")

// made stands in the tree for what this package renders itself: HTML that is known to be safe,
// a code block or a directive.
type made struct {
	ast.BaseBlock
	html      string
	code      *Snippet
	directive *Directive
}

func (*made) Kind() ast.NodeKind { return kindMade }
func (*made) IsRaw() bool        { return true }

func (m *made) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

type madeRenderer struct{}

func (madeRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(kindMade, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			w.(*partWriter).add(node.(*made))
		}
		return ast.WalkContinue, nil
	})
}

// partWriter collects goldmark's HTML, and cuts it at code blocks and directives.
type partWriter struct {
	bytes.Buffer
	parts  []Part
	pieces []piece
}

var partWriters = sync.Pool{New: func() any { return &partWriter{} }}

func (w *partWriter) Buffered() int { return w.Len() }
func (w *partWriter) Flush() error  { return nil }

func (w *partWriter) add(m *made) {
	w.WriteString(m.html)
	switch {
	case m.code != nil:
		w.endPiece(m.code)
	case m.directive != nil:
		w.endPart(m.directive)
	}
}

func (w *partWriter) endPiece(code *Snippet) {
	w.pieces = append(w.pieces, piece{w.String(), code})
	w.Reset()
}

func (w *partWriter) endPart(directive *Directive) {
	w.endPiece(nil)
	w.parts, w.pieces = append(w.parts, Part{Directive: directive, pieces: w.pieces}), nil
}

func renderParts(engine goldmark.Markdown, source []byte, root ast.Node) []Part {
	w := partWriters.Get().(*partWriter)
	defer partWriters.Put(w)
	_ = engine.Renderer().Render(w, source, root) // only a failed write can fail, and this is memory
	w.endPart(nil)
	parts := w.parts
	w.parts = nil
	return parts
}

package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"docsite/internal/diag"
	"docsite/internal/spell"
)

// Directives names the directives. A line that names any other is another generator's, and stays text.
var Directives = []string{"envelope", "codes", "fields", "parity"}

// Directive is a line such as ::codes{group="Editing"}.
type Directive struct {
	Name      string
	Arguments []Argument
	Pos       diag.Pos

	line text.Segment
}

// Argument is one name=value of a directive.
type Argument struct {
	Name, Value string
	Pos         diag.Pos
}

// Get returns the value of an argument, or "".
func (d *Directive) Get(name string) string {
	for _, argument := range d.Arguments {
		if argument.Name == name {
			return argument.Value
		}
	}
	return ""
}

var (
	directiveLine = pattern(`^::([A-Za-z]+)\s*(\{.*)?$`)
	argument      = pattern(`^[\s,]*(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"',{}]+))`)
)

type directiveParser struct{}

func (directiveParser) Trigger() []byte             { return []byte{':'} }
func (directiveParser) CanInterruptParagraph() bool { return true }
func (directiveParser) CanAcceptIndentedLine() bool { return false }

func (directiveParser) Close(ast.Node, text.Reader, parser.Context) {}

func (directiveParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (directiveParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	for ; parent != nil; parent = parent.Parent() {
		if parent.Kind() == extast.KindFootnote { // it moves to the end of the HTML, but not of the twin
			return nil, parser.NoChildren
		}
	}
	_, line := reader.PeekLine()
	line = line.TrimLeftSpace(reader.Source())
	line = line.TrimRightSpace(reader.Source())
	match := directiveLine().FindSubmatch(reader.Source()[line.Start:line.Stop])
	if match == nil || meantDirective(string(match[1])) == "" {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &made{directive: &Directive{Name: string(match[1]), line: line}}, parser.NoChildren
}

// meantDirective returns the directive that name is, or is one slip away from.
func meantDirective(name string) string {
	i := slices.IndexFunc(Directives, func(known string) bool { return spell.Distance(strings.ToLower(name), known, 1) <= 1 })
	if i < 0 {
		return ""
	}
	return Directives[i]
}

func (r *rendering) directive(n *made) {
	d := n.directive
	if d == nil {
		return
	}
	d.Pos = r.pos(d.line.Start)
	line := string(r.source[d.line.Start:d.line.Stop])
	if meant := meantDirective(d.Name); meant != d.Name {
		r.Findings.Add(nearDirective.At(d.Pos, "::%s is no directive, so it is published as text", d.Name).WithFix("did you mean ::%s?", meant))
		n.directive, n.html = nil, "<p>"+asText(line)+"</p>\n"
		r.edit(d.line.Start, d.line.Stop, Escape(line))
		return
	}
	_, rest, hasArguments := strings.Cut(line, "{")
	for hasArguments {
		match := argument().FindStringSubmatch(rest)
		pos := r.pos(d.line.Stop - len(strings.TrimLeft(rest, " \t,")))
		if match == nil {
			if strings.Trim(rest, " \t,") != "}" {
				r.Findings.Add(BadDirective.At(pos, "cannot read the arguments of ::%s from here", d.Name))
				n.directive = nil
				return
			}
			break
		}
		d.Arguments = append(d.Arguments, Argument{Name: match[1], Value: match[2] + match[3] + match[4], Pos: pos})
		rest = rest[len(match[0]):]
	}
	r.edits = append(r.edits, edit{start: d.line.Start, end: d.line.Stop, directive: d})
}

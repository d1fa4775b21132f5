package tree

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"docsite/internal/diag"
	"docsite/internal/source"
)

var errTooDeep = errors.New("too deep")

// ParseJSON reads one JSON value. It returns nil after a mistake, and for a text that is blank.
func ParseJSON(name string, text []byte) (*Node, diag.List) { return ParseJSONWithout(name, text, nil) }

// ParseJSONWithout is ParseJSON, but spends no memory on the members that omit picks. It gives
// omit the names that lead to a member; the items of a list have none.
func ParseJSONWithout(name string, text []byte, omit func(path []string) bool) (*Node, diag.List) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	p := jsonParser{
		text:    text,
		omit:    omit,
		decoder: jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)),
		locator: source.NewLocator(name, text),
	}
	node, err := p.value(0)
	if errors.Is(err, errTooDeep) {
		return nil, diag.List{tooDeep(p.next())}
	}
	pos := p.next()
	if err == nil {
		if _, err = p.decoder.ReadToken(); errors.Is(err, io.EOF) {
			return node, nil
		}
		err = errors.New("more text follows the value")
	}
	if mistake, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		pos, err = p.locator.At(int(mistake.ByteOffset)), mistake.Err
	}
	return nil, diag.List{source.Syntax.At(pos, "invalid JSON: %v", err).
		WithFix("%s", cmp.Or(pastedFix(text, pos.Line),
			"check the quotes, commas and brackets here; JSON allows no comments and no comma after the last item"))}
}

type jsonParser struct {
	text    []byte
	decoder *jsontext.Decoder
	locator *source.Locator
	omit    func(path []string) bool
	path    []string
}

// next returns the position of the token that the decoder will read next.
func (p *jsonParser) next() diag.Pos {
	rest := bytes.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:")
	return p.locator.At(len(p.text) - len(rest))
}

func (p *jsonParser) value(depth int) (*Node, error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	node := &Node{Pos: p.next()}
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '[':
		node.Kind = List
		return node, p.items(node, depth+1)
	case '{':
		node.Kind = Map
		return node, p.members(node, depth+1)
	case '"':
		node.Kind = String
	case '0':
		node.Kind = Number
	case 't', 'f':
		node.Kind = Bool
	}
	node.Text = token.String()
	return node, nil
}

func (p *jsonParser) items(list *Node, depth int) error {
	for p.decoder.PeekKind() != ']' {
		item, err := p.value(depth)
		if err != nil {
			return err
		}
		list.Items = append(list.Items, item)
	}
	_, err := p.decoder.ReadToken()
	return err
}

func (p *jsonParser) members(object *Node, depth int) error {
	for {
		pos := p.next()
		token, err := p.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		name := token.String()
		var value *Node
		if p.path = append(p.path, name); p.omit != nil && p.omit(p.path) {
			err = p.decoder.SkipValue()
		} else if value, err = p.value(depth); err == nil {
			object.Members = append(object.Members, Member{Name: name, Value: value, Pos: pos})
		}
		if err != nil {
			return err
		}
		p.path = p.path[:len(p.path)-1]
	}
}

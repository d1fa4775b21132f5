package tree

import "github.com/go-json-experiment/json/jsontext"

// AppendJSON appends the node as JSON on one line.
func (n *Node) AppendJSON(dst []byte) []byte {
	w := writer{out: dst}
	w.value(n, 0)
	return w.out
}

// JSON returns the node as JSON on one line.
func (n *Node) JSON() string { return string(n.AppendJSON(nil)) }

// MarshalJSON lets a node stand inside a value that a JSON library encodes.
func (n *Node) MarshalJSON() ([]byte, error) { return n.AppendJSON(nil), nil }

// Indented returns the node as JSON for people to read.
func (n *Node) Indented() string { return string(n.AppendIndented(nil, nil)) }

// Token is where a scalar or a member's name stands in written JSON.
type Token struct {
	Kind       Kind
	IsName     bool
	Start, End int32
}

// AppendIndented appends the node as JSON for people to read, and tells seen of each token
// unless seen is nil, so that the text can be highlighted without being lexed.
func (n *Node) AppendIndented(dst []byte, seen func(Token)) []byte {
	w := writer{out: dst, indent: true, seen: seen}
	w.value(n, 0)
	return w.out
}

// AppendQuoted appends text as a JSON string.
func AppendQuoted(dst []byte, text string) []byte {
	// The only error is invalid UTF-8, which has then been replaced.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}

type writer struct {
	out    []byte
	indent bool
	seen   func(Token)
}

func (w *writer) value(n *Node, depth int) {
	start := int32(len(w.out))
	switch {
	case n == nil || n.Kind == Null:
		w.out = append(w.out, "null"...)
		w.token(Token{Kind: Null, Start: start})
		return
	case n.Kind == List:
		w.list(n, depth)
		return
	case n.Kind == Map:
		w.object(n, depth)
		return
	case n.Kind == String:
		w.out = AppendQuoted(w.out, n.Text)
	case n.Kind == Number:
		w.out = append(w.out, n.Text...)
	case n.IsTrue():
		w.out = append(w.out, "true"...)
	default:
		w.out = append(w.out, "false"...)
	}
	w.token(Token{Kind: n.Kind, Start: start})
}

func (w *writer) token(token Token) {
	if w.seen != nil {
		token.End = int32(len(w.out))
		w.seen(token)
	}
}

func (w *writer) list(n *Node, depth int) {
	w.out = append(w.out, '[')
	for i, item := range n.Items {
		w.separate(i, depth+1)
		w.value(item, depth+1)
	}
	w.end(']', len(n.Items), depth)
}

func (w *writer) object(n *Node, depth int) {
	w.out = append(w.out, '{')
	for i := range n.Members {
		w.separate(i, depth+1)
		start := int32(len(w.out))
		w.out = AppendQuoted(w.out, n.Members[i].Name)
		w.token(Token{Kind: String, IsName: true, Start: start})
		w.out = append(w.out, ':')
		if w.indent {
			w.out = append(w.out, ' ')
		}
		w.value(n.Members[i].Value, depth+1)
	}
	w.end('}', len(n.Members), depth)
}

func (w *writer) separate(index, depth int) {
	if index > 0 {
		w.out = append(w.out, ',')
	}
	if w.indent {
		w.out = append(w.out, '\n')
		for range depth {
			w.out = append(w.out, ' ', ' ')
		}
	}
}

func (w *writer) end(bracket byte, length, depth int) {
	if length > 0 {
		w.separate(0, depth)
	}
	w.out = append(w.out, bracket)
}

package published

import (
	"bufio"

	"docsite/internal/tree"
)

// object is the text of a JSON object that is not yet closed. Most of errors.json is names, and
// making a tree of them first would take longer than writing them.
type object []byte

func (o object) name(name string) object {
	if o[len(o)-1] != '{' {
		o = append(o, ',')
	}
	return append(tree.AppendQuoted(o, name), ':')
}

func (o object) text(name, text string) object { return tree.AppendQuoted(o.name(name), text) }

func (o object) value(name string, value *tree.Node) object { return value.AppendJSON(o.name(name)) }

func (o object) members(of *tree.Node) object {
	for _, member := range of.Members {
		o = o.value(member.Name, member.Value)
	}
	return o
}

func names[T any](o object, key string, items []T, name func(T) string) object {
	o = append(o.name(key), '[')
	for i, item := range items {
		if i > 0 {
			o = append(o, ',')
		}
		o = tree.AppendQuoted(o, name(item))
	}
	return append(o, ']')
}

// lineWriter writes the lists of one object, an item on each line. Flush reports the first failed write.
type lineWriter struct {
	*bufio.Writer
	line             []byte
	inList, hasItems bool
}

func (w *lineWriter) write(data []byte) { _, _ = w.Write(data) }

func (w *lineWriter) open(name string) {
	if w.inList {
		w.write([]byte("]"))
	}
	w.write([]byte(",\n\"" + name + "\":["))
	w.inList, w.hasItems = true, false
}

func (w *lineWriter) nextLine() []byte {
	line := w.line[:0]
	if w.hasItems {
		line = append(line, ',')
	}
	w.hasItems = true
	return append(line, '\n')
}

// start begins an item that is an object, which the method object ends.
func (w *lineWriter) start() object { return append(w.nextLine(), '{') }

func (w *lineWriter) object(o object) {
	w.line = append(o, '}')
	w.write(w.line)
}

func (w *lineWriter) text(text string) {
	w.line = tree.AppendQuoted(w.nextLine(), text)
	w.write(w.line)
}

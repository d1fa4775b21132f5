package browsertest_test

import (
	"cmp"
	"fmt"
	"strings"

	"docsite/internal/envelope"
	"docsite/internal/tree"
)

// dialect is how a language prints a value that it read from JSON.
type dialect struct {
	yes, no, null, padding string
	key                    func(string) string
}

func singleQuoted(text string) string {
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		return quoted(text)
	}
	return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`, "\n", `\n`).Replace(text) + "'"
}

func quoted(text string) string { return tree.NewString(text).JSON() }

var (
	python = dialect{"True", "False", "None", "", singleQuoted}
	node   = dialect{"true", "false", "null", " ", func(key string) string {
		if strings.ContainsAny(key, "-./ ") {
			return singleQuoted(key)
		}
		return key
	}}
)

func (d dialect) print(n *tree.Node) string {
	var items []string
	switch n.Kind {
	case tree.Null:
		return d.null
	case tree.Bool:
		if n.IsTrue() {
			return d.yes
		}
		return d.no
	case tree.String:
		return singleQuoted(n.Text)
	case tree.List:
		for _, item := range n.Items {
			items = append(items, d.print(item))
		}
		return "[" + d.padding + strings.Join(items, ", ") + d.padding + "]"
	case tree.Map:
		for _, member := range n.Members {
			items = append(items, d.key(member.Name)+": "+d.print(member.Value))
		}
		return "{" + d.padding + strings.Join(items, ", ") + d.padding + "}"
	}
	return n.Text
}

// curl returns what curl -i prints for an answer.
func curl(x *envelope.Example) string {
	text := fmt.Sprintf("HTTP/1.1 %s\r\ndate: Tue, 05 Jan 2027 10:00:01 GMT\r\n", envelope.StatusText(cmp.Or(x.Status, 200)))
	for _, header := range x.Headers {
		text += strings.ToLower(header.Name) + ": " + header.Value + "\r\n"
	}
	text += "keep-alive: timeout=5, max=1000\r\n\r\n"
	if x.Body != nil {
		text += x.Body.JSON()
	}
	return text
}

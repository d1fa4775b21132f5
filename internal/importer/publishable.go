package importer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

// localLink matches a link into the site on which an API's description was meant to be shown.
var localLink = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`!?\[([^\[\]]*)\]\((?:#|\.{1,2}/|/[^/]|[\w-]+(?:/|\.(?:md|html)))[^\s()]*(?: "[^"]*")?\)`)
})

// publishable returns a copy of a value with each key once, and without credentials or links that would lead nowhere.
func (m *merger) publishable(n *tree.Node) *tree.Node { return m.masked(n, "", "") }

// masked knows a value's key, and the field that it is an example of, since either can tell a credential from an id.
func (m *merger) masked(n *tree.Node, key, field string) *tree.Node {
	clean := &tree.Node{Kind: n.Kind, Text: n.Text}
	if n.Is(tree.String) {
		clean.Text = secret.Redact(n.Text)
		for _, name := range []string{key, field} {
			if name != "" && secret.FindNamed(name, clean.Text) != "" {
				clean.Text = strings.TrimPrefix(secret.Redact(name+": "+clean.Text), name+": ")
			}
		}
		m.hasMasked = m.hasMasked || clean.Text != n.Text
		if m.hasForeignLinks && slices.Contains([]string{"description", "meaning", "action", "note"}, key) && strings.Contains(clean.Text, "](") {
			linked := clean.Text
			clean.Text = localLink().ReplaceAllString(linked, "$1")
			m.hasUnlinked = m.hasUnlinked || clean.Text != linked
		}
	}
	for _, item := range n.Items {
		clean.Items = append(clean.Items, m.masked(item, key, field))
	}
	seen := map[string]bool{}
	for _, member := range n.Members {
		inner := member.Name
		if catalog.IsSchemaKeyword(inner) {
			inner = field
		}
		if !seen[member.Name] && secret.Find(member.Name) == "" {
			seen[member.Name] = true
			clean.With(member.Name, m.masked(member.Value, member.Name, inner))
		}
	}
	return clean
}

// loadable leaves out of each definition the keys that the catalog's loader refuses, so that the
// format's rules stand in one place. The definitions' positions are in the source.
func (m *merger) loadable(section string, definitions []tree.Member) {
	const batch = 1000 // bounds the memory that loading takes
	if len(definitions) == 0 || len(definitions) <= batch && refusal(section, definitions...) == "" {
		return
	}
	if half := len(definitions) / 2; half > 0 {
		m.loadable(section, definitions[:half])
		m.loadable(section, definitions[half:])
		return
	}
	definition := definitions[0]
	keys := definition.Value.Members
	definition.Value.Members = nil
	for _, key := range keys {
		definition.Value.With(key.Name, key.Value)
		if why := refusal(section, definition); why != "" {
			definition.Value.Members = slices.Delete(definition.Value.Members, len(definition.Value.Members)-1, len(definition.Value.Members))
			m.findings.Add(leftOut.At(definition.Pos, "the %s of %q was left out: %s", key.Name, definition.Name, why))
		}
	}
}

// refusal returns the first thing that is wrong with definitions by themselves, or "".
func refusal(section string, definitions ...tree.Member) string {
	document := tree.NewMap().
		With("service", tree.NewMap().With("surfaces", tree.NewList())).
		With(section, &tree.Node{Kind: tree.Map, Members: definitions})
	_, findings := catalog.Merge([]*catalog.Part{catalog.NewPart([]*tree.Node{document}, nil)})
	for _, f := range findings {
		if f.Severity == diag.Error {
			return f.Message
		}
	}
	return ""
}

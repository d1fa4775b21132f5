package catalog

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"docsite/internal/diag"
	"docsite/internal/secret"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// reader collects the mistakes of the values that codecs read.
type reader struct {
	key      string // whose value is being read
	findings diag.List
}

func (r *reader) wrongKind(n *tree.Node, want string) diag.Finding {
	return invalidValue.At(n.Pos, "%s must be %s, not %s", r.key, want, n.Describe()).WithFix("write %s here", want)
}

func (r *reader) invalid(n *tree.Node, want string) {
	if !n.IsScalar() {
		r.findings.Add(r.wrongKind(n, want))
		return
	}
	r.findings.Add(invalidValue.At(n.Pos, "%s cannot be %.80q", r.key, secret.Redact(n.Text)).WithFix("use %s", want))
}

func (r *reader) notOneOf(n *tree.Node, words []string) {
	want := "one of " + strings.Join(words, ", ")
	if near := spell.Nearest(n.Text, slices.Values(words)); near != "" && n.Text != "" {
		want = near + ", or another " + want
	}
	r.invalid(n, want)
}

func (r *reader) unknownKey(member tree.Member, known []string) {
	finding := unknownKey.At(member.Pos, "unknown key %.80q", secret.Redact(member.Name))
	switch near := spell.Nearest(member.Name, slices.Values(known)); {
	case near != "":
		finding = finding.WithFix("did you mean %q?", near)
	case member.Value.Kind == tree.Null && strings.Contains(member.Name, " "):
		finding = finding.WithFix("inside braces, put text that holds a comma in quotes")
	case len(known) < 30:
		finding = finding.WithFix("use one of %s, or start your own key with x-", strings.Join(known, ", "))
	}
	r.findings.Add(finding)
}

// maxSuggestions keeps a catalog with thousands of broken references from being compared in full.
const maxSuggestions = 200

func (r *reader) unknownName(noun string, name Ref, known iter.Seq[string], subject diag.Subject) {
	finding := unknownName.At(name.Pos, "there is no %s %q", noun, name.Name).
		WithFix("define the %s, or remove this mention of it", noun).About(subject)
	if len(r.findings) < maxSuggestions {
		if near := spell.Nearest(name.Name, known); near != "" {
			finding = finding.WithFix("did you mean %q?", near)
		}
	}
	r.findings.Add(finding)
}

func (r *reader) refuseSecret(pos diag.Pos, kind string) {
	if kind != "" {
		r.findings.Add(credential.At(pos, "this value holds what looks like %s", kind))
	}
}

func (r *reader) definedTwice(noun, name string, second, first diag.Pos) diag.Finding {
	return duplicate.At(second, "%s %q is defined twice, here and at %s", noun, name, first)
}

// members returns the members of a mapping, each name once. An empty value has none.
func (r *reader) members(n *tree.Node) []tree.Member {
	if n.Kind != tree.Map && n.Kind != tree.Null {
		r.findings.Add(r.wrongKind(n, "a mapping").WithFix("write key: value lines under it, or {} for none"))
	}
	return r.unique(n.Members)
}

// mapping is members, for a mapping whose names are the catalog's own.
func (r *reader) mapping(n *tree.Node) []tree.Member {
	members := r.members(n)
	if slices.ContainsFunc(members, func(m tree.Member) bool { return nameFault(m.Name) != "" || secret.Find(m.Name) != "" }) {
		return slices.DeleteFunc(slices.Clone(members), func(m tree.Member) bool { return !r.validName(m) })
	}
	return members
}

func (r *reader) unique(members []tree.Member) []tree.Member {
	if len(members) <= 16 && !hasRepeat(members) {
		return members
	}
	first := make(map[string]diag.Pos, len(members))
	return slices.DeleteFunc(slices.Clone(members), func(member tree.Member) bool {
		pos, repeated := first[member.Name]
		if repeated {
			r.findings.Add(r.definedTwice("the key", member.Name, member.Pos, pos))
		} else {
			first[member.Name] = member.Pos
		}
		return repeated
	})
}

func hasRepeat(members []tree.Member) bool {
	for i := range members {
		for j := range i {
			if members[i].Name == members[j].Name {
				return true
			}
		}
	}
	return false
}

// MaxName is the most bytes that the name of a code, tool, operation or field may hold.
const MaxName = 1000

func nameFault(name string) string {
	switch {
	case strings.TrimSpace(name) == "":
		return "is empty"
	case len(name) > MaxName:
		return "is longer than 1000 bytes"
	case strings.ContainsFunc(name, unicode.IsControl):
		return "holds a line break or another control character"
	}
	return ""
}

func (r *reader) validName(member tree.Member) bool {
	r.refuseSecret(member.Pos, secret.Find(member.Name))
	fault := nameFault(member.Name)
	if fault != "" {
		r.findings.Add(invalidValue.At(member.Pos, "this name %s", fault).WithFix("use the name that goes on the wire"))
	}
	return fault == ""
}

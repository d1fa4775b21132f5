package catalog

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"docsite/internal/diag"
	"docsite/internal/secret"
	"docsite/internal/source"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// reader collects the mistakes of the values that codecs read.
type reader struct {
	key      string // whose value is being read
	findings diag.List
	compared int // how many names have been searched for a suggestion

	mistakes, counted int // the errors among the first counted findings
}

// MaxMistakes is where reading gives up, since aliases can repeat one mistake a million times.
const MaxMistakes = 20_000

func (r *reader) gaveUp() bool {
	r.mistakes += r.findings[r.counted:].Count(diag.Error)
	r.counted = len(r.findings)
	return r.mistakes >= MaxMistakes
}

// tooMany reports a count that is past its limit.
func (r *reader) tooMany(pos diag.Pos, count, limit int, what string) bool {
	if count > limit {
		r.findings.Add(source.Limit.At(pos, "there are more than %d %s here", limit, what).WithFix("use fewer %s", what))
	}
	return count > limit
}

func (r *reader) wrongKind(n *tree.Node, want string) diag.Finding {
	return invalidValue.At(n.Pos, "%s must be %s, not %s", r.key, want, n.Describe()).WithFix("write %s here", want)
}

func (r *reader) invalid(n *tree.Node, want string) {
	if !n.IsScalar() {
		r.findings.Add(r.wrongKind(n, want))
		return
	}
	if kind := secret.Find(n.Text); kind != "" {
		r.refuseSecret(n.Pos, kind)
		return
	}
	r.findings.Add(invalidValue.At(n.Pos, "%s cannot be %.80q", r.key, n.Text).WithFix("use %s", want))
}

func (r *reader) notOneOf(n *tree.Node, words []string) {
	want := "one of " + strings.Join(words, ", ")
	if near := spell.Nearest(n.Text, slices.Values(words)); near != "" && n.Text != "" {
		want = near + ", or another " + want
	}
	r.invalid(n, want)
}

// commonSlips maps what other formats call a key to what this one does.
var commonSlips = map[string]string{"description": "meaning", "summary": "title", "fix": "action", "solution": "action",
	"http_status": "status", "status_code": "status", "retryable": "retry", "codes": "errors"}

func (r *reader) unknownKey(member tree.Member, known []string) {
	if r.gaveUp() {
		return
	}
	finding := unknownKey.At(member.Pos, "unknown key %.80q", secret.Redact(member.Name))
	switch near := spell.Nearest(member.Name, slices.Values(known)); {
	case near != "":
		finding = finding.WithFix("did you mean %q?", near)
	case commonSlips[member.Name] != "" && slices.Contains(known, commonSlips[member.Name]):
		finding = finding.WithFix("did you mean %q?", commonSlips[member.Name])
	case member.Value.Kind == tree.Null && strings.Contains(member.Name, " "):
		finding = finding.WithFix("inside braces, put text that holds a comma in quotes")
	case len(known) < 30:
		finding = finding.WithFix("use one of %s, or start your own key with x-", strings.Join(known, ", "))
	}
	r.findings.Add(finding)
}

// maxCompared keeps a large catalog with thousands of broken references from being searched for each.
const maxCompared = 2_000_000

func (r *reader) unknownName(noun string, name Ref, known iter.Seq[string], subject diag.Subject) {
	if r.gaveUp() {
		return
	}
	finding := unknownName.At(name.Pos, "there is no %s %.200q", noun, name.Name).
		WithFix("define the %s, or remove this mention of it", noun).About(subject)
	if r.compared < maxCompared {
		counted := func(yield func(string) bool) {
			known(func(candidate string) bool { r.compared++; return yield(candidate) })
		}
		if near := spell.Nearest(name.Name, counted); near != "" {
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
	if slices.ContainsFunc(members, func(m tree.Member) bool { return !IsName(m.Name) }) {
		return slices.DeleteFunc(slices.Clone(members), func(m tree.Member) bool { return !r.validName(m.Name, m.Pos) })
	}
	return members
}

func (r *reader) unique(members []tree.Member) []tree.Member {
	if r.gaveUp() {
		return nil
	}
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

// IsName reports whether a code, tool, operation or field can have the name.
func IsName(name string) bool { return nameFault(name) == "" && secret.Find(name) == "" }

// validName reports a name that cannot be published. A credential is dropped with the rest, so
// that no later finding has it as its subject.
func (r *reader) validName(name string, pos diag.Pos) bool {
	kind, fault := secret.Find(name), nameFault(name)
	r.refuseSecret(pos, kind)
	if fault != "" {
		r.findings.Add(invalidValue.At(pos, "this name %s", fault).WithFix("use the name that goes on the wire"))
	}
	return kind == "" && fault == ""
}

// isPrivate reports whether a key is the team's own, and so neither read nor published.
func isPrivate(member tree.Member) bool { return strings.HasPrefix(member.Name, "x-") }

// withoutPrivate returns a mapping's members, each name once and none of them private.
func (r *reader) withoutPrivate(n *tree.Node) []tree.Member {
	return slices.DeleteFunc(slices.Clone(r.members(n)), isPrivate)
}

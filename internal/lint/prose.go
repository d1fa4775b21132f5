package lint

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/markdown"
	"docsite/internal/site"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// proseIndex is built piece by piece, when prose first needs it.
type proseIndex struct {
	vocabulary func() map[string]bool // every name that the catalog uses, for anything
	targets    func() *targets
	reader     func() *envelope.Reader
}

// targets are the names that inline code can be a near miss of.
type targets struct {
	folded map[string]string // by their lower case
	near   *spell.Index
}

// Shorter names are one edit from too many words, and longer ones are not typed.
const (
	shortestTarget = 8
	longestTarget  = 128
)

func newProseIndex(c *catalog.Catalog) *proseIndex {
	return &proseIndex{
		vocabulary: sync.OnceValue(func() map[string]bool { return vocabulary(c) }),
		reader:     sync.OnceValue(func() *envelope.Reader { return envelope.NewReader(c) }),
		targets: sync.OnceValue(func() *targets {
			names := slices.DeleteFunc(slices.AppendSeq(slices.Collect(c.CodeNames()), c.EndpointNames(catalog.MCP)),
				func(name string) bool { return len(name) < shortestTarget || len(name) > longestTarget })
			folded := make(map[string]string, len(names))
			for _, name := range names {
				folded[strings.ToLower(name)] = name
			}
			return &targets{folded, spell.NewIndex(names)}
		}),
	}
}

// vocabulary gathers the names of fields, members, values, headers, scopes and next actions.
func vocabulary(c *catalog.Catalog) map[string]bool {
	names := map[string]bool{}
	var gather func(*tree.Node)
	gather = func(n *tree.Node) {
		if n.Is(tree.String) && !strings.Contains(n.Text, " ") {
			names[n.Text] = true
		}
		for _, item := range n.Elements() {
			gather(item)
		}
		for _, member := range n.Entries() {
			names[member.Name] = true
			gather(member.Value)
		}
	}
	gather(c.Envelope.Node)
	gather(c.Envelope.Body)
	for _, e := range c.Errors {
		for _, key := range []string{"fields", "headers", "envelope", "next_action", "retry", "state"} {
			gather(e.Node.Get(key))
		}
	}
	for _, scope := range c.Scopes {
		names[scope.Name] = true
	}
	for _, endpoint := range slices.Concat(c.Tools, c.Operations) {
		gather(endpoint.Node.Get("scope"))
	}
	return names
}

func (p *pass) isDefined(name string) bool {
	return p.Known(name) != nil || p.Tool(name) != nil || p.Operation(name) != nil || p.prose.vocabulary()[name]
}

var nearMiss = &rule{
	Rule: diag.Rule{ID: "near-miss", Severity: diag.Warning,
		Reason: "Inline code that is one slip from a code or a tool gets no link, and a reader who copies it matches nothing.",
		Fix:    "correct the name"},
	snippets: func(p *pass, text site.Snippets) {
		for _, snippet := range text.All {
			word := snippet.Text
			if snippet.IsBlock || !mayBeName(word) || p.Former(word) != nil || p.isDefined(word) {
				continue
			}
			if name := p.meant(word); name != "" {
				noun := "code"
				if p.Entry(name) == nil {
					noun = "tool"
				}
				fix(p.report(snippet.Pos, "%q is not in the catalog, but the %s %q is", word, noun, name), "write `%s`", name)
			}
		}
	},
}

// mayBeName leaves out calls, paths, flags, variables and phrases.
func mayBeName(word string) bool {
	isWordRune := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return len(word) >= shortestTarget-1 && len(word) <= longestTarget+1 && strings.TrimFunc(word, func(r rune) bool { return !isWordRune(r) }) == word &&
		!strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("_-.", r) })
}

// meant returns the code or tool that a word was surely meant to be, or "".
func (p *pass) meant(word string) string {
	targets := p.prose.targets()
	// Another case counts only with the same separators: RevisionMismatch is some library's class.
	if name := targets.folded[strings.ToLower(word)]; name != "" && isDistinctive(name) {
		return name
	}
	for _, name := range targets.near.OneEditFrom(word) {
		if isSlip(word, name, p.Entry(name) == nil) {
			return name
		}
	}
	return ""
}

// isDistinctive reports whether a name is unlikely to turn up in another style by chance, as a
// single word does, or NOT_FOUND and not-found.
func isDistinctive(name string) bool {
	words := spell.Words(name)
	return len(words) > 1 && !commonPhrases()[strings.Join(words, " ")]
}

// commonPhrases holds the status phrases of HTTP and gRPC.
var commonPhrases = sync.OnceValue(func() map[string]bool {
	phrases := map[string]bool{}
	for phrase := range strings.SplitSeq("invalid argument,deadline exceeded,already exists,permission denied,"+
		"resource exhausted,failed precondition,out of range,data loss", ",") {
		phrases[phrase] = true
	}
	for status := http.StatusBadRequest; status < 600; status++ {
		phrases[strings.ToLower(http.StatusText(status))] = true
	}
	return phrases
})

// isSlip tells a typing mistake from another name that happens to be one edit away.
func isSlip(word, name string, isTool bool) bool {
	typed, known := spell.Words(word), spell.Words(name)
	if strings.Join(typed, "") == strings.Join(known, "") {
		// With a dot, it is a call in some library.
		return isDistinctive(name) && len(typed) == len(known) && strings.Count(word, ".") <= strings.Count(name, ".")
	}
	if len(typed) != len(known) {
		return isDistinctive(name) && len(word) == len(name)
	}
	at := 0
	for typed[at] == known[at] {
		at++
	}
	const endings = "dsr"
	wrong, right := typed[at], known[at]
	switch {
	case strings.ContainsAny(wrong+right, "0123456789"):
		return false // a neighbour in a numbered series
	case len(wrong) == len(right) && strings.TrimRight(wrong, endings) == strings.TrimRight(right, endings):
		return false // expires and expired
	case len(wrong) == len(right) && !isSwap(wrong, right):
		return len(known) > 1 && len(right) > 3 // get and set are both words
	case strings.HasPrefix(wrong, right) || strings.HasPrefix(right, wrong):
		longer := max(wrong, right)
		inflected := strings.Contains(endings, longer[len(longer)-1:])
		// brand_updated is an event beside the tool brand_update, and conflicts is a word.
		return len(known) > 1 && (!inflected || !isTool)
	}
	return len(known) > 1 || wrong[0] == right[0]
}

func isSwap(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

var formerCode = &rule{
	Rule: diag.Rule{ID: "former-code", Severity: diag.Warning,
		Reason: "Prose that uses a former code tells readers to branch on something that is no longer sent.",
		Fix:    "write the present code"},
	snippets: func(p *pass, text site.Snippets) {
		for i, snippet := range text.All {
			e := p.Former(snippet.Text)
			if snippet.IsBlock || e == nil || text.Subject.Code == e.Code || p.isDefined(snippet.Text) || len(spell.Words(snippet.Text)) == 1 && len(snippet.Text) < shortestTarget {
				continue
			}
			// Beside the present code, the former one is told as history.
			const reach = 8
			if !slices.ContainsFunc(text.All[max(i-reach, 0):min(i+reach, len(text.All))], func(other markdown.Snippet) bool {
				return other.Text == e.Code && max(other.Pos.Line-snippet.Pos.Line, snippet.Pos.Line-other.Pos.Line) <= 1
			}) {
				fix(p.report(snippet.Pos, "%q is a former name of %q", snippet.Text, e.Code), "write `%s`, or name both in one sentence", e.Code)
			}
		}
	},
}

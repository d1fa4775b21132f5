package explain

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/envelope"
	"docsite/internal/markdown"
	"docsite/internal/secret"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// Match is a published code that a question leads to.
type Match struct {
	Entry *catalog.Entry
	Note  string // Markdown: how the question leads there, where that is not plain
}

// NotFound says that the catalog has nothing of a name.
type NotFound struct {
	Noun string // "code", "tool" or "operation"
	Name string
	Near []string
}

func (e *NotFound) Error() string {
	message := fmt.Sprintf("the catalog has no %s %q", e.Noun, e.Name)
	if len(e.Near) > 0 {
		message += "; did you mean " + strings.Join(e.Near, ", ") + "?"
	}
	return message
}

// ErrNoCode says that a response names no code in any place that the catalog knows.
var ErrNoCode = errors.New("the response holds no error code where this API puts one")

// Code finds a code by its name, a former name, its JSON-RPC number or the address of its page.
func (r *Reference) Code(name string) ([]Match, error) {
	c := r.Catalog
	if e := c.Entry(name); e != nil {
		return []Match{{Entry: e}}, nil
	}
	if e := c.Former(name); e != nil {
		return []Match{{e, formerNote(name, e)}}, nil
	}
	address, _, _ := strings.Cut(name, "#")
	address = strings.TrimSuffix(strings.TrimSuffix(address, "/index.md"), "/") + "/"
	var entries []*catalog.Entry
	for _, e := range c.Errors {
		if e.RPCCode != nil && strconv.Itoa(*e.RPCCode) == name || strings.HasSuffix(address, "/"+e.Address()) {
			entries = append(entries, e)
		}
	}
	if entries == nil {
		return nil, r.unknownCode(name)
	}
	return limited(candidates(entries)), nil
}

// Response finds the codes in whatever a person holds of a failed call.
func (r *Reference) Response(text []byte) ([]Match, error) {
	first := r.reader().Pasted(text)
	if !namesCode(first) {
		first = r.quoted(string(text))
	}
	if first == nil {
		return r.mentioned(string(text))
	}
	var matches []Match
	var unknown []string
	seen := map[*catalog.Entry]bool{}
	for _, reading := range append([]*envelope.Reading{first}, first.Others...) {
		entries := slices.DeleteFunc(slices.Clone(reading.Entries), func(e *catalog.Entry) bool { return e.Internal || seen[e] })
		if e := reading.Entry(); reading.Code != "" && (e == nil || e.Internal && len(reading.Entries) == 1) && len(unknown) < maxMatches {
			unknown = append(unknown, string(markdown.AppendCode(nil, quotable(reading.Code))))
		}
		found := candidates(entries)
		if reading.Former && found != nil {
			found[0].Note = formerNote(reading.Code, entries[0])
		}
		for _, e := range entries {
			seen[e] = true
		}
		matches = append(matches, found...)
	}
	switch {
	case matches != nil && unknown != nil:
		matches[0].Note = strings.TrimSpace(fmt.Sprintf("The response also has %s, which the catalog does not. %s", strings.Join(unknown, ", "), matches[0].Note))
		return limited(matches), nil
	case matches != nil:
		return limited(matches), nil
	case first.Code == "":
		return nil, ErrNoCode
	}
	return nil, r.unknownCode(first.Code)
}

func namesCode(reading *envelope.Reading) bool {
	return reading != nil && (reading.Code != "" || reading.Entries != nil)
}

// sdkError matches how the TypeScript SDK words a JSON-RPC error.
var sdkError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`MCP error (-?[1-9]\d*): ([^\r\n]*)`) })

// quoted finds a failure that a log or an exception has put inside other text, or nil.
func (r *Reference) quoted(text string) *envelope.Reading {
	const longest, mostTries = 1 << 20, 20
	text = text[:min(len(text), longest)]
	var unknown *envelope.Reading
	// Logs escape a body once, as a string of their own JSON.
	for _, text := range []string{text, strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, " ").Replace(text)} {
		for range mostTries {
			start := strings.IndexByte(text, '{')
			if start < 0 {
				break
			}
			object, _ := jsontext.NewDecoder(strings.NewReader(text[start:])).ReadValue()
			switch reading := r.reader().Pasted(object); {
			case !namesCode(reading) || reading.Departures != nil:
			case reading.Entry() != nil:
				return reading
			case unknown == nil && !strings.Contains(reading.Code, " "): // a log's own error is a sentence
				unknown = reading
			}
			text = text[start+1:]
		}
	}
	if found := sdkError().FindStringSubmatch(text); found != nil {
		return r.reader().RPCError(tree.NewMap().With("code", &tree.Node{Kind: tree.Number, Text: found[1]}).With("message", tree.NewString(found[2])))
	}
	return unknown
}

// mentioned finds codes in text that is no envelope, such as a line of a log.
func (r *Reference) mentioned(text string) ([]Match, error) {
	if word := strings.TrimSpace(text); word != "" && !strings.ContainsAny(word, "{[<\" \n") {
		return r.Code(word)
	}
	var matches []Match
	seen := map[*catalog.Entry]bool{}
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-.", c)
	}) {
		word = strings.TrimRight(word, ".")
		if e := cmp.Or(r.Catalog.Entry(word), r.Catalog.Former(word)); e != nil && !seen[e] && !couldBeProse(word) {
			seen[e] = true
			matches = append(matches, Match{e, fmt.Sprintf("This is no failure in the form that the API documents, but it names %s.", markdown.AppendCode(nil, word))})
		}
	}
	if matches == nil {
		return nil, ErrNoCode
	}
	return limited(matches), nil
}

// couldBeProse reports whether a code, such as timeout or 404, may stand in a text by chance.
func couldBeProse(word string) bool {
	return strings.Trim(word, "-.0123456789") == "" || !strings.ContainsFunc(word[1:], func(c rune) bool { return !unicode.IsLower(c) })
}

// maxMatches keeps one answer from filling a screen, or an agent's context, many times over.
const maxMatches = 10

func limited(matches []Match) []Match {
	if total := len(matches); total > maxMatches {
		matches = matches[:maxMatches]
		matches[0].Note = strings.TrimSpace(fmt.Sprintf("Only the first %d of %d codes follow. %s", maxMatches, total, matches[0].Note))
	}
	return matches
}

// Endpoint finds a tool or an operation by its name, or an operation by its method and path.
func (r *Reference) Endpoint(surface catalog.Surface, name string) (*catalog.Endpoint, error) {
	method, path, _ := strings.Cut(name, " ")
	for _, p := range r.Catalog.Endpoints(surface) {
		if p.Name == name || p.Path != "" && (p.Route() == name || strings.EqualFold(p.Method, method) && p.Path == path) {
			return p, nil
		}
	}
	return nil, &NotFound{surface.Noun(), quotable(name), near(name, r.Catalog.EndpointNames(surface))}
}

func candidates(entries []*catalog.Entry) []Match {
	var matches []Match
	for i, e := range entries {
		matches = append(matches, Match{Entry: e})
		if len(entries) > 1 {
			matches[i].Note = fmt.Sprintf("Candidate %d of %d: these codes look alike on the wire.", i+1, len(entries))
		}
	}
	return matches
}

func formerNote(former string, e *catalog.Entry) string {
	return fmt.Sprintf("%s is a former name of %s.", markdown.AppendCode(nil, former), markdown.AppendCode(nil, e.Code))
}

const maxNear = 5

func (r *Reference) unknownCode(name string) error {
	names := near(name, r.Catalog.CodeNames())
	// Someone who holds only a status is helped by the codes that have it.
	if status, err := strconv.Atoi(name); err == nil {
		for _, e := range r.Catalog.Errors {
			if len(names) < maxNear && slices.Contains(e.Statuses, status) && !slices.Contains(names, e.Code) {
				names = append(names, e.Code)
			}
		}
	}
	return &NotFound{"code", quotable(name), names}
}

// near returns the names that differ only in case and punctuation, the nearest by spelling, and then those that hold the word.
func near(word string, names iter.Seq[string]) []string {
	const minPart = 3
	var same, holding []string
	key := declared.Plain(word)
	for name := range names {
		switch other := declared.Plain(name); {
		case other == key:
			same = append(same, name)
		case len(key) >= minPart && len(holding) < maxNear && strings.Contains(other, key):
			holding = append(holding, name)
		}
	}
	if nearest := spell.Nearest(word, names); nearest != "" && !slices.Contains(same, nearest) && !slices.Contains(holding, nearest) {
		same = append(same, nearest)
	}
	return append(same, holding...)[:min(maxNear, len(same)+len(holding))]
}

// quotable makes a name fit to be repeated: it may come from a response, and be anything.
func quotable(name string) string { return fmt.Sprintf("%.200s", secret.Redact(name)) }

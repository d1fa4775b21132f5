package importer

import (
	"fmt"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/secret"
	"docsite/internal/source"
)

// MaxMentions is how many times in all a source's operations and tools may list a code.
// One shared list makes that the product of the two.
const MaxMentions = 500_000

// draft is what the sources say, before it is held against the catalog.
type draft struct {
	surface          catalog.Surface // "" for a list
	service, metaKey string
	scopes           map[string]string
	contentTypes     map[string]int
	codes            []*code
	endpoints        []*endpoint
	definesCodes     bool // the source would have every code, not only those of some endpoints
	hasForeignLinks  bool // its relative links lead into another site
	unsureRetry      bool // it says of some code only that it is not to be retried

	summary  []string
	findings diag.List
	byCode   map[string]*code
	byName   map[endpointName]*endpoint
	mentions int
}

type code struct {
	name     string
	pos      diag.Pos
	values   map[string]string // by the catalog's key
	statuses []int
	headers  []declared.Header

	at       declared.Pointer
	failures []*declared.Failure // those whose code is at that place
	body     *body
}

type endpointName struct {
	surface catalog.Surface
	name    string
}

type endpoint struct {
	endpointName
	pos                       diag.Pos
	method, path, description string
	scopes                    []string
	sends                     []*send
	byCode                    map[*code]*send
	isComplete                bool // the source says which codes it has
}

// send is an endpoint's mention of a code.
type send struct {
	code          *code
	statuses      []int
	note, message string
}

func newDraft() *draft {
	return &draft{scopes: map[string]string{}, contentTypes: map[string]int{}, byCode: map[string]*code{}, byName: map[endpointName]*endpoint{}}
}

// say adds a sentence to the summary.
func (d *draft) say(format string, args ...any) {
	d.summary = append(d.summary, diag.Printable(secret.Redact(fmt.Sprintf(format, args...))))
}

// some names the first few of many.
func some(names []string) string {
	const few, longest = 8, 100
	shown := slices.Clone(names[:min(len(names), few)])
	for i, name := range shown {
		shown[i] = fmt.Sprintf("%.*s", longest, secret.Redact(name))
	}
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-few)
	}
	return strings.Join(shown, ", ")
}

func (d *draft) refuses(noun, name string, pos diag.Pos) bool {
	if catalog.IsName(name) {
		return false
	}
	d.findings.Add(leftOut.At(diag.Pos{File: pos.File, Line: pos.Line}, "the %s here was left out: its name is too long, or holds a line break or a credential", noun))
	return true
}

// code returns the code of that name, which may be new, or nil for a name that cannot be published.
func (d *draft) code(name string, pos diag.Pos) *code {
	c, known := d.byCode[name]
	if !known {
		if !d.refuses("code", name, pos) {
			c = &code{name: name, pos: pos, values: map[string]string{}}
			d.codes = append(d.codes, c)
		}
		d.byCode[name] = c
	}
	return c
}

// offer gives the code a value, unless it has one.
func (c *code) offer(key, value string) {
	if value = strings.TrimSpace(value); value != "" && c.values[key] == "" {
		c.values[key] = strings.ReplaceAll(value, "\r\n", "\n")
	}
}

// endpoint returns the tool or operation of that name, which may be new, or nil for a name that cannot be published.
func (d *draft) endpoint(surface catalog.Surface, name string, pos diag.Pos) *endpoint {
	key := endpointName{surface, name}
	if d.byName[key] == nil && !d.refuses(surface.Noun(), name, pos) {
		d.byName[key] = &endpoint{endpointName: key, pos: pos, byCode: map[*code]*send{}}
		d.endpoints = append(d.endpoints, d.byName[key])
	}
	return d.byName[key]
}

// send returns the endpoint's mention of a code. Without an endpoint, it is a mention that counts for nothing.
func (d *draft) send(p *endpoint, c *code) *send {
	if p == nil || d.isFull() {
		return &send{}
	}
	if p.byCode[c] == nil {
		p.byCode[c] = &send{code: c}
		p.sends = append(p.sends, p.byCode[c])
		d.countMentions(1, p.pos)
	}
	return p.byCode[c]
}

func (d *draft) isFull() bool { return d.mentions > MaxMentions }

// countMentions reports the limit once they are too many.
func (d *draft) countMentions(mentions int, pos diag.Pos) {
	if d.mentions += mentions; d.isFull() {
		d.findings.Add(source.Limit.At(diag.Pos{File: pos.File}, "the operations and tools list codes more than %d times in all", MaxMentions).
			WithFix("import the codes alone with `docsite import list`, and mark those that every one sends as common"))
	}
}

// including returns the list with each further value that is neither zero nor in it.
func including[T comparable](list []T, more ...T) []T {
	var zero T
	for _, value := range more {
		if value != zero && !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

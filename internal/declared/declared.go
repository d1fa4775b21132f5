// Package declared holds what a description of an API says about its failures, and works that out
// from JSON Schemas and examples. Packages openapi and toollist find the schemas; this one follows
// their references, decides where the code sits in a body, and reads each code with what surrounds
// it. It reads local files only, and writes nothing.
package declared

import (
	"strconv"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/tree"
)

// Options overrides what is otherwise worked out.
type Options struct {
	CodeAt   Pointer // where the code sits, whatever the guess
	Expected Pointer // where the code sits if the source has any value there
	Root     string  // the folder that references may not leave; the default is the source's repository
	Unused   bool    // also read the schemas of failures that no operation refers to, where they are all there is
}

// API is what one source declares.
type API struct {
	Name      string
	Document  *tree.Node
	Endpoints []*Endpoint
	Reusable  []*Response // those that belong to no endpoint
	CodeAt    Pointer     // nil when no body states a code
	Others    []Candidate // other places that could hold the code, best first
	NotCodes  []Value     // examples at CodeAt that are sentences or placeholders
}

// Endpoint is an operation or a tool.
type Endpoint struct {
	Name                 string // an operation without an id has its method and path here
	Method, Path         string
	Summary, Description string
	Scopes               []string
	Pos                  diag.Pos
	Responses            []*Response // the failures only
}

// Response is one way in which an endpoint says that it fails.
type Response struct {
	Status      string // "404", "4XX" or "default"; "" for a tool and for a reusable response
	Description string
	ContentType string
	Headers     []Header
	Pos         diag.Pos
	Bodies      []Body

	Failures []*Failure // each code once
	Closed   bool       // its schemas allow no other code
	Shared   bool       // other statuses have the same list, so it tells nothing about this one
	Unread   bool       // a reference could not be followed, so codes may be missing
}

// ExactStatus returns the response's status, or 0 for a range or a default.
func (r *Response) ExactStatus() int { return httpStatus(r.Status) }

func httpStatus(text string) int {
	if status, err := strconv.Atoi(text); err == nil && len(text) == 3 && status >= 200 && status <= 599 {
		return status
	}
	return 0
}

// Header is a response header, with an example where there is one.
type Header struct{ Name, Example string }

// Body is a failure's body as the source describes it.
type Body struct {
	Shapes   []*Shape // the alternatives of its schema
	Examples []Example
	Mixed    bool // successes have this body too, so only a member named for errors counts
}

// Example is a whole body that the source gives.
type Example struct {
	Summary, Description string
	Value                *tree.Node
}

// Value is a code as the source spells it, with what is written beside it.
type Value struct {
	Node           *tree.Node // a String or a Number
	Title, Meaning string
}

// Failure is one code of a response. Responses that share a schema share their failures.
type Failure struct {
	Value
	Code    string
	Message string // an example sentence
	Status  int    // the status that the body itself states for this code, or 0
	Listed  bool   // an enum, a const or a discriminator has it, and not only an example

	at      Pointer
	chain   []*Shape   // the schema at each step from the body to the code
	example *tree.Node // a whole body
	mixed   bool       // successes have this body too
}

// Pointer is a place in a body, in which "*" stands for every item of a list.
// The whole body is an empty Pointer that is not nil.
type Pointer []string

// Every is the step into a list.
const Every = "*"

var (
	unescapeStep = strings.NewReplacer("~1", "/", "~0", "~")
	escapeStep   = strings.NewReplacer("/", "~1", "~", "~0")
)

// ParsePointer reads a JSON Pointer. An index means every item.
func ParsePointer(text string) (Pointer, bool) {
	steps, ok := splitPointer(text)
	for i, step := range steps {
		if _, err := strconv.ParseUint(step, 10, 32); err == nil {
			steps[i] = Every
		}
	}
	return steps, ok
}

// splitPointer returns the names that a JSON Pointer follows.
func splitPointer(text string) ([]string, bool) {
	steps := strings.Split(text, "/")
	if steps[0] != "" {
		return nil, false
	}
	for i, step := range steps {
		steps[i] = unescapeStep.Replace(step)
	}
	return steps[1:], true
}

func (p Pointer) String() string {
	var text strings.Builder
	for _, step := range p {
		text.WriteString("/" + escapeStep.Replace(step))
	}
	return text.String()
}

// Child returns the pointer one step further in.
func (p Pointer) Child(step string) Pointer { return append(p[:len(p):len(p)], step) }

// The rules that reading a source can report.
var (
	NotSource = &diag.Rule{ID: "not-a-source", Severity: diag.Error,
		Reason: "The file is not the kind of description that the command reads.",
		Fix:    "name an OpenAPI document, a saved tools/list or a list of codes, whichever the command takes"}
	Ambiguous = &diag.Rule{ID: "ambiguous-code", Severity: diag.Error,
		Reason: "Taking the wrong value for the code would make every page wrong.",
		Fix:    "name the place of the code with a flag"}
	unreadRef = &diag.Rule{ID: "unread-ref", Severity: diag.Warning,
		Reason: "Any code behind a reference that is not followed is missing from the result.",
		Fix:    "correct the reference"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{NotSource, Ambiguous, unreadRef}

package conform

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"docsite/internal/tree"
)

// A few references can make a schema branch exponentially, in time and in memory.
const (
	leastSteps   = 100_000 // subschemas that one check may apply, beyond those that its sizes explain
	stepsPerByte = 4       // of the schema and the value
	longestMatch = time.Second
)

// The reasons for which a schema cannot judge a value.
var (
	ErrUnusable  = errors.New("it is no valid JSON Schema, or it refers to another document")
	ErrTooCostly = errors.New("its references or patterns multiply the work without end")
)

// Schema is a JSON Schema that is compiled when a value first needs it. Goroutines may share it.
type Schema struct {
	source *tree.Node

	mutex     sync.Mutex
	compiled  *jsonschema.Schema
	size      int
	stepsLeft int
	err       error // lasting, so that a schema is too costly only once
}

// New returns the Schema of a plain JSON Schema.
func New(source *tree.Node) *Schema { return &Schema{source: source} }

// Check returns the first fault of a value or nil, or else why the schema cannot tell.
func (s *Schema) Check(value *tree.Node) (*Fault, error) {
	if surelyFits(s.source, value) {
		return nil, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.compiled == nil && s.err == nil {
		s.compile()
	}
	if s.err != nil {
		return nil, s.err
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](s.validate(value.JSON()))
	if !failed {
		return nil, s.err
	}
	return firstFault(failure, value), nil
}

func (s *Schema) compile() {
	const name = "field:///schema"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(compilePattern)
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{URL: "field:///steps",
		Compile: func(*jsonschema.CompilerContext, map[string]any) (jsonschema.SchemaExt, error) {
			return stepCounter{&s.stepsLeft}, nil
		}})
	compiler.AssertVocabs()
	text := s.source.JSON()
	s.size = len(text)
	if document, err := jsonschema.UnmarshalJSON(strings.NewReader(text)); err == nil && compiler.AddResource(name, document) == nil {
		s.compiled, _ = compiler.Compile(name)
	}
	if s.compiled == nil {
		s.err = ErrUnusable
	}
}

// giveUp is panicked with, since the library has no other way to end a validation.
type giveUp struct{}

func (s *Schema) validate(text string) error {
	defer func() {
		if cause := recover(); cause == (giveUp{}) {
			s.err = ErrTooCostly
		} else if cause != nil {
			panic(cause)
		}
	}()
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return err
	}
	s.stepsLeft = leastSteps + stepsPerByte*(s.size+len(text))
	return s.compiled.Validate(instance)
}

// stepCounter is a keyword that every subschema has.
type stepCounter struct{ left *int }

func (c stepCounter) Validate(*jsonschema.ValidatorContext, any) {
	if *c.left--; *c.left < 0 {
		panic(giveUp{})
	}
}

// compilePattern backtracks only where it must: Go's syntax lacks the look-ahead of, say, Zod's e-mail pattern.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if linear, err := regexp.Compile(pattern); err == nil {
		return linear, nil
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = longestMatch
	return backtracking{compiled}, nil
}

type backtracking struct{ *regexp2.Regexp }

func (b backtracking) MatchString(text string) bool {
	matches, err := b.Regexp.MatchString(text)
	if err != nil {
		panic(giveUp{})
	}
	return matches
}

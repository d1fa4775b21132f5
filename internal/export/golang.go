package export

import (
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"docsite/internal/catalog"
)

// DefaultPackage names the Go package unless the option does.
const DefaultPackage = "apierrors"

// IsPackageName reports whether a Go package can have the name.
func IsPackageName(name string) bool { return token.IsIdentifier(name) && name != "_" }

func golang(in *Input) ([]byte, error) {
	c, f := in.Catalog, &sourceFile{}
	name := cmp.Or(in.Package, DefaultPackage)
	f.line("// %s\n\n// Package %s holds the %s\npackage %[2]s\n", generatedNotice, name, moduleSummary(c))
	f.line("// Code is an error code as it goes on the wire. A response may hold one that is not listed here.")
	f.line("type Code string\n\n// The codes.\nconst (")
	for _, e := range c.Errors {
		doc := codeDoc(e)
		if doc != nil {
			doc[0] = goName(e.Code) + ": " + doc[0]
		}
		if reason := deprecation(e, goName); reason != "" {
			doc = append(doc, "Deprecated: "+reason)
		}
		if doc != nil {
			f.line("// %s", strings.Join(doc, "\n//\n// "))
		}
		f.line("%s Code = %q", goName(e.Code), e.Code)
	}
	f.line(")\n")
	goWords(f, "Retry", "says whether a failed call may be sent again. It is empty where that is not stated.", catalog.Retries, retryDocs)
	goWords(f, "Lane", "is where a failure travels.", catalog.Lanes, nil)
	goWords(f, "State", "says whether the failed call changed anything.", catalog.States, nil)
	goFields(f, c)
	f.line(goFunctions, c.Service.UnknownCode, in.url("errors/"))
	goTables(f, in)
	return format.Source(f.Bytes())
}

func goName(code string) string { return "Code" + typeSuffix(code) }

func goWordName[T ~string](kind string, word T) string {
	return kind + joined(splitWords(string(word)), "", goWord)
}

func goWords[T ~string](f *sourceFile, kind, doc string, words []T, docs map[T]string) {
	f.line("// %s %s\ntype %[1]s string\n\n// The values of %[1]s.\nconst (", kind, doc)
	for _, word := range words {
		comment := ""
		if docs != nil {
			comment = " // " + docs[word]
		}
		f.line("%s %s = %q%s", goWordName(kind, word), kind, word, comment)
	}
	f.line(")\n")
}

func goFields(f *sourceFile, c *catalog.Catalog) {
	if len(c.Envelope.Fields) > 0 {
		f.line("// CommonFields holds the fields that every failure carries.")
		f.line("type CommonFields %s\n", goType(&shape{members: fieldMembers(c.Envelope.Fields)}))
	}
	for _, e := range c.Errors {
		if hasOwnFields(e) {
			f.line("// Fields%s holds the fields of [%s].", typeSuffix(e.Code), goName(e.Code))
			f.line("type Fields%s %s\n", typeSuffix(e.Code), goType(&shape{members: fieldMembers(e.AllFields())}))
		}
	}
}

const goFunctions = `// UnknownCodeAdvice is what the API asks of a client that meets a code that is not listed here.
const UnknownCodeAdvice = %q

// Info is what the catalog says of a code. What it does not state has its zero value.
type Info struct {
	Known bool // false for a code that is not listed here
	Code Code
	Title string
	Lane Lane
	Statuses []int
	RPCCode int
	Retry Retry
	States []State
	NextAction string
	URL string // the code's page, or the list of codes for an unknown one
}

// Info describes the code. A former code gives the one that it is now.
func (c Code) Info() Info {
	if current, renamed := formerCodes[c]; renamed {
		c = current
	}
	info, known := infos[c]
	if !known {
		info.URL = %q
	}
	info.Known, info.Code = known, c
	return info
}

// Error makes a code usable with errors.Is and errors.As.
func (c Code) Error() string { return string(c) }
`

func goTables(f *sourceFile, in *Input) {
	f.line("// All returns every code.\nfunc All() []Code {\nreturn []Code{")
	for _, e := range in.Catalog.Errors {
		f.line("%s,", goName(e.Code))
	}
	f.line("}\n}\n\nvar formerCodes = map[Code]Code{")
	for former, e := range formerCodes(in.Catalog) {
		f.line("%q: %s,", former, goName(e.Code))
	}
	f.line("}\n\nvar infos = map[Code]Info{")
	for _, e := range in.Catalog.Errors {
		f.line("%s: {", goName(e.Code))
		set := func(isStated bool, name, value string) {
			if isStated {
				f.line("%s: %s,", name, value)
			}
		}
		set(e.Title != "", "Title", strconv.Quote(e.Title))
		set(true, "Lane", goWordName("Lane", e.Lane))
		set(e.Statuses != nil, "Statuses", "[]int{"+statusList(e)+"}")
		set(e.RPCCode != nil, "RPCCode", rpcCode(e))
		set(e.Retry != "", "Retry", goWordName("Retry", e.Retry))
		set(e.States != nil, "States", "[]State{"+joined(e.States, ", ", func(s catalog.State) string { return goWordName("State", s) })+"}")
		set(e.NextAction != "", "NextAction", strconv.Quote(e.NextAction))
		f.line("URL: %q,\n},", in.url(e.Address()))
	}
	f.line("}")
}

var goInitialisms = []string{"API", "HTTP", "ID", "IP", "JSON", "URI", "URL", "UUID"}

func goWord(word string) string {
	if upper := strings.ToUpper(word); slices.Contains(goInitialisms, upper) {
		return upper
	}
	return capitalised(word)
}

func goType(s *shape) string {
	if s.members != nil {
		return goStruct(s.members)
	}
	if s.choices != nil {
		var types []string
		for _, choice := range s.choices {
			if choice.kind != "null" {
				types = append(types, goType(choice))
			}
		}
		switch nullable := len(types) < len(s.choices); {
		case len(distinct(types)) != 1:
			return "any"
		case nullable:
			return goNullable(types[0])
		}
		return types[0]
	}
	switch s.kind {
	case "array":
		return "[]" + goType(s.item)
	case "object":
		return "map[string]" + goType(s.item)
	case "string":
		return "string"
	case "integer":
		return "int64"
	case "number":
		return "float64"
	case "boolean":
		return "bool"
	}
	return "any"
}

func goNullable(name string) string {
	if name == "any" || strings.HasPrefix(name, "[]") || strings.HasPrefix(name, "map[") || name[0] == '*' {
		return name
	}
	return "*" + name
}

func goStruct(members []member) string {
	var text strings.Builder
	text.WriteString("struct {\n")
	for i, name := range memberNames(members, goWord) {
		m := members[i]
		if !fitsTag(m.name) {
			fmt.Fprintf(&text, "// The name of the field %q cannot be written in a struct tag.\n", m.name)
			continue
		}
		if m.description != "" {
			fmt.Fprintf(&text, "// %s: %s\n", name, m.description)
		}
		kind, tag := goType(m.shape), m.name
		if m.optional {
			kind, tag = goNullable(kind), tag+",omitempty"
		} else if tag == "-" {
			tag = "-,"
		}
		fmt.Fprintf(&text, "%s %s `json:\"%s\"`\n", name, kind, tag)
	}
	return text.String() + "}"
}

// fitsTag reports whether encoding/json accepts the name.
func fitsTag(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

package export

import (
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

var (
	pyKeywords = strings.Fields(`False None True and as assert async await break class continue def del elif else
		except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	// pyInherited are the attributes that a member of a StrEnum would hide.
	pyInherited = strings.Fields(`name value mro capitalize casefold center count encode endswith expandtabs find format
		format_map index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace
		istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust
		rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill`)
)

// pyString relies on every escape of Go's meaning the same in Python.
func pyString(text string) string { return strconv.Quote(text) }

func pyDocstring(indent string, paragraphs ...string) string {
	return indent + `"""` + joined(paragraphs, "\n\n"+indent, func(paragraph string) string {
		quoted := pyString(paragraph)
		return quoted[1 : len(quoted)-1]
	}) + `"""`
}

func pyMember(code string) string {
	if slices.Contains(pyKeywords, code) || slices.Contains(pyInherited, code) {
		return code + "_"
	}
	return identifier(code)
}

func pyName(code string) string { return "ErrorCode." + pyMember(code) }

func python(in *Input) ([]byte, error) {
	c, f := in.Catalog, &sourceFile{}
	f.line("# %s\n%s\n%s", generatedNotice, pyDocstring("", "The "+moduleSummary(c)+" Needs Python 3.11 or later."), pyImports)
	f.line("class ErrorCode(enum.StrEnum):\n    \"\"\"Every code, as it goes on the wire.\"\"\"\n")
	for _, e := range c.Errors {
		f.line("    %s = %s", pyMember(e.Code), pyString(e.Code))
		doc := codeDoc(e)
		if reason := deprecation(e, pyName); reason != "" {
			doc = append(doc, "Deprecated. "+reason)
		}
		if doc != nil {
			f.line("%s", pyDocstring("    ", doc...))
		}
	}
	f.line("\n\nclass Retry(enum.StrEnum):\n    \"\"\"Whether a failed call may be sent again.\"\"\"\n")
	for _, retry := range catalog.Retries {
		f.line("    %s = %[1]q\n%s", retry, pyDocstring("    ", retryDocs[retry]))
	}
	f.line("\n\nLane = typing.Literal[%s]\n\"\"\"Where a failure travels.\"\"\"\n", quotedWords(catalog.Lanes, ", "))
	f.line("State = typing.Literal[%s]\n\"\"\"Whether the failed call changed anything.\"\"\"", quotedWords(catalog.States, ", "))
	types := pyTypes{file: f, taken: map[string]bool{}}
	if len(c.Envelope.Fields) > 0 {
		types.declare("CommonFields", "The fields that every failure carries.", fieldMembers(c.Envelope.Fields))
	}
	for _, e := range c.Errors {
		if hasOwnFields(e) {
			types.declare("Fields"+typeSuffix(e.Code), "The fields of "+pyName(e.Code)+".", fieldMembers(e.AllFields()))
		}
	}
	f.line(pyClasses, pyString(c.Service.UnknownCode), pyString(in.url("errors/")))
	pyTables(f, in)
	f.line("%s", pyFunctions)
	return f.Bytes(), nil
}

const pyImports = `
import dataclasses
import enum
import typing

`

const pyClasses = `

@dataclasses.dataclass(frozen=True, kw_only=True)
class KnownError:
    """A code of this catalog. What the catalog does not state is None or empty."""

    code: ErrorCode
    title: str | None = None
    lane: Lane
    statuses: tuple[int, ...] = ()
    rpc_code: int | None = None
    retry: Retry | None = None
    states: tuple[State, ...] = ()
    next_action: str | None = None
    url: str


@dataclasses.dataclass(frozen=True, kw_only=True)
class UnknownError:
    """A code that this module does not list, such as one that was added since."""

    code: str
    retry: None = None
    advice: str = %s
    url: str = %s

`

const pyFunctions = `

def describe_error(code: str | int) -> KnownError | UnknownError:
    """Describe a code from a response. A former code gives the one that it is now."""
    text = str(code)
    return ERRORS.get(_FORMER_CODES.get(text, text)) or UnknownError(code=text)`

func pyTables(f *sourceFile, in *Input) {
	f.line("ERRORS: typing.Final[dict[str, KnownError]] = {")
	for _, e := range in.Catalog.Errors {
		f.line("    %s: KnownError(\n        code=%[1]s,", pyName(e.Code))
		set := func(isStated bool, name, value string) {
			if isStated {
				f.line("        %s=%s,", name, value)
			}
		}
		set(e.Title != "", "title", pyString(e.Title))
		set(true, "lane", pyString(string(e.Lane)))
		set(e.Statuses != nil, "statuses", pyTuple(statusList(e)))
		set(e.RPCCode != nil, "rpc_code", rpcCode(e))
		set(e.Retry != "", "retry", "Retry."+string(e.Retry))
		set(e.States != nil, "states", pyTuple(quotedWords(e.States, ", ")))
		set(e.NextAction != "", "next_action", pyString(e.NextAction))
		f.line("        url=%s,\n    ),", pyString(in.url(e.Address())))
	}
	f.line("}\n\"\"\"What the catalog says of every code.\"\"\"\n\n_FORMER_CODES: typing.Final[dict[str, str]] = {")
	for former, e := range formerCodes(in.Catalog) {
		f.line("    %s: %s,", pyString(former), pyName(e.Code))
	}
	f.line("}")
}

func pyTuple(items string) string {
	if !strings.Contains(items, ",") {
		items += ","
	}
	return "(" + items + ")"
}

// pyTypes declares a TypedDict for each object, before the one that uses it.
type pyTypes struct {
	file  *sourceFile
	taken map[string]bool
}

func (p *pyTypes) declare(name, doc string, members []member) string {
	for p.taken[name] {
		name += "_"
	}
	p.taken[name] = true
	types := make([]string, len(members))
	for i, part := range memberNames(members, capitalised) {
		// No code's name ends in an underscore, so these names are free.
		if types[i] = p.typeOf(members[i].shape, strings.TrimRight(name, "_")+part+"_"); members[i].optional {
			types[i] = "typing.NotRequired[" + types[i] + "]"
		}
	}
	if slices.ContainsFunc(members, func(m member) bool { return !fitsClass(m.name) }) {
		p.file.line("\n\n%s = typing.TypedDict(\n    %[1]q,\n    {", name)
		for i, m := range members {
			p.file.line("        %s: %s,", pyString(m.name), types[i])
		}
		p.file.line("    },\n)\n%s", pyDocstring("", doc))
		return name
	}
	p.file.line("\n\nclass %s(typing.TypedDict):\n%s\n", name, pyDocstring("    ", doc))
	for i, m := range members {
		if p.file.line("    %s: %s", m.name, types[i]); m.description != "" {
			p.file.line("%s", pyDocstring("    ", m.description))
		}
	}
	return name
}

// fitsClass reports whether a key can be written as an attribute, without being mangled or hiding a type.
func fitsClass(name string) bool {
	return tsKey(name) == name && !strings.HasPrefix(name, "__") && !slices.Contains(pyKeywords, name) &&
		!slices.Contains([]string{"typing", "str", "int", "float", "bool", "list", "dict", "object"}, name)
}

func (p *pyTypes) typeOf(s *shape, name string) string {
	isFraction := func(value *tree.Node) bool { return value.Is(tree.Number) && strings.ContainsAny(value.Text, ".eE") }
	switch {
	case s.literals != nil && !slices.ContainsFunc(s.literals, isFraction):
		return "typing.Literal[" + joined(s.literals, ", ", pyLiteral) + "]"
	case s.choices != nil:
		parts := make([]string, len(s.choices))
		for i, choice := range s.choices {
			parts[i] = p.typeOf(choice, name)
		}
		return strings.Join(distinct(parts), " | ")
	case s.members != nil:
		return p.declare(name, "An object inside a failure's fields.", s.members)
	}
	switch s.kind {
	case "array":
		return "list[" + p.typeOf(s.item, name) + "]"
	case "object":
		return "dict[str, " + p.typeOf(s.item, name) + "]"
	case "string":
		return "str"
	case "integer":
		return "int"
	case "number":
		return "float"
	case "boolean":
		return "bool"
	case "null":
		return "None"
	}
	return "object"
}

func pyLiteral(value *tree.Node) string {
	switch value.Kind {
	case tree.String:
		return pyString(value.Text)
	case tree.Bool:
		return capitalised(value.JSON())
	case tree.Null:
		return "None"
	}
	return value.Text
}

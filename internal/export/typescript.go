package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/tree"
)

func typeScript(in *Input) ([]byte, error) {
	c, f := in.Catalog, &sourceFile{}
	f.line("// %s\n// The %s\n", generatedNotice, moduleSummary(c))
	f.line("/** Every code, as it goes on the wire. */\nexport const ErrorCode = {")
	for _, e := range c.Errors {
		doc := codeDoc(e)
		for i, paragraph := range doc {
			doc[i] = tsProse(paragraph)
		}
		if reason := deprecation(e, tsName); reason != "" {
			doc = append(doc, "@deprecated "+tsProse(reason))
		}
		f.line("%s  %s: %s,", tsComment("  ", doc...), identifier(e.Code), tsString(e.Code))
	}
	f.line("} as const;\n\nexport type ErrorCode = (typeof ErrorCode)[keyof typeof ErrorCode];\n")
	f.line("/** Whether a failed call may be sent again. */\nexport const Retry = {")
	for _, retry := range catalog.Retries {
		f.line("%s  %s: %[2]q,", tsComment("  ", retryDocs[retry]), retry)
	}
	f.line("} as const;\n\nexport type Retry = (typeof Retry)[keyof typeof Retry];\n")
	f.line("/** Where a failure travels. */\nexport type Lane = %s;\n", quotedWords(catalog.Lanes, " | "))
	f.line("/** Whether the failed call changed anything. */\nexport type State = %s;\n", quotedWords(catalog.States, " | "))
	tsTypes(f, c)
	tsTables(f, in)
	f.line(tsFunctions, tsString(c.Service.UnknownCode), tsString(in.url("errors/")))
	return f.Bytes(), nil
}

func tsTypes(f *sourceFile, c *catalog.Catalog) {
	f.line("/** The fields that each code carries, where it has any. */\nexport interface ErrorFields {")
	for _, e := range c.Errors {
		if fields := e.AllFields(); len(fields) > 0 {
			f.line("  %s: %s;", tsKey(e.Code), tsType(&shape{members: fieldMembers(fields)}, "  "))
		}
	}
	f.line("}\n")
	for _, surface := range catalog.Surfaces {
		var codes []*catalog.Entry
		for _, e := range c.Errors {
			if e.Lane == catalog.LaneResult && slices.Contains(e.Surfaces, surface) {
				codes = append(codes, e)
			}
		}
		if schema := envelope.Schema(c, surface, codes); schema != nil {
			f.line("/** The body of a failed %s call. Test its code to narrow it. */", surface.Label())
			f.line("export type %sFailure =%s;\n", capitalised(string(surface)), tsSpaced(tsType(shapeOf(schema), "")))
		}
	}
}

func tsTables(f *sourceFile, in *Input) {
	f.line("%s\n\n/** What the catalog says of every code. */", tsInterfaces)
	f.line("export const errors: { readonly [Code in ErrorCode]: KnownError } = {")
	for _, e := range in.Catalog.Errors {
		f.line("  %s: {\n    known: true,\n    code: %s,", tsValueKey(e.Code), tsString(e.Code))
		text := func(name, value string) {
			if value != "" {
				f.line("    %s: %s,", name, tsString(value))
			}
		}
		text("title", e.Title)
		text("lane", string(e.Lane))
		f.line("    statuses: [%s],", statusList(e))
		if e.RPCCode != nil {
			f.line("    rpcCode: %d,", *e.RPCCode)
		}
		text("retry", string(e.Retry))
		f.line("    states: [%s],", quotedWords(e.States, ", "))
		text("nextAction", e.NextAction)
		text("url", in.url(e.Address()))
		f.line("  },")
	}
	f.line("};\n\nconst formerCodes: { readonly [former: string]: string } = {")
	for former, e := range formerCodes(in.Catalog) {
		f.line("  %s: %s,", tsValueKey(former), tsString(e.Code))
	}
	f.line("};\n")
}

const tsInterfaces = `/** A code of this catalog. What the catalog does not state is absent or empty. */
export interface KnownError {
  readonly known: true;
  readonly code: ErrorCode;
  readonly title?: string;
  readonly lane: Lane;
  readonly statuses: readonly number[];
  readonly rpcCode?: number;
  readonly retry?: Retry;
  readonly states: readonly State[];
  readonly nextAction?: string;
  /** The code's page. */
  readonly url: string;
}

/** A code that this module does not list, such as one that was added since. */
export interface UnknownError {
  readonly known: false;
  readonly code: string;
  readonly retry?: undefined;
  /** What the API asks of a client that meets such a code, or "". */
  readonly advice: string;
  /** The list of codes. */
  readonly url: string;
}`

const tsFunctions = `const has = (table: object, key: string): boolean => Object.prototype.hasOwnProperty.call(table, key);

/** Whether the value is a current code. */
export function isErrorCode(value: unknown): value is ErrorCode {
  return typeof value === "string" && has(errors, value);
}

/** Describes a code from a response. A former code gives the one that it is now. */
export function describeError(code: string | number): KnownError | UnknownError {
  const text = String(code);
  const current = has(formerCodes, text) ? formerCodes[text] : text;
  if (isErrorCode(current)) {
    return errors[current];
  }
  return { known: false, code: text, advice: %s, url: %s };
}`

func tsName(code string) string { return "ErrorCode." + identifier(code) }

func tsType(s *shape, indent string) string {
	var parts []string
	for _, literal := range s.literals {
		parts = append(parts, tsLiteral(literal))
	}
	for _, choice := range s.choices {
		parts = append(parts, tsType(choice, indent+"    "))
	}
	if parts = distinct(parts); parts != nil {
		const width = 80
		if union := strings.Join(parts, " | "); len(union) <= width && !strings.Contains(union, "\n") {
			return union
		}
		return "\n" + indent + "  | " + strings.Join(parts, "\n"+indent+"  | ")
	}
	switch {
	case s.members != nil:
		object := "{\n"
		for _, m := range s.members {
			mark := ":"
			if m.optional {
				mark = "?:"
			}
			object += tsComment(indent+"  ", tsProse(m.description)) +
				indent + "  " + tsKey(m.name) + mark + tsSpaced(tsType(m.shape, indent+"  ")) + ";\n"
		}
		return object + indent + "}"
	case s.kind == "object":
		return "Record<string, " + tsType(s.item, indent) + ">"
	case s.kind == "array" && s.item.literals == nil && s.item.choices == nil:
		return tsType(s.item, indent) + "[]"
	case s.kind == "array":
		return "Array<" + tsType(s.item, indent) + ">"
	case s.kind == "integer":
		return "number"
	case s.kind == "":
		return "unknown"
	}
	return s.kind
}

// tsSpaced puts a space before a type, unless it starts on a line of its own.
func tsSpaced(text string) string {
	if text[0] == '\n' {
		return text
	}
	return " " + text
}

func tsLiteral(value *tree.Node) string {
	if value.Is(tree.String) {
		return tsString(value.Text)
	}
	return value.JSON()
}

func tsKey(name string) string {
	if name == "" || isDigit(name[0]) || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && isSeparator(r) }) {
		return tsString(name)
	}
	return name
}

// tsValueKey is tsKey for an object literal, in which a plain __proto__ sets the prototype.
func tsValueKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return tsKey(name)
}

// tsString also escapes "<", so that a bundle that is inlined in a page cannot end its script.
func tsString(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r == '\n':
			quoted = append(quoted, `\n`...)
		case r == '<' || !unicode.IsPrint(r):
			for _, unit := range utf16.AppendRune(nil, r) {
				quoted = fmt.Appendf(quoted, `\u%04x`, unit)
			}
		default:
			quoted = append(quoted, string(r)...)
		}
	}
	return string(append(quoted, '"'))
}

// tsProse keeps text from closing its comment, and from being a tag such as @ts-ignore.
func tsProse(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "*/", `*\/`), "@", `\@`)
}

func tsComment(indent string, paragraphs ...string) string {
	switch {
	case len(paragraphs) == 0 || paragraphs[0] == "":
		return ""
	case len(paragraphs) == 1:
		return indent + "/** " + paragraphs[0] + " */\n"
	}
	star := "\n" + indent + " *"
	return indent + "/**" + star + " " + strings.Join(paragraphs, star+star+" ") + star + "/\n"
}

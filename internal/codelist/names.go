package codelist

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"docsite/internal/declared"
	"docsite/internal/spell"
)

// headingTest tells a heading from a code in a row that has no other cell: it is not spelled as the codes of the full rows are.
func (g *reading) headingTest(areWords bool) func(string) bool {
	var hasFullRows, areCapitalised bool
	for _, row := range g.rows {
		if filled(row.cells) > 1 {
			hasFullRows, areCapitalised = true, areCapitalised || isCapitalised(g.text(row, g.at[Code]))
		}
	}
	return func(cell string) bool {
		return len(g.header) > 1 && areWords && !isCodeLike(cell) || hasFullRows && !g.isStructured && !areCapitalised && isCapitalised(cell)
	}
}

var capitalised = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\p{Lu}\p{Ll}[\pL ]*$`) })

func isCapitalised(cell string) bool { return capitalised().MatchString(cell) }

var (
	codeSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i), | / | or |\n|<br ?/?>`) })
	// A code may be struck through, and have a footnote or a remark in brackets.
	annotatedCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(~~)?(\S+?)(?:~~)?(?:\[\^\w+\])?(?: \((.*)\))?$`) })
	// On a page it may also have quotes around it, and a sign such as * after its code span.
	decoratedCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^ *(?:`\"?([^`\"]+)\"?`[^\\pL\\pN`]*|\"([^\"]+)\" *)$")
	})
)

// codesIn reads a row's cell in a column of identifiers, which may hold several, and remarks on them.
func (g *reading) codesIn(row tableRow) (codes []string, isDeprecated bool) {
	whole := g.text(row, g.at[Code])
	if !strings.ContainsAny(whole, " \n~[\"*†") {
		return []string{whole}, false
	}
	isDeprecated = true
	for _, part := range codeSeparator().Split(row.cell(g.at[Code]), -1) {
		if g.isMarkdown() {
			part = g.plain(decoratedCode().ReplaceAllString(part, "`$1$2`"))
		}
		match := annotatedCode().FindStringSubmatch(trim(part))
		if match == nil {
			return []string{whole}, false
		}
		isMarked := strings.HasPrefix(declared.Plain(match[3]), Deprecated)
		// Outside Markdown, any other annotation may be part of the code's spelling.
		if !g.isMarkdown() && !isMarked && match[0] != match[2] {
			return []string{whole}, false
		}
		codes, isDeprecated = append(codes, match[2]), isDeprecated && (isMarked || match[1] != "")
	}
	return codes, isDeprecated
}

// Split returns the names in a cell that lists several. A method stays with its path.
func Split(cell string) []string {
	var names []string
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '|' }
	for _, word := range strings.FieldsFunc(cell, isSeparator) {
		if last := len(names) - 1; last >= 0 && isMethod(names[last]) && strings.HasPrefix(word, "/") {
			names[last] = strings.ToUpper(names[last]) + " " + word
		} else if !isBlank(word) {
			names = append(names, word)
		}
	}
	return names
}

// Senders is Split for operations or tools, where plain words such as "Create payment" are one name.
func Senders(cell string) []string {
	var names []string
	isIdentifier := func(word string) bool { return strings.Contains(word, "/") || len(spell.Words(word)) != 1 }
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		words := Split(part)
		if len(words) > 1 && !slices.ContainsFunc(words, isIdentifier) {
			words = []string{strings.Join(words, " ")}
		}
		names = append(names, words...)
	}
	return names
}

// Methods returns the methods in a cell such as "GET/POST", in capitals.
func Methods(cell string) []string {
	return strings.FieldsFunc(strings.ToUpper(cell), func(r rune) bool { return !unicode.IsLetter(r) })
}

// isEverySender reports whether a cell stands for all operations or tools, and names none.
func isEverySender(cell string) bool {
	return cell == "*" || declared.Words("all any allendpoints anyendpoint alloperations anyoperation allmethods allroutes alltools anytool").Has(cell) && cell[0] != '/'
}

package codelist

import (
	"slices"
	"strings"
	"unicode"

	"docsite/internal/declared"
	"docsite/internal/spell"
)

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

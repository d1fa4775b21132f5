package export

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// An identifier depends on its code alone, so adding a code never renames another. That is why a
// code keeps its case: not_found and NOT_FOUND may both exist one day.

// identifier returns a name of ASCII letters, digits and inner underscores that no other code has.
//
//	not_found, NOT_FOUND, NotFound   as they are
//	not-found                        Not_Found
//	card.declined                    card__declined
//	404, -32602                      code_404, code_minus_32602
//	anything else                    its words, three underscores and a hash
func identifier(code string) string {
	switch number := strings.TrimPrefix(code, "-"); {
	case number != code && number != "" && strings.Trim(number, digits) == "":
		return "code_minus_" + number
	case isLowerWords(code, "-") && strings.Contains(code, "-"):
		return joined(strings.Split(code, "-"), "_", capitalised)
	case !isDotted(code) || looksMade(code):
		return hashed(code)
	case isDigit(code[0]):
		code = "code_" + code
	}
	return strings.ReplaceAll(code, ".", "__")
}

const digits = "0123456789"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSeparator(r rune) bool {
	return ('a' > r || r > 'z') && ('A' > r || r > 'Z') && ('0' > r || r > '9')
}

// isDotted reports whether the code is words with a single underscore or dot between each two.
func isDotted(code string) bool {
	for word := range strings.SplitSeq(strings.ReplaceAll(code, ".", "_"), "_") {
		if word == "" || strings.ContainsFunc(word, isSeparator) {
			return false
		}
	}
	return true
}

// isLowerWords reports whether the code is lower-case words, of which the first starts with a letter.
func isLowerWords(code, separator string) bool {
	for word := range strings.SplitSeq(code, separator) {
		if word == "" || strings.ContainsFunc(word, isSeparator) || word != strings.ToLower(word) {
			return false
		}
	}
	// In a-1 the capital alone marks the hyphen, and A_1 is a usual spelling in its own right.
	return !isDigit(code[0]) && (separator != "-" || hasLowerTail(code))
}

func hasLowerTail(code string) bool {
	name := joined(strings.Split(code, "-"), "_", capitalised)
	return name != strings.ToUpper(name)
}

// looksMade reports whether the code is spelled like the identifier of another code.
func looksMade(code string) bool {
	if rest, found := strings.CutPrefix(code, "code_"); found && (isDigit(rest[0]) || strings.HasPrefix(rest, "minus_")) {
		return true
	}
	hyphenated := strings.ToLower(strings.ReplaceAll(code, "_", "-"))
	return code[0] <= 'Z' && strings.Contains(code, "_") && isLowerWords(hyphenated, "-") && identifier(hyphenated) == code
}

func hashed(name string) string {
	const maxReadable = 48
	readable := name
	if _, rest, isURL := strings.Cut(name, "://"); isURL {
		rest = strings.TrimRight(rest, "/#")
		readable = rest[strings.LastIndexAny(rest, "/#")+1:]
	}
	readable = strings.Join(strings.FieldsFunc(readable, isSeparator), "_")
	if readable == "" || isDigit(readable[0]) {
		readable = "code_" + readable
	}
	return strings.TrimRight(readable[:min(len(readable), maxReadable)], "_") + "___" + shortHash(name)
}

func shortHash(name string) string {
	hash := sha256.Sum256([]byte(name))
	return hex.EncodeToString(hash[:4])
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// typeSuffix is the code's part in a name that starts with a capitalised word, as in CodeNotFound
// for not_found. Other spellings follow an underscore: Code_NOT_FOUND.
func typeSuffix(code string) string {
	switch {
	case isLowerWords(code, "_"):
		return joined(strings.Split(code, "_"), "", func(word string) string {
			if isDigit(word[0]) {
				return "_" + word
			}
			return capitalised(word)
		})
	case code != "" && strings.Trim(code, digits) == "":
		return code
	}
	return "_" + identifier(code)
}

// memberNames returns a distinct capitalised name for each member of one object.
func memberNames(members []member, word func(string) string) []string {
	names, count := make([]string, len(members)), map[string]int{}
	for i, m := range members {
		names[i] = joined(splitWords(m.name), "", word)
		if names[i] == "" || isDigit(names[i][0]) {
			names[i] = "Field" + names[i]
		}
		count[names[i]]++
	}
	for i, m := range members {
		if count[names[i]] > 1 {
			names[i] += "_" + shortHash(m.name)
		}
	}
	return names
}

// splitWords cuts a name at separators, and where a capital follows a lower-case letter.
func splitWords(name string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(name, isSeparator) {
		start := 0
		for i := 1; i < len(word); i++ {
			if word[i-1] >= 'a' && 'A' <= word[i] && word[i] <= 'Z' {
				words, start = append(words, word[start:i]), i
			}
		}
		words = append(words, word[start:])
	}
	return words
}

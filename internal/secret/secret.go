// Package secret recognises credentials and signed URLs in text, and tells them from placeholders.
// It names the kind of a credential and never returns its value.
package secret

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"
)

// Find returns the kind of the first credential in text, such as "a signed URL", or "".
func Find(text string) string {
	kind := ""
	scan(text, func(p *pattern, _, _ int) {
		if kind == "" {
			kind = p.kind
		}
	})
	return kind
}

// FindNamed is Find for a value that stands under a name, such as a field or a header:
// a generated-looking value is a credential when its name says so.
func FindNamed(name, value string) string {
	if !hasLongWord(value) {
		return ""
	}
	return Find(name + ": " + value)
}

// Redact masks every credential in text.
func Redact(text string) string {
	var masked []byte
	scan(text, func(_ *pattern, start, end int) {
		if masked == nil {
			masked = []byte(text)
		}
		clear(masked[start:end])
	})
	if masked == nil {
		return text
	}
	return maskedRun().ReplaceAllLiteralString(string(masked), "[redacted]")
}

var maskedRun = lazy(`\x00+`)

// Conceal stars out every generated-looking word, byte for byte. It is for a line of a file that
// could not be read, where nothing tells a credential from an id.
func Conceal(line string) string {
	return longWord().ReplaceAllStringFunc(line, func(word string) string {
		if looksGenerated(word) {
			return strings.Repeat("*", len(word))
		}
		return word
	})
}

var longWord = lazy(`[\w+/-]{16,}`)

func scan(text string, found func(p *pattern, start, end int)) {
	if !hasLongWord(text) {
		return
	}
	lower, generated := strings.ToLower(text), mayLookGenerated(text)
	for i := range patterns {
		p := &patterns[i]
		if p.random && !generated || !slices.ContainsFunc(p.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			continue
		}
		for _, match := range p.expression().FindAllStringSubmatchIndex(text, -1) {
			start, end := match[2], match[3]
			const longestName = 40
			if p.harmless != nil && p.harmless().MatchString(text[max(0, start-longestName):start]) {
				continue
			}
			if value := text[start:end]; !isPlaceholder(value) && !isLedgerAddress(value) && (!p.random || looksGenerated(value)) {
				found(p, start, end)
			}
		}
	}
}

// mayLookGenerated spares long names and addresses most patterns: without a digit or several
// capitals, nothing in them looks generated.
func mayLookGenerated(text string) bool {
	capitals := 0
	for i := range len(text) {
		switch b := text[i]; {
		case b == ' ':
			capitals = 0
		case 'A' <= b && b <= 'Z':
			capitals++
		case '0' <= b && b <= '9':
			return true
		}
		if capitals >= 4 {
			return true
		}
	}
	return false
}

// hasLongWord spares ordinary prose the patterns: each match holds 16 bytes without a space.
func hasLongWord(text string) bool {
	const shortest = 16
	for len(text) >= shortest {
		space := strings.LastIndexByte(text[:shortest], ' ')
		if space < 0 {
			return true
		}
		text = text[space+1:]
	}
	return false
}

var placeholder = lazy(`(?i)example|sample|redacted|placeholder|your[_-]|[_-]here$|dummy|changeme|xxxx|\.\.\.|…|\*\*\*|` +
	`^[<{$\[%]\D.*[>}\]%]$|^\$\w+$|^%(?:3C|7B)[a-z_-]+%(?:3E|7D)$|` +
	`^(?:my|[a-z_-]+[_-])?(?:pass(?:word|wd)?|secret|signature|token)(?:[_-][a-z_-]+)?$|(?-i:^[A-Z]+\d*(?:_[A-Z]+\d*)+$)`)

func isPlaceholder(value string) bool {
	distinct := map[rune]bool{}
	for _, r := range value {
		distinct[r] = true
	}
	return len(distinct) < 4 || placeholder().MatchString(value) || countsUp(value) || isMadeUpLogin(value)
}

// isLedgerAddress recognises the public address of a blockchain's token. A private key is longer.
func isLedgerAddress(value string) bool { return len(value) == 42 && strings.HasPrefix(value, "0x") }

// countsUp recognises what people type for a token: abcdef123456, or a1b2c3d4.
func countsUp(value string) bool {
	steps := 0
	for i := 1; i < len(value); i++ {
		if value[i] == value[i-1]+1 || i > 1 && value[i] == value[i-2]+1 {
			steps++
		}
	}
	return 3*steps >= 2*len(value)
}

// isMadeUpLogin recognises a Basic value that spells username:password or the like.
func isMadeUpLogin(value string) bool {
	login, err := base64.StdEncoding.DecodeString(value)
	user, password, _ := strings.Cut(string(login), ":") // some services take the key as the user
	return err == nil && utf8.Valid(login) && !looksGenerated(user) && placeholder().MatchString(password)
}

// looksGenerated tells "9fK2mQ7xLp0aZ4" from "invalid_or_expired" and "InvalidAccessToken":
// generated text keeps changing between digits, capitals and small letters.
func looksGenerated(value string) bool {
	class := func(b byte) int {
		return slices.IndexFunc([]string{"09", "az", "AZ"}, func(span string) bool { return span[0] <= b && b <= span[1] })
	}
	digitChanges, capitals := 0, 0
	for i := 1; i < len(value); i++ {
		before, now := class(value[i-1]), class(value[i])
		if before >= 0 && now >= 0 && (before == 0) != (now == 0) {
			digitChanges++
		}
		if now == 2 && before == 1 {
			capitals++
		}
	}
	longMix := len(value) >= 24 && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, "_./")
	return digitChanges >= 3 || capitals*5 >= len(value) || longMix && digitChanges+capitals > 0
}

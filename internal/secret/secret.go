// Package secret recognises credentials and signed URLs in text, and tells them from placeholders.
// It names the kind of a credential and never returns its value.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// pattern finds one kind of credential; the expression's first group is the secret part.
type pattern struct {
	kind       string
	hints      []string // lower-case text that any match holds, far cheaper to look for than the match
	expression func() *regexp.Regexp
	random     bool // the shape alone proves nothing, so the value must look generated
}

func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const secretNames = `(?:api[_-]?key|(?:access|refresh|id|auth|session|bearer)[_-]?token|(?:client[_-]?)?secret(?:[_-]?(?:access[_-]?)?key)?|private[_-]?key|password|passwd|code[_-]?verifier|session[_-]?id|token)`

var patterns = []pattern{
	{kind: "a private key", hints: []string{"private key"},
		expression: lazy(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)*([A-Za-z0-9+/=]{16,}(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})*)`)},
	{kind: "a JSON Web Token", hints: []string{"eyj"},
		expression: lazy(`\b(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,})`)},
	{kind: "a signed URL", hints: []string{"sig=", "signature=", "hmac=", "security-token=", "credential="},
		expression: lazy(`(?i)[?&;](?:x-amz-|x-goog-|x-oss-|oauth_)?(?:sig|signature|hmac|security-token)=([\w%+/=~.-]{12,})`)},
	{kind: "a URL with a password", hints: []string{"@"},
		expression: lazy(`\b[a-zA-Z][\w+.-]*://[^\s/:@]*:([^\s/@]{6,})@`)},
	{kind: "a webhook URL", hints: []string{"hooks.slack.com/", "/api/webhooks/"}, random: true,
		expression: lazy(`(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`)},
	{kind: "an access key", hints: []string{"akia", "asia"},
		expression: lazy(`\b(?:AKIA|ASIA)([A-Z0-9]{16})\b`)},
	{kind: "an API token", hints: []string{"k_live_", "k_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "aiza", "ya29.", "npm_", "sk-"}, random: true,
		expression: lazy(`\b(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|ya29\.|npm_|sk-)([\w-]{16,})`)},
	{kind: "an Authorization value", hints: []string{"bearer ", "basic "}, random: true,
		expression: lazy(`(?i)\b(?:bearer|basic) +([\w+/~.-]{16,}=*)(?:[^="\w+/~.-]|"(?:\W|$)|$)`)},
	{kind: "a credential", hints: []string{"key", "token", "secret", "passw", "verifier", "session"}, random: true,
		expression: lazy(`(?i)(?:^|[^\w])` + secretNames + `\\?["']?\s*[=:]\s*\\?["']?([\w%+/~.-]{16,}=*)`)},
}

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
	return Find(strings.TrimPrefix(strings.ToLower(name), "x-") + ": " + value)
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

func scan(text string, found func(p *pattern, start, end int)) {
	if !hasLongWord(text) {
		return
	}
	lower := strings.ToLower(text)
	for i := range patterns {
		p := &patterns[i]
		if !slices.ContainsFunc(p.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			continue
		}
		for _, match := range p.expression().FindAllStringSubmatchIndex(text, -1) {
			value := text[match[2]:match[3]]
			if !isPlaceholder(value) && (!p.random || looksGenerated(value)) {
				found(p, match[2], match[3])
			}
		}
	}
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

var placeholder = lazy(`(?i)example|sample|redacted|placeholder|your[_-]|[_-]here$|dummy|changeme|xxxx|\.\.\.|…|\*\*\*|^[<{$\[%]\D.*[>}\]%]$|^\$\w+$|^(?:my[_-]?)?(?:pass(?:word|wd)?|secret|signature|token)$`)

func isPlaceholder(value string) bool {
	distinct := map[rune]bool{}
	for _, r := range value {
		distinct[r] = true
	}
	return len(distinct) < 4 || placeholder().MatchString(value)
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

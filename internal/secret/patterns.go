package secret

import (
	"regexp"
	"sync"
)

// pattern finds one kind of credential; the expression's first group is the secret part.
type pattern struct {
	kind       string
	hints      []string // lower-case text that any match holds, far cheaper to look for than the match
	expression func() *regexp.Regexp
	random     bool                  // the shape alone proves nothing, so the value must look generated
	harmless   func() *regexp.Regexp // matches the text before a value that is an ordinary id after all
}

func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// assigned is what stands between a name and its value in a header, a query, YAML or quoted JSON.
const assigned = `\\?["']?\s*[=:]\s*\\?["'` + "`" + `]?`

const value = `([\w%+/~.-]{16,}=*)`

// spoken is what follows a name in a sentence. Other names can stand there too, so the value must be
// a UUID or hold a long unbroken run.
const spoken = ` (?:is )?\\?["'` + "`" + `]?([\w-]*[a-z\d]{16}[\w-]*|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12})`

const parameter = `(?:[?&;]|\\u0026)`

const credentialName = `(?i)(?:(?:api|account|private|secret|signing|subscription|access)[_ -]?key(?: provided)?|secret|code[_ -]?verifier|` +
	`authorization[_ -]?code|(?:access|refresh|\bid|auth|session|bearer|api|bot|private|security)[_ -]?token)`

var pageToken = lazy(`(?i)(?:page|paging|pagination|next|prev|previous|continuation|cursor|sync|resume|idempotency|request)[ -]token(?: is)?\W*$`)

var patterns = []pattern{
	{kind: "a private key", hints: []string{"private key"},
		expression: lazy(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[rn]|[\w-]+: \S+)*([A-Za-z0-9+/=]{16,}(?:(?:\s|\\[rn])+[A-Za-z0-9+/=]{16,})*)`)},
	{kind: "a JSON Web Token", hints: []string{"eyj"},
		expression: lazy(`(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,})`)},
	{kind: "a signed URL", hints: []string{"sig=", "signature=", "hmac=", "security-token="},
		expression: lazy(`(?i)(?:~|` + parameter + `)(?:x-amz-|x-goog-|x-oss-|oauth_)?(?:sig|signature|hmac|security-token)=([\w%+/=~.-]{12,})`)},
	{kind: "a URL with a password", hints: []string{"@"},
		expression: lazy(`\b[a-zA-Z][\w+.-]*://[^\s/:@]*:([^\s/@]{6,})@`)},
	{kind: "an access key", hints: []string{"akia", "asia"},
		expression: lazy(`\b(?:AKIA|ASIA)([A-Z0-9]{16})\b`)},
	{kind: "a webhook URL", hints: []string{"hooks.slack.com/", "/api/webhooks/"}, random: true,
		expression: lazy(`(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`)},
	{kind: "an API token", random: true,
		hints: []string{"k_live_", "k_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox",
			"aiza", "ya29.", "gocspx-", "npm_", "pypi-", "hf_", "shpat_", "sk-", "sg."},
		expression: lazy(`\b(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|ya29\.|GOCSPX-|npm_|pypi-|hf_|shpat_|sk-|SG\.[\w-]{22}\.)([\w-]{16,})`)},
	{kind: "an API token", hints: []string{":aa", "eaa"}, random: true, // Telegram's bots, and Meta
		expression: lazy(`(\d{8,}:AA[\w-]{33}|\bEAA[A-Za-z0-9]{80,})`)},
	{kind: "an Authorization value", hints: []string{"bearer", "basic", "authorization"}, random: true,
		expression: lazy(`(?i)\b(?:(?:bearer|basic)\s+|authorization` + assigned + `(?:[\w-]+ +)?)([\w+/~.-]{16,}=*)(?:[^="\w+/~.-]|"(?:\W|$)|$)`)},
	{kind: "a session cookie", hints: []string{"cookie"}, random: true,
		expression: lazy(`(?i)cookie` + assigned + `(?:[^\n;]*; *)*?[\w.-]*(?:sess|sid|auth|token|jwt)[\w.-]*="?([\w%+/~.:-]{16,}=*)`)},
	{kind: "a URL with a key", hints: []string{"key=", "auth="}, random: true, // a stored object's key has a folder or an extension
		expression: lazy(`(?i)` + parameter + `(?:key|auth)=([\w-]{16,})(?:[^\w%/.-]|%3D|\.(?:\W|$)|$)`)},
	{kind: "a URL with a key", hints: []string{"code="}, random: true, // an error's code is shorter
		expression: lazy(`(?i)` + parameter + `code=([\w%+/-]{40,})`)},
	{kind: "a credential", hints: []string{"key", "token", "secret", "verifier", "code"}, random: true,
		expression: lazy(credentialName + assigned + value)},
	{kind: "a credential", hints: []string{"key", "token", "secret", "verifier", "code"}, random: true,
		expression: lazy(credentialName + spoken)},
	{kind: "a credential", hints: []string{"token"}, random: true,
		expression: lazy(`(?i)\btoken` + assigned + value), harmless: pageToken},
	{kind: "a credential", hints: []string{"token "}, random: true,
		expression: lazy(`(?i)\btoken` + spoken), harmless: pageToken},
	{kind: "a credential", hints: []string{"_token="}, random: true, // in the environment
		expression: lazy(`\b[A-Z]+_TOKEN=["']?` + value),
		harmless:   lazy(`(?:PAGE|NEXT)_TOKEN\W*$`)},
	{kind: "a login", hints: []string{"curl "}, random: true,
		expression: lazy(`\s(?:-u|--user)[ =]+["']?(?:[^\s:]*:)?` + value)},
	{kind: "a password", hints: []string{"passw"}, random: true,
		expression: lazy(`(?i)passw(?:or)?d` + assigned + `([^\s"'&;]{16,})`)},
}

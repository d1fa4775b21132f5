package declared

import (
	"slices"
	"strings"
	"unicode"
)

// Plain returns a name in lower case and without its separators, so that errorCode, error_code
// and "Error code" are one name.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Words is a list of plain names, separated by spaces, in order of preference.
type Words string

// Rank returns a number that rises with a name's place in the list, or 0 for one that is not there.
func (w Words) Rank(name string) int {
	return strings.Index(" "+string(w)+" ", " "+Plain(name)+" ") + 1
}

// Has reports whether the name is in the list.
func (w Words) Has(name string) bool { return w.Rank(name) > 0 }

// The names that APIs give to the members of a failure.
const (
	StatusNames  Words = "httpstatus httpstatuscode httpcode http statuscode status responsecode responsestatus"
	MessageNames Words = "message errormessage msg errmsg errormsg detail errordescription description errordetail " +
		"errorsummary errortext developermessage usermessage displaymessage reason text error details"

	codeNames Words = "code errorcode errcode error err errno errornumber errornum errorkey errorname errortype errorkind " +
		"errorreason errorslug erroridentifier reasoncode subcode errorsubcode faultcode failurecode problemcode " +
		"resultcode returncode retcode apicode internalcode issue reason problemtype type"
	// These hold the code in some APIs, and something else in most.
	maybeCodeNames Words = "errorid name id key kind slug label tag identifier category status statuscode responsecode " +
		"messageid messagekey messagecode exception class result title message cause problem"
	neverCodeNames Words = "severity level field fieldname param parameter location locationtype in method source resource " +
		"domain object retry retryable state action nextaction lang language locale version unit scope service"
	// These wrap a failure. Any other member on the way to a value is likely a resource that the failure quotes.
	wrapperNames Words = "error errors err fault faults failure failures problem problems detail details errordetails errorinfo " +
		"innererror issues violations data body meta metadata extensions response result status info messages exception header"
	// These say that a call failed, and not why.
	outcomes Words = "error err fail failed failure ko nok ok success false true"
	// A code that is made of words usually has one of these, or one of the stems.
	failureWords Words = "not no bad too cannot cant already gone busy locked full"
	failureStems       = "invalid validat unauth forbid denied notfound notallowed missing required expired exceed limit conflict " +
		"unavailable unsupported unexpected unprocess timeout internal duplicate insufficient mismatch malformed failed " +
		"reject declin refus badrequest throttl quota exists illegal incorrect wrong"
	placeholders Words = "string aboutblank code errorcode null none todo xxx example"
)

// IsErrorName reports whether a name speaks of failure.
func IsErrorName(name string) bool {
	plain := Plain(name)
	return slices.ContainsFunc([]string{"error", "errcode", "problem", "failure", "exception"}, func(word string) bool {
		return strings.Contains(plain, word)
	})
}

// LooksLikeCode tells an identifier from a sentence or a placeholder.
func LooksLikeCode(text string) bool {
	isForeignSentence := len(text) > 12 && strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) || unicode.Is(unicode.Hiragana, r) })
	return Plain(text) != "" && len(text) <= 300 && !strings.ContainsFunc(text, unicode.IsSpace) && !isForeignSentence &&
		!strings.ContainsAny(text[:1], "<{$") && !strings.HasSuffix(text, ".") && !placeholders.Has(text)
}

// namesStatus reports whether a problem's type is only the address of a status in one of HTTP's own RFCs.
func namesStatus(text string) bool {
	return slices.ContainsFunc([]string{"/rfc2616", "/rfc7231", "/rfc7235", "/rfc9110"}, func(rfc string) bool { return strings.Contains(text, rfc) })
}

// looksLikeWords tells not_found from an id or a date.
func looksLikeWords(text string) bool {
	digits := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits*6 <= len(text)
}

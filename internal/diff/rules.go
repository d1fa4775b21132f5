package diff

import "docsite/internal/diag"

func breaking(id, reason, fix string) *diag.Rule {
	return &diag.Rule{ID: id, Severity: diag.Error, Waivable: true, Reason: reason, Fix: fix}
}

var (
	codeRemoved = breaking("code-removed", "Clients branch on the code, and responses link to its page.",
		"keep the code and mark it deprecated")
	codeRenamed = breaking("code-renamed", "An alias keeps links alive, but clients still compare with the old code.",
		"keep the old code, deprecated, beside the new one")
	fieldRemoved = breaking("field-removed", "Clients that read the field find nothing.",
		"keep the field")
	fieldRetyped = breaking("field-retyped", "Clients that parse the field expect its old type and format.",
		"keep the type, and put the new value in a new field")
	fieldOptional = breaking("field-optional", "Clients count on a required field being there.",
		"keep the field required")
	headerRemoved = breaking("header-removed", "Clients that read the header find nothing.",
		"keep the header")
	statusChanged = breaking("status-changed", "Clients and proxies branch on the HTTP status.",
		"keep the status, and give the new case a new code")
	laneChanged = breaking("lane-changed", "Clients look for the failure in its old lane, under its old number, or at its old reporter.",
		"keep the lane, and give the new case a new code")
	retryChanged = breaking("retry-changed", "Clients have built the old retry class into their loops.",
		"keep the retry class, and give the new case a new code")
	stateChanged = breaking("state-changed", "Clients decide from the state whether a second call would repeat work.",
		"keep the state, and give the new case a new code")
	nextActionChanged = breaking("next-action-changed", "Clients branch on the next action.",
		"keep the next action, and give the new case a new code")
	envelopeChanged = breaking("envelope-changed", "Clients find the code and its fields by the envelope's shape and values.",
		"keep the old members beside the new ones")
	endpointRemoved = breaking("endpoint-removed", "Clients call the tool or operation, and link to its page.",
		"keep it")
	addressLost = breaking("address-lost", "Responses, bookmarks and other sites link to the address.",
		"keep the slug, or redirect the address with aliases or static/_redirects")

	codeNowSent = &diag.Rule{ID: "code-now-sent", Severity: diag.Warning,
		Reason: "A client that handles every code of a tool or operation meets one that it does not know.",
		Fix:    "tell clients before the server sends it"}
	fieldWidened = &diag.Rule{ID: "field-widened", Severity: diag.Warning,
		Reason: "A client that handles every value of a field meets one that it does not know.",
		Fix:    "tell clients before the server sends it"}
	endpointChanged = &diag.Rule{ID: "endpoint-changed", Severity: diag.Warning,
		Reason: "Calls that worked may fail, for a scope that they lack or a route that has moved.",
		Fix:    "tell clients before the server changes"}

	codeAdded = &diag.Rule{ID: "code-added", Severity: diag.Info,
		Reason: "The catalog has a new code."}
	fieldAdded = &diag.Rule{ID: "field-added", Severity: diag.Info,
		Reason: "A failure has a new field, header or envelope member, which old clients ignore."}
	fieldNarrowed = &diag.Rule{ID: "field-narrowed", Severity: diag.Info,
		Reason: "A field is now always there, or has fewer values."}
	endpointAdded = &diag.Rule{ID: "endpoint-added", Severity: diag.Info,
		Reason: "The catalog has a new tool or operation."}
	codeNoLongerSent = &diag.Rule{ID: "code-no-longer-sent", Severity: diag.Info,
		Reason: "A tool or operation has one failure fewer."}
	codeDeprecated = &diag.Rule{ID: "code-deprecated", Severity: diag.Info,
		Reason: "A code is on its way out, or no longer is."}
	valueStated = &diag.Rule{ID: "value-stated", Severity: diag.Info,
		Reason: "The catalog says something that it left open before, so no client could have relied on another value."}
	wordingChanged = &diag.Rule{ID: "wording-changed", Severity: diag.Info,
		Reason: "Text, examples or other details changed, and clients do not branch on those."}
	spentWaiver = &diag.Rule{ID: "spent-waiver", Severity: diag.Info,
		Reason: "A waiver accepts a change once. When the old side has it too, it accepts nothing more.",
		Fix:    "remove the waiver"}
)

// Rules lists the kinds of change, gravest first.
var Rules = []*diag.Rule{
	codeRemoved, codeRenamed, fieldRemoved, fieldRetyped, fieldOptional, headerRemoved, statusChanged, laneChanged,
	retryChanged, stateChanged, nextActionChanged, envelopeChanged, endpointRemoved, addressLost,
	codeNowSent, fieldWidened, endpointChanged,
	codeAdded, fieldAdded, fieldNarrowed, endpointAdded, codeNoLongerSent, codeDeprecated, valueStated, wordingChanged, spentWaiver,
}

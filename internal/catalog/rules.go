package catalog

import "docsite/internal/diag"

var (
	noCatalog = &diag.Rule{ID: "no-catalog", Severity: diag.Error,
		Reason: "A project is a folder that holds catalog/.",
		Fix:    "run `docsite init` to start a project, or name one with -C DIR"}
	newerFormat = &diag.Rule{ID: "newer-format", Severity: diag.Error,
		Reason: "A newer format may mean things that this docsite would get wrong.",
		Fix:    "upgrade docsite"}
	unknownKey = &diag.Rule{ID: "unknown-key", Severity: diag.Error,
		Reason: "A mistyped key would silently leave its value off the site.",
		Fix:    "remove the key, or start it with x- to keep it unpublished"}
	invalidValue = &diag.Rule{ID: "invalid-value", Severity: diag.Error,
		Reason: "The value is not of the kind that its key takes.",
		Fix:    "write a value that the key takes"}
	duplicate = &diag.Rule{ID: "duplicate", Severity: diag.Error,
		Reason: "With two definitions, one would be lost.",
		Fix:    "merge the two, or rename one"}
	unknownName = &diag.Rule{ID: "unknown-name", Severity: diag.Error,
		Reason: "The site would name a code, tool or operation that does not exist.",
		Fix:    "define it, or correct the name"}
	unknownScope = &diag.Rule{ID: "unknown-scope", Severity: diag.Warning,
		Reason: "In a catalog that lists its scopes, one outside the list is usually a typo.",
		Fix:    "add it under scopes, or correct the name"}
	credential = &diag.Rule{ID: "credential", Severity: diag.Error, Private: true,
		Reason: "Everything in a catalog is published, and a published credential is a leaked one.",
		Fix:    "replace it with a placeholder such as <token>, and revoke it if it is real"}
	badEnvelope = &diag.Rule{ID: "envelope", Severity: diag.Error,
		Reason: "An example could not show what goes on the wire.",
		Fix:    "correct the envelope"}
	nearPlaceholder = &diag.Rule{ID: "near-placeholder", Severity: diag.Warning,
		Reason: "A mistyped placeholder, or one inside a longer text, is published as a constant.",
		Fix:    "correct the placeholder"}
	noRPCCode = &diag.Rule{ID: "no-rpc-code", Severity: diag.Warning,
		Reason: "A JSON-RPC error is known by its number, so without one it has no example.",
		Fix:    "add rpc_code, such as -32602"}
	slugCase = &diag.Rule{ID: "slug-case", Severity: diag.Warning,
		Reason: "Many hosts ignore case, so only one of the names can have the plain address.",
		Fix:    "give it a slug, so that its address is readable and lasts"}
)

// Rules lists the rules that loading a catalog can report, beside those of package source.
var Rules = []*diag.Rule{noCatalog, newerFormat, unknownKey, invalidValue, duplicate, unknownName,
	unknownScope, credential, badEnvelope, nearPlaceholder, noRPCCode, slugCase, UnusedWaiver}

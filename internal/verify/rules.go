package verify

import "docsite/internal/diag"

// drift is a disagreement. It fails the run, unless the team waives it.
func drift(id, reason, fix string) *diag.Rule {
	return &diag.Rule{ID: id, Severity: diag.Error, Waivable: true, Reason: reason, Fix: fix}
}

var (
	undocumentedEndpoint = drift("undocumented-endpoint",
		"The service has a tool or an operation whose failures integrators cannot look up.",
		"add it to the catalog, by hand or with docsite import")
	absentEndpoint = drift("absent-endpoint",
		"The catalog documents a tool or an operation that the service does not offer.",
		"remove it from the catalog, or verify with credentials that may see it")
	wrongRoute = drift("wrong-route",
		"The page of an operation shows a method or a path other than the real one.",
		"correct the operation's method and path")
	undocumentedCode = drift("undocumented-code",
		"An integrator who meets this code finds no page for it.",
		"add the code under errors, with internal: true if it must stay unpublished")
	formerName = drift("former-name",
		"The catalog says that this code has been renamed, and the service still uses the old name.",
		"send the new code, or undo the rename in the catalog")
	unlistedCode = drift("unlisted-code",
		"A client written from this tool's or operation's page does not handle the code.",
		"list the code under its errors, or mark the code common")
	undeclaredCode = drift("undeclared-code",
		"The catalog lists a code that the tool's _meta, or the operation's schema, leaves out.",
		"declare the code in the service, or take it off this list")
	noMeta = drift("no-meta",
		"The site tells agents to read a tool's codes from a key of _meta that the tool does not have.",
		"give the tool its codes under that key, or remove service.meta_key")
	outputSchema = drift("output-schema",
		"A client that validates results throws such a failure away, and reports a schema error in its place.",
		`make the outputSchema {"type": "object", "anyOf": [success, failure]}`)
	noCode = drift("codeless-failure",
		"A failure without a code leaves clients nothing to branch on.",
		"send the catalog's envelope, or correct the envelope in the catalog")
	wrongLane = drift("wrong-lane",
		"A client looks for a code only in the lane that its page names.",
		"send it in the documented lane, or change the code's lane")
	wrongStatus = drift("wrong-status",
		"Clients and gateways branch on the status.",
		"send the documented status, or add this one to the code's status")
	undeclaredStatus = drift("undeclared-status",
		"A client generated from the OpenAPI document does not expect this status.",
		"add the response to the OpenAPI document, or correct the code's status")
	wrongEnvelope = drift("wrong-envelope",
		"The examples and schemas of the site show a shape or a value that the service does not send.",
		"send the documented shape, or correct the catalog")
	wrongField = drift("wrong-field",
		"A client that relies on a documented field breaks when it is missing or of another type.",
		"send the field as documented, or correct its schema")
	missingHeader = drift("missing-header",
		"A client needs a documented header, such as Retry-After, to recover.",
		"send the header, or remove it from the code's headers")
	wrongChallenge = drift("wrong-challenge",
		"A client learns from the WWW-Authenticate challenge how to get a token that works.",
		"send the documented challenge, or correct the code's headers")
	noRefusal = drift("no-refusal",
		"The catalog documents a 401, and the server answers a caller who has no valid token.",
		"require a token, or waive this where only tool calls need one and probe those")
	leak = drift("leak",
		"Failures end up in logs, chats and tickets, so they must hold no credential and no stack trace.",
		"keep it in the service's own log, and send an id that finds it there")
	probeFailed = drift("probe-failed",
		"A call that must give a documented code gave something else.",
		"correct the service, or the probe if the change was meant")
	twinsDiffer = drift("twins-differ",
		"One failure must carry the same fields on MCP and on REST.",
		"send the field on both surfaces, or mark it only: mcp or only: rest")

	undocumentedField = &diag.Rule{ID: "undocumented-field", Severity: diag.Warning,
		Reason: "Integrators come to rely on a field that nothing documents or protects.",
		Fix:    "add it to the code's fields, or to envelope.fields if every failure has it"}
	otherRevision = &diag.Rule{ID: "other-revision", Severity: diag.Warning,
		Reason: "The site's examples are shaped for a revision of MCP that the server does not speak.",
		Fix:    "correct service.mcp_revision"}
	notCompared = &diag.Rule{ID: "not-compared", Severity: diag.Warning,
		Reason: "A part of the run was left out, so its passing says nothing about that part.",
		Fix:    "give verify what it lacks for this part"}
	undocumentedStatus = &diag.Rule{ID: "undocumented-status", Severity: diag.Info,
		Reason: "The OpenAPI document declares a failure without naming its code, and none of the operation's codes explains it.",
		Fix:    "if that response has a code, list it with this status under the operation's errors"}

	serverFault = &diag.Rule{ID: "server-fault", Severity: diag.Error,
		Reason: "A server that cannot be reached, hangs, floods or breaks the protocol cannot be verified.",
		Fix:    "check the address or the command, and the server's log; --timeout gives a slow server longer"}
	brokenRecord = &diag.Rule{ID: "broken-record", Severity: diag.Error, Waivable: true,
		Reason: "An exchange that cannot be read may be the one that disagrees.",
		Fix:    "record a HAR file, or one JSON-RPC message or one {request, response} pair on each line"}
	badProbe = &diag.Rule{ID: "bad-probe", Severity: diag.Error,
		Reason: "Probes make real calls, so none is made while one of them is unclear.",
		Fix:    "write a probe as a code with a tool and its arguments, a rest request, or both"}
	nothingCompared = &diag.Rule{ID: "nothing-compared", Severity: diag.Error,
		Reason: "A run that compared nothing must not look like one that passed.",
		Fix:    "name a source that has the catalog's tools or operations, or traffic that holds a failure"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{undocumentedEndpoint, absentEndpoint, wrongRoute, undocumentedCode, formerName, unlistedCode,
	undeclaredCode, noMeta, outputSchema, noCode, wrongLane, wrongStatus, undocumentedStatus, undeclaredStatus, wrongEnvelope,
	wrongField, missingHeader, wrongChallenge, noRefusal, leak, probeFailed, twinsDiffer, undocumentedField, otherRevision,
	notCompared, serverFault, brokenRecord, badProbe, nothingCompared}

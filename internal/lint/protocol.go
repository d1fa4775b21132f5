package lint

import (
	"net/http"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/spell"
)

// speaksMCP reports whether the catalog itself says that the code travels on MCP. A bare list of
// codes gets MCP examples by default, which is no reason to hold it to that protocol.
func (p *pass) speaksMCP(e *catalog.Entry) bool {
	stated := func(key string) bool { return p.Service.Node.Get(key) != nil }
	return e.Lane == catalog.LaneProtocol || len(e.Tools) > 0 ||
		slices.Contains(e.Surfaces, catalog.MCP) && (len(p.Tools) > 0 || stated("surfaces") || stated("mcp_revision") || stated("meta_key"))
}

// The JSON-RPC numbers that rules name.
const (
	firstReserved    = -32768
	firstForServers  = -32099
	lastReserved     = -32000
	invalidParams    = -32602
	resourceNotFound = -32002
)

// definedNumbers holds what JSON-RPC defines, and what the newest MCP revision adds.
var definedNumbers = map[int]string{
	-32700: "a parse error", -32600: "an invalid request", -32601: "an unknown method", invalidParams: "invalid parameters",
	-32603: "an internal error", -32020: "a header mismatch", -32021: "a missing client capability", -32022: "an unsupported protocol version",
}

var reservedRPCCode = &rule{
	Rule: diag.Rule{ID: "reserved-rpc-code", Severity: diag.Error, Waivable: true,
		Reason: "JSON-RPC and MCP reserve -32768 to -32000, and clients take those numbers for faults of the protocol. Revisions before 2026-07-28 leave -32099 to -32000 to servers.",
		Fix:    "send the failure in lane result, or choose a number outside -32768 to -32000"},
	code: func(p *pass, e *catalog.Entry) {
		if e.RPCCode == nil {
			return
		}
		number, pos, revision := *e.RPCCode, e.At("rpc_code"), p.Service.MCPRevision
		meaning, defined := definedNumbers[number]
		switch {
		case number < firstReserved || number > lastReserved:
		case number >= firstForServers && revision < catalog.Revision20260728:
		case number == resourceNotFound:
			fix(p.report(pos, "%q has the number %d, which MCP %s no longer allows", e.Code, number, revision),
				"use %d for a missing resource, and lane result for anything else", invalidParams)
		case !defined:
			p.report(pos, "%q has the number %d, which is reserved under MCP %s", e.Code, number, revision)
		case isBusinessFailure(e):
			p.report(pos, "%q is a failure of the service's own rules, but %d means %s", e.Code, number, meaning)
		}
	},
}

func isBusinessFailure(e *catalog.Entry) bool {
	statuses := []int{http.StatusPaymentRequired, http.StatusConflict, http.StatusPreconditionFailed, http.StatusLocked, http.StatusTooManyRequests}
	isBadArgument := *e.RPCCode == invalidParams && hasWord(e.Code, "invalid", "malformed")
	return slices.Contains(statuses, e.Status()) ||
		hasWord(e.Code, "quota", "credit", "credits", "funds", "balance", "budget", "payment", "billing", "subscription", "card", "stock") &&
			!hasWord(e.Code, "id", "filter", "unknown") && !isBadArgument
}

var challenge = &rule{
	Rule: diag.Rule{ID: "challenge", Severity: diag.Warning,
		Reason: "A client learns from WWW-Authenticate how to get a token, or which scope to ask for. A 401 needs one, and from MCP 2025-11-25 so does a 403 for a missing scope.",
		Fix:    `under headers, add WWW-Authenticate: Bearer error="invalid_token", resource_metadata="..."`},
	code: func(p *pass, e *catalog.Entry) {
		at := slices.IndexFunc(e.Headers, func(header *catalog.Pair) bool { return strings.EqualFold(header.Name, "WWW-Authenticate") })
		onMCP := e.Lane == catalog.LaneHTTP && p.speaksMCP(e)
		unauthorized := e.Lane == catalog.LaneHTTP && slices.Contains(e.Statuses, http.StatusUnauthorized)
		stepUp := onMCP && !unauthorized && slices.Contains(e.Statuses, http.StatusForbidden) && p.Service.MCPRevision >= catalog.Revision20251125 &&
			(isMissingScope(e) || e.Title+e.Meaning+e.Message == "" && isRefusal(e))
		const stepUpFix = `under headers, write WWW-Authenticate: Bearer error="insufficient_scope", scope="...", resource_metadata="..."`
		switch {
		case at < 0 && unauthorized:
			p.report(e.At("status"), "%q is a 401 with no WWW-Authenticate header", e.Code)
		case at < 0 && stepUp:
			fix(p.report(e.At("status"), "%q is a 403 with no WWW-Authenticate header to name the missing scope", e.Code), stepUpFix)
		case at >= 0 && e.Headers[at].Text != "" && !strings.HasPrefix(e.Headers[at].Text, "<"):
			header := e.Headers[at]
			parameters, isBearer := envelope.Challenge(http.Header{"Www-Authenticate": {header.Text}})
			pos := e.At("headers", header.Name)
			status, named := bearerStatuses[parameters["error"]]
			switch {
			case isBearer && named && len(e.Statuses) > 0 && !slices.Contains(e.Statuses, status):
				fix(p.report(pos, "the challenge of %q says %s, which goes with status %d", e.Code, parameters["error"], status),
					"use invalid_token with 401, and insufficient_scope with 403")
			case stepUp && (!isBearer || parameters["error"] != "insufficient_scope" || parameters["scope"] == ""):
				fix(p.report(pos, "the challenge of %q must say insufficient_scope and name the scope", e.Code), stepUpFix)
			case len(parameters) > 0 && envelope.DocumentedSchemes(e) == nil:
				fix(p.report(pos, "the challenge of %q names no scheme", e.Code), "start it with one, such as Bearer")
			case isBearer && len(parameters) == 0:
				fix(p.report(pos, "the challenge of %q has no parameter after Bearer", e.Code), `add one, such as resource_metadata="..." or realm="..."`)
			case unauthorized && onMCP && p.Service.MCPRevision == catalog.Revision20250618 && parameters["resource_metadata"] == "":
				fix(p.report(pos, "the challenge of %q has no resource_metadata, which MCP %s requires", e.Code, p.Service.MCPRevision),
					"add resource_metadata with the address of the protected resource's metadata")
			}
		}
	},
}

var bearerStatuses = map[string]int{"invalid_request": http.StatusBadRequest, "invalid_token": http.StatusUnauthorized, "insufficient_scope": http.StatusForbidden}

var scopeLane = &rule{
	Rule: diag.Rule{ID: "scope-lane", Severity: diag.Warning,
		Reason: "MCP answers a token that lacks a scope with HTTP 403. Anywhere else, the client gets no challenge from which to ask for the scope.",
		Fix:    "move it to lane http with status 403, or waive this with the reason"},
	code: func(p *pass, e *catalog.Entry) {
		if (e.Lane == catalog.LaneResult || e.Lane == catalog.LaneProtocol) && isMissingScope(e) && p.speaksMCP(e) {
			p.report(e.At("lane"), "%q reports a missing scope in lane %s, where MCP advises an HTTP 403", e.Code, e.Lane)
		}
	},
}

var lacksScope = lazy(`(?i)\b(?:lacks?|lacking|missing|insufficient|needs?|requires?|required|without|not (?:been )?granted|does not (?:have|carry|grant))\b[^.;]{0,40}\bscopes?\b|\bscopes?\b[^.;]{0,20}\b(?:missing|required|not granted)\b`)

// scopeAsReach matches the everyday sense of the word, which is not OAuth's.
var scopeAsReach = lazy(`(?i)\b(?:out of|(?:outside|beyond|within)(?: of)? \w+) scope\b`)

// isMissingScope goes by the name, or by the words of a code that refuses a caller. A scope of an
// account at another service is that service's affair.
func isMissingScope(e *catalog.Entry) bool {
	words := e.Title + ". " + e.Message + ". " + e.Meaning
	mentionsScope := strings.Contains(strings.ToLower(e.Code), "scope") || strings.Contains(words, "cope") // spares most codes the rest
	if !mentionsScope || hasWord(e.Code, "provider", "upstream", "downstream", "integration", "connector") {
		return false
	}
	named := hasWord(e.Code, "scope", "scopes") && hasWord(e.Code, "missing", "insufficient", "required", "denied", "lacks", "granted")
	blamesRequest := e.Status() == http.StatusBadRequest || e.Status() == http.StatusUnprocessableEntity
	refuses := isRefusal(e) || slices.Contains(e.Statuses, http.StatusForbidden) || e.NextAction == "reauthorize"
	return named && !blamesRequest || refuses && lacksScope().MatchString(scopeAsReach().ReplaceAllString(words, ""))
}

func isRefusal(e *catalog.Entry) bool {
	return slices.Contains([]string{"forbidden", "unauthorized", "permission denied", "access denied"}, strings.Join(spell.Words(e.Code), " "))
}

var argumentsLane = &rule{
	Rule: diag.Rule{ID: "arguments-lane", Severity: diag.Warning,
		Reason: "From MCP 2025-11-25, bad tool arguments come back as a tool result, which the model sees and can correct. It may never see a JSON-RPC error.",
		Fix:    "move it to lane result, or waive this with the reason"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Lane != catalog.LaneProtocol || p.Service.MCPRevision < catalog.Revision20251125 || hasWord(e.Code, "prompt", "resource", "completion") {
			return
		}
		if hasWord(e.Code, "argument", "arguments", "args", "input", "validation") || badArguments().MatchString(e.Title+". "+e.Message) {
			p.report(e.At("lane"), "%q reports bad arguments in lane protocol, where MCP %s advises a tool result", e.Code, p.Service.MCPRevision)
		}
	},
}

var badArguments = lazy(`(?i)\b(?:invalid|bad|wrong) (?:tool )?arguments?\b|\barguments? (?:is|are) (?:invalid|not valid)|\binput ?schema\b`)

var validToolName = lazy(`^[A-Za-z0-9_.-]{1,128}$`)

var toolName = &rule{
	Rule: diag.Rule{ID: "tool-name", Severity: diag.Warning,
		Reason: "From MCP 2025-11-25, a tool's name should be 1 to 128 letters, digits, _, - and dots. Clients may refuse another.",
		Fix:    "rename the tool, in the server too"},
	tool: func(p *pass, tool *catalog.Endpoint) {
		if p.Service.MCPRevision >= catalog.Revision20251125 && !validToolName().MatchString(tool.Name) {
			p.report(tool.Pos, "the tool name %q is not 1 to 128 characters of A-Z, a-z, 0-9, _, - and .", tool.Name)
		}
	},
}

const metaLabel = `[A-Za-z](?:[A-Za-z0-9-]*[A-Za-z0-9])?`

var validMetaKey = lazy(`^(?:(` + metaLabel + `(?:\.` + metaLabel + `)*)/)?(?:[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?)?$`)

var metaKey = &rule{
	Rule: diag.Rule{ID: "meta-key", Severity: diag.Warning,
		Reason: "MCP prescribes the form of a _meta key, and keeps some for itself.",
		Fix:    "use your domain in reverse, a slash and a name, such as com.example/errors"},
	catalog: func(p *pass) {
		key, pos := p.Service.MetaKey, p.Service.At("meta_key")
		if key == "" {
			return
		}
		if parts := validMetaKey().FindStringSubmatch(key); parts == nil {
			p.report(pos, "%q is not a valid _meta key", key)
		} else if isReservedMetaKey(key, strings.Split(parts[1], "."), p.Service.MCPRevision) {
			p.report(pos, "MCP %s reserves the _meta key %q", p.Service.MCPRevision, key)
		}
	},
}

func isReservedMetaKey(key string, labels []string, revision string) bool {
	isMCP := func(label string) bool { return label == "mcp" || label == "modelcontextprotocol" }
	if revision == catalog.Revision20250618 {
		return slices.ContainsFunc(labels[:len(labels)-1], isMCP)
	}
	return len(labels) > 1 && isMCP(labels[1]) ||
		revision >= catalog.Revision20260728 && slices.Contains([]string{"progressToken", "traceparent", "tracestate", "baggage"}, key)
}

var noReporter = &rule{
	Rule: diag.Rule{ID: "no-reporter", Severity: diag.Warning,
		Reason: "An async failure arrives inside another call's success, so a client must know which call that is.",
		Fix:    "add reported_by with the tool or operation that reports it"},
	code: func(p *pass, e *catalog.Entry) {
		if e.Lane == catalog.LaneAsync && e.ReportedBy.Name == "" {
			p.report(e.At("lane"), "%q is in lane async, and nothing is named as reporting it", e.Code)
		}
	},
}

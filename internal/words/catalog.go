package words

import (
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

// Term is one of the catalog's words as a reader meets it.
type Term struct {
	Label  string // on a badge or in a filter
	Answer string // to the question that it settles
	Detail string
}

// Retries explains each retry class.
var Retries = map[catalog.Retry]Term{
	catalog.RetryNever:     {"Do not retry", No, "The same call will fail again."},
	catalog.RetryAfterFix:  {"Fix, then retry", "After a fix", "Change the request, the credentials or the account first."},
	catalog.RetryAfterWait: {"Wait, then retry", "Yes, after a wait", "The same call can succeed later."},
	catalog.RetryUnsafe:    {"Check first", "Not before you check", "The work may have started, so a second call could repeat it."},
}

// States explains each state.
var States = map[catalog.State]Term{
	catalog.StateRejected: {"Nothing changed", No, "This call changed nothing."},
	catalog.StateAccepted: {"Work started", "Work started", "The call was accepted before it failed."},
	catalog.StateUnknown:  {"Outcome unknown", "Unknown", "The work may or may not have been done."},
}

// StateVaries answers for a code with several states.
const StateVaries = "It depends on the call"

// Either joins the labels of a code's states.
func Either(labels []string) string {
	return "One of: " + strings.ToLower(strings.Join(labels, ", ")) + "."
}

// CodeCount counts codes.
func CodeCount(count int) string {
	if count == 0 {
		return NoneListed // "0 codes" would say that a call cannot fail
	}
	return diag.Plural(count, "code")
}

// Lanes explains each lane. The answer is the place where the call fails.
var Lanes = map[catalog.Lane]Term{
	catalog.LaneHTTP:     {"HTTP answer", "HTTP", "Refused with an HTTP status, before anything runs."},
	catalog.LaneProtocol: {"JSON-RPC error", "Protocol", "Answered with a numbered JSON-RPC error, in place of a result."},
	catalog.LaneResult:   {"Error result", "Tool or operation", "It runs and fails, and its answer holds the code."},
	catalog.LaneAsync:    {"Reported later", "Queue", "The call succeeds, then the work fails. A later answer holds the code."},
}

// Retry is a retry class in a few words.
func Retry(retry catalog.Retry) string { return Retries[retry].Label }

// State is a state in a few words.
func State(state catalog.State) string { return States[state].Label }

// Lane is a lane in a few words.
func Lane(lane catalog.Lane) string { return Lanes[lane].Label }

// Surface is how the site speaks of tools, or of operations.
type Surface struct {
	One, Many, Every string
	ListLead         string
	CommonNote       string
	Counterpart      string // the label of the other surface's endpoints
	Arrives          string // where a failure's body stands
	Body             string // above the table of its members
	CommonOnlyHere   string
	Captions         map[catalog.Lane]string
}

// Surfaces holds the words of each surface.
var Surfaces = map[catalog.Surface]*Surface{
	catalog.MCP: {
		One: "Tool", Many: "Tools", Every: "Every tool",
		ListLead:       "Each MCP tool, with the codes that it can send.",
		CommonNote:     "Every tool can send these.",
		Counterpart:    "On REST",
		Body:           "The body on MCP:",
		CommonOnlyHere: "Common to tools, but not to operations: ",
		Arrives:        "On MCP, a failure is a tool result that is marked as an error.",
		Captions: map[catalog.Lane]string{catalog.LaneResult: "MCP tool result", catalog.LaneHTTP: "HTTP response",
			catalog.LaneProtocol: "JSON-RPC response", catalog.LaneAsync: "A later MCP result"},
	},
	catalog.REST: {
		One: "Operation", Many: "Operations", Every: "Every operation",
		ListLead:       "Each REST operation, with the codes that it can send.",
		CommonNote:     "Every operation can send these.",
		Counterpart:    "On MCP",
		Body:           "The body on REST:",
		CommonOnlyHere: "Common to operations, but not to tools: ",
		Arrives:        "On REST, a failure is the body of the response.",
		Captions: map[catalog.Lane]string{catalog.LaneResult: "REST response", catalog.LaneHTTP: "HTTP response",
			catalog.LaneAsync: "A later REST response"},
	},
}

// Slots says what each placeholder of an envelope holds, and whether a client may branch on it.
var Slots = map[string]Term{
	catalog.SlotCode:       {Answer: Yes, Detail: "The code. It names the failure."},
	catalog.SlotNumber:     {Answer: Yes, Detail: "The code, as a number. It names the failure."},
	catalog.SlotURL:        {Answer: Yes, Detail: "The address of the code's page. It names the failure."},
	catalog.SlotMessage:    {Answer: No, Detail: "A sentence for people. Its wording can change."},
	catalog.SlotTitle:      {Answer: No, Detail: "A short summary for people."},
	catalog.SlotStatus:     {Answer: "As a fallback", Detail: "The HTTP status. Several codes can share one."},
	catalog.SlotRetry:      {Answer: Yes, Detail: "Whether the call may be sent again."},
	catalog.SlotState:      {Answer: Yes, Detail: "Whether the call changed anything."},
	catalog.SlotNextAction: {Answer: Yes, Detail: "What the client should do next."},
	catalog.SlotValue:      {Answer: "Yes, once you know the code", Detail: "A field of some codes. Their pages describe it."},
	catalog.SlotFields:     {Label: "other members", Answer: "Yes, once you know the code", Detail: "The fields of the code. Its page lists them."},
}

// The members of an envelope that are not placeholders.
const (
	Always         = "Always "
	BranchField    = "If you need it"
	BranchConstant = "Only to tell a failure from a success"
)

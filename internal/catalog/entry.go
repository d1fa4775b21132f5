package catalog

import (
	"slices"

	"docsite/internal/diag"
)

// Lane is where a failure travels.
type Lane string

// The lanes.
const (
	LaneHTTP     Lane = "http"
	LaneProtocol Lane = "protocol"
	LaneResult   Lane = "result"
	LaneAsync    Lane = "async"
)

// Lanes lists the lanes in the order in which a call passes them.
var Lanes = []Lane{LaneHTTP, LaneProtocol, LaneResult, LaneAsync}

// Retry says whether a failed call may be sent again. "" is not stated.
type Retry string

// The retry classes.
const (
	RetryNever     Retry = "never"
	RetryAfterFix  Retry = "after_fix"
	RetryAfterWait Retry = "after_wait"
	RetryUnsafe    Retry = "unsafe"
)

// Retries lists the retry classes.
var Retries = []Retry{RetryNever, RetryAfterFix, RetryAfterWait, RetryUnsafe}

// State says whether a failed call changed anything.
type State string

// The states.
const (
	StateRejected State = "rejected"
	StateAccepted State = "accepted"
	StateUnknown  State = "unknown"
)

// States lists the states.
var States = []State{StateRejected, StateAccepted, StateUnknown}

// Entry is one error code. A zero value is one that the catalog does not state.
type Entry struct {
	Origin
	Code            string
	Title           string
	Meaning, Action string // Markdown
	Message         string
	Group           string
	Lane            Lane // never empty
	Statuses        []int
	RPCCode         *int
	ReportedBy      Ref
	Retry           Retry
	States          []State
	NextAction      string
	Fields          []*Field
	Headers         []*Pair
	Common          string  // "true", "mcp" or "rest"; ask CommonOn
	Only            []*Pair // at most one surface, with its reason; ask OnlyOn
	Aliases         []Ref
	Since           string
	Deprecated      string // a version, or "true"
	ReplacedBy      Ref    // never an internal code
	See             []Ref  // never an internal code
	StatedSlug      string
	Override        *Envelope // as written; Envelope is the one in force
	Internal        bool

	Slug       string
	Envelope   *Envelope
	Tools      []*Endpoint // those that list the code; a common code is also sent by the rest
	Operations []*Endpoint
	Surfaces   []Surface // those for which it has examples
}

// Address is the code's page, from the site's root and without the leading slash.
func (e *Entry) Address() string { return "errors/" + e.Slug + "/" }

// Subject names the code in a finding.
func (e *Entry) Subject() diag.Subject { return diag.Subject{Code: e.Code} }

// Status is the status that examples use, or 0.
func (e *Entry) Status() int {
	if len(e.Statuses) == 0 {
		return 0
	}
	return e.Statuses[0]
}

// OnlyOn returns the one surface on which the code exists and why, or "".
func (e *Entry) OnlyOn() (surface Surface, reason string) {
	if len(e.Only) == 0 {
		return "", ""
	}
	return Surface(e.Only[0].Name), e.Only[0].Text
}

// CommonOn reports whether every endpoint of the surface can send the code.
func (e *Entry) CommonOn(surface Surface) bool {
	only, _ := e.OnlyOn()
	return (e.Common == "true" || e.Common == string(surface)) && e.existsOn(surface, only)
}

func (e *Entry) existsOn(surface, only Surface) bool {
	return only != surface.Other() && (surface == MCP || e.Lane != LaneProtocol)
}

// ListedBy returns the tools or the operations that list the code.
func (e *Entry) ListedBy(surface Surface) []*Endpoint {
	if surface == MCP {
		return e.Tools
	}
	return e.Operations
}

// Senders returns every tool, or every operation, that can send the code.
func (c *Catalog) Senders(e *Entry, surface Surface) []*Endpoint {
	if e.CommonOn(surface) {
		return c.Endpoints(surface)
	}
	return e.ListedBy(surface)
}

// AllFields returns the envelope's fields, then the code's own. An own field takes the place
// of an envelope's field of the same name. Lane protocol has no envelope, and the fields of the
// envelope reach lane http only where its body has a place for them.
func (e *Entry) AllFields() []*Field {
	shared := e.Envelope.Fields
	if e.Lane == LaneHTTP && !Holds(e.Envelope.HTTP.Body, SlotFields) {
		placed := PlacedFields(e.Envelope.HTTP.Body)
		shared = slices.DeleteFunc(slices.Clone(shared), func(f *Field) bool { return !placed[f.Name] })
	}
	if len(shared) == 0 || e.Lane == LaneProtocol {
		return e.Fields
	}
	fields := slices.Clone(shared)
	for _, own := range e.Fields {
		if i := slices.IndexFunc(shared, func(f *Field) bool { return f.Name == own.Name }); i >= 0 {
			fields[i] = own
		} else {
			fields = append(fields, own)
		}
	}
	return fields
}

package verify

import (
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/secret"
	"docsite/internal/tree"
)

// claim is a real failure taken for one entry, with everything that speaks against that.
type claim struct {
	*exchange
	verifier *verifier
	reading  *envelope.Reading
	entry    *catalog.Entry
	findings diag.List
}

var lanePlaces = map[catalog.Lane]string{
	catalog.LaneResult:   "as a failed call",
	catalog.LaneAsync:    "inside a successful result",
	catalog.LaneProtocol: "as a JSON-RPC error",
	catalog.LaneHTTP:     "as an HTTP answer",
}

func (v *verifier) newClaim(x *exchange, reading *envelope.Reading, e *catalog.Entry) *claim {
	c := &claim{exchange: x, verifier: v, reading: reading, entry: e}
	if reading.Former {
		c.object(formerName, "under its former name %q", reading.Code)
	}
	if reading.Lane != e.Lane {
		c.object(wrongLane, "%s (lane %s), and the catalog says lane %s", lanePlaces[reading.Lane], reading.Lane, e.Lane)
		return c
	}
	if !v.maySend(x.from, e) {
		c.object(unlistedCode, "although the catalog does not say that it can")
	}
	for _, departure := range reading.Departures {
		c.object(wrongEnvelope, "in another shape: %s", departure)
	}
	if reading.Status != 0 && e.Lane != catalog.LaneAsync {
		c.checkStatus(strconv.Itoa(reading.Status), "")
		c.checkHeaders()
	}
	if e.Lane == catalog.LaneHTTP && e.Envelope.HTTP.Body != nil && reading.Values == nil {
		c.object(wrongEnvelope, "without the body of envelope.http")
		return c
	}
	c.checkValues()
	c.checkFields()
	return c
}

// object records a finding whose text goes on from "the tool X sent the code Y".
func (c *claim) object(rule *diag.Rule, format string, args ...any) {
	c.findings.Add(rule.At(c.pos, "%s sent %q %s", c.from, c.entry.Code, fmt.Sprintf(format, args...)).About(c.from.about(c.entry.Code)))
}

// weight is less for a likelier claim.
func (c *claim) weight() int { return len(c.findings) + 100*c.findings.Count(diag.Error) }

func (c *claim) checkStatus(status, where string) {
	if documented := statusesOf(c.from.endpoint, c.entry); !allows(documented, status) {
		c.object(wrongStatus, "with the status %.20s%s, and the catalog says %s", status, where, spellStatuses(documented))
	}
}

func (c *claim) checkHeaders() {
	// A recording may leave the headers out.
	if len(c.Header) == 0 {
		return
	}
	sent, _ := envelope.Challenge(c.Header)
	challenged := c.Header.Get("WWW-Authenticate") != ""
	mustChallenge := c.Status == http.StatusUnauthorized && c.from.surface == catalog.MCP
	for _, header := range c.entry.Headers {
		if strings.EqualFold(header.Name, "WWW-Authenticate") {
			mustChallenge = true
		} else if c.Header.Get(header.Name) == "" {
			c.object(missingHeader, "without the header %s", header.Name)
		}
	}
	if mustChallenge && !challenged {
		c.object(wrongChallenge, "without a WWW-Authenticate challenge")
	}
	// Addresses and scopes differ between deployments, and a request without a token gets no error.
	documented := envelope.DocumentedChallenge(c.entry)
	for _, name := range []string{"resource_metadata", "scope", "error"} {
		if challenged && documented[name] != "" && sent[name] == "" && (name != "error" || c.Status != http.StatusUnauthorized) {
			c.object(wrongChallenge, "with a challenge that has no %s", name)
		}
	}
	form := c.entry.Envelope.REST
	if c.entry.Lane == catalog.LaneHTTP {
		form = c.entry.Envelope.HTTP
	}
	if form.ContentType != "" && c.Body != nil {
		want, _, _ := mime.ParseMediaType(form.ContentType)
		if got, _, _ := mime.ParseMediaType(c.Header.Get("Content-Type")); got != want {
			c.object(wrongEnvelope, "as %.60q, and the catalog says %s", got, want)
		}
	}
}

// carries reports whether the failure has a place for a placeholder.
func (c *claim) carries(slot string) bool {
	e, surface := c.entry, c.from.surface
	if e.Lane == catalog.LaneProtocol {
		return slot == catalog.SlotFields
	}
	inBody := catalog.Holds(e.Envelope.BodyFor(e.Lane, surface), slot) || e.Lane == catalog.LaneAsync && catalog.Holds(e.Envelope.Async, slot)
	if surface == catalog.REST || e.Lane == catalog.LaneHTTP || e.Envelope.IsStructured() {
		return inBody
	}
	text := e.Envelope.TextTemplate()
	return strings.Contains(text, slot) || inBody && strings.Contains(text, catalog.SlotBody)
}

// checkValues compares what a client branches on besides the code.
func (c *claim) checkValues() {
	e, wire := c.entry, c.entry.Envelope.Values
	if status := c.reading.Values[catalog.SlotStatus]; status != nil && status.Scalar() != strconv.Itoa(c.reading.Status) {
		c.checkStatus(status.Scalar(), " in its body")
	}
	c.checkValue(catalog.SlotRetry, envelope.WireValue(wire.Retry, string(e.Retry)))
	c.checkValue(catalog.SlotNextAction, envelope.WireValue(wire.NextAction, e.NextAction))
	var states []*tree.Node
	for _, state := range e.States {
		states = append(states, envelope.WireValue(wire.State, string(state)))
	}
	c.checkValue(catalog.SlotState, states...)
}

func (c *claim) checkValue(slot string, documented ...*tree.Node) {
	if len(documented) == 0 || slices.Contains(documented, nil) {
		return
	}
	sent := c.reading.Values[slot]
	// In a text block every value is text.
	same := func(value *tree.Node) bool {
		return value.IsScalar() && value.Text == sent.Text || value.JSON() == sent.JSON()
	}
	switch {
	case sent == nil && c.reading.Departures == nil && c.carries(slot):
		c.object(wrongEnvelope, "with nothing in the place of %s", slot)
	case sent != nil && !slices.ContainsFunc(documented, same):
		c.object(wrongEnvelope, "with %.60s in the place of %s, and the catalog says %s", secret.Conceal(sent.JSON()), slot, documented[0].JSON())
	}
}

type fieldOn struct {
	field   *catalog.Field
	surface catalog.Surface
}

func (v *verifier) schemaOf(field *catalog.Field, surface catalog.Surface) *tree.Node {
	key := fieldOn{field, surface}
	if v.schemas[key] == nil {
		v.schemas[key] = field.JSONSchema(surface)
	}
	return v.schemas[key]
}

func (c *claim) checkFields() {
	sent := c.reading.Fields
	if sent == nil && c.reading.Departures != nil || !c.carries(catalog.SlotFields) && !c.carries(catalog.SlotValue) {
		return
	}
	for _, field := range c.entry.AllFields() {
		value := sent.Get(field.Name)
		switch on := field.On(c.from.surface); {
		case value == nil && on && !field.Optional:
			c.object(wrongField, "without the field %q", field.Name)
		case value == nil:
		case !on:
			c.object(wrongField, "with the field %q, which the catalog gives only to %s", field.Name, field.Only.Label())
		default:
			if fault := c.verifier.checker.Check(c.verifier.schemaOf(field, c.from.surface), value); fault != nil {
				c.object(wrongField, "with a field %q that breaks its schema: %.200s", field.Name+fault.Path, secret.Conceal(fault.Text))
			}
		}
	}
	// The report of a job has members of its own beside a failure that is spread into it.
	if c.entry.Lane != catalog.LaneAsync || c.entry.Envelope.Async.Get(catalog.Spread) == nil {
		for _, name := range envelope.Strangers(c.entry, sent) {
			c.object(undocumentedField, "with the field %.60q, which the catalog does not have", name)
		}
	}
}

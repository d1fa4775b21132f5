package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// The placeholders that a body must have in the source's places to be the source's body.
var essential = []string{catalog.SlotCode, catalog.SlotNumber, catalog.SlotMessage}

// mergeEnvelope writes the source's envelope where the catalog has none for the surface, and
// returns the one that will be in force.
func (m *merger) mergeEnvelope() *catalog.Envelope {
	c, envelope := m.catalog, m.catalog.Envelope
	described := m.shapeBodies()
	isFresh := c.Envelope.Node == nil && len(c.Errors)+len(c.Internal) == 0
	if len(described) == 0 {
		m.explainNoEnvelope(isFresh)
		return &envelope
	}
	template := m.publishable(sharedTemplate(described))
	form, added := tree.NewMap(), tree.NewMap()
	isNewSurface := len(c.Endpoints(m.surface)) == 0
	// Other codes would be sent as numbers too.
	if catalog.Holds(template, catalog.SlotNumber) && slices.ContainsFunc(slices.Concat(c.Errors, c.Internal), func(e *catalog.Entry) bool { return !tree.IsNumber(e.Code) }) {
		return &envelope
	}
	switch stated := c.Envelope.BodyFor(catalog.LaneResult, m.surface); {
	case statesBody(c, m.surface) && (covers(stated, template, essential...) || catalog.Holds(stated, catalog.SlotURL)):
		return m.showSurface(&envelope, isNewSurface)
	case !statesBody(c, m.surface) && len(c.Endpoints(m.surface.Other())) == 0:
		added.With("body", template)
		envelope.Body = template
	case c.Envelope.Node.Get(string(m.surface), "body") == nil && (isNewSurface && len(c.Endpoints(m.surface.Other())) > 0 || !statesBody(c, m.surface)):
		if form.With("body", template); m.surface == catalog.REST {
			envelope.REST.Body = template
		} else {
			envelope.MCP.Body = template
		}
	default:
		m.findings.Add(disagrees.At(stated.Pos, "the source's body is %.300s; the codes that are new get it as their own", template.JSON()))
		return &envelope
	}
	if fields := m.publishable(sharedFields(described)); isFresh && len(fields.Members) > 0 {
		added.With("fields", fields)
		for _, field := range fields.Members {
			envelope.Fields = append(envelope.Fields, &catalog.Field{Name: field.Name, Schema: field.Value})
		}
	}
	if contentType := m.contentType(); contentType != "" && c.Envelope.REST.ContentType == "" {
		form.Members = slices.Insert(form.Members, 0, tree.Member{Name: "content_type", Value: tree.NewString(contentType)})
	}
	if written := c.Envelope.Node.Get(string(m.surface)); written != nil {
		m.To(written, tree.Map).Members = form.Members
	} else if len(form.Members) > 0 {
		added.With(string(m.surface), form)
	}
	m.addSettings("envelope", c.Envelope.Node, added)
	m.say("The envelope is %.300s", template.JSON())
	return m.showSurface(&envelope, true)
}

// showSurface lets a surface that gets its first body have examples.
func (m *merger) showSurface(envelope *catalog.Envelope, isNew bool) *catalog.Envelope {
	if stated := m.catalog.Service.Node.Get("surfaces"); isNew && stated != nil && !stated.Is(tree.Null) && !m.catalog.Shows(m.surface) {
		m.To(stated, tree.List).Items = []*tree.Node{tree.NewString(string(m.surface))}
	}
	return envelope
}

// explainNoEnvelope keeps a new site from showing the default envelope, which would be a guess.
func (m *merger) explainNoEnvelope(isFresh bool) {
	stated := m.catalog.Service.Node.Get("surfaces")
	if isFresh && stated == nil {
		none := tree.NewList()
		m.section("service").With("surfaces", none)
		m.Comment(none, "The surfaces that get examples. List rest or mcp here once `envelope` describes the body.")
	}
	if isFresh && stated == nil || stated != nil && len(m.catalog.Service.Surfaces) == 0 {
		m.say("The source does not describe a failure's body, so the site shows no examples until the catalog has an envelope and service.surfaces.")
	} else if len(m.codes) > 0 {
		m.say("The source does not describe a failure's body, so examples use the catalog's own envelope.")
	}
}

// contentType returns the media type of most failures, unless it is the default one or no kind of JSON.
func (m *merger) contentType() string {
	names := append(slices.Sorted(maps.Keys(m.contentTypes)), "")
	name := slices.MaxFunc(names, func(a, b string) int { return cmp.Compare(m.contentTypes[a], m.contentTypes[b]) })
	if !strings.Contains(name, "json") || strings.ContainsAny(name, "*\r\n") || strings.HasPrefix(name, "application/json") {
		return ""
	}
	return name
}

// bodyKeys returns the fields of a code that its envelope does not have, and for a new code that
// the envelope does not fit, an envelope of its own.
func (m *merger) bodyKeys(c *code, known *catalog.Entry) (fields, override *tree.Node) {
	envelope := m.envelope
	if known != nil && known.Override != nil {
		envelope = known.Envelope
	}
	if c.body == nil || known != nil && known.Lane != catalog.LaneResult {
		return nil, nil
	}
	own := envelope.BodyFor(catalog.LaneResult, m.surface)
	bodies, shared := []*tree.Node{own}, envelope.Fields
	if known == nil && !covers(own, c.body.template, essential...) {
		override = tree.NewMap().With(string(m.surface), tree.NewMap().With("body", c.body.template))
		if bodies[0] = c.body.template; len(shared) > 0 {
			override.With("fields", tree.NewMap())
			shared = nil
		}
	}
	if len(m.catalog.Endpoints(m.surface.Other())) > 0 || len(m.endpoints) == 0 && override == nil {
		bodies = append(bodies, envelope.BodyFor(catalog.LaneResult, m.surface.Other()))
	}
	fields = tree.NewMap()
	placedThere, placedHere := catalog.PlacedFields(c.body.template), catalog.PlacedFields(bodies[0])
	for _, field := range c.body.fields.Members {
		// Among the other fields, it would be shown in an object that does not have it.
		if placedThere[field.Name] && !placedHere[field.Name] {
			if !slices.ContainsFunc(shared, func(f *catalog.Field) bool { return f.Name == field.Name }) && !hasMember(bodies[0], field.Name) {
				m.unplaced = including(m.unplaced, field.Name)
			}
			continue
		}
		if i := slices.IndexFunc(shared, func(f *catalog.Field) bool { return f.Name == field.Name }); i >= 0 &&
			(known != nil || !c.body.shown[field.Name] || shared[i].Schema.Get("example").JSON() == field.Value.Get("example").JSON()) {
			continue
		}
		if !slices.ContainsFunc(bodies, func(body *tree.Node) bool { return !hasPlace(body, field.Name) }) {
			fields.With(field.Name, field.Value)
		}
	}
	if len(fields.Members) == 0 {
		return nil, override
	}
	return fields, override
}

func hasMember(body *tree.Node, name string) bool {
	found := false
	body.Walk(func(n *tree.Node) { found = found || n.Get(name) != nil })
	return found
}

// hasPlace reports whether a field can stand in a body, which may also name it itself.
func hasPlace(body *tree.Node, field string) bool {
	isTaken := false
	body.Walk(func(n *tree.Node) {
		isTaken = isTaken || n.Get(field) != nil && (n.Get(catalog.Spread) != nil || n.Get(field).Scalar() == catalog.SlotFields)
	})
	return catalog.PlacedFields(body)[field] || !isTaken && catalog.Holds(body, catalog.SlotFields)
}

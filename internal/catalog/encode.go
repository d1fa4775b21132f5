package catalog

import "docsite/internal/tree"

// The methods here append stated keys to a Map, spelled so that the loader reads them back.

// EncodeSettings appends what the catalog publishes beside its codes, tools and operations.
func (c *Catalog) EncodeSettings(object *tree.Node) *tree.Node {
	published := Catalog{format: Format, Service: c.Service, Site: c.Site, Envelope: c.Envelope, Scopes: c.Scopes}
	return catalogKeys.write(object, &published)
}

// Encode appends the code's catalog keys.
func (e *Entry) Encode(object *tree.Node) *tree.Node { return entryKeys.write(object, e) }

// Encode appends the endpoint's catalog keys, except errors.
func (p *Endpoint) Encode(object *tree.Node) *tree.Node {
	if p.Surface == MCP {
		return toolKeys.write(object, p)
	}
	return operationKeys.write(object, p)
}

// Encode appends the note, status and message of an endpoint's mention of a code.
func (s *Send) Encode(object *tree.Node) *tree.Node { return sendKeys.write(object, s) }

// Encode appends the envelope's keys.
func (e *Envelope) Encode(object *tree.Node) *tree.Node { return envelopeKeys.write(object, e) }

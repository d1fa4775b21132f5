// Package diff says what the change from one site to another means for clients. It compares
// resolved catalogs, so order, spelling and the split into files are no change.
//
// A finding's position is in the new side, or names the old side's file when nothing is left to point at.
package diff

import (
	"fmt"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/published"
	"docsite/internal/tree"
)

// Compare returns the changes, with the new side's severities and waivers applied.
func Compare(before, after *published.Site) diag.List {
	c := &comparison{before: before.Catalog, after: after.Catalog, successors: map[*catalog.Entry]*catalog.Entry{},
		formers: map[*catalog.Entry][]*catalog.Entry{}, sharedForms: map[form]formChanges{}, sharedFields: map[string]bool{}, sharedChanges: map[string]bool{}}
	c.compareSettings()
	c.compareCodes()
	for _, surface := range catalog.Surfaces {
		c.compareEndpoints(surface)
	}
	c.compareAddresses(before, after)
	return judge(c.findings.Sorted(), before, after)
}

type comparison struct {
	before, after *catalog.Catalog
	successors    map[*catalog.Entry]*catalog.Entry   // what each old code that is left has become
	formers       map[*catalog.Entry][]*catalog.Entry // the reverse; several codes can merge into one
	sharedForms   map[form]formChanges                // the changes of the catalog's own envelope, worked out once
	sharedFields  map[string]bool                     // the envelope's fields that have been compared
	sharedChanges map[string]bool                     // those of sharedForms that have been reported
	findings      diag.List
}

// topic is something that both sides have, and collects the findings about it.
type topic struct {
	findings *diag.List
	name     string // as a message calls it
	subject  diag.Subject
	origin   catalog.Origin // on the new side
}

func (c *comparison) codeTopic(e *catalog.Entry) topic {
	return topic{&c.findings, fmt.Sprintf("%q", e.Code), e.Subject(), e.Origin}
}

func (t topic) report(rule *diag.Rule, pos diag.Pos, format string, args ...any) {
	t.findings.Add(rule.At(pos, format, args...).About(t.subject))
}

// value reports the change of a promise. To withdraw one is a change too: otherwise a second
// step could state any other value "for the first time".
func (t topic) value(rule *diag.Rule, key, before, after string) {
	pos := t.origin.At(key)
	switch {
	case before == after:
	case before == "":
		t.report(valueStated, pos, "%s now states its %s: %s", t.name, key, after)
	case after == "":
		t.report(rule, pos, "%s no longer states its %s, which was %s", t.name, key, before)
	default:
		t.report(rule, pos, "the %s of %s changes from %s to %s", key, t.name, before, after)
	}
}

func (t topic) wording(keys []string) {
	if len(keys) > 0 {
		t.report(wordingChanged, t.origin.At(keys[0]), "%s has changes in its %s", t.name, spellList(keys, "and"))
	}
}

// gone is the position of something that only the old side has, whose line now holds something else.
func gone(pos diag.Pos) diag.Pos { return diag.Pos{File: pos.File} }

func (c *comparison) compareSettings() {
	before, after := c.before.Service, c.after.Service
	service := topic{findings: &c.findings, name: "the service", origin: after.Origin}
	service.value(envelopeChanged, "meta_key", before.MetaKey, after.MetaKey)
	service.value(wordingChanged, "version", before.Version, after.Version)
	service.value(wordingChanged, "mcp_revision", before.MCPRevision, after.MCPRevision)
	was, is := c.before.EncodeSettings(tree.NewMap()), c.after.EncodeSettings(tree.NewMap())
	service.wording(changedKeys(was.Get("service"), is.Get("service"), "name", "unknown_code"))
	topic{findings: &c.findings, name: "the site", origin: c.after.Site.Origin}.value(wordingChanged, "base_url", c.before.Site.BaseURL, c.after.Site.BaseURL)
	topic{findings: &c.findings, name: "the catalog", origin: after.Origin}.wording(changedKeys(was, is, "scopes"))
}

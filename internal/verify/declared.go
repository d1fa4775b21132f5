package verify

import (
	"cmp"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/diag"
)

// codePlace returns where the catalog's envelope has the code in a body, or nil.
func (v *verifier) codePlace(surface catalog.Surface) declared.Pointer {
	return declared.PlaceOfCode(v.catalog.Envelope.BodyFor(catalog.LaneResult, surface))
}

// known returns the entry of a code that a source declares, or reports that there is none.
func (v *verifier) known(from sender, code string, pos diag.Pos) *catalog.Entry {
	e, former := v.reader.Named(code)
	if e == nil {
		v.report(undocumentedCode.At(pos, "%s declares the code %.120q, which the catalog does not have", from, code).About(from.about(code)))
	} else if former {
		v.report(formerName.At(pos, "%s declares %q under its former name %q", from, e.Code, code).About(from.about(e.Code)))
	}
	return e
}

// checkListed compares a code that one tool or operation declares with what the catalog lists for it.
func (v *verifier) checkListed(from sender, e *catalog.Entry, pos diag.Pos) {
	if v.maySend(from, e) || from.endpoint != nil && from.endpoint.Sends(e) {
		v.learn(e, declaredAlike)
		return
	}
	v.report(unlistedCode.At(pos, "%s declares %q, and the catalog does not list that code for it", from, e.Code).About(from.about(e.Code)))
}

// compareEndpoints reports the tools or operations that one side lacks. found gives the catalog's
// endpoint, or nil, for each one that the source has.
func (v *verifier) compareEndpoints(surface catalog.Surface, where string, has []*declared.Endpoint, found func(*declared.Endpoint) *catalog.Endpoint) (shared int) {
	documented := v.catalog.Endpoints(surface)
	if len(documented) == 0 && len(has) > 0 {
		v.report(notCompared.At(v.catalog.Service.Pos, "the catalog has no %ss, so the %s of %s can send any of its codes",
			surface.Noun(), diag.Plural(len(has), surface.Noun()), where).WithFix("add them, by hand or with docsite import"))
		return 0
	}
	present := map[*catalog.Endpoint]bool{}
	for _, endpoint := range has {
		if p := found(endpoint); p != nil {
			present[p] = true
			continue
		}
		// A server's answer is in no file, so the finding points to where the new entry belongs.
		pos := endpoint.Pos
		if pos.File == "" {
			pos = diag.Pos{File: documented[0].Pos.File}
		}
		from := sender{surface: surface, name: endpoint.Name}
		v.report(undocumentedEndpoint.At(pos, "%s has %s, and the catalog does not", where, from).About(from.about("")))
	}
	for _, p := range documented {
		if !present[p] {
			v.report(absentEndpoint.At(p.Pos, "the catalog has %s, and %s does not", senderOf(p), where).About(p.Subject()))
		}
	}
	return len(present)
}

// listingPos returns where the catalog says that an endpoint sends a code.
func listingPos(p *catalog.Endpoint, e *catalog.Entry) diag.Pos {
	if send := p.Listing(e); send != nil {
		return send.Pos
	}
	return p.Pos
}

// routeKey spells a route without the names of its parameters.
func routeKey(method, path string) string {
	parts := segments(path)
	for i, part := range parts {
		pattern := new(route).child(part)
		if pattern.before != "" || pattern.after != "" || strings.ContainsAny(part[:1], "{:") {
			parts[i] = pattern.before + "{}" + pattern.after
		}
	}
	return strings.ToUpper(cmp.Or(method, "*")) + " /" + strings.Join(parts, "/")
}

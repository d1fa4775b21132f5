package importer

import (
	"cmp"
	"hash/maphash"
	"maps"
	"net/http"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/tree"
)

// apiReader adds what an OpenAPI document or a tool list declares to a draft.
type apiReader struct {
	*draft
	api       *declared.API
	seen      map[*declared.Failure]bool
	found     map[*code]bool
	ours      []*endpoint
	terms     map[string]map[string]string // of each description
	inProse   map[string]bool
	listed    int // how many of those seen stand in an enum
	codeless  int
	hasShared bool
}

func (d *draft) newAPIReader(api *declared.API, surface catalog.Surface) *apiReader {
	d.surface, d.service, d.definesCodes = surface, cmp.Or(d.service, strings.TrimSpace(api.Name)), true
	d.hasForeignLinks = true
	return &apiReader{draft: d, api: api, seen: map[*declared.Failure]bool{}, found: map[*code]bool{},
		terms: map[string]map[string]string{}, inProse: map[string]bool{}}
}

// read returns the draft's endpoint for each of the source's, or nil where there is none.
func (r *apiReader) read() []*endpoint {
	mentions := 0
	for _, p := range r.api.Endpoints {
		most := 0
		for _, response := range p.Responses {
			most = max(most, len(response.Failures))
		}
		mentions += most
	}
	endpoints := make([]*endpoint, len(r.api.Endpoints))
	if mentions > MaxMentions {
		r.countMentions(mentions, r.api.Document.Pos)
		return endpoints
	}
	for i, p := range r.api.Endpoints {
		if endpoints[i] = r.declare(p); endpoints[i] != nil {
			r.ours = append(r.ours, endpoints[i])
		}
		for _, response := range p.Responses {
			r.response(endpoints[i], response)
		}
	}
	for _, response := range r.api.Reusable {
		r.response(nil, response)
	}
	return endpoints
}

func (r *apiReader) declare(from *declared.Endpoint) *endpoint {
	name := from.Name
	if other := r.byName[endpointName{r.surface, name}]; other != nil && other.method+other.path != from.Method+from.Path {
		name = from.Method + " " + from.Path
	}
	p := r.endpoint(r.surface, name, from.Pos)
	if p == nil {
		return nil
	}
	p.method, p.path, p.scopes = from.Method, from.Path, from.Scopes
	p.isComplete = !slices.ContainsFunc(from.Responses, func(response *declared.Response) bool { return response.Unread })
	summary, description := strings.TrimSpace(from.Summary), strings.TrimSpace(strings.ReplaceAll(from.Description, "\r\n", "\n"))
	if !strings.Contains(description, strings.TrimSuffix(summary, ".")) {
		description = strings.TrimSpace(summary + "\n\n" + description)
	}
	p.description = cmp.Or(p.description, description)
	return p
}

func (r *apiReader) response(p *endpoint, response *declared.Response) {
	terms, known := r.terms[response.Description]
	if !known {
		terms = declared.Definitions(response.Description + "\n")
		r.terms[response.Description] = terms
		for term := range terms {
			r.inProse[term] = r.inProse[term] || strings.Contains(response.Description, "`"+term+"`")
		}
	}
	r.hasShared = r.hasShared || response.Shared && len(response.Failures) > 1 && response.Failures[0].Listed
	for _, f := range response.Failures {
		c := r.noteCode(f.Code, f.Node.Pos)
		if c == nil {
			continue
		}
		r.describe(c, f, p == nil)
		s := r.send(p, c)
		r.place(s, c, response, response.StatusOf(f))
		if f.Message != "" && s.message == "" {
			s.message = strings.TrimSpace(f.Message)
		}
		// What an example says under a list that all share is about this endpoint alone.
		if response.Shared && f.Listed && f.InResponseExample(response) {
			s.note = cmp.Or(s.note, strings.TrimSpace(f.Meaning))
		} else {
			c.offer(codelist.Meaning, f.Meaning)
		}
		if s.note = cmp.Or(s.note, terms[f.Code]); len(terms) == 0 && len(response.Failures) == 1 && !response.Shared && isTelling(response) {
			s.note = cmp.Or(s.note, strings.TrimSpace(response.Description))
		}
		if p == nil {
			c.offer(codelist.Meaning, s.note)
		}
	}
	listed := listedCodes(response)
	for _, name := range listed {
		if c := r.noteCode(name, response.Pos); c != nil && (p == nil || p.byCode[c] == nil) {
			s := r.send(p, c)
			s.note = terms[name]
			r.place(s, c, response, response.ExactStatus())
		}
	}
	if len(response.Failures) > 0 {
		r.contentTypes[response.ContentType]++
	} else if len(listed) == 0 && p != nil {
		r.codeless++
	}
}

// noteCode returns the code of that name, and counts it as found in this source.
func (r *apiReader) noteCode(name string, pos diag.Pos) *code {
	c := r.code(name, pos)
	if c != nil {
		r.found[c] = true
	}
	return c
}

func (r *apiReader) describe(c *code, f *declared.Failure, isUnused bool) {
	if r.seen[f] {
		return
	}
	if r.seen[f] = true; f.Listed {
		r.listed++
	}
	c.offer(codelist.Title, f.Title)
	c.offer(codelist.Message, f.Message)
	// An enum that no response uses is no body.
	if len(r.api.CodeAt) == 0 && isUnused {
		return
	}
	if c.failures == nil {
		c.at = r.api.CodeAt
	}
	if slices.Equal(c.at, r.api.CodeAt) {
		c.failures = append(c.failures, f)
	}
}

// place gives a code the status and the headers of a response that is known to send it.
func (r *apiReader) place(s *send, c *code, response *declared.Response, status int) {
	c.statuses, s.statuses = including(c.statuses, status), including(s.statuses, status)
	if response.Shared && status != response.ExactStatus() {
		return
	}
	for _, header := range response.Headers {
		isKnown := func(known declared.Header) bool { return strings.EqualFold(known.Name, header.Name) }
		if header.Example != "" && !strings.EqualFold(header.Name, "Content-Type") && !slices.ContainsFunc(c.headers, isKnown) {
			c.headers = append(c.headers, header)
		}
	}
}

// isTelling reports whether a response's description says more than that something failed.
func isTelling(response *declared.Response) bool {
	plain := strings.TrimPrefix(declared.Plain(response.Description), response.Status)
	return (response.ExactStatus() != 0 || response.Status == "") && plain != declared.Plain(http.StatusText(response.ExactStatus())) &&
		!declared.Words("error errorresponse failure default unexpectederror").Has(plain)
}

// listedCodes returns the codes of a description that is nothing but a list of them, unless the
// body's own codes show that it lists something else.
func listedCodes(response *declared.Response) []string {
	var names []string
	for line := range strings.Lines(strings.TrimSpace(response.Description)) {
		item, isItem := strings.CutPrefix(strings.Replace(strings.TrimSpace(line), "* `", "- `", 1), "- `")
		name, _, isClosed := strings.Cut(item, "`")
		if !isItem || !isClosed || !declared.LooksLikeCode(name) {
			return nil
		}
		names = append(names, name)
	}
	if len(names) > 0 && len(response.Failures) > 0 && !slices.Contains(names, response.Failures[0].Code) {
		return nil
	}
	return names
}

// extension reads a list of codes that stands beside the operations or the tools. Where those have
// codes of their own, it only adds to what is known of them.
func (r *apiReader) extension(member tree.Member, definesCodes bool) {
	list, _ := codelist.FromValue(member.Value)
	if list == nil || list.ByEndpoint {
		return
	}
	byEnd := map[string]*code{}
	for _, c := range r.codes {
		if end := c.name[strings.LastIndexAny(c.name, "#/:")+1:]; byEnd[end] == nil {
			byEnd[end] = c
		}
	}
	var unsent []string
	for _, row := range list.Rows {
		c := cmp.Or(r.byCode[row.Codes[0]], byEnd[row.Codes[0]])
		if c == nil && definesCodes {
			c = r.noteCode(row.Codes[0], row.Pos)
		}
		if c == nil {
			unsent = append(unsent, row.Codes[0])
		} else {
			r.takeRow(c, row)
		}
	}
	r.say("Read %s of the list under %q.", diag.Plural(len(list.Rows)-len(unsent), "row"), member.Name)
	if unsent != nil {
		r.say("Left out the other %d, which no response sends: %s.", len(unsent), some(unsent))
	}
}

// report says what was found in the source of that name, and what was left out. It is said first.
func (r *apiReader) report(name string, from int) {
	later := slices.Clone(r.summary[from:])
	r.summary = r.summary[:from]
	endpoints := diag.Plural(len(r.ours), r.surface.Noun())
	switch {
	case len(r.found) == 0:
		r.say("Found %s and no codes in %s.", endpoints, name)
	case len(r.ours) == 0 && r.surface == catalog.REST:
		r.say("Found %s in the components of %s, which has no operations.", diag.Plural(len(r.found), "code"), name)
	default:
		r.say("Found %s and %s in %s.", diag.Plural(len(r.found), "code"), endpoints, name)
	}
	if len(r.api.CodeAt) > 0 {
		r.say("The code is at %s in a failure's body.", r.api.CodeAt)
	}
	if len(r.ours) > 0 && len(r.found) > 0 && !slices.ContainsFunc(r.ours, func(p *endpoint) bool { return len(p.sends) > 0 }) {
		r.say("The source does not say which %s sends which code.", r.surface.Noun())
	}
	others := slices.DeleteFunc(slices.Clone(r.api.Others), func(other declared.Candidate) bool {
		return len(other.At) == 0 || r.api.CodeAt != nil && other.Count == 0
	})
	for _, other := range others[:min(len(others), 5)] {
		if other.Count == 0 {
			r.say("%s is named like a code, but the source gives no value for it.", other.At)
		} else {
			r.say("%s could be the code too, with %s such as %.80q; --code-at %s takes it.", other.At, diag.Plural(other.Count, "value"), other.Example, other.At)
		}
	}
	r.summary = append(r.summary, later...)
	r.reportSharing()
	var texts []string
	for _, value := range r.api.NotCodes {
		texts = append(texts, `"`+value.Node.Text+`"`)
	}
	if texts != nil {
		r.say("Left out examples that are sentences or placeholders, not codes: %s.", some(texts))
	}
	maps.DeleteFunc(r.inProse, func(term string, isQuoted bool) bool { return !isQuoted || r.byCode[term] != nil })
	if len(r.inProse) > 0 {
		r.say("Left out names that only descriptions give: %s.", some(slices.Sorted(maps.Keys(r.inProse))))
	}
	if r.codeless > 0 && r.surface == catalog.REST {
		r.say("Left out %s with no code.", diag.Plural(r.codeless, "failure response"))
	}
}

// reportSharing says when nearly every endpoint has the same list, which then tells nothing about any.
func (r *apiReader) reportSharing() {
	type list struct {
		sum    uint64 // of the codes' hashes, so that their order does not count
		length int
	}
	seed := maphash.MakeSeed()
	counts, withCodes := map[list]int{}, 0
	var most list
	for _, p := range r.ours {
		if len(p.sends) > 0 {
			l := list{length: len(p.sends)}
			for _, s := range p.sends {
				l.sum += maphash.Comparable(seed, s.code)
			}
			if withCodes, counts[l] = withCodes+1, counts[l]+1; counts[l] > counts[most] {
				most = l
			}
		}
	}
	isOneList := r.hasShared || r.listed == most.length || r.surface == catalog.MCP
	if noun := r.surface.Noun(); counts[most] > 1 && counts[most]*3 >= withCodes*2 && most.length > 1 && isOneList {
		r.say("%d of the %d %ss have one shared list of %d codes, so the source does not tell which of them each %s really sends.",
			counts[most], len(r.ours), noun, most.length, noun)
	}
	if r.hasShared {
		r.say("One list of codes stands under several statuses, so its codes get a status only where an example shows it.")
	}
}

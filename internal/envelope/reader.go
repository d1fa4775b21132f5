package envelope

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/tree"
)

// Reading is a failure found in a real response. A nil *Reading stands for a response that is no failure.
type Reading struct {
	Lane    catalog.Lane     // where it travelled, which need not be where the catalog says
	Code    string           // as sent: a code, a $url or a JSON-RPC number; "" when the response names none
	Entries []*catalog.Entry // what it can be, likeliest first and internal codes included; none when it is unknown
	Former  bool             // Code is a former name of the entry
	Status  int              // of an HTTP answer, else 0
	Message string
	Fields  *tree.Node            // what stands in the places of $fields and $value, or nil
	Values  map[string]*tree.Node // what stands in the place of each placeholder
	// Departures says how the response differs from the template, in words such as `"ok" is missing`.
	Departures []string
	// Others are the further failures of a body that lists several.
	Others []*Reading
}

// Entry returns the likeliest entry, or nil.
func (r *Reading) Entry() *catalog.Entry {
	if r == nil || len(r.Entries) == 0 {
		return nil
	}
	return r.Entries[0]
}

// Reader finds the codes of one catalog in real responses. Goroutines may share it.
type Reader struct {
	catalog     *catalog.Catalog
	forms       map[formKind][]*form
	byURL       map[string]string // the value of $url -> the code, present or former
	byNumber    map[string][]*catalog.Entry
	byStatus    map[int][]*catalog.Entry // lane http
	byChallenge map[string][]*catalog.Entry
	failsWith2x bool // some code of lane result has a successful status
}

// NewReader prepares the catalog's templates for reading.
func NewReader(c *catalog.Catalog) *Reader {
	r := &Reader{catalog: c, forms: map[formKind][]*form{}, byURL: map[string]string{}, byNumber: map[string][]*catalog.Entry{},
		byStatus: map[int][]*catalog.Entry{}, byChallenge: map[string][]*catalog.Entry{}}
	forms := newFormSet(r.forms)
	for _, lane := range catalog.Lanes {
		forms.add(&c.Envelope, lane, nil)
	}
	for _, e := range slices.Concat(c.Errors, c.Internal) {
		forms.add(e.Envelope, e.Lane, e)
		if c.Site.BaseURL != "" {
			r.indexURLs(e)
		}
		switch e.Lane {
		case catalog.LaneProtocol:
			if e.RPCCode != nil {
				number := strconv.Itoa(*e.RPCCode)
				r.byNumber[number] = append(r.byNumber[number], e)
			}
		case catalog.LaneHTTP:
			r.indexHTTP(e)
		case catalog.LaneResult:
			r.failsWith2x = r.failsWith2x || slices.ContainsFunc(e.Statuses, isSuccess)
		}
	}
	return r
}

func (r *Reader) indexURLs(e *catalog.Entry) {
	r.byURL[strings.TrimSuffix(URL(r.catalog, e), "/")] = e.Code
	for _, alias := range e.Aliases {
		former := strings.TrimSuffix(URL(r.catalog, &catalog.Entry{Slug: catalog.Slug(alias.Name)}), "/")
		r.byURL[former] = cmp.Or(r.byURL[former], alias.Name)
	}
}

// ToolResult reads the result of a tools/call. One without isError is a failure of lane async, or none.
func (r *Reader) ToolResult(result *tree.Node) *Reading {
	sent := payload{body: result.Get("structuredContent")}
	for _, block := range result.Get("content").Elements() {
		if text := block.Get("text"); text.Is(tree.String) {
			sent.texts = append(sent.texts, text.Text)
		}
	}
	failed, reported := formKind{catalog.LaneResult, catalog.MCP}, formKind{catalog.LaneAsync, catalog.MCP}
	if !result.Get("isError").IsTrue() {
		return r.best(sent, func(m *match) bool { return m.reportsFailure() }, reported, failed).reading(catalog.LaneAsync, 0)
	}
	if found := r.best(sent, nil, failed, reported); found != nil {
		return found.reading(catalog.LaneResult, 0)
	}
	return &Reading{Lane: catalog.LaneResult, Message: strings.Join(sent.texts, "\n")}
}

// RPCError reads the error member of a JSON-RPC response. Numbers may repeat, so it gives every candidate.
func (r *Reader) RPCError(failure *tree.Node) *Reading {
	number, data := failure.Get("code").Scalar(), failure.Get("data")
	reading := &Reading{Lane: catalog.LaneProtocol, Code: number, Message: failure.Get("message").Scalar(), Fields: data}
	reading.Entries = preferring(r.byNumber[number], func(e *catalog.Entry) bool { return FitsMessage(e.Message, reading.Message) })
	// A server that throws where it should return puts a whole failure of another lane in data.
	thrown := r.best(payload{body: data}, (*match).isKnown, formKind{catalog.LaneResult, catalog.MCP})
	if thrown == nil || thrown.entries[0].Lane == catalog.LaneProtocol || thrown.code == "" {
		return reading
	}
	for _, e := range reading.Entries {
		if len(e.Fields) > 0 && !hasStrangers(e, data) {
			return reading
		}
	}
	return thrown.reading(catalog.LaneProtocol, 0)
}

// RPCResponse reads a whole JSON-RPC response to a tools/call, or to a request for a task's outcome.
func (r *Reader) RPCResponse(response *tree.Node) *Reading {
	if failure := response.Get("error"); failure.Is(tree.Map) {
		return r.RPCError(failure)
	}
	result := response.Get("result")
	if result.Get("taskId") != nil && result.Get("content") == nil {
		// A task holds its outcome under the same two names as a response.
		return r.RPCResponse(result)
	}
	return r.ToolResult(result)
}

// best returns the most telling match of the payload, among the forms of some kinds and the matches that accept takes.
func (r *Reader) best(sent payload, accept func(*match) bool, kinds ...formKind) *match {
	var best *match
	for _, kind := range kinds {
		for _, f := range r.forms[kind] {
			m := r.match(f, sent)
			if m == nil || accept != nil && !accept(m) || best != nil && m.rank() <= best.rank() {
				continue
			}
			if best = m; best.rank() == topRank {
				return best
			}
		}
	}
	return best
}

// lookUp returns the entry of a present or former code.
func (r *Reader) lookUp(code string) (entries []*catalog.Entry, former bool) {
	if e := r.catalog.Known(code); e != nil {
		return []*catalog.Entry{e}, false
	}
	if e := r.catalog.Former(code); e != nil {
		return []*catalog.Entry{e}, true
	}
	return nil, false
}

// preferring returns the entries with those that fit first.
func preferring(entries []*catalog.Entry, fits func(*catalog.Entry) bool) []*catalog.Entry {
	var first, rest []*catalog.Entry
	for _, e := range entries {
		if fits(e) {
			first = append(first, e)
		} else {
			rest = append(rest, e)
		}
	}
	return append(first, rest...)
}

// FitsMessage reports whether a sentence is the catalog's message, in which each {name} stands for anything.
func FitsMessage(message, sentence string) bool {
	for anchored := true; message != ""; anchored = false {
		constant, rest, opened := strings.Cut(message, "{")
		_, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return sentence == message || !anchored && strings.HasSuffix(sentence, message)
		}
		at := strings.Index(sentence, constant)
		if at < 0 || anchored && at > 0 {
			return false
		}
		if after == "" {
			return true
		}
		message, sentence = after, sentence[at+len(constant):]
	}
	return false
}

// hasStrangers reports whether fields holds a member that the entry does not document.
func hasStrangers(e *catalog.Entry, fields *tree.Node) bool { return len(Strangers(e, fields)) > 0 }

// Strangers returns the names in fields that are no field of the entry.
func Strangers(e *catalog.Entry, fields *tree.Node) []string {
	var names []string
	documented := e.AllFields()
	for _, member := range fields.Entries() {
		if !slices.ContainsFunc(documented, func(f *catalog.Field) bool { return f.Name == member.Name }) {
			names = append(names, member.Name)
		}
	}
	return names
}

// Named returns the entry that a code or a $url names, or nil, and whether the name is a former one.
func (r *Reader) Named(name string) (e *catalog.Entry, former bool) {
	entries, former := r.lookUp(name)
	if entries == nil {
		entries, former = r.lookUp(r.byURL[strings.TrimSuffix(name, "/")])
	}
	if entries == nil {
		return nil, false
	}
	return entries[0], former
}

package lookup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
)

type entryFile struct {
	Names     []string          `json:"names"`     // of every page; a guide's is its title
	Ends      [3]int            `json:"ends"`      // where the codes, the tools and the operations end
	Addresses map[int]string    `json:"addresses"` // those that are not the section and the name in lower case
	Statuses  [][]int           `json:"statuses"`  // of each code
	Aliases   [][2]any          `json:"aliases"`   // a former name and its code
	Signals   [][2]any          `json:"signals"`   // something else that stands for a code on the wire, and the code
	HTTP      []int             `json:"http"`      // the codes of lane http
	Quoted    []int             `json:"quoted"`    // the codes that another code's sentence names
	Places    []place           `json:"places"`
	Texts     [][2]string       `json:"texts"` // what stands before and after the code in a text block
	Advice    string            `json:"advice"`
	Stamps    map[string]string `json:"stamps"`
}

func (x *indexer) entry() *entryFile {
	c := x.catalog
	f := &entryFile{
		Names:     make([]string, 0, len(c.Errors)+len(x.endpoints)+len(x.prose.Guides)),
		Ends:      [3]int{len(c.Errors), len(c.Errors) + len(c.Tools), len(c.Errors) + len(x.endpoints)},
		Addresses: map[int]string{},
		Statuses:  make([][]int, len(c.Errors)),
		Aliases:   [][2]any{},
		Signals:   [][2]any{},
		HTTP:      []int{},
		Quoted:    x.quoted(),
		Advice:    x.prose.Advice(),
		Stamps:    map[string]string{},
	}
	f.Places, f.Texts = shapes(c)
	add := func(name, slug string, address func() string) {
		if slug != strings.ToLower(name) {
			f.Addresses[len(f.Names)] = address()
		}
		f.Names = append(f.Names, name)
	}
	for id, e := range c.Errors {
		add(e.Code, e.Slug, e.Address)
		f.Statuses[id] = x.statuses(e)
		for _, alias := range e.Aliases {
			if c.Former(alias.Name) == e {
				f.Aliases = append(f.Aliases, [2]any{alias.Name, id})
			}
		}
		for _, signal := range signals(e) {
			f.Signals = append(f.Signals, [2]any{signal, id})
		}
		if e.Lane == catalog.LaneHTTP {
			f.HTTP = append(f.HTTP, id)
		}
	}
	for _, endpoint := range x.endpoints {
		add(endpoint.Name, endpoint.Slug, endpoint.Address)
	}
	for _, guide := range x.prose.Guides {
		f.Addresses[len(f.Names)] = guide.Address
		f.Names = append(f.Names, guide.Title)
	}
	return f
}

// bareChallenge is the signal of a challenge that names no error.
const bareChallenge = "WWW-Authenticate"

// signals returns what tells a code on the wire where its name does not: its JSON-RPC number, the
// error of its challenge, and the constant that a body of its own has in place of a code.
func signals(e *catalog.Entry) []string {
	var found []string
	if e.RPCCode != nil {
		found = append(found, strconv.Itoa(*e.RPCCode))
	}
	if slices.ContainsFunc(e.Headers, func(h *catalog.Pair) bool { return strings.EqualFold(h.Name, bareChallenge) }) {
		found = append(found, cmp.Or(envelope.ChallengeError(e), bareChallenge))
	}
	if e.Override != nil || e.Lane == catalog.LaneHTTP {
		for _, surface := range catalog.Surfaces {
			members := envelope.Members(e.Envelope.BodyFor(e.Lane, surface))
			if !slices.ContainsFunc(members, envelope.Member.Identifies) {
				for _, member := range slices.DeleteFunc(members, func(m envelope.Member) bool { return !standsForCode(m) }) {
					found = append(found, member.Constant.Text)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// quoted lets the browser trust a code in a log line without loading every sentence.
func (x *indexer) quoted() []int {
	c := x.catalog
	named := map[*catalog.Entry]bool{}
	isBreak := func(r rune) bool { return r == ' ' || strings.ContainsRune("\"'`(),;", r) }
	for id, message := range x.messages {
		for word := range strings.FieldsFuncSeq(message, isBreak) {
			if e := c.Entry(strings.TrimRight(word, ".:!?")); e != nil && e != c.Errors[id] {
				named[e] = true
			}
		}
	}
	ids := []int{}
	for id, e := range c.Errors {
		if named[e] {
			ids = append(ids, id)
		}
	}
	return ids
}

package declared

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// Candidate is a place in the failures' bodies that could hold the code.
type Candidate struct {
	At      Pointer
	Count   int    // of distinct values; 0 for a member that is named like a code and lists none
	Example string // one of them

	values      map[string]bool
	listed      bool
	hasSentence bool // its object has a member for one, as a failure does
	responses   int
	lastSeen    *Response
	weight      float64
}

// maxPlaces bounds the search of one body, which goes breadth first: a failure can quote
// a resource whose schema reaches the whole API.
const maxPlaces = 500

type survey struct {
	places map[string]*Candidate
	bodies map[surveyed][]*Candidate
}

type surveyed struct {
	first *Shape
	count int
	mixed bool
}

func (s *survey) note(p Pointer, values []*tree.Node, listed bool) *Candidate {
	key := p.String()
	c := s.places[key]
	if c == nil {
		c = &Candidate{At: p, values: map[string]bool{}}
		s.places[key] = c
	}
	found := false
	for _, value := range values {
		if isCodeValue(value) && !outcomes.Has(value.Text) && (listed || !placeholders.Has(value.Text)) {
			c.values[value.Text], found = true, true
		}
	}
	if !found {
		return nil
	}
	c.listed = c.listed || listed
	return c
}

func (s *survey) example(n *tree.Node, p Pointer, found []*Candidate) []*Candidate {
	if n.IsScalar() && len(p) > 0 {
		return append(found, s.note(p, []*tree.Node{n}, false))
	}
	for _, item := range n.Elements() {
		found = s.example(item, p.Child(Every), found)
	}
	for _, member := range n.Entries() {
		found = s.example(member.Value, p.Child(member.Name), found)
	}
	return found
}

func (s *survey) schema(body Body) []*Candidate {
	if len(body.Shapes) == 0 {
		return nil
	}
	key := surveyed{body.Shapes[0], len(body.Shapes), body.Mixed}
	found, known := s.bodies[key]
	if known {
		return found
	}
	type place struct {
		at     Pointer
		shapes []*Shape
	}
	queue, seen := []place{{Pointer{}, body.Shapes}}, map[*Shape]bool{}
	for i := 0; i < len(queue) && i < maxPlaces; i++ {
		here, inner := queue[i], map[string]int{}
		for _, shape := range here.shapes {
			var listed []*tree.Node
			for _, value := range shape.Values() {
				listed = append(listed, value.Node)
			}
			found = append(found, s.note(here.at, listed, true))
			for _, example := range shape.examples() {
				found = s.example(example, here.at, found)
			}
			if seen[shape] {
				continue
			}
			seen[shape] = true
			for _, name := range append(shape.Names(), Every) {
				if i == 0 && body.Mixed && !IsErrorName(name) || len(shape.Member(name)) == 0 {
					continue
				}
				if inner[name] == 0 {
					inner[name], queue = len(queue), append(queue, place{at: here.at.Child(name)})
				}
				queue[inner[name]].shapes = append(queue[inner[name]].shapes, shape.Member(name)...)
			}
		}
	}
	distinct := map[*Candidate]bool{}
	for _, c := range found {
		distinct[c] = true
	}
	s.bodies[key] = slices.Collect(maps.Keys(distinct))
	return s.bodies[key]
}

// candidates returns the places that could hold the code, best first, and every place by its pointer.
func candidates(responses []*Response) ([]*Candidate, map[string]*Candidate) {
	s := survey{places: map[string]*Candidate{}, bodies: map[surveyed][]*Candidate{}}
	for _, response := range responses {
		for _, body := range response.Bodies {
			found := slices.Clip(s.schema(body))
			for _, example := range body.Examples {
				found = s.example(example.Value, Pointer{}, found)
			}
			for _, c := range found {
				if c != nil && c.lastSeen != response {
					c.lastSeen = response
					c.responses++
				}
			}
		}
	}
	withSentence := map[string]bool{}
	for _, c := range s.places {
		if len(c.At) > 0 && Words("message msg errormessage detail errordescription").Has(c.At[len(c.At)-1]) {
			withSentence[c.At[:len(c.At)-1].String()] = true
		}
	}
	var ranked []*Candidate
	outright := false
	for _, c := range s.places {
		c.Count, c.hasSentence = len(c.values), len(c.At) > 0 && withSentence[c.At[:len(c.At)-1].String()]
		c.weight = c.likelihood()
		if c.Count > 0 {
			c.Example = slices.Min(slices.Collect(maps.Keys(c.values)))
		}
		if c.weight > 0 {
			ranked = append(ranked, c)
			outright = outright || c.weight == sure && c.Count > 1 && !slices.Contains(c.At, Every)
		}
	}
	for _, c := range ranked {
		// Beside a code for the whole failure, those in a list are about its single items.
		if outright && slices.Contains(c.At, Every) {
			c.weight = min(c.weight, remote)
		}
	}
	slices.SortFunc(ranked, func(a, b *Candidate) int {
		return cmp.Or(better(a, b), cmp.Compare(a.At.String(), b.At.String()))
	})
	return ranked, s.places
}

// How likely a place is to hold the code.
const (
	sure     = 1
	possible = 0.4
	remote   = 0.01 // taken only where nothing is more likely
)

func (c *Candidate) name() string {
	for _, step := range slices.Backward(c.At) {
		if step != Every {
			return step
		}
	}
	return "error"
}

func (c *Candidate) mostly(test func(string) bool) bool {
	count := 0
	for value := range c.values {
		if test(value) {
			count++
		}
	}
	return count*2 > len(c.values)
}

func (c *Candidate) likelihood() float64 {
	name := c.name()
	isStatus := func(value string) bool { return httpStatus(value) != 0 }
	named := codeNames.Has(name) || Plain(name) == "errors" || strings.HasSuffix(Plain(name), "errorcode")
	weight := 0.0
	switch {
	case c.Count == 0:
		if len(c.At) <= 3 && strings.HasSuffix(Plain(name), "code") && named {
			return remote
		}
	case neverCodeNames.Has(name) || c.mostly(func(value string) bool { return isStatus(value) || value == "0" }) && !c.hasOddNumber():
	case !c.mostly(LooksLikeCode):
		if named && c.listed && len(c.At) > 0 {
			weight = remote
		}
	case named && c.mostly(namesStatus):
		weight = possible
	case named:
		weight = sure
	case maybeCodeNames.Has(name) && (c.listed || c.mostly(looksLikeWords) && !MessageNames.Has(name) && Plain(name) != "title"),
		MessageNames.Has(name) && c.mostly(looksLikeWords) && c.mostly(func(value string) bool { return strings.Contains(value, "_") }):
		weight = possible
	case strings.HasSuffix(Plain(name), "code") && (c.listed || c.Count > 1), c.listed && c.Count > 1 && len(c.At) == 1:
		weight = remote
	}
	isQuoted := slices.ContainsFunc(c.At[:max(len(c.At)-1, 0)], func(step string) bool {
		return step != Every && !wrapperNames.Has(step) && !IsErrorName(step)
	})
	// A resource has a type, a status and a name too, and some documents give its schema to failures.
	isVague := (!named || len(c.At) == 0 || Plain(name) == "type") && (!c.hasSentence || Plain(name) == "status")
	switch {
	case isVague && !slices.ContainsFunc(c.At, IsErrorName) && !strings.HasSuffix(Plain(name), "code") && !c.tellsOfFailure():
		return 0
	case isQuoted && (weight < sure || Plain(name) == "type"):
		return 0
	case isQuoted:
		return remote
	}
	return weight
}

// tellsOfFailure reports whether some value is a problem's address, a numbered code, or has a word for what went wrong.
func (c *Candidate) tellsOfFailure() bool {
	for value := range c.values {
		plain := Plain(value)
		if strings.ContainsAny(value, ":/") || len(plain)-len(strings.TrimRight(plain, "0123456789")) >= 3 || IsErrorName(value) ||
			slices.ContainsFunc(strings.Fields(failureStems), func(stem string) bool { return strings.Contains(plain, stem) }) ||
			slices.ContainsFunc(spell.Words(value), failureWords.Has) {
			return true
		}
	}
	return false
}

// hasOddNumber tells an API's own three-digit codes from HTTP statuses.
func (c *Candidate) hasOddNumber() bool {
	for value := range c.values {
		if status := httpStatus(value); status == 0 && value != "0" && !StatusNames.Has(c.name()) || status%100 > 31 && status%100 < 49 {
			return true
		}
	}
	return false
}

// better puts first the place that tells the most failures apart, in the most responses.
func better(a, b *Candidate) int {
	likely := func(c *Candidate) bool { return c.weight > remote }
	score := func(c *Candidate) float64 { return c.weight * float64(c.Count*c.responses) }
	isCode := func(c *Candidate) bool { return strings.HasSuffix(Plain(c.name()), "code") }
	isError := func(c *Candidate) bool { return IsErrorName(c.name()) }
	isText := func(c *Candidate) bool { return !c.mostly(tree.IsNumber) }
	first := func(test func(*Candidate) bool) int {
		switch x, y := test(a), test(b); {
		case x == y:
			return 0
		case x:
			return -1
		}
		return 1
	}
	if order := cmp.Or(first(likely), cmp.Compare(score(b), score(a))); order != 0 {
		return order
	}
	return cmp.Or(first(isCode), first(func(c *Candidate) bool { return c.listed }), cmp.Compare(len(a.At), len(b.At)),
		first(isText), first(isError))
}

// locate decides where the code sits.
func (r *Reader) locate(api *API, responses []*Response, pos diag.Pos) {
	ranked, places := candidates(responses)
	switch expected := places[r.options.Expected.String()]; {
	case r.options.CodeAt != nil:
		api.CodeAt = r.options.CodeAt
	case r.options.Expected != nil && expected != nil && expected.Count > 0 && (expected.weight > 0 || expected.mostly(LooksLikeCode)):
		api.CodeAt = r.options.Expected
	case len(ranked) == 0 || ranked[0].Count == 0:
	case len(ranked) > 1 && better(ranked[0], ranked[1]) == 0 && !maps.Equal(ranked[0].values, ranked[1].values):
		a, b := ranked[0], ranked[1]
		r.Findings.Add(Ambiguous.At(pos, "the code could be at %s (such as %q) or at %s (such as %q)", a.At, a.Example, b.At, b.Example).
			WithFix("choose with --code-at %s or --code-at %s", a.At, b.At))
	default:
		api.CodeAt = ranked[0].At
	}
	for _, c := range ranked {
		if api.CodeAt == nil || !slices.Equal(c.At, api.CodeAt) {
			api.Others = append(api.Others, *c)
		}
	}
}

// PlaceOfCode returns where the template of a body has the code, or nil.
func PlaceOfCode(template *tree.Node) Pointer {
	members := envelope.Members(template)
	i := slices.IndexFunc(members, func(m envelope.Member) bool { return m.Identifies() && m.Slot != catalog.SlotURL })
	if i < 0 {
		i = slices.IndexFunc(members, envelope.Member.Identifies)
	}
	if i < 0 {
		return nil
	}
	place := Pointer{}
	for _, step := range members[i].Path {
		if step == envelope.AnyItem {
			step = Every
		}
		place = place.Child(step)
	}
	return place
}

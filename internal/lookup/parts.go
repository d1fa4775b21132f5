package lookup

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/reference"
	"docsite/internal/words"
)

// titles returns the line that goes with the name of each code, tool and operation.
func (x *indexer) titles() any {
	titles := make([]string, 0, len(x.catalog.Errors)+len(x.endpoints))
	for _, e := range x.catalog.Errors {
		titles = append(titles, e.Title)
	}
	for _, endpoint := range x.endpoints {
		title := endpoint.Route()
		if title == "" {
			title = x.prose.Summary(endpoint.Description)
		}
		titles = append(titles, title)
	}
	return titles
}

// remarks returns what a list shows of a code beside its name and title.
func (x *indexer) remarks() any {
	gists, deprecated := map[int]string{}, []int{}
	for id, e := range x.catalog.Errors {
		if e.Title == "" && e.Meaning != "" {
			gists[id] = x.prose.Summary(e.Meaning)
		} else if e.Title == "" && e.Message != "" {
			gists[id] = envelope.Sentence(e, e.Message, catalog.REST)
		}
		if e.Deprecated != "" {
			deprecated = append(deprecated, id)
		}
	}
	return map[string]any{"gists": gists, "deprecated": deprecated}
}

// texts is a list of texts, each of which belongs to a page.
type texts struct {
	Steps    []int    `json:"steps"` // from one text's page to the next, which compresses better than the numbers
	Texts    []string `json:"texts"`
	Anchors  []string `json:"anchors,omitempty"`
	Headings []string `json:"headings,omitempty"`
	last     int
}

func newTexts(size int) *texts {
	return &texts{Steps: make([]int, 0, size), Texts: make([]string, 0, size)}
}

func (t *texts) add(id int, text string) {
	t.Steps, t.Texts, t.last = append(t.Steps, id-t.last), append(t.Texts, text), id
}

func (x *indexer) sentences() any {
	sentences := newTexts(len(x.catalog.Errors))
	for id, message := range x.messages {
		sentences.add(id, message)
	}
	return sentences
}

func (x *indexer) sections() any {
	sections := newTexts(len(x.prose.Guides))
	for i, guide := range x.prose.Guides {
		for _, section := range guide.Sections() {
			sections.add(len(x.catalog.Errors)+len(x.endpoints)+i, section.Text)
			sections.Anchors = append(sections.Anchors, section.Anchor)
			sections.Headings = append(sections.Headings, cmp.Or(section.Heading, guide.Title))
		}
	}
	return sections
}

// facet is one filter of the code list. Its name is its parameter in the address.
type facet struct {
	Name    string   `json:"name"`
	Options []option `json:"options"`
}

type option struct {
	Value string `json:"value"`
	Label string `json:"label,omitempty"` // where it is not the value
	Tone  string `json:"tone,omitempty"`
	Codes []int  `json:"codes"`
}

func (x *indexer) facets() any {
	c := x.catalog
	groups, lanes, statuses, retries := map[string][]int{}, map[catalog.Lane][]int{}, map[int][]int{}, map[catalog.Retry][]int{}
	for id, e := range c.Errors {
		groups[e.Group] = append(groups[e.Group], id)
		lanes[e.Lane] = append(lanes[e.Lane], id)
		retries[e.Retry] = append(retries[e.Retry], id)
		for _, status := range x.statuses(e) {
			statuses[status] = append(statuses[status], id)
		}
	}
	delete(groups, "")
	return []facet{
		facetOf("group", groups, slices.SortedFunc(maps.Keys(groups), catalog.Compare),
			func(group string) option { return option{Value: group} }),
		facetOf("lane", lanes, catalog.Lanes,
			func(lane catalog.Lane) option { return option{Value: string(lane), Label: words.Lane(lane)} }),
		facetOf("status", statuses, slices.Sorted(maps.Keys(statuses)),
			func(status int) option {
				return option{Value: strconv.Itoa(status), Label: envelope.StatusText(status)}
			}),
		facetOf("retry", retries, catalog.Retries,
			func(retry catalog.Retry) option {
				return option{Value: string(retry), Label: words.Retry(retry), Tone: reference.RetryTones[retry].String()}
			}),
	}
}

// sent is the codes of the tools, or of the operations.
type sent struct {
	Common []int   `json:"common"`
	Listed [][]int `json:"listed"` // by each endpoint
}

func (x *indexer) senders() any {
	c := x.catalog
	ids := make(map[*catalog.Entry]int, len(c.Errors))
	for id, e := range c.Errors {
		ids[e] = id
	}
	senders := map[string]sent{}
	for _, surface := range catalog.Surfaces {
		all := sent{[]int{}, [][]int{}}
		for _, e := range c.Common(surface) {
			all.Common = append(all.Common, ids[e])
		}
		for _, endpoint := range c.Endpoints(surface) {
			codes := make([]int, len(endpoint.Listed))
			for i, send := range endpoint.Listed {
				codes[i] = ids[send.Entry]
			}
			all.Listed = append(all.Listed, codes)
		}
		senders[surface.Noun()] = all
	}
	return senders
}

func facetOf[K cmp.Ordered](name string, codes map[K][]int, order []K, describe func(K) option) facet {
	f := facet{Name: name, Options: []option{}}
	for _, key := range order {
		if codes[key] != nil {
			o := describe(key)
			o.Codes = codes[key]
			f.Options = append(f.Options, o)
		}
	}
	return f
}

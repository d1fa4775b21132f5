package site_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

type object = map[string]any

// dice makes up valid projects.
type dice struct{ *rand.Rand }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func (d dice) names(most int) []string {
	names := make([]string, d.IntN(most+1))
	for i := range names {
		names[i] = fmt.Sprintf(pick(d, "name_%d", "Name %d: no", "00%d", "https://acme.example/p#%d", "ошибка.%d", "../a/%d", "<b>`%d|", "con.%d", "%d.md"), i)
	}
	return names
}

func (d dice) some(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(string) bool { return d.IntN(2) == 0 })
}

// maybe adds about half of the keys to an object.
func (d dice) maybe(to, keys object) object {
	for _, key := range d.some(slices.Sorted(maps.Keys(keys))) {
		to[key] = keys[key]
	}
	return to
}

func (d dice) prose(names []string) string {
	return pick(d, "Words.", "See [the list](/errors/#all-codes) and [a guide](guide.md#part).", "`` "+pick(d, names...)+" `` | b\n\n- c\n\n## D", "```json\n{}\n```")
}

func (d dice) code(name string, codes, tools []string) object {
	lane := pick(d, object{}, object{"status": 409}, object{"status": []int{200, 400}}, object{"common": pick[any](d, true, "mcp", "rest")},
		object{"lane": "http", "status": 401}, object{"lane": "protocol", "rpc_code": -32602}, object{"lane": "async"}, object{"internal": true})
	keys := object{"title": "A <title>", "meaning": d.prose(codes), "action": d.prose(codes), "message": "At {limit}.", "group": pick(d, "A", "B & C"),
		"retry": pick(d, "never", "after_wait"), "state": "unknown", "since": pick(d, "1.10", "11.0"), "deprecated": pick[any](d, true, "2"), "aliases": "old " + name,
		"see": slices.DeleteFunc(d.some(codes), func(other string) bool { return other == name })}
	if lane["lane"] != "http" {
		keys["fields"] = object{"limit": object{"example": 3, "description": d.prose(codes)}, "where": object{"only": "rest"}}
	}
	if lane["lane"] == "async" && len(tools) > 0 {
		keys["reported_by"] = pick(d, tools...)
	}
	return d.maybe(lane, keys)
}

func (d dice) catalog() object {
	codes, tools, operations := append(d.names(8), "index"), d.names(3), d.names(3)
	errors, toolKeys, operationKeys := object{}, object{}, object{}
	for _, name := range codes {
		errors[name] = d.code(name, codes, tools)
	}
	for _, name := range tools {
		toolKeys[name] = d.maybe(object{}, object{"errors": d.some(codes), "rest": d.some(operations), "description": d.prose(codes), "scope": "a:b"})
	}
	for _, name := range operations {
		operationKeys[name] = d.maybe(object{}, object{"errors": object{pick(d, codes...): d.prose(codes)}, "method": "GET", "path": "/a/{b}"})
	}
	body := pick(d, object{"error": "$code", "message": "$message", "...": "$fields"}, object{"errors": []any{object{"type": "$url", "meta": "$fields"}}})
	return object{"errors": errors, "tools": toolKeys, "operations": operationKeys, "site": object{"base_url": "https://acme.example/docs/"},
		"service":  d.maybe(object{}, object{"meta_key": "com.acme/errors", "mcp_revision": "2025-06-18", "unknown_code": d.prose(codes)}),
		"envelope": d.maybe(object{"body": body}, object{"async": object{"done": true, "result": "$body"}, "mcp": object{"text": "$body", "structured": false}})}
}

func TestAnyValidCatalogBuildsWithoutFaultsAndItsExamplesReadBack(t *testing.T) {
	t.Parallel()
	examples := 0
	for seed := range uint64(40) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		text, err := json.Marshal(d.catalog())
		if err != nil {
			t.Fatal(err)
		}
		dir := newProject(t, files{catalogFile: string(text), "content/guide.md": "## Part\n::codes"})
		b := render(t, dir, pick(d, "", "/", "/a/b/", "http://localhost:8080/")).checked()
		c := testproject.Load(t, dir)
		reader := envelope.NewReader(c)
		for _, e := range c.Errors {
			for _, shown := range []*goquery.Selection{b.page(e.Address()).Find(".samples pre"), b.twin(e.Address()).Find("p:contains(':') + pre")} {
				for _, example := range shown.EachIter() {
					// Without a status, a REST example starts at its headers, which no client prints.
					pasted := example.Text()
					if strings.HasPrefix(pasted, "Content-Type") {
						_, pasted, _ = strings.Cut(pasted, "\n\n")
					}
					if examples++; !slices.Contains(cmp.Or(reader.Pasted([]byte(pasted)), &envelope.Reading{}).Entries, e) {
						t.Errorf("the example of %q does not read back:\n%s", e.Code, pasted)
					}
				}
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d: %s", seed, text)
		}
	}
	if examples < 300 {
		t.Errorf("only %d examples were read", examples)
	}
}

package browsertest_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// query is something to look up, and the pages that may come first. With none, it must be called unknown.
type query struct {
	Kind, Text string
	Right      []string
}

// asker makes queries about a catalog. It works out which pages fit without the look-up's own rules.
type asker struct {
	*rand.Rand
	catalog *catalog.Catalog
	names   [][2]string       // each name in lower case, with its address
	guides  map[string]string // the text at each address
}

func newAsker(c *catalog.Catalog, guides map[string]string, seed uint64) *asker {
	a := &asker{Rand: rand.New(rand.NewPCG(seed, 0)), catalog: c, guides: guides}
	for _, e := range c.Errors {
		for _, name := range append(catalog.Names(e.Aliases), e.Code) {
			a.names = append(a.names, [2]string{strings.ToLower(name), e.Address()})
		}
	}
	for _, endpoint := range slices.Concat(c.Tools, c.Operations) {
		a.names = append(a.names, [2]string{strings.ToLower(endpoint.Name), endpoint.Address()})
	}
	return a
}

// kind makes one kind of query about a code. It returns "" where the code has none of that kind.
type kind struct {
	name string
	ask  func(*asker, *catalog.Entry) (text string, right []string)
}

var kinds = []kind{
	{"code", func(_ *asker, e *catalog.Entry) (string, []string) { return e.Code, only(e) }},
	{"former code", (*asker).former},
	{"part of a code", (*asker).part},
	{"words, any case or order", (*asker).shuffled},
	{"number", (*asker).number},
	{"status", (*asker).status},
	{"typo", (*asker).typo},
	{"MCP result", (*asker).toolResult},
	{"JSON-RPC response", (*asker).rpcResponse},
	{"REST body", (*asker).restBody},
	{"curl -i", (*asker).curl},
	{"WWW-Authenticate", (*asker).challenge},
	{"log line, code alone", (*asker).logLine},
	{"log line, escaped once", printed(func(body *tree.Node) string {
		return `{"level":"error","time":1799143201000,"msg":` + quoted("call failed: "+body.JSON()) + `,"pid":1001}`
	})},
	{"log line, escaped twice", printed(func(body *tree.Node) string {
		return `{"log":` + quoted(`{"level":"warn","reply":`+quoted(body.JSON())+"}\n") + `,"stream":"stderr"}`
	})},
	{"cut short", (*asker).cut},
	{"Python", printed(func(body *tree.Node) string {
		return "Traceback (most recent call last):\n  File \"/app/client.py\", line 1000, in call\n    raise ApiError(reply)\n" +
			"client.ApiError: couldn't finish: " + python.print(body)
	})},
	{"Node", printed(func(body *tree.Node) string {
		return "Error: Request failed\n    at call (/app/client.js:1001:15)\n    at listOnTimeout (node:internal/timers:581:17) {\n" +
			"  code: 'ERR_BAD_RESPONSE',\n  data: " + node.print(body) + "\n}"
	})},
	{"sentence", (*asker).sentence},
	{"code beside another", (*asker).decoy},
	{"unknown code", (*asker).unknown},
	{"tool or operation", (*asker).endpoint},
	{"words of a guide", (*asker).quotation},
}

// queries returns up to count queries of each kind.
func (a *asker) queries(count int) []query {
	var all []query
	for _, k := range kinds {
		asked := map[string]bool{"": true}
		for range 4 {
			for _, i := range a.Perm(len(a.catalog.Errors)) {
				if len(asked) > count {
					break
				}
				if text, right := k.ask(a, a.catalog.Errors[i]); !asked[text] {
					asked[text] = true
					all = append(all, query{k.name, text, right})
				}
			}
		}
	}
	return all
}

func pick[T any](a *asker, items ...T) T { return items[a.IntN(len(items))] }

func only(e *catalog.Entry) []string { return []string{e.Address()} }

func (a *asker) codesWhere(fits func(*catalog.Entry) bool) []string {
	var right []string
	for _, e := range a.catalog.Errors {
		if fits(e) {
			right = append(right, e.Address())
		}
	}
	return right
}

func (a *asker) namesWhere(fits func(name string) bool) []string {
	var right []string
	for _, name := range a.names {
		if fits(name[0]) {
			right = append(right, name[1])
		}
	}
	return right
}

func (a *asker) former(e *catalog.Entry) (string, []string) {
	if len(e.Aliases) == 0 {
		return "", nil
	}
	alias := pick(a, e.Aliases...).Name
	return pick(a, alias, "call failed with "+alias), only(e)
}

func (a *asker) part(e *catalog.Entry) (string, []string) {
	if len(e.Code) < 8 {
		return "", nil
	}
	length := len(e.Code)/2 + 1 + a.IntN(len(e.Code)/2-1)
	start := pick(a, 0, len(e.Code)-length, a.IntN(len(e.Code)-length))
	text := strings.Trim(e.Code[start:start+length], "_")
	return text, a.namesWhere(func(name string) bool { return strings.Contains(name, strings.ToLower(text)) })
}

var wordPattern = regexp.MustCompile(`[a-z0-9]+`)

func wordsOf(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }

func (a *asker) shuffled(e *catalog.Entry) (string, []string) {
	words := wordsOf(e.Code)
	if len(words) < 2 || tree.IsNumber(words[0]) {
		return "", nil
	}
	sorted := slices.Sorted(slices.Values(words))
	a.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	text := pick(a, strings.ToLower, strings.ToUpper)(strings.Join(words, pick(a, " ", " ", "-", "_")))
	return text, a.namesWhere(func(name string) bool {
		return len(name) == len(e.Code) && slices.Equal(slices.Sorted(slices.Values(wordsOf(name))), sorted)
	})
}

func sameNumber(a, b *catalog.Entry) bool {
	return a.RPCCode != nil && b.RPCCode != nil && *a.RPCCode == *b.RPCCode
}

func (a *asker) number(e *catalog.Entry) (string, []string) {
	if e.RPCCode != nil {
		return fmt.Sprintf(pick(a, "%d", "MCP error %d"), *e.RPCCode), a.codesWhere(func(other *catalog.Entry) bool { return sameNumber(e, other) })
	}
	if strings.Trim(e.Code, "-.0123456789") != "" {
		return "", nil
	}
	return pick(a, "", "error ", "code: ") + e.Code, only(e)
}

func (a *asker) status(e *catalog.Entry) (string, []string) {
	status := e.Status()
	if status == 0 {
		return "", nil
	}
	text := pick(a, strconv.Itoa(status), "HTTP "+strconv.Itoa(status), envelope.StatusText(status))
	return text, a.codesWhere(func(other *catalog.Entry) bool { return slices.Contains(other.Statuses, status) || other.Code == text })
}

func (a *asker) typo(e *catalog.Entry) (string, []string) {
	code := e.Code
	if len(code) < 6 || tree.IsNumber(code) {
		return "", nil
	}
	at, letter := a.IntN(len(code)-1), string(rune('a'+a.IntN(26)))
	if code == strings.ToUpper(code) {
		letter = strings.ToUpper(letter)
	}
	text := code[:at] + pick(a, code[at+1:], letter+code[at:], letter+code[at+1:], code[at+1:at+2]+code[at:at+1]+code[at+2:])
	lower := strings.ToLower(text)
	if same := a.namesWhere(func(name string) bool { return name == lower }); same != nil {
		return "", nil
	}
	return text, a.namesWhere(func(name string) bool { return spell.Distance(lower, name, 1) <= 1 || strings.Contains(name, lower) })
}

var wildcard = regexp.MustCompile(`\{\w+\}|%[sd]`)

// filled returns the code's sentence with other values than the example's.
func (a *asker) filled(e *catalog.Entry) string {
	return wildcard.ReplaceAllStringFunc(e.Message, func(string) string {
		return pick(a, strconv.Itoa(a.IntN(900)), fmt.Sprintf("id_%x", a.Uint32()), "my-web-app", "Spring sale 2027", "'west, 2'")
	})
}

// saying returns the codes whose sentence fits a text at least as closely as that of e does.
func (a *asker) saying(e *catalog.Entry, text string) []string {
	constant := func(e *catalog.Entry) int { return len(wildcard.ReplaceAllString(e.Message, "")) }
	return a.codesWhere(func(other *catalog.Entry) bool {
		pieces := wildcard.Split(other.Message, -1)
		if constant(other) < constant(e) || !strings.HasPrefix(text, pieces[0]) {
			return false
		}
		for i, piece := range pieces {
			pieces[i] = regexp.QuoteMeta(piece)
		}
		return regexp.MustCompile("(?s)^" + strings.Join(pieces, ".*") + "$").MatchString(text)
	})
}

func (a *asker) sentence(e *catalog.Entry) (string, []string) {
	if len(wordsOf(wildcard.ReplaceAllString(e.Message, ""))) == 0 {
		return "", nil
	}
	text := a.filled(e)
	return pick(a, "", "", "Error: ", "Tool call failed: ") + text, a.saying(e, text)
}

func (a *asker) logLine(e *catalog.Entry) (string, []string) {
	return fmt.Sprintf(pick(a,
		"2027-01-05T10:00:01.1000Z ERROR [worker-3] request req_8f2a failed with %s after 212ms",
		"Jan  5 10:00:01 api[1001]: level=error code=%s attempt=2",
		"WARN sync stopped (%s), will not try again"), e.Code), only(e)
}

func (a *asker) endpoint(*catalog.Entry) (string, []string) {
	endpoints := slices.Concat(a.catalog.Tools, a.catalog.Operations)
	if len(endpoints) == 0 {
		return "", nil
	}
	name := pick(a, endpoints...).Name
	return name, a.namesWhere(func(other string) bool { return other == strings.ToLower(name) })
}

func (a *asker) quotation(*catalog.Entry) (string, []string) {
	const length = 6
	addresses := slices.Sorted(maps.Keys(a.guides))
	if len(addresses) == 0 {
		return "", nil
	}
	words := strings.Fields(pick(a, strings.Split(a.guides[pick(a, addresses...)], "\n")...))
	if len(words) <= length {
		return "", nil
	}
	start := a.IntN(len(words) - length)
	text := strings.Join(words[start:start+length], " ")
	// Words that name a code or a status are a query of another kind.
	if strings.ContainsAny(text, "_{\"0123456789") {
		return "", nil
	}
	has := func(whole string) bool {
		return strings.Contains(strings.Join(wordsOf(whole), " "), strings.Join(wordsOf(text), " "))
	}
	right := slices.DeleteFunc(addresses, func(address string) bool { return !has(a.guides[address]) })
	return text, append(right, a.codesWhere(func(e *catalog.Entry) bool { return has(e.Message) })...)
}

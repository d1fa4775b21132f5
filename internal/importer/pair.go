package importer

import (
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// side is a tool or an operation that has no counterpart yet.
type side struct{ name, method, path string }

// pair gives each tool without `rest` the operation that plainly does the same job.
// defined holds the keys of the tools that are new.
func (m *merger) pair(defined map[string]*tree.Node) {
	var tools, operations []side
	for _, p := range m.catalog.Tools {
		if p.Node.Get("rest") == nil {
			tools = append(tools, side{name: p.Name})
		}
	}
	for _, p := range m.catalog.Operations {
		if len(p.Counterparts) == 0 {
			operations = append(operations, side{p.Name, p.Method, p.Path})
		}
	}
	for _, p := range m.endpoints {
		if m.known[p] == nil && p.surface == catalog.MCP {
			tools = append(tools, side{name: p.name})
		} else if m.known[p] == nil {
			operations = append(operations, side{p.name, p.method, p.path})
		}
	}
	if len(m.endpoints) == 0 || len(tools) == 0 || len(operations)+len(m.catalog.Operations) == 0 {
		return
	}
	pairs := pairs(tools, operations)
	var paired, alone []string
	for _, tool := range tools {
		operation, keys := pairs[tool.name], defined[tool.name]
		if operation == "" {
			alone = append(alone, tool.name)
			continue
		}
		if keys == nil {
			keys = m.To(m.catalog.Tool(tool.name).Node, tree.Map)
		}
		keys.Kind = tree.Map
		keys.With("rest", tree.NewString(operation))
		paired = append(paired, tool.name+" with "+operation)
	}
	if paired != nil {
		m.say("Paired %s: %s.", diag.Plural(len(paired), "tool"), some(paired))
	}
	if alone != nil {
		m.say("No operation plainly matches %s, for which `rest` can name one: %s.", diag.Plural(len(alone), "tool"), strings.Join(alone, ", "))
	}
}

// pairs returns an operation's name by a tool's, where nothing else on either side reads the same.
// It tries the strictest reading first.
func pairs(tools, operations []side) map[string]string {
	prefix := commonPrefix(tools)
	exactly := func(s side) string { return declared.Plain(s.name) }
	byJob := func(s side) string {
		if strings.Contains(s.name, " /") {
			return ""
		}
		return job(spell.Words(s.name))
	}
	unprefixed := func(read func(side) string) func(side) string {
		return func(s side) string { return read(side{name: strings.TrimPrefix(s.name, prefix)}) }
	}
	readings := [][2]func(side) string{{exactly, exactly}, {unprefixed(exactly), exactly},
		{byJob, byJob}, {unprefixed(byJob), byJob}, {byJob, jobOfRoute}, {unprefixed(byJob), jobOfRoute}}
	found, taken := map[string]string{}, map[string]bool{}
	for _, reading := range readings {
		byReading := grouped(operations, reading[1])
		for text, same := range grouped(tools, reading[0]) {
			if others := byReading[text]; text != "" && len(same) == 1 && len(others) == 1 && found[same[0]] == "" && !taken[others[0]] {
				found[same[0]], taken[others[0]] = others[0], true
			}
		}
	}
	return found
}

func grouped(sides []side, read func(side) string) map[string][]string {
	groups := map[string][]string{}
	for _, s := range sides {
		text := read(s)
		groups[text] = append(groups[text], s.name)
	}
	return groups
}

// commonPrefix returns the first word, with its separator, if every tool starts with it.
func commonPrefix(tools []side) string {
	prefix := tools[0].name[:strings.IndexAny(tools[0].name, "_-.")+1]
	if len(tools) < 2 || slices.ContainsFunc(tools, func(s side) bool { return !strings.HasPrefix(s.name, prefix) }) {
		return ""
	}
	return prefix
}

var verbs = []declared.Words{"get read fetch retrieve show", "list", "create add", "update edit patch", "delete remove"}

func verbOf(word string) string {
	for _, alike := range verbs {
		if alike.Has(word) {
			return strings.Fields(string(alike))[0]
		}
	}
	return ""
}

// job reads brand_update and updateBrands alike.
func job(words []string) string {
	if len(words) < 2 {
		return ""
	}
	verb, nouns := verbOf(words[0]), words[1:]
	if verb == "" {
		verb, nouns = verbOf(words[len(words)-1]), words[:len(words)-1]
	}
	if verb == "" {
		return strings.Join(slices.Sorted(slices.Values(words)), " ")
	}
	if last := nouns[len(nouns)-1]; verb == "get" && singular(last) != last {
		verb = "list"
	}
	for _, noun := range nouns {
		verb += " " + singular(noun)
	}
	return verb
}

func singular(noun string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"uses", "us"}, {"xes", "x"}, {"ches", "ch"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(noun, ending[0]); found {
			return stem + ending[1]
		}
	}
	return noun
}

// jobOfRoute reads GET /api/v1/brands/{id} as get_brand.
func jobOfRoute(s side) string {
	var nouns []string
	endsInParameter := false
	for step := range strings.SplitSeq(strings.Trim(s.path, "/"), "/") {
		isVersion := len(step) > 1 && step[0] == 'v' && tree.IsNumber(step[1:])
		if endsInParameter = isParameter(step); !endsInParameter && (len(nouns) > 0 || step != "api" && !isVersion) {
			nouns = append(nouns, spell.Words(step)...)
		}
	}
	verb := map[string]string{"GET": "get", "PUT": "update", "PATCH": "update", "DELETE": "delete"}[s.method]
	if len(nouns) == 0 {
		return ""
	}
	last := &nouns[len(nouns)-1]
	if endsInParameter {
		*last = singular(*last)
	} else if s.method == "POST" && singular(*last) != *last {
		verb = "create"
	}
	if verb == "" {
		return ""
	}
	return job(append([]string{verb}, nouns...))
}

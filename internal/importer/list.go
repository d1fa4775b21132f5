package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/spell"
)

// List is a list of codes.
func List(file source.File, options codelist.Options) Source {
	return func(d *draft, _ *catalog.Catalog) {
		list, findings := codelist.Read(file, options)
		if d.findings.Add(findings...); list == nil {
			return
		}
		d.definesCodes = d.definesCodes || !list.ByEndpoint
		d.hasForeignLinks = d.hasForeignLinks || list.IsPage
		first, endpoints, repeats := map[*code]codelist.Row{}, map[*endpoint]bool{}, 0
		for _, row := range list.Rows {
			senders := d.senders(row)
			for _, p := range senders {
				if endpoints[p] = true; list.ByEndpoint {
					p.description = cmp.Or(p.description, row.Values[codelist.Meaning], row.Values[codelist.Title])
				}
			}
			for _, name := range row.Codes {
				c := d.code(name, row.Pos)
				if c == nil {
					continue
				}
				earlier, isRepeat := first[c]
				if !isRepeat {
					first[c] = row
				}
				if list.ByEndpoint {
					c.offer(codelist.Common, row.Values[codelist.Common])
				} else {
					d.takeRow(c, row)
				}
				for _, p := range senders {
					if s := d.send(p, c); !list.ByEndpoint {
						s.statuses = including(s.statuses, codelist.Statuses(row.Values[codelist.Status])...)
						s.message, s.note = cmp.Or(s.message, row.Values[codelist.Message]), cmp.Or(s.note, row.Values[codelist.Meaning])
					}
				}
				if isRepeat && len(senders) == 0 {
					d.findings.Add(repeated.At(row.Pos, "%q is also at line %d, and the rows were merged%s", name, earlier.Pos.Line, differences(earlier, row)))
					repeats++
				}
			}
		}
		found := diag.Plural(len(first), "code")
		for _, surface := range catalog.Surfaces {
			if count := len(slices.DeleteFunc(slices.Collect(maps.Keys(endpoints)), func(p *endpoint) bool { return p.surface != surface })); count > 0 {
				found += " and " + diag.Plural(count, surface.Noun())
			}
		}
		d.say("Found %s in %s of %s.", found, diag.Plural(len(list.Rows), "row"), file.Name)
		d.reportColumns(list)
		if repeats > 0 {
			d.say("Merged %s.", diag.Plural(repeats, "repeated row"))
		}
	}
}

// senders returns the operations and tools that a row names.
func (d *draft) senders(row codelist.Row) []*endpoint {
	var senders []*endpoint
	routes, operations := routesIn(row), codelist.Senders(row.Values[codelist.Operation])
	if len(operations) == 0 {
		operations = routes
	}
	for _, name := range operations {
		p := d.endpoint(catalog.REST, name, row.Pos)
		if senders = including(senders, p); p == nil || p.path != "" {
			continue
		}
		route := name
		if len(operations) == 1 && len(routes) == 1 && !strings.Contains(" "+name, " /") {
			route = routes[0]
		}
		if method, path, hasPath := strings.Cut(" "+route, " /"); hasPath {
			p.method, p.path = strings.TrimSpace(method), "/"+path
		}
	}
	for _, name := range codelist.Senders(row.Values[codelist.Tool]) {
		senders = including(senders, d.endpoint(catalog.MCP, name, row.Pos))
	}
	for _, p := range senders {
		p.isComplete = true
	}
	return senders
}

// routesIn returns each of a row's paths with each of its methods.
func routesIn(row codelist.Row) []string {
	var routes []string
	methods := codelist.Methods(row.Values[codelist.Method])
	for _, path := range codelist.Senders(row.Values[codelist.Path]) {
		if len(methods) == 0 || path[0] != '/' {
			routes = append(routes, path)
			continue
		}
		for _, method := range methods {
			routes = append(routes, method+" "+path)
		}
	}
	return routes
}

// takeRow gives a code what a row says about it.
func (d *draft) takeRow(c *code, row codelist.Row) {
	for key, value := range row.Values {
		switch key {
		case codelist.Operation, codelist.Tool, codelist.Method, codelist.Path:
		case codelist.Status:
			statuses := codelist.Statuses(value)
			if c.statuses = including(c.statuses, statuses...); statuses == nil {
				d.findings.Add(leftOut.At(row.Pos, "the status of %q was left out: %.40q is no HTTP status from 200 to 599", c.name, value))
			}
		case codelist.Retry:
			class, isNo := retryClass(value)
			c.offer(key, class)
			d.unsureRetry = d.unsureRetry || isNo
		case codelist.Deprecated, codelist.Common:
			if yes.Has(value) {
				c.offer(key, "true")
			} else if !no.Has(value) {
				c.offer(key, value)
			}
		default:
			if isImplied := (key == codelist.Title || key == codelist.Meaning) && value == c.name || key == "lane" && value == string(catalog.LaneResult); !isImplied {
				c.offer(key, value)
			}
		}
	}
}

const (
	yes declared.Words = "true yes y 1 ja oui sí wahr vrai"
	no  declared.Words = "false no n 0 nein non falsch faux"
	// A yes with a remark may also mean after a fix, unless the remark has one of these.
	waiting declared.Words = "backoff wait waiting delay later"
)

// retryClass reads a cell. A plain no stands for any of three classes, and so for none.
func retryClass(cell string) (class string, isNo bool) {
	words := spell.Words(cell)
	startsWith := func(answer declared.Words) bool { return len(words) > 0 && answer.Has(words[0]) }
	switch {
	case yes.Has(cell) || strings.ContainsAny(cell, "✅✓✔") && len(words) == 0, startsWith(yes) && slices.ContainsFunc(words, waiting.Has):
		return string(catalog.RetryAfterWait), false
	case no.Has(cell) || strings.ContainsAny(cell, "❌✗✘") || startsWith("no"):
		return "", true
	case len(words) == 2:
		return strings.ToLower(words[0] + "_" + words[1]), false
	}
	return strings.ToLower(cell), false
}

func differences(first, second codelist.Row) string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(second.Values)) {
		if kept := first.Values[key]; key != codelist.Status && kept != "" && kept != second.Values[key] {
			fmt.Fprintf(&text, "; its %s is %.80q, not %.80q", key, kept, second.Values[key])
		}
	}
	return text.String()
}

func (d *draft) reportColumns(list *codelist.List) {
	var used []string
	for _, column := range codelist.Columns {
		var names []string
		for _, choice := range list.Used {
			if choice.Key == column.Key {
				names = append(names, fmt.Sprintf("%.60q", choice.Name))
			}
		}
		if names != nil {
			used = append(used, column.Key+" from "+strings.Join(names, " or "))
		}
	}
	d.say("Took the %s.", strings.Join(used, ", "))
	for _, rival := range list.Rivals[:min(len(list.Rivals), 5)] {
		d.say("%.60q could be the code too, with values such as %.80q; --code %.60q takes it.", rival.Name, rival.Example, strings.Trim(rival.Name, "()"))
	}
	if list.Regrouped > 0 {
		d.say("Took empty group cells for merged ones, and gave %s the group above.", diag.Plural(list.Regrouped, "row"))
	}
	if len(list.Unused) > 0 {
		d.say("Left out these columns: %s. A flag such as --meaning COLUMN reads one.", some(list.Unused))
	}
	if len(list.Ignored) > 0 {
		d.say("Left out what holds no codes: %s.", some(list.Ignored))
	}
}

package reference

import (
	"iter"
	"net/url"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/spell"
	"docsite/internal/words"
)

// directives gives the arguments that each directive takes, and its blocks.
var directives = map[string]struct {
	arguments []string
	blocks    func(*Pages, *selection) []page.Block
}{
	"envelope": {[]string{"code", "surface"}, (*Pages).envelopeDirective},
	"codes":    {[]string{"common", "tool", "operation", "group", "lane"}, (*Pages).codesDirective},
	"fields":   {[]string{"code"}, (*Pages).fieldsDirective},
	"parity":   {[]string{"tool"}, (*Pages).parityDirective},
}

// selection is a directive's arguments, resolved.
type selection struct {
	*markdown.Directive
	entry           *catalog.Entry
	tool, operation *catalog.Endpoint
	findings        diag.List
}

// Directive returns the blocks that a directive stands for, or why there are none.
func (r *Pages) Directive(d *markdown.Directive) ([]page.Block, diag.List) {
	known, s := directives[d.Name], &selection{Directive: d}
	for i, argument := range d.Arguments {
		switch {
		case !slices.Contains(known.arguments, argument.Name):
			s.findings.Add(markdown.BadDirective.At(argument.Pos, "::%s takes no argument %q", d.Name, argument.Name).
				WithFix("it takes %s", strings.Join(known.arguments, ", ")))
		case slices.ContainsFunc(d.Arguments[:i], func(a markdown.Argument) bool { return a.Name == argument.Name }):
			s.findings.Add(markdown.BadDirective.At(argument.Pos, "%s is given twice", argument.Name).WithFix("use one directive for each value"))
		default:
			r.resolve(s, argument)
		}
	}
	if s.findings != nil {
		return nil, s.findings
	}
	blocks := known.blocks(r, s)
	return blocks, s.findings
}

func (r *Pages) resolve(s *selection, argument markdown.Argument) {
	c, value := r.Catalog, argument.Value
	var names iter.Seq[string]
	found := false
	switch argument.Name {
	case "code":
		s.entry, names = c.Entry(value), c.CodeNames()
		found = s.entry != nil
	case "tool":
		s.tool, names = c.Tool(value), c.EndpointNames(catalog.MCP)
		found = s.tool != nil
	case "operation":
		s.operation, names = c.Operation(value), c.EndpointNames(catalog.REST)
		found = s.operation != nil
	default:
		choices := r.choices(argument.Name)
		names, found = slices.Values(choices), slices.Contains(choices, value)
	}
	if found {
		return
	}
	finding := markdown.BadDirective.At(argument.Pos, "there is no %s %q", argument.Name, value)
	if former := c.Former(value); former != nil && argument.Name == "code" {
		finding = finding.WithFix("it is now called %q", former.Code)
	} else if near := spell.Nearest(value, names); near != "" {
		finding = finding.WithFix("did you mean %q?", near)
	} else if all := slices.Collect(names); len(all) > 0 && len(all) <= 8 {
		finding = finding.WithFix("use one of %s", strings.Join(all, ", "))
	} else {
		finding = finding.WithFix("name one that the catalog publishes")
	}
	s.findings.Add(finding)
}

// choices returns the values of an argument that names nothing with a page of its own.
func (r *Pages) choices(argument string) []string {
	switch argument {
	case "surface":
		return asTexts(catalog.Surfaces)
	case "lane":
		return asTexts(catalog.Lanes)
	case "common":
		return append([]string{"true", "false"}, asTexts(catalog.Surfaces)...)
	}
	var groups []string
	seen := map[string]bool{"": true}
	for _, e := range r.Catalog.Errors {
		if !seen[e.Group] {
			groups, seen[e.Group] = append(groups, e.Group), true
		}
	}
	return groups
}

func asTexts[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

func (s *selection) refuse(message, fix string) []page.Block {
	s.findings.Add(markdown.BadDirective.At(s.Pos, "%s", message).WithFix("%s", fix))
	return nil
}

const noSurfaces = "list the surface in service.surfaces, or remove the directive"

func (r *Pages) envelopeDirective(s *selection) []page.Block {
	surface := catalog.Surface(s.Get("surface"))
	if s.entry == nil {
		if s.entry = r.typical(surface); s.entry == nil {
			return s.refuse("no code has an example to show", noSurfaces)
		}
	}
	samples := r.samples(s.entry, surface)
	if len(samples) == 0 {
		return s.refuse(s.entry.Code+" has no such example", "name a code and a surface whose page shows an example")
	}
	return []page.Block{samples}
}

func (r *Pages) fieldsDirective(s *selection) []page.Block {
	switch {
	case s.entry == nil && len(r.Catalog.Service.Surfaces) == 0:
		return s.refuse("the catalog shows no envelope", noSurfaces)
	case s.entry == nil:
		if members := r.members(); members != nil {
			return members
		}
		return s.refuse("a failure is only text, so it has no members", "show the text with ::envelope")
	case len(s.entry.AllFields()) == 0:
		return []page.Block{page.Paragraph{page.Text(words.NoFields)}}
	}
	return []page.Block{r.fieldsTable(s.entry.AllFields())}
}

func (r *Pages) codesDirective(s *selection) []page.Block {
	common, group, lane := s.Get("common"), s.Get("group"), catalog.Lane(s.Get("lane"))
	entries := r.codesWhere(func(e *catalog.Entry) bool {
		switch {
		case group != "" && e.Group != group, lane != "" && e.Lane != lane,
			s.tool != nil && !s.tool.Sends(e), s.operation != nil && !s.operation.Sends(e):
			return false
		case common == "true" || common == "false":
			return isCommon(e) == (common == "true")
		}
		return common == "" || e.CommonOn(catalog.Surface(common))
	})
	if len(entries) == 0 {
		return []page.Block{page.Paragraph{page.Text(words.NoSuchCodes)}}
	}
	filters := url.Values{}
	for _, name := range []string{"group", "lane", "tool"} {
		if value := s.Get(name); value != "" {
			filters.Set(name, value)
		}
	}
	more := strings.TrimSuffix(ErrorsAddress+"?"+filters.Encode(), "?")
	if s.operation != nil {
		more = s.operation.Address()
	}
	return r.adviceTable(words.Codes, entries, more)
}

func (r *Pages) parityDirective(s *selection) []page.Block {
	tools := r.Catalog.Tools
	if s.tool != nil {
		tools = []*catalog.Endpoint{s.tool}
	}
	var blocks []page.Block
	var items []parityItem
	for _, tool := range tools {
		if len(tool.Counterparts) > 0 {
			items = r.newPair(tool).appendItems(items)
		}
	}
	if items == nil {
		return s.refuse("there is no pair to compare", "name the tool's operation under rest in the catalog, or remove the directive")
	}
	shown := page.Fitting(items, r.parityItemSize)
	for ofPair := range byPair(items[:shown]) {
		blocks = append(blocks, r.pairBlocks(ofPair)...)
	}
	if shown < len(items) {
		blocks = append(blocks, page.Paragraph{page.Text(words.MoreParity).To(r.href(ParityAddress))})
	}
	return blocks
}

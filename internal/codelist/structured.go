package codelist

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/tree"
)

// The columns that a mapping has without naming them.
const (
	keyColumn   = "(key)"
	valueColumn = "(value)"
)

const (
	// listNames hold the codes, so that what stands beside them does not.
	listNames declared.Words = "errors errorcodes codes errorlist errortypes errorcatalog errordefinitions problems problemtypes exceptions faults"
	// wrapperNames hold codes without being a group of them.
	wrapperNames declared.Words = listNames + " error data items results result entries list values rows records catalog definitions children " +
		"groups categories sections"
	english declared.Words = "en enus engb"
	// aboutNames describe the file itself.
	aboutNames declared.Words = "meta metadata info schema comment comments version"
)

func (r *reader) documents(text []byte) {
	documents, findings := tree.Parse(r.whole.File, text)
	if findings != nil || len(documents) == 1 && documents[0].IsScalar() {
		if document, _ := declared.Parse(r.whole.File, text); document != nil {
			documents, findings = []*tree.Node{document}, nil
		} else if lines := jsonLines(r.whole.File, text); lines != nil {
			documents, findings = lines, nil
		}
	}
	if r.findings.Add(findings...); findings != nil {
		return
	}
	switch documents = slices.DeleteFunc(documents, (*tree.Node).IsScalar); {
	case len(documents) == 0:
	case documents[0].Get("openapi") != nil || documents[0].Get("swagger") != nil:
		r.findings.Add(declared.NotSource.At(r.whole, "this is an OpenAPI document").WithFix("use `docsite import openapi`"))
	case listsTools(documents[0]):
		r.findings.Add(declared.NotSource.At(r.whole, "this is a list of MCP tools").WithFix("use `docsite import mcp`"))
	case len(documents) == 1:
		r.structured(documents[0])
	default:
		r.structured(tree.NewList(documents...))
	}
}

func listsTools(document *tree.Node) bool {
	tools := cmp.Or(document.Get("result", "tools"), document.Get("tools"), document).Elements()
	return len(tools) > 0 && tools[0].Get("inputSchema") != nil
}

// jsonLines returns the objects of a text that has one on each line, or nil.
func jsonLines(name string, text []byte) []*tree.Node {
	var objects []*tree.Node
	for i, line := range bytes.Split(text, []byte("\n")) {
		object, findings := tree.ParseJSON(name, line)
		if findings != nil || object.IsScalar() {
			return nil
		}
		if object != nil {
			object.Pos.Line, objects = i+1, append(objects, object)
		}
	}
	return objects
}

// collector gathers the rows of a document, wherever they stand.
type collector struct {
	*reader
	keyed, listed *table // the rows that have a key, and the others
	columns       map[*table]map[string]int
}

func (r *reader) structured(document *tree.Node) {
	c := collector{reader: r, keyed: &table{pos: document.Pos, isStructured: true}, listed: &table{pos: document.Pos, isStructured: true}}
	c.columns = map[*table]map[string]int{c.keyed: {}, c.listed: {}}
	r.tables = append(r.tables, c.keyed, c.listed)
	if c.isRecord(document) && document.Get("code").IsScalar() {
		document = tree.NewList(document)
	}
	c.collect(document, "")
}

func (c *collector) collect(n *tree.Node, heading string) {
	if n.Is(tree.Map) {
		c.mapping(n, heading)
		return
	}
	var arrays []tableRow
	for _, item := range n.Items {
		switch {
		case item.IsScalar():
			c.add(item.Pos, heading, tree.Member{Name: keyColumn, Value: item})
		case item.Is(tree.List) && !slices.ContainsFunc(item.Items, isCollection):
			row := tableRow{pos: item.Pos, heading: heading}
			for _, cell := range item.Items {
				row.cells = append(row.cells, trim(cell.Scalar()))
			}
			arrays = append(arrays, row)
		case c.isRecord(item) || item.Is(tree.Map) && len(item.Members) > 1 && !slices.ContainsFunc(item.Members, holdsCollection):
			c.add(item.Pos, heading, item.Members...)
		default:
			c.collect(item, cmp.Or(groupName(item), heading))
		}
	}
	c.headed(arrays)
}

func isCollection(n *tree.Node) bool     { return !n.IsScalar() }
func holdsCollection(m tree.Member) bool { return isCollection(m.Value) }

// groupName returns what a mapping that holds codes calls itself.
func groupName(n *tree.Node) string {
	for _, member := range n.Members {
		if member.Value.IsScalar() && (column(Group).names + " name title status").Has(member.Name) {
			return member.Value.Scalar()
		}
	}
	return ""
}

func (c *collector) mapping(n *tree.Node, heading string) {
	isList := func(m tree.Member) bool {
		return listNames.Has(m.Name) && isCollection(m.Value) && !c.isRecord(m.Value)
	}
	hasList := slices.ContainsFunc(n.Members, isList)
	hasRecords := slices.ContainsFunc(n.Members, func(m tree.Member) bool { return c.isRecord(m.Value) && !isAbout(m) })
	hasParts := slices.ContainsFunc(n.Members, func(m tree.Member) bool { return isCollection(m.Value) && !isAbout(m) })
	for _, member := range n.Members {
		key := tree.Member{Name: keyColumn, Value: tree.NewString(member.Name)}
		switch value := member.Value; {
		case hasList && !isList(member) && !holdsCodes(member), isAbout(member) && (hasParts || strings.ContainsAny(member.Name, "$_")):
			if isCollection(value) {
				c.list.Ignored = append(c.list.Ignored, member.Name)
			}
		case value.IsScalar() && hasParts && !hasRecords:
			c.list.Ignored = append(c.list.Ignored, member.Name)
		case value.IsScalar() || translation(value) != nil && !c.isRecord(value):
			c.add(member.Pos, heading, key, tree.Member{Name: valueColumn, Value: value})
		case c.isRecord(value) || hasRecords && value.Is(tree.Map) && !slices.ContainsFunc(value.Members, holdsCollection) && !isList(member):
			c.add(member.Pos, heading, append([]tree.Member{key}, value.Members...)...)
		case isTuple(value) || value.Is(tree.List) && isStatus(heading) && !isList(member) && !holdsCodes(member):
			c.add(member.Pos, heading, append([]tree.Member{key}, tuple(value)...)...)
		case wrapperNames.Has(member.Name):
			c.collect(value, cmp.Or(groupName(n), heading))
		default:
			c.collect(value, member.Name)
		}
	}
}

// isAbout tells a description of the file from a code that happens to have such a name.
func isAbout(m tree.Member) bool {
	return aboutNames.Has(m.Name) && m.Value.Get("message") == nil && !isStatus(m.Value.Get("status").Scalar())
}

// holdsCodes reports whether a member beside the list of codes is another such list.
func holdsCodes(m tree.Member) bool {
	return len(m.Value.Items) > 0 && slices.ContainsFunc(m.Value.Items[0].Members, func(cell tree.Member) bool { return codeNames.Has(cell.Name) }) ||
		isCollection(m.Value) && declared.IsErrorName(m.Name)
}

// isTuple tells [404, "Not found"] from a list of codes.
func isTuple(n *tree.Node) bool {
	return len(n.Items) > 1 && len(n.Items) <= 4 && !slices.ContainsFunc(n.Items, isCollection) &&
		slices.ContainsFunc(n.Items, func(item *tree.Node) bool {
			return item.Kind != n.Items[0].Kind && (isStatus(item.Text) || isStatus(n.Items[0].Text) || strings.Contains(item.Text, " "))
		})
}

func tuple(n *tree.Node) []tree.Member {
	var cells []tree.Member
	for i, item := range n.Items {
		if isTuple(n) {
			cells = append(cells, tree.Member{Name: string(rune('1' + i)), Value: item})
		}
	}
	return cells
}

// isRecord reports whether a mapping describes one code, and is no collection of them.
func (c *collector) isRecord(n *tree.Node) bool {
	known, isNamed := 0, false
	for _, member := range n.Entries() {
		isText := member.Value.IsScalar() || !slices.ContainsFunc(member.Value.Items, isCollection) && translation(member.Value) != nil
		if isText && c.isColumnName(member.Name) {
			known++
			isNamed = isNamed || declared.Words("code errorcode message description status httpstatus").Has(member.Name)
		}
		// A group has a name and a description too, but an operation lists its codes by name alone.
		if (listNames + " items children entries").Has(member.Name) && isCollection(member.Value) &&
			(len(member.Value.Members) > 0 || slices.ContainsFunc(member.Value.Items, isCollection) || len(member.Value.Items) > 0 && !namesEndpoint(n)) {
			return false
		}
	}
	return known > 0 && (known*2 >= len(n.Members) || isNamed && len(n.Members) <= 20 && !nestsRecords(n))
}

func nestsRecords(n *tree.Node) bool {
	return slices.ContainsFunc(n.Members, func(m tree.Member) bool {
		return slices.ContainsFunc(m.Value.Items, func(item *tree.Node) bool { return item.Get("code") != nil })
	})
}

func namesEndpoint(n *tree.Node) bool {
	return slices.ContainsFunc(n.Members, func(m tree.Member) bool {
		return m.Value.IsScalar() && (column(Operation).names + " " + column(Tool).names).Has(m.Name)
	})
}

// translation returns the English of a text that is given in several languages, or nil.
func translation(n *tree.Node) *tree.Node {
	for _, member := range n.Members {
		if english.Has(member.Name) && member.Value.IsScalar() {
			return member.Value
		}
	}
	return nil
}

func (c *collector) add(pos diag.Pos, heading string, members ...tree.Member) {
	row, t := tableRow{pos: pos, heading: heading}, c.listed
	if members[0].Name == keyColumn {
		t = c.keyed
	}
	var set func(name string, value *tree.Node, depth int)
	set = func(name string, value *tree.Node, depth int) {
		if value = cmp.Or(translation(value), value); value.Is(tree.Map) && depth == 0 {
			for _, member := range value.Members {
				set(name+"."+member.Name, member.Value, 1)
			}
			return
		}
		i, known := c.columns[t][name]
		if !known {
			i, c.columns[t][name], t.header = len(t.header), len(t.header), append(t.header, name)
		}
		if missing := max(0, i+1-len(row.cells)); c.spend(missing) {
			row.cells = append(row.cells, make([]string, missing)...)
			row.cells[i] = cmp.Or(row.cells[i], cellText(value))
		}
	}
	for _, member := range members {
		set(member.Name, member.Value, 0)
	}
	if filled(row.cells) > 0 {
		t.rows = append(t.rows, row)
	}
}

// cellText puts each item of a list on a line.
func cellText(n *tree.Node) string {
	lines := []string{n.Scalar()}
	for _, item := range n.Items {
		lines = append(lines, item.Scalar())
	}
	return trim(strings.Join(lines, "\n"))
}

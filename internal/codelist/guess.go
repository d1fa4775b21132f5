package codelist

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"docsite/internal/declared"
	"docsite/internal/spell"
	"docsite/internal/tree"
)

// How surely a column holds the code.
const (
	never    = iota
	lastHope // HTTP statuses, sentences or row numbers, under a name for codes
	unnamed  // identifiers under a name that tells nothing
	labelled
	keyed
	named
)

// candidate is a column that could hold the code.
type candidate struct {
	at, sureness, distinct, rank int
	example                      string
}

// reading is what each column of a table is taken for.
type reading struct {
	*table
	at         map[string]int
	candidates []candidate // best first
}

func (t *table) isMarkdown() bool { return t.plain != nil }

func (t *table) text(row tableRow, column int) string {
	if !t.isMarkdown() {
		return row.cell(column)
	}
	return t.plain(row.cell(column))
}

// mostly reports whether more than half of a column's cells pass the test, of those that hold anything.
func (t *table) mostly(column int, test func(string) bool) bool {
	const sample = 1000
	passed, count := 0, 0
	for i := 0; i < len(t.rows) && count < sample; i++ {
		if cell := t.text(t.rows[i], column); !isBlank(cell) {
			if count++; test(cell) {
				passed++
			}
		}
	}
	return passed*2 > count
}

// isBlank also knows what people write in a cell that has nothing to say.
func isBlank(cell string) bool {
	return cell == "" || cell == "-" || cell == "–" || cell == "—" || strings.EqualFold(cell, "n/a")
}

// find returns the column that a flag names, or -1.
func (t *table) find(name string) int {
	for _, same := range []func(string) bool{
		func(header string) bool { return header == name },
		func(header string) bool { return declared.Plain(header) == declared.Plain(name) },
	} {
		if i := slices.IndexFunc(t.header, same); i >= 0 {
			return i
		}
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(t.header) {
		return number - 1
	}
	return -1
}

func (g *reading) isFree(column int) bool {
	for _, taken := range g.at {
		if taken == column {
			return false
		}
	}
	return true
}

// take gives the key the free column with the best name.
func (g *reading) take(c Column) {
	if g.has(c.Key) {
		return
	}
	best := 0
	for i, header := range g.header {
		if found := rank(c.names, header); found > 0 && (best == 0 || found < best) && g.isFree(i) && (c.fits == nil || g.mostly(i, c.fits)) {
			best, g.at[c.Key] = found, i
		}
	}
}

func (r *reader) guess(t *table) *reading {
	g := &reading{table: t, at: map[string]int{}}
	for key, name := range r.options.Columns {
		if i := t.find(name); i >= 0 {
			g.at[key] = i
		}
	}
	g.rankCandidates()
	if _, isNamed := r.options.Columns[Code]; !isNamed && len(g.candidates) > 0 {
		g.at[Code] = g.candidates[0].at
	}
	for _, c := range Columns[1:] {
		g.take(c)
	}
	for _, c := range Columns[1:] {
		g.takeByWord(c)
	}
	for i := range t.header {
		if key := g.byContent(i); key != "" && g.isFree(i) && !g.has(key) {
			g.at[key] = i
		}
	}
	// Descriptions with places to fill are the sentences that are sent.
	_, isNamed := r.options.Columns[Meaning]
	if at, has := g.at[Meaning]; has && !isNamed && !g.has(Message) && !t.isMarkdown() && g.holdsTemplates(at) {
		g.at[Message] = at
		delete(g.at, Meaning)
	}
	return g
}

// takeByWord gives the key a free column such as "Default message", which has one of its words.
func (g *reading) takeByWord(c Column) {
	for i, header := range g.header {
		if !g.has(c.Key) && slices.ContainsFunc(spell.Words(header), c.words.Has) && g.isFree(i) && (c.fits == nil || g.mostly(i, c.fits)) {
			g.at[c.Key] = i
		}
	}
}

// byContent returns the key that suits a column that has no name, or "".
func (g *reading) byContent(i int) string {
	switch header := g.header[i]; {
	case header != keyColumn && header != valueColumn && !tree.IsNumber(header) && !english.Has(header):
		return ""
	case g.mostly(i, isKnownFailure):
		return Status
	case g.mostly(i, tree.IsNumber):
		return ""
	case g.mostly(i, isCodeLike):
		return Title
	}
	return Message
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[ '"(])(\{\w+\}|%[sd]\b)`) })

func (g *reading) holdsTemplates(column int) bool {
	count := 0
	for _, row := range g.rows {
		if cell := row.cell(column); strings.ContainsAny(cell, "{%") && placeholder().MatchString(cell) {
			count++
		}
	}
	return count*50 > len(g.rows) && count > 1
}

func (g *reading) rankCandidates() {
	statusColumn := slices.IndexFunc(g.header, func(header string) bool { return rank(declared.StatusNames, header) > 0 })
	hasStatus := statusColumn >= 0 && g.mostly(statusColumn, isStatus)
	for i, header := range g.header {
		if at, isCode := g.at[Code]; !g.isFree(i) && (!isCode || at != i) {
			continue
		}
		c := candidate{at: i, rank: rank(column(Code).names, header), sureness: g.sureness(i, hasStatus && i != statusColumn)}
		if c.sureness == never {
			continue
		}
		values, count := map[string]bool{}, 0
		for _, row := range g.rows {
			if cell := row.cell(i); !isBlank(cell) {
				values[cell], count = true, count+1
				if c.example == "" {
					c.example = g.text(row, i)
				}
			}
		}
		// A column that most rows leave empty, or that many share, cannot be what tells them apart.
		if c.distinct = len(values); c.sureness > lastHope && c.distinct*2 < len(g.rows) && (c.sureness < named || count*2 < len(g.rows) && !g.listsCodes(i)) {
			c.sureness = max(lastHope, min(c.sureness-1, unnamed))
		}
		if count > 0 {
			g.candidates = append(g.candidates, c)
		}
	}
	slices.SortStableFunc(g.candidates, better)
}

func better(a, b candidate) int {
	specific := cmp.Compare(b.distinct, a.distinct)
	// A few repeated rows make no column less specific.
	if min(a.distinct, b.distinct)*3 >= max(a.distinct, b.distinct)*2 && a.rank != b.rank && a.sureness != named {
		specific = 0
	}
	return cmp.Or(cmp.Compare(b.sureness, a.sureness), specific, cmp.Compare(uint(a.rank-1), uint(b.rank-1)))
}

func (g *reading) sureness(i int, statusIsElsewhere bool) int {
	header := g.header[i]
	var sureness int
	switch plain := declared.Plain(header); {
	case g.listsCodes(i):
		return named
	case rank(codeNames, header) > 0 || strings.Contains(plain, "errorcode") && !strings.HasPrefix(plain, "http") && len(spell.Words(header)) <= 4:
		sureness = named
	case header == keyColumn:
		sureness = keyed
	case rank(labelNames, header) > 0 || strings.HasSuffix(plain, "code") || rank(declared.StatusNames, header) > 0:
		sureness = labelled
	case header == valueColumn && g.mostly(i, tree.IsNumber) && !g.mostly(i, isKnownFailure) && !g.mostly(g.find(keyColumn), tree.IsNumber):
		return named // of names and their numbers, the numbers go on the wire
	case header == valueColumn && g.respellsKeys(i):
		return named
	case header == valueColumn || tree.IsNumber(header):
		sureness = unnamed
	default:
		return never
	}
	isStatuses := g.holdsStatuses(i) && (!statusIsElsewhere || rank(declared.StatusNames, header) > 0 || strings.HasPrefix(declared.Plain(header), "http"))
	if isStatuses || !g.mostly(i, isCodeLike) || sureness < keyed && g.countsRows(i) {
		return lastHope
	}
	return sureness
}

// holdsStatuses also knows a table of statuses that starts with the successes.
func (t *table) holdsStatuses(column int) bool {
	return t.mostly(column, isKnownFailure) ||
		t.mostly(column, isKnownStatus) && slices.ContainsFunc(t.rows, func(row tableRow) bool { return isKnownFailure(t.text(row, column)) })
}

// isCodeLike is LooksLikeCode for a list, in which nothing is a placeholder.
func isCodeLike(cell string) bool { return declared.LooksLikeCode("x" + cell) }

// respellsKeys reports whether the rows are constants with their values, as in NotFound: not_found.
func (g *reading) respellsKeys(values int) bool {
	keys := g.find(keyColumn)
	return !slices.ContainsFunc(g.rows, func(row tableRow) bool {
		return declared.Plain(row.cell(keys)) != declared.Plain(row.cell(values)) || !isCodeLike(row.cell(values))
	})
}

func (g *reading) countsRows(column int) bool {
	first, err := strconv.Atoi(g.rows[0].cell(column))
	for i, row := range g.rows {
		if err != nil || first > 1 || row.cell(column) != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// listsCodes reports whether the rows are operations or tools, and the column has the codes of each.
func (g *reading) listsCodes(at int) bool {
	_, hasOperation := g.at[Operation]
	_, hasTool := g.at[Tool]
	isEndpoint := func(header string) bool {
		return rank("operation operationid endpoint method rpc route path tool toolname mcptool", header) > 0
	}
	return (listNames + " possibleerrors errorresponses throws raises").Has(g.header[at]) && !g.mostly(at, isKnownFailure) &&
		(hasOperation || hasTool || slices.ContainsFunc(g.header, isEndpoint))
}

package reference

import (
	"fmt"
	"strconv"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/page"
	"docsite/internal/words"
)

// gist is the shortest thing that the catalog says about a code.
func (r *Pages) gist(e *catalog.Entry) page.Line {
	if e.Title != "" {
		return page.Line{page.Text(e.Title)}
	}
	return r.meaning(e)
}

func (r *Pages) meaning(e *catalog.Entry) page.Line {
	switch line := r.lead(e.Meaning); {
	case line != nil:
		return line
	case e.Title != "":
		return page.Line{page.Text(e.Title)}
	case e.Message != "":
		return page.Line{page.Text(envelope.Sentence(e, e.Message, catalog.REST))}
	}
	return nil
}

func (r *Pages) codeCell(e *catalog.Entry) page.Line {
	if e.Deprecated != "" {
		return page.Line{r.codeLink(e), page.Space, page.Label(page.Caution, words.Deprecated)}
	}
	return page.Line{r.codeLink(e)}
}

// briefSize guesses the bytes of a code's row in a brief table.
func (r *Pages) briefSize(e *catalog.Entry) int {
	size := r.linkSize(e.Code) + 100 + len(e.Title)
	if e.Title == "" {
		size += r.leadSize(e.Meaning) + len(e.Message)
	}
	return size
}

// briefTable lists codes as an endpoint sends them, or as their own pages give them for a nil one.
func (r *Pages) briefTable(label string, entries []*catalog.Entry, sender *catalog.Endpoint) *page.Table {
	table := &page.Table{Of: "codes", Label: label, Rows: make([]page.Row, len(entries)),
		Columns: []string{words.Code, words.Status, words.RetryColumn, words.Meaning}}
	for i, e := range entries {
		var retry page.Line
		if e.Retry != "" {
			retry = page.Line{page.Label(RetryTones[e.Retry], words.Retry(e.Retry))}
		}
		meaning := r.gist(e)
		if sender != nil {
			meaning = meaning.Join(page.NewLine, r.differences(sender, e)...)
		}
		table.Rows[i].Cells = []page.Line{r.codeCell(e), statusCell(e, sender), retry, meaning}
	}
	return table.WithoutEmptyColumns()
}

func statusCell(e *catalog.Entry, sender *catalog.Endpoint) page.Line {
	statuses := e.Statuses
	switch {
	case e.RPCCode != nil:
		statuses = []int{*e.RPCCode}
	case sender == nil:
	case sender.Surface == catalog.MCP && e.Lane != catalog.LaneHTTP:
		return nil // a tool's result has no status
	default:
		if send := sender.Listing(e); send != nil && send.Status != 0 {
			statuses = []int{send.Status}
		}
	}
	var line page.Line
	for _, status := range statuses {
		line = line.Join(page.Comma, page.Text(strconv.Itoa(status)))
	}
	return line
}

// differences is what a reader of an endpoint's page must know about one of its codes.
func (r *Pages) differences(sender *catalog.Endpoint, e *catalog.Entry) page.Line {
	var line page.Line
	if send := sender.Listing(e); send != nil {
		if remark := r.remark(send, sender.Surface); len(remark) > 0 {
			line = page.Line{page.Quiet(words.Here)}.Join(page.Space, remark...)
		}
	}
	if e.Lane != catalog.LaneAsync {
		return line
	}
	reporter := r.Catalog.Reporter(e)
	if reporter == nil {
		return line.Join(page.Space, page.Text(words.ArrivesLater))
	}
	reporters := []*catalog.Endpoint{reporter}
	if reporter.Surface != sender.Surface && len(reporter.Counterparts) > 0 {
		reporters = reporter.Counterparts
	}
	line = append(line.Join(page.Space, page.Text(words.ReportedLater)), links(reporters, r.endpointLink)...)
	return append(line, page.Text("."))
}

// adviceTable gives codes with their fields and advice, as far as they fit on a page. more is
// the address, with its query, of a list that holds them all.
func (r *Pages) adviceTable(label string, entries []*catalog.Entry, more string) []page.Block {
	shown := page.Fitting(entries, func(e *catalog.Entry) int {
		return r.briefSize(e) + r.leadSize(e.Meaning) + r.leadSize(e.Action) + 40*len(e.Fields)
	})
	table := &page.Table{Of: "advice", Label: label, Columns: []string{words.Code, words.OtherFields, words.Meaning, words.DoThis}}
	for _, e := range entries[:shown] {
		fields := links(e.Fields, func(field *catalog.Field) page.Span { return page.Name(field.Name) })
		table.Rows = append(table.Rows, page.Row{Cells: []page.Line{r.codeCell(e), fields, r.meaning(e), r.lead(e.Action)}})
	}
	blocks := []page.Block{table.WithoutEmptyColumns()}
	if shown < len(entries) {
		blocks = append(blocks, page.Paragraph{page.Text(fmt.Sprintf(words.MoreCodes, len(entries)-shown)).To(r.href(more))})
	}
	return blocks
}

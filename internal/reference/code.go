package reference

import (
	"cmp"
	"fmt"
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/markdown"
	"docsite/internal/page"
	"docsite/internal/words"
)

// CodePage returns a code's page with all its senders.
func (r *Pages) CodePage(e *catalog.Entry) *page.Page { return r.codePage(e, page.Whole(r.listers(e))) }

func (r *Pages) codeRoutes(e *catalog.Entry) []page.Route {
	route := page.Route{Address: e.Address(), Title: e.Code, IsName: true, Summary: e.Title, Source: e.Pos.File}
	size := func(p *catalog.Endpoint) int { return r.linkSize(p.Name) + len(p.Path) + r.sendSize(p.Listing(e)) }
	return page.Paginate(route, r.href, r.listers(e), size, func(senders page.Chunk[*catalog.Endpoint]) *page.Page {
		return r.codePage(e, senders)
	})
}

// listers returns the endpoints that a code's page names. Where the code is common, those are
// only the ones that say something of their own about it.
func (r *Pages) listers(e *catalog.Entry) []*catalog.Endpoint {
	return slices.DeleteFunc(slices.Concat(e.Tools, e.Operations), func(p *catalog.Endpoint) bool {
		return e.CommonOn(p.Surface) && r.sendSize(p.Listing(e)) == 0
	})
}

func (r *Pages) codePage(e *catalog.Entry, senders page.Chunk[*catalog.Endpoint]) *page.Page {
	p := &page.Page{Kind: page.KindCode, Title: e.Code, IsName: true, Description: e.Title, Blocks: make([]page.Block, 0, 10)}
	if p.Description == "" {
		p.Description = cmp.Or(r.Summary(e.Meaning), e.Message)
	}
	if !senders.IsFirst {
		r.addSenders(p, e, senders)
		return p
	}
	p.Add(r.answer(e))
	p.ProseAt = len(p.Blocks)
	if fields := e.AllFields(); len(fields) > 0 {
		table := r.fieldsTable(fields)
		table.ID = "fields-table"
		p.Section("fields", words.Fields, table)
	}
	if samples := r.samples(e, ""); len(samples) > 0 {
		p.Section("examples", words.Examples, samples)
	}
	r.addSenders(p, e, senders)
	if related := r.related(e); len(related) > 0 {
		p.Section("related", words.Related, related)
	}
	return p
}

// RetryTones colours each retry class.
var RetryTones = map[catalog.Retry]page.Tone{catalog.RetryNever: page.Danger, catalog.RetryAfterFix: page.Note,
	catalog.RetryAfterWait: page.Good, catalog.RetryUnsafe: page.Caution}

func (r *Pages) answer(e *catalog.Entry) *page.Answer {
	a := &page.Answer{Title: e.Title, Badges: badges(e), Meaning: r.Prose(e.Meaning), Action: r.Prose(e.Action), Next: e.NextAction}
	// The examples hold the sentence too, but it may be all that the catalog says.
	if e.Meaning == "" || len(e.Surfaces) == 0 {
		a.Sentence = envelope.Sentence(e, e.Message, catalog.REST)
	}
	if e.Title == "" && e.Meaning == "" && e.Message == "" {
		a.Meaning = markdown.Prose{HTML: `<p class="muted">` + words.NoMeaning + "</p>", Markdown: words.NoMeaning}
	}
	retry := words.Retries[e.Retry]
	a.Verdicts = [2]page.Verdict{stateVerdict(e.States),
		{Question: words.MayIRetry, Word: cmp.Or(retry.Answer, words.NotStated), Detail: retry.Detail, Tone: RetryTones[e.Retry]}}
	if e.Deprecated != "" {
		a.Notice = page.Line{{Style: page.Strong, Text: deprecation(e) + "."}}
	}
	a.Notice = a.Notice.Join(page.Space, r.successor(e)...)
	return a
}

func stateVerdict(states []catalog.State) page.Verdict {
	verdict := page.Verdict{Question: words.DidItChange, Word: words.NotStated, Tone: page.Neutral}
	switch {
	case len(states) > 1:
		labels := make([]string, len(states))
		for i, state := range states {
			labels[i] = words.State(state)
		}
		verdict.Word, verdict.Detail, verdict.Tone = words.StateVaries, words.Either(labels), page.Caution
	case len(states) == 1:
		verdict.Word, verdict.Detail, verdict.Tone = words.States[states[0]].Answer, words.States[states[0]].Detail, page.Caution
		if states[0] == catalog.StateRejected {
			verdict.Tone = page.Good
		}
	}
	return verdict
}

func deprecation(e *catalog.Entry) string {
	if e.Deprecated == "true" {
		return words.Deprecated
	}
	return fmt.Sprintf(words.DeprecatedSince, e.Deprecated)
}

func (r *Pages) successor(e *catalog.Entry) page.Line {
	next := r.Catalog.Entry(e.ReplacedBy.Name)
	if next == nil {
		return nil
	}
	return page.Line{page.Text(words.ReplacedBy), r.codeLink(next), page.Text(".")}
}

func badges(e *catalog.Entry) page.Line {
	line := make(page.Line, 0, 2)
	add := func(tone page.Tone, text string) { line = append(line, page.Label(tone, text)) }
	for _, status := range e.Statuses {
		add(page.Note, envelope.StatusText(status))
	}
	if e.RPCCode != nil {
		add(page.Note, fmt.Sprintf(words.RPCCode, *e.RPCCode))
	}
	if e.Lane == catalog.LaneHTTP || e.Lane == catalog.LaneAsync {
		add(page.Neutral, words.Lane(e.Lane))
	}
	if surface, _ := e.OnlyOn(); surface != "" {
		add(page.Neutral, onlyOn(surface))
	}
	if e.Group != "" {
		add(page.Neutral, e.Group)
	}
	if e.Since != "" {
		add(page.Neutral, fmt.Sprintf(words.Since, e.Since))
	}
	return line
}

func onlyOn(surface catalog.Surface) string { return fmt.Sprintf(words.OnlyOn, surface.Label()) }

func (r *Pages) addSenders(p *page.Page, e *catalog.Entry, senders page.Chunk[*catalog.Endpoint]) {
	var facts page.Facts
	for _, surface := range catalog.Surfaces {
		var line page.Line
		if senders.IsFirst && e.CommonOn(surface) {
			if every := page.Text(words.Surfaces[surface].Every); len(r.Catalog.Endpoints(surface)) > 0 {
				line = append(line, every.To(r.href(surface.Section())))
			} else if r.Catalog.Shows(surface) {
				line = append(line, every)
			}
		}
		for _, sender := range senders.Items {
			if sender.Surface == surface {
				line = line.Join(page.NewLine, r.sender(sender, e)...)
			}
		}
		facts = addFact(facts, words.Surfaces[surface].Many, line)
	}
	if reporter := r.Catalog.Reporter(e); reporter != nil && senders.IsFirst {
		facts = addFact(facts, words.ReportedBy, page.Line{r.endpointLink(reporter)})
	}
	if surface, reason := e.OnlyOn(); surface != "" && senders.IsFirst {
		facts = addFact(facts, onlyOn(surface), r.lead(reason))
	}
	if len(facts) > 0 {
		p.Section("sent-by", words.SentBy, facts)
		p.Add(senders.Pager...)
	}
}

func (r *Pages) sender(p *catalog.Endpoint, e *catalog.Entry) page.Line {
	line := append(make(page.Line, 0, 3), r.endpointLink(p))
	if route := p.Route(); route != "" {
		line = append(line, page.Space, page.Quiet(route))
	}
	send := p.Listing(e)
	if send.Status != 0 {
		line = append(line, page.Space, page.Label(page.Note, envelope.StatusText(send.Status)))
	}
	return line.Join(page.Text(": "), r.remark(send, p.Surface)...)
}

// remark is what an endpoint says about a code beyond the code's own page.
func (r *Pages) remark(send *catalog.Send, surface catalog.Surface) page.Line {
	line := r.lead(send.Note)
	if send.Message != "" {
		line = line.Join(page.Space, page.Quiet("“"+envelope.Sentence(send.Entry, send.Message, surface)+"”"))
	}
	return line
}

// sendSize guesses the bytes of what an endpoint says about a code. It is 0 when that is nothing.
func (r *Pages) sendSize(send *catalog.Send) int {
	if send == nil {
		return 0
	}
	return r.leadSize(send.Note) + len(send.Message) + min(send.Status, 60)
}

func (r *Pages) related(e *catalog.Entry) page.Facts {
	var see page.Line
	shown := page.Fitting(e.See, func(ref catalog.Ref) int { return r.briefSize(r.Catalog.Entry(ref.Name)) })
	for _, ref := range e.See[:shown] {
		other := r.Catalog.Entry(ref.Name)
		see = see.Join(page.NewLine, page.Line{r.codeLink(other)}.Join(page.Text(": "), r.gist(other)...)...)
	}
	if shown < len(e.See) {
		see = see.Join(page.NewLine, page.Quiet("…"))
	}
	return addFact(addFact(nil, words.SeeAlso, see), words.FormerNames,
		links(e.Aliases, func(alias catalog.Ref) page.Span { return page.Name(alias.Name) }))
}

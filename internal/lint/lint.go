// Package lint finds what a build lets through but a reader would trip over: gaps between the
// surfaces, departures from the protocol, advice that contradicts itself, and prose that has
// drifted from the catalog. A rule stays silent where it would have to guess.
package lint

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/conform"
	"docsite/internal/diag"
	"docsite/internal/parallel"
	"docsite/internal/site"
)

// rule is a diag.Rule with its check, which looks at one kind of thing.
type rule struct {
	diag.Rule
	catalog  func(*pass)
	code     func(*pass, *catalog.Entry) // each published code
	tool     func(*pass, *catalog.Endpoint)
	snippets func(*pass, site.Snippets)
}

var rules = []*rule{
	parityGap, needlessReason,
	reservedRPCCode, challenge, scopeLane, argumentsLane, toolName, metaKey, noReporter,
	retryState, waitOn400,
	exampleSchema, internalDetail,
	noMeaning, noAction, unsentCode, noSuccessor, namingStyle,
	nearMiss, formerCode, staleExample,
}

// Rules lists the rules of check, beside those of a build.
var Rules = func() []*diag.Rule {
	var list []*diag.Rule
	for _, r := range rules {
		list = append(list, &r.Rule)
	}
	return append(list, badPolicy, badBaseline)
}()

// project is what all rules share.
type project struct {
	*catalog.Catalog
	texts   []site.Snippets
	schemas conform.Checker
	prose   *proseIndex
}

// pass is one rule's run.
type pass struct {
	*project
	rule     *diag.Rule
	subject  diag.Subject // of the code, tool or text in hand
	findings diag.List
}

// report adds a finding, which the caller may go on to refine.
func (p *pass) report(pos diag.Pos, format string, args ...any) *diag.Finding {
	p.findings.Add(p.rule.At(pos, format, args...).About(p.subject))
	return &p.findings[len(p.findings)-1]
}

func fix(f *diag.Finding, format string, args ...any) { *f = f.WithFix(format, args...) }

// runAll applies every rule to a catalog that loaded without errors, and to the site's prose.
func runAll(c *catalog.Catalog, texts []site.Snippets) diag.List {
	shared := &project{Catalog: c, texts: texts, prose: newProseIndex(c)}
	return slices.Concat(parallel.Map(rules, func(r *rule) diag.List { return r.run(shared) })...)
}

func (r *rule) run(shared *project) diag.List {
	p := &pass{project: shared, rule: &r.Rule}
	if r.catalog != nil {
		r.catalog(p)
	}
	visit(p, p.Errors, (*catalog.Entry).Subject, r.code)
	visit(p, p.Tools, (*catalog.Endpoint).Subject, r.tool)
	visit(p, p.texts, func(text site.Snippets) diag.Subject { return text.Subject }, r.snippets)
	return p.findings
}

func visit[T any](p *pass, items []T, subject func(T) diag.Subject, check func(*pass, T)) {
	if check == nil {
		return
	}
	for _, item := range items {
		p.subject = subject(item)
		check(p, item)
	}
}

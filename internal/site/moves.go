package site

import (
	"context"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/hosting"
	"docsite/internal/output"
	"docsite/internal/reference"
	"docsite/internal/source"
	"docsite/templates"
)

// move sends a former address to a page.
type move struct {
	from string // ends in a slash, or in .html
	to   *route
	pos  diag.Pos
}

func formerKey(address string) string { return strings.ToLower(strings.Trim(address, "/")) }

func (s *Site) planMoves() {
	s.byFormer = map[string]*route{}
	s.ownRules = hosting.ParseRedirects(s.own[hosting.RedirectsFile])
	for _, e := range s.Catalog.Errors {
		for _, alias := range e.Aliases {
			s.addMove(move{reference.ErrorsAddress + catalog.Slug(alias.Name) + "/", s.byAddress[e.Address()], alias.Pos}, e.Subject())
		}
	}
	for _, r := range s.routes {
		if r.prose == nil {
			continue
		}
		for _, alias := range r.prose.Aliases {
			subject := diag.Subject{Address: "/" + r.Address}
			from := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(unescaped(alias.Text), "./"), indexFile), "/")
			if from != "" && (!isPortable(from) || strings.ContainsAny(from, "#~") || slices.ContainsFunc(strings.Split(from, "/"), source.Hidden)) {
				s.findings.Add(badAlias.At(alias.Pos, "%q is no path inside the site", alias.Text).About(subject))
				continue
			}
			if from != "" && path.Ext(from) != ".html" {
				from += "/"
			}
			s.addMove(move{from, r, alias.Pos}, subject)
		}
	}
}

func (s *Site) addMove(m move, subject diag.Subject) {
	key := formerKey(m.from)
	switch live, former := s.byAddress[strings.ToLower(m.from)], s.byFormer[key]; {
	case live == m.to || former == m.to:
	case live != nil && live.isGuide && live.prose != nil:
		s.findings.Add(aliasTaken.At(m.pos, "/%s is the address of %s, so it cannot lead to /%s", m.from, live.prose.name, m.to.Address).
			WithFix("rename that file, or remove the alias").About(subject))
	case live != nil:
		s.findings.Add(aliasTaken.At(m.pos, "/%s is the address of another page, so it cannot lead to /%s", m.from, m.to.Address).About(subject))
	case former != nil:
		s.findings.Add(aliasTaken.At(m.pos, "/%s and /%s both claim the former address /%s; the first keeps it", former.Address, m.to.Address, m.from).About(subject))
	default:
		s.moves, s.byFormer[key] = append(s.moves, m), m.to
	}
}

func (s *Site) isRedirected(href string) bool {
	return slices.ContainsFunc(s.ownRules, func(rule hosting.Redirect) bool {
		_, applies := rule.Target(href)
		return applies && rule.Status < http.StatusBadRequest
	})
}

// addMoves adds a stub page and a rule for each former address.
func (s *Site) addMoves(paths *claims) {
	var rules strings.Builder
	s.moves = slices.DeleteFunc(s.moves, func(m move) bool {
		stub := m.from
		if strings.HasSuffix(stub, "/") {
			stub += indexFile
		}
		if other := paths.claim(stub, "an alias of /"+m.to.Address); other != "" {
			s.findings.Add(aliasTaken.At(m.pos, "/%s is taken by %s, so it cannot lead to /%s", m.from, other, m.to.Address))
			return true
		}
		s.Files = append(s.Files, output.File{Path: stub, Write: func(w io.Writer) error {
			return templates.Stub(s.frame, s.href(m.to.Address), s.absolute(m.to.Address)).Render(context.Background(), w)
		}})
		s.Stubs = append(s.Stubs, stub)
		rules.WriteString(hosting.Redirect{From: s.href(m.from), To: s.href(m.to.Address), Status: http.StatusMovedPermanently}.String())
		return false
	})
	// Cloudflare wants the rules without placeholders first.
	s.Redirects = rules.String() + s.own[hosting.RedirectsFile]
}

package site_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"docsite/internal/diag"
	"docsite/internal/site"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

type files = testproject.Files

const catalogFile = "catalog/catalog.yaml"

// built is a site in memory.
type built struct {
	testsite.Files
	t        *testing.T
	base     string
	findings diag.List
}

// newProject writes a project, with a catalog of one code unless it has its own.
func newProject(t *testing.T, project files) string {
	project[catalogFile] = cmp.Or(project[catalogFile], "errors: {not_found: {status: 404}}")
	return testproject.New(t, project)
}

// build builds a project, which must give a faultless site and just the warnings, as describe spells them.
func build(t *testing.T, project files, warnings ...string) built {
	t.Helper()
	b := render(t, newProject(t, project), "").checked()
	same(t, "findings", describe(b.findings), warnings...)
	return b
}

func render(t *testing.T, dir, baseURL string) built {
	t.Helper()
	s, c, findings := site.Plan(dir, site.Options{BaseURL: baseURL})
	for _, finding := range findings {
		if finding.Severity == diag.Error {
			t.Fatalf("%s: %s", finding.Pos, finding.Message)
		}
	}
	return built{testsite.Render(t, s.Files), t, cmp.Or(baseURL, c.Site.BaseURL, "/"), findings}
}

func (b built) checked() built {
	b.t.Helper()
	if faults := b.Check(b.base); len(faults) > 0 {
		b.t.Errorf("%d faults:\n%s", len(faults), strings.Join(faults[:min(len(faults), 12)], "\n"))
	}
	return b
}

// planned returns the findings of a project.
func planned(t *testing.T, project files) diag.List {
	_, _, findings := site.Plan(newProject(t, project), site.Options{})
	return findings.Sorted()
}

func describe(findings diag.List) []string {
	var lines []string
	for _, finding := range findings.Sorted() {
		lines = append(lines, fmt.Sprintf("%s %s", finding.Pos, finding.Rule.ID))
	}
	return lines
}

func same(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s\n got %q\nwant %q", what, got, want)
	}
}

func (b built) file(name string) string {
	b.t.Helper()
	content, exists := b.Files[name]
	if !exists {
		b.t.Fatalf("there is no %s", name)
	}
	return content
}

func (b built) has(names ...string) {
	b.t.Helper()
	for _, name := range names {
		b.file(name)
	}
}

// lacks wants no file whose path starts with one of the prefixes.
func (b built) lacks(prefixes ...string) {
	b.t.Helper()
	for name := range b.Files {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			b.t.Errorf("%s is published", name)
		}
	}
}

// view is an HTML page, or a twin as a Markdown viewer shows it.
type view struct {
	*goquery.Selection
	t    *testing.T
	name string
}

func (b built) page(address string) view { return b.open(address + "index.html") }
func (b built) twin(address string) view { return b.open(address + "index.md") }

func (b built) open(name string) view {
	b.t.Helper()
	content := b.file(name)
	if !strings.HasSuffix(name, ".html") {
		content = testsite.ViewMarkdown(content)
	}
	return view{testsite.Parse(content), b.t, name}
}

// shows wants the selected elements to have just these texts.
func (v view) shows(selector string, texts ...string) {
	v.t.Helper()
	same(v.t, v.name+" "+selector, testsite.Texts(v.Find(selector)), texts...)
}

// says wants each phrase somewhere in the selected elements.
func (v view) says(selector string, phrases ...string) {
	v.t.Helper()
	text := strings.Join(testsite.Texts(v.Find(selector)), " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			v.t.Errorf("%s %s lacks %q in %.600q", v.name, selector, phrase, text)
		}
	}
}

// carries wants an attribute of the selected elements to have just these values.
func (v view) carries(selector, attribute string, values ...string) {
	v.t.Helper()
	same(v.t, v.name+" "+selector+" "+attribute, testsite.Attributes(v.Find(selector), attribute), values...)
}

// rows wants the selected rows to have just these cells, which | parts.
func (v view) rows(selector string, want ...string) {
	v.t.Helper()
	same(v.t, v.name+" "+selector, v.Find(selector).Map(func(_ int, row *goquery.Selection) string {
		return strings.Join(testsite.Texts(row.Children()), "|")
	}), want...)
}

// proseLinks selects the links that a page's author wrote.
const proseLinks = "article > p > a"

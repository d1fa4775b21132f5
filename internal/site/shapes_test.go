package site_test

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"docsite/internal/output"
	"docsite/internal/site"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

var numbered = testproject.Numbered

// across returns the selected texts of a list's first page, and of each that follows it.
func (b built) across(address, selector string) []string {
	page := b.page(address)
	texts := testsite.Texts(page.Find(selector))
	if next, continues := page.Find(".pager [rel=next]").Attr("href"); continues {
		return append(texts, b.across(next[1:], selector)...)
	}
	return texts
}

// renderLists leaves out the pages of the many names, which end in a digit.
func renderLists(t *testing.T, project files) built {
	s, _, findings := site.Plan(newProject(t, project), site.Options{})
	if findings != nil {
		t.Fatalf("%.300q", describe(findings))
	}
	b := built{t: t, Files: testsite.Render(t, slices.DeleteFunc(s.Files, func(file output.File) bool {
		return path.Ext(file.Path) != ".html" || strings.Contains(file.Path, "_n") && !strings.Contains(file.Path, "_n7/")
	}))}
	for name, content := range b.Files {
		if len(content) > testsite.MaxPageSize {
			t.Errorf("%s has %d bytes", name, len(content))
		}
	}
	return b
}

func TestLongListsContinueOnFurtherPages(t *testing.T) {
	t.Parallel()
	const count = 3000
	codes := "[" + numbered(count, "code_n#, ") + "shared]"
	b := renderLists(t, files{catalogFile: "service: {meta_key: com.acme/errors}\nerrors:\n  shared: {see: [" + numbered(count, "code_n#, ") + "]}\n" +
		numbered(count, "  code_n#: {status: 400, retry: never, since: v#, title: A title of about the usual length}\n") +
		"tools:\n  wide: {errors: " + codes + ", rest: [" + numbered(count, "op_n#, ") + "]}\n" +
		"operations:\n" + numbered(count, "  op_n#: {method: GET, path: /things/#, errors: {shared: It was never created.}}\n"),
		"content/all.md": "::codes\n::parity"})
	for _, list := range []struct {
		address, selector string
		count             int
	}{
		{"errors/", "#code-list td:first-child", count + 1}, {"tools/wide/", "td:first-child", count + 1}, {"operations/", "td:first-child", count},
		{"errors/shared/", "#sent-by + dl a", count + 1}, {"parity/", "td:first-child", count + 1}, {"changes/", "td:first-child", count},
	} {
		if items := b.across(list.address, list.selector); len(items) != list.count || len(slices.Compact(slices.Sorted(slices.Values(items)))) != list.count {
			t.Errorf("/%s lists %d items, want %d that differ", list.address, len(items), list.count)
		}
	}
}

func TestLongProseKeepsListsLight(t *testing.T) {
	for name, prose := range map[string]string{
		"words":       strings.Repeat("Some words. ", 250),
		"named codes": strings.Repeat("`a` ", 100),
		"links":       strings.Repeat("[a](a) ", 60),
		"quotes":      strings.Repeat(`"<&>`, 200),
		"bare links":  strings.Repeat("www.a.example ", 40),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := strconv.Quote(prose)
			renderLists(t, files{"content/a.md": "", catalogFile: fmt.Sprintf("x-text: &text %s\nerrors:\n  a: {}\n", text) +
				numbered(250, "  code_n#: {meaning: *text, action: *text, common: mcp, since: v1, only: {mcp: *text}}\n") +
				"tools:\n  wide: {rest: op_n7}\noperations:\n" + numbered(250, "  op_n#: {description: *text, errors: {a: *text}}\n")})
		})
	}
}

func TestOneHugeParagraphStaysOnItsOwnPage(t *testing.T) {
	text := strings.Repeat("Some words. ", 15_000)
	b := renderLists(t, files{catalogFile: "x-text: &text " + text + "\nerrors:\n  a: {meaning: *text, action: Wait., common: true}\n  b: {see: [a], meaning: " + strings.Repeat("错", 50_000) + "}"})
	b.page("errors/a/").says("#answer", strings.TrimSpace(text))
	b.page("errors/b/").carries("meta[name=description]", "content", strings.Repeat("错", 53)+"…")
}

func TestManyGuidesKeepPagesLight(t *testing.T) {
	t.Parallel()
	project := files{}
	for i := range 600 {
		project[fmt.Sprintf("content/guides/page_n%d.md", i)] = "Words."
	}
	b := renderLists(t, project)
	if listed, inMenu := len(b.across("guides/", ".cards a")), b.page("guides/page_n7/").Find(".menu a").Length(); listed != 600 || inMenu > 50 {
		t.Errorf("the folder's pages list %d guides, and the menu has %d links", listed, inMenu)
	}
}

func TestFurtherPagesHaveNoDeadLinks(t *testing.T) {
	t.Parallel()
	dir := newProject(t, files{"content/a.md": "[Page 2](/errors/~2/)\n\n::codes{group=G}\n::parity",
		catalogFile: "errors:\n" + numbered(260, "  c#: {group: G, common: mcp}\n") + "tools: {a: {rest: a}}\noperations: {a: {}}"})
	b := render(t, dir, "https://acme.example/docs/").checked()
	same(t, "findings", describe(b.findings))
	b.twin("errors/").carries("p:last-child a", "href", "/docs/errors/~2/")
}

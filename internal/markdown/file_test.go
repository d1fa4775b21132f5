package markdown_test

import (
	"strings"
	"testing"

	"docsite/internal/markdown"
)

func TestFrontMatterReadsAlikeHoweverItIsSaved(t *testing.T) {
	const yaml = "---\ntitle: 007\ndescription: no\norder: 2\naliases: [/old/]\ndraft: true\nlayout: {other: key}\n---\nText\n"
	for name, text := range map[string]string{
		"YAML":           yaml,
		"CRLF":           strings.ReplaceAll(yaml, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(yaml, "\n", "\r"),
		"blank lines":    "\n \n" + yaml,
		"closing spaces": strings.ReplaceAll(yaml, "\n", " \n"),
		"capitals":       strings.NewReplacer("title", "Title", "draft: true", "DRAFT: True").Replace(yaml),
		"one alias":      strings.Replace(yaml, "[/old/]", "/old/", 1),
		"TOML":           "+++\ntitle = '007'\ndescription = \"no\"\norder = 2\naliases = ['/old/']\ndraft = true\n[extra]\ntitle = 'other'\n+++\nText\n",
	} {
		file, findings := markdown.Read("a.md", []byte(text))
		if findings != nil || file.Title != "007" || file.Description != "no" || *file.Order != 2 || file.Aliases[0].Text != "/old/" || !file.Draft {
			t.Errorf("%s: got %+v with findings %q", name, file, describe(findings))
		}
		if got := render(text).twin; got != "Text" {
			t.Errorf("%s: the body is %q", name, got)
		}
	}
}

func TestRulesAreNoFrontMatter(t *testing.T) {
	for _, text := range []string{"---\n\nSome words.\n\n---\n\nMore.", "---\nSome words.", "Some words.\n\n---\ntitle: A\n---"} {
		if page := render(text); page.Findings != nil || !strings.Contains(page.html, "Some words.") {
			t.Errorf("%q gave %q with findings %q", text, page.html, describe(page.Findings))
		}
	}
}

// A page whose front matter is misread could be a draft, so each of these stops the build.
func TestBrokenFrontMatterIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"---\ndraft: true\n\nText":                             "1:1 front-matter the front matter never ends",
		"---\n\n# A comment\ndraft: true\n\nText":              "1:1 front-matter the front matter never ends",
		"+++\ndraft = true\n---\nText":                         "1:1 front-matter the front matter never ends",
		"---\ndraft:true\n---\nText":                           "2:1 front-matter the front matter holds no keys",
		"---\ndraft = true\n---\nText":                         "2:1 front-matter the front matter holds no keys",
		"\n---\ndraft: yes\n---":                               "3:8 front-matter draft must be true or false",
		"---\norder: first\n---":                               "2:8 front-matter order must be a number",
		"---\norder: NaN\n---":                                 "2:8 front-matter order must be a number",
		"---\ntitle: [a]\n---":                                 "2:8 front-matter title must be text",
		"---\naliases: [[a]]\n---":                             "2:10 front-matter aliases must be a list of addresses",
		"+++\ntitle = 'a'\n  draft = 'true'\n+++":              "3:3 front-matter draft must be true or false",
		"---\ntitle: a: b\n---":                                "2:9 syntax",
		"+++\ntitle = a\n+++":                                  "2:9 syntax",
		"---\na: " + strings.Repeat("[", 100_000) + "\n---":    "limit",
		"+++\na = " + strings.Repeat("[", 100_000) + "\n+++":   "limit",
		"+++\n" + strings.Repeat("a.", 100_000) + "a = 1\n+++": "limit",
	} {
		_, findings := markdown.Read("a.md", []byte(text))
		if !findings.Fails(false) {
			t.Errorf("%.50q passes", text)
		} else if got := describe(findings) + " " + findings[0].Message; !strings.Contains(got, want) {
			t.Errorf("%.50q\n got %s\nwant %s", text, got, want)
		}
	}
}

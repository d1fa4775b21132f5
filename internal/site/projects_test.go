package site_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/testproject"
)

func TestReferenceSitesBuildWithoutFaultsUnderAnyBase(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media")} {
		for _, base := range []string{"/", "/docs/", "https://acme.example/a%20b/v(1/"} {
			b := render(t, dir, base).checked()
			same(t, dir+" findings", describe(b.findings))
		}
		same(t, "files that differ between two builds", render(t, dir, "").Differing(render(t, dir, "").Files))
	}
}

func TestRealCatalogsBuildWithoutFaults(t *testing.T) {
	for _, name := range []string{"cloudfoundry", "slack", "telegram"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			render(t, testproject.Shared(t, "catalogs", name), "https://acme.example/docs/").checked()
		})
	}
}

func TestPagesOfOtherGeneratorsBuild(t *testing.T) {
	for name, foreign := range map[string][2]string{
		"vitepress":         {"guide/markdown/", "::: tip"},
		"zola":              {"content/shortcodes/", "{{"},
		"problems-registry": {"not-found/", "Not Found"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := newProject(t, files{})
			if err := os.CopyFS(filepath.Join(dir, "content"), os.DirFS(testproject.Shared(t, "corpus", "markdown", name))); err != nil {
				t.Fatal(err)
			}
			b := render(t, dir, "https://acme.example/docs/")
			b.page(foreign[0]).says("article", foreign[1])
			// An author's dead anchor stays a link to its page, and is warned of.
			same(t, "faults", slices.DeleteFunc(b.Check(b.base), func(fault string) bool {
				_, anchor, _ := strings.Cut(fault, "#")
				return strings.Contains(fault, "dead anchor") && slices.ContainsFunc(b.findings, func(f diag.Finding) bool {
					return f.Rule.ID == "dead-anchor" && strings.HasSuffix(f.Message, "#"+anchor)
				})
			}))
		})
	}
}

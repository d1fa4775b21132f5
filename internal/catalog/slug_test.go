package catalog_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testproject"
)

var safeSlug = regexp.MustCompile(`^[a-z0-9_-]([a-z0-9_.-]{0,98}[a-z0-9_-])?$`)

// Responses link to these addresses: a change here breaks links that are out in the world.
func TestSlugsNeverChange(t *testing.T) {
	for name, want := range map[string]string{
		"not_found": "not_found", "NOT_FOUND": "not_found", "auth.expired": "auth.expired", "-32602": "-32602", "index": "index",
		"not found": "not-found-907ba78b", "a/b": "a-b-c14cddc0", "..": "5ec1f7e7", ".env": "env-e9cbb022", "end.": "end-2e18562d",
		"con": "con-1143da2b", "LPT1.txt": "lpt1-txt-38e9f3ec", "index.html": "index-html-0eb54730", "見つかりません": "c911a6fe",
		"https://example.com/probs/out-of-credit": "out-of-credit-c037a631",
	} {
		if got := catalog.Slug(name); got != want {
			t.Errorf("Slug(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestAlikeNamesEachGetASafeAddress(t *testing.T) {
	names := []string{"TIMEOUT", "Timeout", "timeout", "a-b", "a_b", "a.b", "a/b", "a b", `a\b`, "a:b", "A/B", "index", "index.md",
		".", "..", "../..", "con", "CON", "nul.txt", "é", "e\u0301", "%2e%2e", "<script>", strings.Repeat("x", 300), strings.Repeat("x", 301)}
	definitions := "{'" + strings.Join(names, "': , '") + "': }"
	c := testproject.Catalog(t, "errors: "+definitions+"\ntools: "+definitions)
	owners := map[string]string{}
	for i, e := range c.Errors {
		if !safeSlug.MatchString(e.Slug) || catalog.IsDeviceName(e.Slug) || owners[e.Slug] != "" || c.Tools[i].Slug != e.Slug {
			t.Errorf("%q has the slug %q", e.Code, e.Slug)
		}
		owners[e.Slug] = e.Code
	}
	if len(owners) != len(names) || owners["timeout"] != "TIMEOUT" {
		t.Errorf("got %v", owners)
	}
}

func TestAStatedSlugEndsAContest(t *testing.T) {
	c, findings := loadText("errors: {TIMEOUT: {slug: legacy}, Timeout: }")
	if len(findings) > 0 || c.Entry("TIMEOUT").Slug != "legacy" || c.Entry("Timeout").Slug != "timeout" {
		t.Errorf("got %s", describe(findings))
	}
}

func TestAHashedSlugNeverTakesAnothersPage(t *testing.T) {
	c, _ := loadText("errors: {A: , a: }")
	if _, findings := loadText("errors: {A: , a: , b: {slug: " + c.Entry("a").Slug + "}}"); !findings.Fails(false) {
		t.Errorf("two codes share a page: %s", describe(findings))
	}
}

func TestCompareIsATotalOrder(t *testing.T) {
	if want := []string{"a", "B", "b", "e2", "E10", "e10", "e10a"}; !slices.IsSortedFunc(want, catalog.Compare) {
		t.Errorf("%v is not in order", want)
	}
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"0", "1", "9", "a", "A", "b", "_", "-", ":", "é"}
	names := make([]string, 1500)
	for i := range names {
		for range random.IntN(6) {
			names[i] += pieces[random.IntN(len(pieces))]
		}
	}
	slices.SortFunc(names, catalog.Compare)
	// Only a total order agrees with one sorted list on every pair.
	for i, a := range names {
		for _, b := range names[i:] {
			if order := catalog.Compare(a, b); order > 0 || (order == 0) != (a == b) || catalog.Compare(b, a) != -order {
				t.Fatalf("%q and %q", a, b)
			}
		}
	}
}

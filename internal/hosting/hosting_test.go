package hosting_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/hosting"
	"docsite/internal/output"
	"docsite/internal/testsite"
)

func TestOwnHeadersTakeThePlaceOfGeneratedOnes(t *testing.T) {
	own := "# Mine\n/*\n  content-security-policy: default-src *\n  # Referrer-Policy: none\n/docs/a/\n  X-Own: a: b\n"
	rules := hosting.ParseHeaders(hosting.Headers("/docs/", "_assets/", own))
	for _, c := range []struct{ path, name, want string }{
		{"/docs/a/", hosting.PolicyHeader, "default-src *"},
		{"/docs/a/", "Referrer-Policy", "strict-origin-when-cross-origin"},
		{"/docs/a/", "X-Own", "a: b"},
		{"/docs/a/", "Content-Type", ""},
		{"/docs/a/index.md", "Content-Type", "text/markdown; charset=utf-8"},
		{"/docs/_assets/a.js", "Cache-Control", "public, max-age=31536000, immutable"},
		{"/other/", "Referrer-Policy", ""},
	} {
		if got := strings.Join(rules.For(c.path).Values(c.name), ", "); got != c.want {
			t.Errorf("%s has %s: %q, want %q", c.path, c.name, got, c.want)
		}
	}
}

func TestRedirectsAreReadAsHostsReadThem(t *testing.T) {
	rules := hosting.ParseRedirects("# Mine\n/a /b\n/c/\t/d/ 302! # why\n/blog/* /news/:splat\n/v/:id/:idx /w/:idx/:id 200\n/q id=:id /r 301\n/s /t 301 Country=nz\nnonsense\n")
	for path, want := range map[string]string{"/a": "/b 301", "/a/": "/b 301", "/ab": "", "/c": "/d/ 302", "/blog/x/y": "/news/x/y 301", "/blogs": "",
		"/v/1/2": "/w/2/1 200", "/v/1": "", "/v/1/": "", "/q": "", "/s": ""} {
		got := ""
		for _, rule := range slices.Backward(rules) {
			if target, applies := rule.Target(path); applies {
				got = fmt.Sprint(target, " ", rule.Status)
			}
		}
		if got != want {
			t.Errorf("%s leads to %q, want %q", path, got, want)
		}
	}
	if len(rules) != 4 || rules[0].IsForced || !rules[1].IsForced {
		t.Errorf("got %+v", rules)
	}
}

func TestLargeSitemapIsSplit(t *testing.T) {
	files := testsite.Render(t, hosting.Sitemaps("https://acme.example/a&b/", slices.Repeat([]string{"page/"}, 50_001)))
	const part = "https://acme.example/a&b/sitemap-"
	if got := testsite.Texts(testsite.Parse(files[hosting.SitemapFile]).Find("sitemapindex loc")); !slices.Equal(got, []string{part + "1.xml", part + "2.xml", part + "3.xml"}) {
		t.Errorf("the index lists %q", got)
	}
	if pages := strings.Count(files["sitemap-1.xml"]+files["sitemap-2.xml"]+files["sitemap-3.xml"], "/a&amp;b/page/<"); pages != 50_001 {
		t.Errorf("the parts list %d pages", pages)
	}
}

func TestLimitsOfHostsAreNamed(t *testing.T) {
	files := make([]output.File, 54_001)
	for i := range files {
		files[i].Path = fmt.Sprintf("errors/%d/index.html", i)
	}
	if notes := hosting.Limits(files[:20_000], 2000, output.Result{LargestSize: 25 << 20, Size: 1e9}); notes != nil {
		t.Errorf("at the limits: %q", notes)
	}
	notes := strings.Join(hosting.Limits(files, 2001, output.Result{Largest: "errors.json", LargestSize: 26 << 20, Size: 2e9}), "\n")
	for _, want := range []string{"54001 files", "2001 redirects", "errors.json has 26 MiB", "2000 MB", "errors has 54001 entries"} {
		if !strings.Contains(notes, want) {
			t.Errorf("%q lacks %q", notes, want)
		}
	}
}

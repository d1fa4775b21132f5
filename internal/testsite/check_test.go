package testsite_test

import (
	"strings"
	"testing"

	"docsite/internal/testsite"
)

func TestCheckFindsEachKindOfFault(t *testing.T) {
	const base = "https://acme.example/docs/"
	for _, fault := range []struct{ name, content, want string }{
		{"a/index.html", `<h1>A</h1><a href="../#here">.</a><a href="https://other.example/">.</a>`, ""},
		{"a/index.html", `<h1>A</h1><a href="/docs/gone/">.</a>`, "dead link /docs/gone/"},
		{"a/index.html", `<h1>A</h1><img src="/">`, "dead link /"},
		{"a/index.html", `<h1>A</h1><a href="/docs/#gone">.</a>`, "dead anchor"},
		{"a/index.html", `<h1 id="a">A</h1><p id="a"></p>`, "repeats"},
		{"a/index.html", `<h1>A</h1><div>`, "never ends"},
		{"a/index.html", `<h1>A</h1><script></script>`, "<script>"},
		{"a/index.html", `<h1>A</h1><meta http-equiv="refresh" content="0; url=/docs/gone/">`, "dead link"},
		{"a/index.html", "<h1>A</h1>" + strings.Repeat(" ", testsite.MaxPageSize), "bytes"},
		{"404.html", `<h1>A</h1><a href="index.html">.</a>`, "relative"},
		{"index.md", "[a](#gone)", "dead anchor"},
		{"index.md", "[a](javascript:a)", "javascript:"},
		{"llms.txt", "[a](" + base + "gone/index.md)", "dead link"},
		{"llms-full.txt", "<!-- /gone/ -->", "dead link"},
		{"errors.json", `{"errors": [{"url": "/docs/gone/"}]}`, "dead link"},
		{"sitemap.xml", "<urlset><url><loc>https://acme.example/</loc></url></urlset>", "outside"},
		{"robots.txt", "Sitemap: " + base + "sitemap.xml\n", "dead link"},
		{"_redirects", "/docs/old/ /docs/ 301\n", "dead link /docs/old/"},
		{"_redirects", "/docs/* /docs/ 301\n", "no plain rule"},
		{"_assets/main.js", `import "./part-1.js"`, "dead link"},
		{"aux.txt", "", "Windows"},
	} {
		got := strings.Join(testsite.Files{"index.html": `<h1 id="here">Home</h1>`, fault.name: fault.content}.Check(base), "\n")
		if !strings.Contains(got, fault.want) || fault.want == "" && got != "" {
			t.Errorf("%s %.80q: got %q, want %q", fault.name, fault.content, got, fault.want)
		}
	}
}

package site_test

import (
	"strings"
	"testing"

	"docsite/internal/hosting"
	"docsite/internal/published"
	"docsite/internal/testsite"
)

const acme = `
service: {name: Acme, meta_key: com.acme/errors, unknown_code: Show the *message*.}
site: {base_url: "https://acme.example/docs/"}
envelope: {async: {result: $body}}
scopes: {write: Change a brand.}
errors:
  not_found: {status: 404}
  stale:
    title: It changed
    meaning: Someone saved first.
    action: Read it again.
    message: Now at {revision}.
    group: Editing
    status: 409
    retry: after_fix
    state: rejected
    next_action: refetch
    headers: {ETag: v7}
    aliases: [outdated]
    see: [not_found]
    fields:
      revision: {type: integer, description: The revision now., example: 7}
      etag: {type: string, only: rest}
  no_etag: {status: 428, group: Editing}
  too_big: {status: 413, deprecated: "2027-01", replaced_by: stale}
  broken: {common: true, meaning: Our fault., action: Wait., fields: {trace: {}}}
  no_token: {lane: http, status: 401, headers: {WWW-Authenticate: Bearer}}
  bad_params: {lane: protocol, rpc_code: -32602}
  failed: {lane: async, reported_by: poll}
  hidden_code: {internal: true}
tools:
  get: {errors: [not_found], rest: list}
  poll: {}
  update: {description: Edits a brand., scope: write, errors: [not_found, stale, failed], rest: patch, gaps: {no_etag: A call has no headers.}}
operations:
  list: {method: GET, path: /brands, errors: [not_found]}
  patch: {method: PATCH, path: "/brands/{id}", errors: {not_found: {status: 410, note: It was deleted.}, stale: , no_etag: , too_big: , failed: }}
`

func TestErrorsPageReadsWellWithoutMarkdown(t *testing.T) {
	errors := build(t, files{catalogFile: acme}).page("errors/")
	errors.carries("article h2", "id", "shape", "members", "common-codes", "lanes", "unknown-codes", "all-codes")
	errors.says("#shape ~ .samples .chroma span.nt", `"isError"`, `"error"`)
	errors.shows("[data-of=members] tr > :nth-child(2)", "Branch on it?", "Yes", "No", "Yes, once you know the code")
	errors.rows("[data-of=advice] tr", "Code|Other fields|Meaning|Do this", "broken|trace|Our fault.|Wait.")
	errors.carries(".lanes li", "data-lane", "http", "protocol", "result", "async")
	errors.shows("#unknown-codes + p em", "message")
	errors.shows("#code-list td:first-child a", "bad_params", "broken", "failed", "no_etag", "no_token", "not_found", "stale", "too_big")
}

func TestNoMembersAreListedForAToolResultThatIsOnlyText(t *testing.T) {
	errors := func(surfaces, text string) view {
		return build(t, files{catalogFile: "service: {surfaces: [" + surfaces + "]}\nenvelope: {mcp: {structured: false, text: " + text + "}}\nerrors: {a: {}}"}).page("errors/")
	}
	errors("mcp", "$code").carries("article h2", "id", "shape", "lanes", "unknown-codes", "all-codes")
	errors("mcp", "$body").shows("[data-of=members] td:first-child code", "error", "message")
	errors("mcp, rest", "$code").shows("#members + p", "The body on REST:")
}

func TestCodePageAnswersFirst(t *testing.T) {
	b := build(t, files{catalogFile: acme})
	stale := b.page("errors/stale/")
	answer := []string{"It changed", "409 Conflict", "Someone saved first.", "Did anything change? No", "May I retry? After a fix", "Read it again.", "refetch"}
	stale.says(".page-head + #answer > p, .verdicts dt, .verdicts dd, .action", answer...)
	b.twin("errors/stale/").says("body", answer...)
	stale.carries("article > h2", "id", "fields", "examples", "sent-by", "related")
	stale.rows("#fields-table tbody tr", "revision|integer|The revision now.", "etag|string REST only|")
	stale.shows("[data-tab=REST] pre", `HTTP/1.1 409 Conflict Content-Type: application/json ETag: v7 { "error": "stale", "message": "Now at 7.", "revision": 7, "etag": "<etag>" }`)
	stale.says("[data-tab=MCP] pre", `"isError": true`, `"revision": 7 }`)
	stale.carries("#sent-by + dl a, #related + dl a", "href", "/docs/tools/update/", "/docs/operations/patch/", "/docs/errors/not_found/")
	stale.says("#related + dl", "outdated")

	b.page("errors/too_big/").says(".callout", "Deprecated", "2027-01", "Replaced by stale")
	b.page("errors/not_found/").shows(".verdicts dd", "Not stated", "Not stated")
	b.page("errors/broken/").shows("#sent-by + dl dd", "Every tool", "Every operation")
	b.page("errors/no_token/").shows("pre", "HTTP/1.1 401 Unauthorized WWW-Authenticate: Bearer")
	b.page("errors/bad_params/").says("pre", `"jsonrpc": "2.0"`, `"code": -32602`)
	b.page("errors/failed/").says("#sent-by + dl > :last-child", "Reported later by", "poll")
}

func TestEndpointPagesTellOwnCodesFromCommonOnes(t *testing.T) {
	b := build(t, files{catalogFile: acme})
	tool := b.page("tools/update/")
	tool.shows("#codes + .table td:first-child", "failed", "not_found", "stale")
	tool.shows("#common-codes ~ .table td:first-child", "broken")
	tool.shows(".facts dd", "write Change a brand.", "patch")
	tool.says("#codes + .table", "Reported later by poll")
	tool.shows("#meta + .samples pre", `{ "name": "update", "_meta": { "com.acme/errors": [ "not_found", "stale", "broken" ] } }`)

	operation := b.page("operations/patch/")
	operation.shows(".facts dd", "PATCH /brands/{id}", "update")
	operation.says("tr:contains(not_found)", "410", "It was deleted.")
	operation.shows("#meta")
	b.page("tools/").shows("tbody td:first-child", "get", "poll", "update")
}

func TestParityPagePutsGapsFirst(t *testing.T) {
	b := build(t, files{catalogFile: acme})
	b.twin("parity/").says("body", "Gap: No reason is stated.", "Explained: A call has no headers.")
	parity := b.page("parity/")
	parity.rows(".totals > div", "Pairs|2", "Gaps|1", "Explained|1", "On both sides|6", "No counterpart|1")
	parity.shows("article h2", "update", "get", "No counterpart")
	parity.rows("#pair-update ~ .table tbody tr:not(.alike)",
		"too_big|No|Yes|Gap No reason is stated.", "no_etag|No|Yes|Explained A call has no headers.", "stale|Yes|Yes|etag: REST only")
	parity.shows("#no-counterpart + dl a", "poll")
}

func TestCatalogGetsNothingForWhatItLacks(t *testing.T) {
	bare := build(t, files{catalogFile: "errors: {timeout: {}}"})
	bare.lacks("tools/", "operations/", "parity/", "changes/", "sitemap")
	bare.page("errors/").shows("#code-list th", "Code")
	bare.page("errors/timeout/").carries("article > h2", "id", "examples")
	bare.page("errors/timeout/").shows("link[rel=canonical]")

	rest := build(t, files{catalogFile: "errors: {a: {}}\noperations: {get: {errors: [a]}}"})
	rest.lacks("tools/", "parity/")
	rest.page("errors/a/").carries(".samples .code", "data-tab", "REST")
	build(t, files{catalogFile: "service: {surfaces: []}\nerrors: {a: {}}"}).page("errors/a/").shows("pre")
	build(t, files{catalogFile: "service: {name: Acme}"}).page("errors/").says("article", "no codes yet")
}

func TestFilesForHostsAndMachinesAgreeWithThePages(t *testing.T) {
	b := build(t, files{catalogFile: acme, "content/guide.md": "Words."})
	b.has("404.html", ".nojekyll", "robots.txt", "lookup/index.html")
	index, findings := published.Read("errors.json", []byte(b.file("errors.json")))
	if findings != nil || len(index.Catalog.Errors) != 8 || len(index.Pages) != len(b.Holding(`rel="alternate"`)) {
		t.Fatalf("errors.json reads back with %q as %+v", describe(findings), index)
	}
	var addresses []string
	listed := strings.Join(testsite.Attributes(b.open("llms.txt").Find("a"), "href"), " ")
	for _, address := range index.Pages {
		addresses = append(addresses, b.base+address)
		b.page(address).carries("link[rel=canonical], link[rel=alternate]", "href", b.base+address, "/docs/"+address+"index.md")
		if !strings.Contains(b.file("llms-full.txt"), b.file(address+"index.md")) || address != "lookup/" && !strings.Contains(listed, b.base+address+"index.md") {
			t.Errorf("llms.txt or llms-full.txt lacks /%s", address)
		}
	}
	same(t, "sitemap", testsite.Texts(testsite.Parse(b.file("sitemap.xml")).Find("loc")), addresses...)

	headers := hosting.ParseHeaders(b.file("_headers"))
	stylesheet := b.page("").Find("link[rel=stylesheet]").AttrOr("href", "")
	if policy := headers.For("/docs/errors/").Get(hosting.PolicyHeader); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	if !strings.Contains(headers.For(stylesheet).Get("Cache-Control"), "immutable") || headers.For("/docs/errors.json").Get("Cache-Control") != "" {
		t.Errorf("only hashed files should be cached for long:\n%s", b.file("_headers"))
	}
}

func TestBaseURLMovesLinksButNotAFailuresIdentity(t *testing.T) {
	dir := newProject(t, files{catalogFile: "site: {base_url: 'https://acme.example/'}\nenvelope: {body: {type: $url}}\nerrors: {a: {}}"})
	page := render(t, dir, "https://preview.example/7/").checked().page("errors/a/")
	page.carries("link[rel=canonical]", "href", "https://preview.example/7/errors/a/")
	page.says("pre", `"type": "https://acme.example/errors/a/"`)
}

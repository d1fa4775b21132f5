package browsertest_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"docsite/internal/browsertest"
	"docsite/internal/catalog"
	"docsite/internal/testproject"
	"docsite/internal/words"
)

const tooLarge = `{"ok":false,"error":{"code":"too_large","message":"No.","details":{"size":4711,"limit":25}}}`

// replace pastes a text over all that the box holds.
func replace(tab *browsertest.Tab, text string) {
	browsertest.Eval[any](tab, `{ const box = document.querySelector("[role=search] textarea"); box.focus(); box.select(); }`)
	tab.Paste(text)
}

func TestAnswerInPlace(t *testing.T) {
	t.Parallel()
	tab := openBox(t, build(t, "hard"))

	replace(tab, tooLarge)
	wantText(tab, ".lookup-status", "The member error.code holds too_large")
	wantText(tab, ".lookup-answer", "The file passes the limit of your plan.",
		words.Retries[catalog.RetryAfterFix].Answer, words.States[catalog.StateRejected].Detail,
		"Send a smaller file.", "size 4711 What you sent.", "limit 25 The most that you may send.")

	replace(tab, "Error: The file has 80MB, and the limit is 64 on your plan.")
	wantText(tab, ".lookup-status", "The sentence is that of too_large")
	wantText(tab, ".lookup-answer", "size 80 What you sent.", "limit 64 The most")

	replace(tab, "missing_object")
	wantText(tab, ".lookup-status", "missing_object is a former name of not_found")

	replace(tab, strings.Replace(tooLarge, "too_large", "too_larger", 1))
	wantText(tab, ".lookup-status", "Unknown code: too_larger")
	wantText(tab, ".lookup-answer", "Show the message and stop.")
	if text := tab.Text("#results"); text != "" {
		t.Errorf("an unknown code has the results %q", text)
	}

	replace(tab, `error_code=too_slow error_message="The queue gave up on the call."`)
	wantText(tab, ".lookup-status", "Unknown code: too_slow")

	tab.Go("lookup/?q=-32602")
	wantText(tab, "#results", "unknown_tool", "bad_params")
	wantText(tab, ".lookup-status", "Several codes fit")
}

func TestFieldValuesComeFromTheirPlace(t *testing.T) {
	t.Parallel()
	tab := openBox(t, build(t, "deep"))
	const blocked = `{"reason":"SITE_BLOCKED","domain":"deep.example","metadata":{"domain":"mine.example"}}`
	const unpaid = `{"reason":"SITE_UNPAID","domain":"deep.example","metadata":{"id":"s_2"}}`
	body := func(details string) string { return `{"error":{"code":403,"trace":"t_1","details":[` + details + `]}}` }
	for paste, want := range map[string]string{
		body(blocked):                "trace t_1 domain mine.example",
		body(blocked + "," + unpaid): "trace t_1 domain mine.example",
		unpaid:                       "id s_2",
		`{"id":"log_1","trace":"t_0","body":` + body(unpaid) + `}`:                                                          "trace t_1 id s_2",
		`{"jsonrpc":"2.0","id":7,"result":{"structuredContent":` + body(blocked) + `}}`:                                     "trace t_1 domain mine.example",
		`{"jsonrpc":"2.0","id":7,"error":{"code":4004,"data":{"id":"j_3"}}}`:                                                "id j_3",
		`{"jsonrpc":"2.0","id":7,"result":{"content":[{"type":"text","text":"This site is blocked, domain: a.example."}]}}`: "domain a.example",
		"This site is blocked, domain: localhost.":                                                                          "domain localhost",
		"failed with SITE_UNPAID id=s_4":                                                                                    "id s_4",
	} {
		ask(tab, "", paste)
		tab.Wait(`document.querySelector(".lookup-code")`)
		got := browsertest.Eval[string](tab, `[...document.querySelectorAll(".lookup-values code")].map((code) => code.textContent).join(" ")`)
		if got != want {
			t.Errorf("%s gave the values %q, want %q", paste, got, want)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	tab := openBox(t, build(t, "hard"))
	for paste, shown := range map[string]string{
		"onerror":        "<img src=x onerror=alert(1)> <b>Markup</b> stays text",
		"angle brackets": "<i>A sentence</i> in angle",
		strings.Replace(tooLarge, "4711", `"<img src=y>"`, 1):   "size <img src=y>",
		strings.Replace(tooLarge, "too_large", "<i>new</i>", 1): "Unknown code: <i>new</i>",
	} {
		replace(tab, paste)
		wantText(tab, ".lookup-outcome", shown)
		if browsertest.Eval[bool](tab, `!!document.querySelector(".lookup :is(img, b, i)")`) {
			t.Errorf("%s made an element", paste)
		}
	}
}

func TestPasteStaysInTheBrowser(t *testing.T) {
	t.Parallel()
	const secret = "hush4711"
	tab := browsertest.Open(t, build(t, "hard"))
	leaks := func() {
		t.Helper()
		history, err := json.Marshal(tab.History())
		if err != nil {
			t.Fatal(err)
		}
		kept := browsertest.Eval[string](tab, `(async () => JSON.stringify([location.href, document.title, document.referrer, window.name,
			history.state, document.cookie, {...localStorage}, {...sessionStorage}, await indexedDB.databases(), await caches.keys()]))()`)
		if all := kept + string(history) + strings.Join(tab.Requests(), " "); strings.Contains(all, secret) {
			t.Errorf("the paste got out: %s", all)
		}
	}
	for _, address := range []string{"lookup/", "errors/timeout/"} {
		tab.Go(address)
		openWithSlash(tab)
		for _, paste := range []string{secret, "some words and " + secret, "Authorization: Bearer " + secret + "\n" + strings.Replace(tooLarge, "25", `"`+secret+`"`, 1)} {
			replace(tab, paste)
			tab.Wait(`document.querySelector("#results").ariaBusy === "false"`)
			leaks()
		}
		wantText(tab, ".lookup-answer", secret)
		tab.Press(kb.Enter)
		wantText(tab, "h1", "too_large")
		leaks()
	}

	tab.Go("errors/")
	tab.Click(".filters input")
	tab.Paste("not_found " + secret)
	wantText(tab, ".filters", "No code fits")
	leaks()
}

func openWithSlash(tab *browsertest.Tab) {
	tab.Press("/")
	wantFocus(tab, ".lookup[data-state] textarea")
}

func wantFocus(tab *browsertest.Tab, selector string) {
	tab.Wait(`document.activeElement.matches(%s)`, selector)
}

func TestDialogWorksBesideAHeadingNamedResults(t *testing.T) {
	t.Parallel()
	project := testproject.New(t, testproject.Files{"catalog/a.yaml": "errors: {too_large: {}, too_late: {}}", "content/a.md": "## Results"})
	tab := browsertest.Open(t, browsertest.Build(t, project))
	tab.Go("a/")
	openWithSlash(tab)
	tab.Press("too")
	wantText(tab, "dialog[open] .lookup-results", "too_large", "too_late")
	wantText(tab, "h2#results", "Results")
}

func TestKeyboard(t *testing.T) {
	t.Parallel()
	tab := browsertest.Open(t, build(t, "hard"))
	tab.Go("errors/timeout/")
	if i := slices.IndexFunc(tab.Requests(), func(url string) bool { return strings.Contains(url, "lookup/") }); i >= 0 {
		t.Errorf("a code's page loads %s before the box is opened", tab.Requests()[i])
	}

	browsertest.Eval[any](tab, `document.querySelector(".open-lookup").focus()`)
	tab.Press(kb.Enter + "too_large") // faster than the script loads
	wantText(tab, "dialog[open]", "Send a smaller file.")
	tab.Press(kb.Escape)
	wantFocus(tab, ".open-lookup")

	for _, modifier := range []chromedp.Modifier{chromedp.ModifierCtrl, chromedp.ModifierMeta} {
		tab.Press("k", modifier)
		wantFocus(tab, "dialog[open] [data-state] textarea")
		tab.Click(".lookup-close")
		tab.Wait(`!document.querySelector("dialog[open]")`)
	}

	openWithSlash(tab)
	tab.Press("a/b")
	tab.Wait(`document.activeElement.value === "a/b"`)
	tab.Press(kb.Tab + kb.Enter)
	tab.Wait(`document.activeElement.value === ""`)
	tab.Press("file")
	wantText(tab, "#results", "file_upload")
	tab.Press(kb.ArrowDown + kb.ArrowUp)
	wantFocus(tab, "textarea")
	tab.Press(kb.ArrowDown + kb.ArrowDown)
	wantFocus(tab, "#results li:nth-child(2) a")
	tab.Press(kb.Enter)
	tab.Wait(`location.pathname === %s`, browsertest.Base+"tools/file_upload/")
}

func TestLongPaste(t *testing.T) {
	t.Parallel()
	tab := openBox(t, build(t, "hard"))
	// Work that grows with the square of the length would take hours on these.
	for _, filler := range []string{"10:00:01 INFO served in 12ms\n", `\`, `{"a":`, "a", "code: "} {
		replace(tab, "start")
		wantText(tab, ".lookup-status", "Nothing matches")
		replace(tab, strings.Repeat(filler, 1<<20/len(filler))+"\n"+tooLarge)
		wantText(tab, ".lookup-status", "too_large", "All of it was searched")
		if length := browsertest.Eval[int](tab, `document.querySelector("textarea").value.length`); length > 20_000 {
			t.Errorf("the box lays out %d characters", length)
		}
	}
}

func TestDeployWhileThePageIsOpen(t *testing.T) {
	t.Parallel()
	files := func(yaml string) testproject.Files { return testproject.Files{"catalog/catalog.yaml": yaml} }
	dir := testproject.New(t, files("errors: {quota: {message: You have used up all of your quota.}}"))
	site := browsertest.Build(t, dir)
	tab := openBox(t, site)
	ask(tab, "quota")

	testproject.Write(t, dir, files("errors: {banned: {}, quota: {message: You have used up all of your quota.}}"))
	site.Rebuild()
	if got := ask(tab, "You have used up all of your quota.")[0]; got.first() != "errors/quota/" {
		t.Errorf("the sentences of one deploy and the names of another gave %+v", got)
	}
}

func TestSuggestions(t *testing.T) {
	t.Parallel()
	tab := browsertest.Open(t, build(t, "hard"))
	tab.Tolerate("404")
	for address, want := range map[string]string{
		"errors/too_lrage/":        "errors/too_large/",
		"errors/Too-Large.html":    "errors/too_large/",
		"v1/errors/NOT_FOUND_YET":  "errors/not_found_yet/",
		"errors/Out%20of%20stock/": "errors/out-of-stock",
		"tools/file_uplod/":        "tools/file_upload/",
	} {
		tab.Go(address)
		tab.Wait(`document.querySelector(".suggestions a")?.pathname.startsWith(%s)`, browsertest.Base+want)
	}
}

package browsertest_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp/kb"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

const (
	white, black = "rgb(255, 255, 255)", "rgb(21, 23, 28)"
	background   = `getComputedStyle(document.documentElement).backgroundColor`
)

// pressOn presses keys with the focus on the first element that fits a selector and shows.
func pressOn(tab *browsertest.Tab, selector, keys string) {
	tab.Wait(shown+`.length`, selector)
	browsertest.Eval[any](tab, shown+`[0].focus()`, selector)
	tab.Press(keys)
}

func TestTabsRememberTheChoice(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	want := func(surface string, count int) {
		tab.Wait(shown+`.map((panel) => panel.dataset.tab).join("") === %s`, "[role=tabpanel]", strings.Repeat(surface, count))
		wantText(tab, "[aria-selected=true]", surface)
	}
	tab.Go("errors/too_heavy/")
	want("MCP", 1)
	for _, step := range [][2]string{{kb.ArrowRight, "REST"}, {kb.ArrowRight, "MCP"}, {kb.ArrowLeft, "REST"}, {kb.Home, "MCP"}, {kb.End, "REST"}} {
		pressOn(tab, "[aria-selected=true]", step[0])
		want(step[1], 1)
		wantFocus(tab, "[aria-selected=true]")
	}
	tab.Go("errors/bad_params/")
	wantText(tab, ".samples", "-32602")
	tab.Go("writing/")
	want("REST", 2)
	tab.Click("[role=tab]")
	want("MCP", 2)
}

func TestCopy(t *testing.T) {
	t.Parallel()
	site := build(t, "showcase")
	tab := browsertest.Open(t, site)
	tab.SetClipboard(browser.PermissionSettingGranted)
	// The outcome shows only for a moment, so it is noted as it is announced.
	tab.BeforeEachPage(`new MutationObserver(() => {
		window.announced ||= document.querySelector("main > [role=status]")?.textContent;
	}).observe(document, {childList: true, subtree: true})`)
	press := func(address, button, outcome string) {
		tab.Go(address)
		pressOn(tab, button, kb.Enter)
		tab.Wait(`window.announced === %s`, outcome)
	}
	copied := func(address, button string) string {
		press(address, button, "Copied")
		return browsertest.Eval[string](tab, `navigator.clipboard.readText()`)
	}

	const address = "errors/too_heavy/"
	if got := copied(address, ".page-head .copy"); got != "too_heavy" {
		t.Errorf("the code was copied as %q", got)
	}
	if got, want := copied(address, ".page-end button"), string(site.File(address+"index.md")); got != want {
		t.Errorf("the page was copied as\n%s\nwant\n%s", got, want)
	}
	if got := copied("writing/", ".code:has(.gd) .copy"); got != "- banned_goods\n+ too_heavy" {
		t.Errorf("a guide's block was copied as %q", got)
	}
	if got := copied(address, ".code .copy"); !json.Valid([]byte(got)) || !strings.Contains(got, `"isError": true`) {
		t.Errorf("the tool result was copied as\n%s", got)
	}
	pressOn(tab, "[role=tab]", kb.End)
	const body = `{
  "error": "too_heavy",
  "message": "The parcel weighs 12345678901234567890 g <or more> & is \"too heavy\".",
  "grams": 12345678901234567890,
  "carrier": "post"
}`
	if got := copied(address, ".code .copy"); got != body {
		t.Errorf("the REST body was copied as\n%s\nwant\n%s", got, body)
	}

	tab.Block("*.md")
	press(address, ".page-end button", "Could not copy")
	tab.SetClipboard(browser.PermissionSettingDenied)
	press(address, ".code .copy", "Could not copy")
	tab.BeforeEachPage(`delete Navigator.prototype.clipboard`) // as on a site without HTTPS
	press(address, ".page-head .copy", "Could not copy")
	press(address, ".page-end button", "Could not copy")
}

func TestParityFilter(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	want := func(codes string) {
		tab.Wait(shown+`.map((cell) => cell.textContent).join(" ") === %s`, "td:first-child", codes)
	}
	tab.Go("parity/")
	pressOn(tab, ".parity-filter :checked", kb.ArrowRight)
	want("busy etag_required too_heavy too_heavy")
	tab.Press(kb.ArrowRight)
	want("busy")
	tab.Wait(`location.search === "?show=gaps"`)
	tab.Go("parity/?show=gaps")
	want("busy")
	wantShown(tab, ".parity-none", 0)
	tab.Click(`[value=""]`)
	wantShown(tab, "tbody tr", 12)
	tab.Wait(`!location.search`)
}

func TestThemeSwitch(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	want := func(label, colour string) {
		tab.Wait(`document.querySelector(".switch-theme").title === %s && `+background+` === %s`, "Theme: "+label, colour)
	}
	tab.Prefer("dark")
	tab.Go("errors/bare/")
	want("as the system", black)
	pressOn(tab, ".switch-theme", kb.Enter)
	want("light", white)
	tab.Go("how-to/")
	want("light", white)
	pressOn(tab, ".switch-theme", " ")
	want("dark", black)
	browsertest.Eval[any](tab, `setTimeout(() => history.back())`)
	wantText(tab, "h1", "bare")
	want("dark", black)
	tab.Prefer("light")
	want("dark", black)
	tab.Prefer("dark")
	pressOn(tab, ".switch-theme", kb.Enter)
	want("as the system", black)
	tab.Prefer("light")
	want("as the system", white)
}

func TestChoicesWorkWithoutStorage(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.Prefer("light")
	tab.BeforeEachPage(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError"); }})`)
	tab.Go("errors/too_heavy/")
	pressOn(tab, "[role=tab]", kb.End)
	wantText(tab, ".samples", "REST response")
	tab.Click(".switch-theme")
	tab.Wait(background+` === %s`, black)
}

func TestDarkNeverFlashesWhite(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	// The main script comes after the first paint, so the theme must not need it.
	tab.Block("_assets/main-*")
	// Frames count until a page has loaded: one that is being left loses the emulated preference.
	tab.BeforeEachPage(`const note = () => document.body && (sessionStorage[` + background + `] = location.pathname);
		const eachFrame = () => document.readyState === "complete" || (note(), requestAnimationFrame(eachFrame));
		requestAnimationFrame(eachFrame);
		addEventListener("load", note);`)
	tab.Go("how-to/")
	for system, choice := range map[string]string{"dark": "", "light": "dark"} {
		tab.Prefer(system)
		browsertest.Eval[any](tab, `localStorage.setItem("docsite-theme", %s); document.documentElement.dataset.theme = "dark"; sessionStorage.clear()`, choice)
		tab.Go("errors/busy/")
		tab.Go("errors/overweight/") // a former address, whose page sends the browser on
		tab.Wait(`location.pathname.endsWith("/too_heavy/") && document.readyState === "complete"`)
		if seen := browsertest.Eval[map[string]string](tab, `({...sessionStorage})`); len(seen) != 1 || seen[black] == "" {
			t.Errorf("on a %s system, pages had the backgrounds %v", system, seen)
		}
	}
}

func TestPhoneMenu(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.Resize(360, 640)
	view{"errors/busy/", ".copy"}.open(tab)
	wantShown(tab, ".menu", 0)
	pressOn(tab, ".open-menu", kb.Enter+kb.Tab)
	wantFocus(tab, ".menu a")
	wantText(tab, ".menu", "Parity", "Weigh a parcel", "API reference")
	tab.Press(kb.Escape)
	wantShown(tab, ".menu", 0)
	wantFocus(tab, ".open-menu")

	// It must not cover what has the focus.
	tab.Press(kb.Enter)
	pressOn(tab, ".switch-theme", kb.Tab)
	wantFocus(tab, "main a")
	wantShown(tab, ".menu", 0)
}

func TestCrowdedFrame(t *testing.T) {
	t.Parallel()
	files := testproject.Files{"catalog/catalog.yaml": "errors: {timeout: {}}\nsite:\n  links:\n"}
	for i := range 10 {
		files["catalog/catalog.yaml"] += fmt.Sprintf("    Another link %d: https://acme.example/\n", i)
	}
	for i := range 30 {
		files[fmt.Sprintf("content/guide-%d.md", i)] = fmt.Sprintf("# Guide %d", i)
	}
	tab := browsertest.Open(t, browsertest.Build(t, testproject.New(t, files)))
	tab.Resize(1216, 600)
	tab.Go("guide-29/")
	tab.Wait(`document.querySelector(".menu [aria-current]").getBoundingClientRect().bottom <= innerHeight`)
	if elements := sideways(tab); len(elements) > 0 {
		t.Errorf("the page scrolls sideways in %s", elements)
	}
}

func TestOutlineFollowsTheReader(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	view{"writing/", ".tabs"}.open(tab)
	for id, title := range map[string]string{"alerts": "Alerts", "from-the-catalog": "From the catalog"} {
		pressOn(tab, `.outline [href="#`+id+`"]`, kb.Enter)
		wantText(tab, ".outline [aria-current]", title)
	}
}

func TestLanesLeadToTheirCodes(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	for lane, codes := range map[string]string{"http": "no_token", "protocol": "bad_params", "async": "lost_on_the_way"} {
		view{"errors/", ".filters select"}.open(tab)
		pressOn(tab, "[data-lane="+lane+"] .lane-all a", kb.Enter)
		wantCodes(tab, codes)
		tab.Wait(`document.querySelector(".filters tbody a").getBoundingClientRect().bottom < innerHeight`)
	}
}

func TestTheSiteIsTheTeamsOwn(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.Go("errors/too_heavy/")
	for expression, want := range map[string]string{
		`String(document.querySelector(".brand img").naturalWidth > 0)`:             "true",
		`getComputedStyle(document.body).getPropertyValue("--brand")`:               "#ffe600",
		`getComputedStyle(document.querySelector(".action")).borderRadius`:          "7px",
		`document.body.dataset.customised`:                                          "yes",
		`document.querySelector(".page-end a:last-child").href`:                     "https://git.example/parcels/edit/main/catalog/catalog.yaml",
		`document.querySelector(".top-links li:last-child a").getAttribute("href")`: browsertest.Base + "writing/",
	} {
		if got := browsertest.Eval[string](tab, expression); got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	wantText(tab, ".top", "API reference Status Writing")
}

func TestPrint(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.BeforeEachPage(`localStorage.setItem("docsite-theme", "dark")`)
	tab.AsPrinted()
	tab.Resize(700, 1000)
	for _, address := range []string{"errors/", "writing/", "errors/" + longCode + "/"} {
		tab.Go(address)
		tab.Wait(`document.querySelector(".tabs") && !document.querySelector(".filters[hidden]") && `+background+` === %s`, white)
		wantText(tab, "main", "MCP tool result", "REST response")
		wantShown(tab, "nav, button, select", 0)
		if cut := browsertest.Eval[[]string](tab, shown+`.filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.innerText)`,
			"pre, table, .table"); len(cut) > 0 {
			t.Errorf("on paper, /%s cuts off %q", address, cut)
		}
	}
}

func TestWeightOfACodePage(t *testing.T) {
	t.Parallel()
	const budget = 25_000
	// Every list that a page holds is past the most that it shows.
	var yaml strings.Builder
	yaml.WriteString("errors:\n  everywhere: {status: 400}\n")
	for i := range 1000 {
		fmt.Fprintf(&yaml, "  code_%d: {status: 400, group: Group %d}\n", i, i)
	}
	yaml.WriteString("operations:\n")
	for i := range uint64(300) {
		fmt.Fprintf(&yaml, "  get_%s: {method: GET, path: /%s, errors: [everywhere]}\n", testproject.Generated(i, 8), testproject.Generated(i+300, 8))
	}
	files := testproject.Files{"catalog/catalog.yaml": yaml.String()}
	for i := range uint64(100) {
		files[fmt.Sprintf("content/guide-%d.md", i)] = "# " + testproject.Generated(i, 20)
	}
	large := browsertest.Build(t, testproject.New(t, files))
	tab := browsertest.Open(t, large)
	view{"errors/everywhere/", ".copy"}.open(tab)
	if size := gzipped(t, tab, large); size >= budget {
		t.Errorf("a code that 300 operations send weighs %d bytes", size)
	}
}

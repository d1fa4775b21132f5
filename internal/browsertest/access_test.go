package browsertest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

const (
	longCode       = "the_customs_declaration_of_this_parcel_names_goods_that_we_cannot_send"
	phone, desktop = 320, 1440
)

// view is a page of the showcase, and an element that shows once its scripts have done their work.
type view struct{ address, ready string }

var views = []view{
	{"", ".lookup[data-state]"},
	{"errors/", ".filters select"},
	{"errors/?q=goods", ".filters tbody a"},
	{"errors/too_heavy/", ".tabs"},
	{"errors/" + longCode + "/", ".tabs"},
	{"errors/banned_goods/", ".copy"},
	{"errors/no_token/", ".copy"},
	{"errors/bad_params/", ".copy"},
	{"errors/lost_on_the_way/", ".copy"},
	{"tools/declare_the_goods_of_a_parcel_to_the_customs_of_the_country_it_goes_to/", ".copy"},
	{"operations/", "table"},
	{"operations/declarethegoodsofaparceltothecustomsofthecountrythatitisgoingtobesentto/", ".copy"},
	{"parity/", "table"},
	{"changes/", "table"},
	{"writing/", ".tabs"},
	{"how-to/", ".cards"},
	{"lookup/?q=parcel", "#results a"},
	{"lookup/?q=" + longCode, ".lookup-answer .verdicts"},
	{"errors/" + longCode[1:] + "/", ".suggestions a"},
}

func openShowcase(t *testing.T) *browsertest.Tab {
	t.Helper()
	return browsertest.Open(t, build(t, "showcase"))
}

// shown is an expression for the elements that fit its first argument and can be seen.
const shown = `[...document.querySelectorAll(%s)].filter((element) => element.checkVisibility())`

func wantShown(tab *browsertest.Tab, selector string, count int) {
	tab.Wait(shown+`.length === %s`, selector, count)
}

func (v view) open(tab *browsertest.Tab) {
	tab.Go(v.address)
	tab.Wait(shown+`.length`, v.ready)
}

// auditor holds pages to WCAG 2.2 AA.
type auditor struct {
	*browsertest.Tab
	t   *testing.T
	axe string
}

func newAuditor(t *testing.T, site *browsertest.Site) auditor {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(testproject.NeedNodeModules(t), "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	return auditor{browsertest.Open(t, site), t, string(axe)}
}

// audit checks the page as it stands, in both themes. A theme changes colours alone, so the second needs only their rules.
func (a auditor) audit(name string, width int64) {
	a.t.Helper()
	a.Resize(width, 900)
	if !browsertest.Eval[bool](a.Tab, `"axe" in window`) {
		browsertest.Run(a.Tab, chromedp.Evaluate[bool](a.axe+";true"))
		// axe passes over text on a gradient, such as the shade at a table's edge.
		browsertest.Eval[any](a.Tab, `for (const table of document.querySelectorAll(".table")) table.style.background = "none"`)
	}
	for scheme, rules := range map[string][]string{
		"light": {"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"},
		"dark":  {"color-contrast", "link-in-text-block"},
	} {
		a.Prefer(scheme)
		for _, violation := range browsertest.Eval[[]string](a.Tab, `axe.run({runOnly: %s, resultTypes: ["violations"], preload: false})
			.then(({violations}) => violations.flatMap(({id, nodes}) => nodes.map((node) => id + ": " + node.html + "\n" + node.failureSummary)))`, rules) {
			a.t.Errorf("/%s at %d px, %s: %s", name, width, scheme, violation)
		}
	}
	for _, element := range sideways(a.Tab) {
		a.t.Errorf("/%s at %d px scrolls sideways in %s", name, width, element)
	}
}

// sideways names what scrolls sideways, but for tables and code blocks, and cells that spill into the next.
func sideways(tab *browsertest.Tab) []string {
	return browsertest.Eval[[]string](tab, `[...document.querySelectorAll(":not(.table, table, pre)")]
		.filter((element) => element.scrollWidth > element.clientWidth)
		.filter((element) => element === document.documentElement || element.matches("td") || /auto|scroll/.test(getComputedStyle(element).overflowX))
		.map((element) => element.outerHTML.slice(0, 200))`)
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	t.Parallel()
	a := newAuditor(t, build(t, "showcase"))
	a.Tolerate("404")
	for _, v := range views {
		v.open(a.Tab)
		a.audit(v.address, phone)
		a.audit(v.address, desktop)
	}
}

func TestDialogAndMenuAreAccessible(t *testing.T) {
	t.Parallel()
	a := newAuditor(t, build(t, "showcase"))
	a.Go("how-to/declare/")
	openWithSlash(a.Tab)
	for paste, ready := range map[string]string{
		"parcel": "parcel_send",
		`{"error":"too_heavy","grams":"` + longCode + `"}`: "What the parcel weighs.",
		`{"error":"` + longCode + `_yet","message":"No."}`: "Unknown code",
	} {
		replace(a.Tab, paste)
		wantText(a.Tab, "dialog", ready)
		a.audit("the dialog with "+paste, desktop)
		a.audit("the dialog with "+paste, phone)
	}
	a.Press(kb.Escape)
	a.Click(".open-menu")
	wantShown(a.Tab, ".menu", 1)
	a.audit("the menu", phone)
}

func TestFurtherPageIsAccessible(t *testing.T) {
	t.Parallel()
	var yaml strings.Builder
	yaml.WriteString("errors:\n")
	for i := range 255 {
		fmt.Fprintf(&yaml, "  code_%03d: {status: 400}\n", i)
	}
	a := newAuditor(t, browsertest.Build(t, testproject.New(t, testproject.Files{"catalog/catalog.yaml": yaml.String()})))
	further := view{"errors/~2/", ".filters input"}
	further.open(a.Tab)
	wantText(a.Tab, ".pager", "Previous")
	a.audit(further.address, phone)
	a.audit(further.address, desktop)
}

// Between the phone and the desktop, the menu and the outline each take their room from the text.
func TestNothingScrollsSidewaysAtAnyWidth(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	for _, v := range []view{views[1], views[4], views[11], views[12], views[14]} {
		v.open(tab)
		for _, width := range []int64{640, 800, 1024, 1216} {
			tab.Resize(width, 900)
			if elements := sideways(tab); len(elements) > 0 {
				t.Errorf("/%s at %d px scrolls sideways in %s", v.address, width, elements)
			}
		}
	}
}

func TestAnyAccentKeepsItsContrast(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.Go("writing/")
	for _, scheme := range []string{"light", "dark"} {
		tab.Prefer(scheme)
		// A canvas gives the colours that reach the screen, after a vivid one has been cut to fit it.
		for _, fault := range browsertest.Eval[[]string](tab, `(() => {
			const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
			const luminance = (colours) => {
				for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
				const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4);
				return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
			};
			const layers = (element) => element ? [...layers(element.parentElement), getComputedStyle(element).backgroundColor] : [];
			const faults = [], digits = "05af";
			for (const r of digits) for (const g of digits) for (const b of digits) {
				document.documentElement.style.setProperty("--brand", "#" + r + g + b);
				for (const selector of ["article p a", ".callout a code", ".menu [aria-current]", "[aria-selected=true]"]) {
					const element = document.querySelector(selector);
					const ratio = luminance([getComputedStyle(element).color]) / luminance(layers(element));
					if (Math.max(ratio, 1 / ratio) < 4.5) faults.push("#" + r + g + b + " in " + selector + ": " + Math.max(ratio, 1 / ratio));
				}
			}
			return faults;
		})()`) {
			t.Errorf("%s: the contrast of %s", scheme, fault)
		}
	}
}

func TestTabKeyReachesEveryControl(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	view{"errors/too_heavy/", ".tabs"}.open(tab)
	count := browsertest.Eval[int](tab, `window.missed = new Set(`+shown+`);
		addEventListener("focusin", ({target}) => target.matches(":focus-visible") && getComputedStyle(target).outlineStyle !== "none" && missed.delete(target));
		missed.size`, `a, button:not([aria-selected=false]), pre, .table`)
	tab.Press(strings.Repeat(kb.Tab, count))
	if missed := browsertest.Eval[[]string](tab, `[...missed].map((element) => element.outerHTML)`); count < 20 || len(missed) > 0 {
		t.Errorf("of %d controls, these never showed a focus ring: %q", count, missed)
	}

	view{"errors/busy/", ".copy"}.open(tab)
	tab.Press(kb.Tab)
	wantFocus(tab, ".skip")
	tab.Press(kb.Enter)
	tab.Wait(`location.hash`)
	tab.Press(kb.Tab)
	wantFocus(tab, "main a")
}

func TestWithoutScripts(t *testing.T) {
	t.Parallel()
	tab := openShowcase(t)
	tab.Tolerate("404")
	tab.DisableScripts()
	tab.Resize(phone, 900)
	for _, v := range views {
		tab.Go(v.address)
		wantShown(tab, "h1", 1)
		wantShown(tab, "button:not(.open-menu), textarea, select", 0)
		if elements := sideways(tab); len(elements) > 0 {
			t.Errorf("/%s scrolls sideways in %s", v.address, elements)
		}
	}
	tab.Go("errors/too_heavy/")
	wantText(tab, ".samples", "MCP tool result", `"isError": true`, "REST response", "X-Limit: 30000")

	follow := func(link, address string) {
		tab.Click(link)
		tab.Wait(`location.pathname === %s && document.readyState === "complete"`, browsertest.Base+address)
	}
	tab.Click(".open-menu")
	follow(`.menu a[href$="/parity/"]`, "parity/")
	tab.Click("[value=gaps]")
	wantShown(tab, "tbody tr", 1)

	follow(".open-lookup", "lookup/")
	follow(`article a[href*="/errors/"]`, "errors/")
	wantText(tab, "#code-list", "too_heavy")
}

package browsertest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

func wantCodes(tab *browsertest.Tab, codes string) {
	tab.Wait(`document.querySelector("#code-list").offsetHeight === 0 &&
		[...document.querySelectorAll(".filters tbody a")].map((link) => link.textContent).join(" ") === %s`, codes)
}

func TestFilters(t *testing.T) {
	t.Parallel()
	tab := browsertest.Open(t, build(t, "hard"))
	for query, codes := range map[string]string{
		"q=upload+LARGE":              "too_large",
		"q=no_to":                     "no_token",
		"q=missing_object":            "not_found",
		"group=Time":                  "TIMEOUT timeout",
		"lane=protocol":               "bad_params unknown_tool",
		"status=401":                  "no_token token_expired",
		"status=404&retry=after_wait": "not_found_yet",
		"tool=file_get":               "forbidden not_found not_found_yet",
		"operation=getFile&q=found":   "not_found",
		"tool=retired":                "",
	} {
		tab.Go("errors/?" + query)
		wantCodes(tab, codes)
	}

	tab.Go("errors/")
	tab.Click(".filters input")
	tab.Press("time" + kb.Tab + kb.Tab + kb.Tab + "504" + kb.Tab + "Wait")
	wantCodes(tab, "TIMEOUT")
	tab.Wait(`location.search === "?q=time&status=504&retry=after_wait"`)
	tab.Click(".filters-summary button")
	tab.Wait(`!location.search && document.querySelector("#code-list").offsetHeight > 0 && !document.querySelector(".filters table")`)
}

func TestFiltersCoverEveryPageOfTheList(t *testing.T) {
	t.Parallel()
	var yaml strings.Builder
	yaml.WriteString("errors:\n")
	for i := range 600 {
		fmt.Fprintf(&yaml, "  code_%03d: {status: %d, title: %s}\n", i, 400+i/450, strings.Repeat("Long title ", 20))
	}
	tab := browsertest.Open(t, browsertest.Build(t, testproject.New(t, testproject.Files{"catalog/catalog.yaml": yaml.String()})))
	tab.Go("errors/?status=401")
	wantText(tab, ".filters", "150 of 600 codes", "code_450")
	if strings.Contains(browsertest.Eval[string](tab, `document.querySelector("#code-list").textContent`), "code_599") {
		t.Fatal("the list has one page, so this shows nothing")
	}
	tab.Click(".filters-more")
	wantText(tab, ".filters", "code_599")
	tab.Wait(`document.activeElement.textContent === "code_550" && !document.querySelector(".filters-more").offsetHeight`)
}

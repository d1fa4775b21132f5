package browsertest_test

import (
	"strings"
	"testing"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

// outcome is what the box shows for a query.
type outcome struct {
	State, Status string
	Links         []string
	Millis        float64 // from the input event to the laid-out list
}

// first returns the address of the first result, from the site's root and without its anchor.
func (o outcome) first() string {
	if len(o.Links) == 0 {
		return ""
	}
	address, _, _ := strings.Cut(strings.TrimPrefix(o.Links[0], browsertest.Base), "#")
	return address
}

func openBox(t testing.TB, site *browsertest.Site) *browsertest.Tab {
	t.Helper()
	tab := browsertest.Open(t, site)
	tab.Go("lookup/")
	tab.Wait(`document.querySelector("[role=search][data-state]")`)
	return tab
}

// ask puts each text in the box, and waits for its list.
func ask(tab *browsertest.Tab, texts ...string) []outcome {
	return browsertest.Eval[[]outcome](tab, `(async () => {
		const box = document.querySelector("[role=search]"), input = box.querySelector("textarea"), results = box.querySelector("#results");
		const outcomes = [];
		for (const text of %s) {
			const start = performance.now();
			input.value = text;
			input.dispatchEvent(new Event("input"));
			while (results.ariaBusy === "true") {
				await new Promise((resolve) => new MutationObserver(resolve).observe(results, {attributes: true}));
			}
			results.getBoundingClientRect();
			outcomes.push({Millis: performance.now() - start, State: box.dataset.state, Status: box.querySelector("[role=status]").textContent,
				Links: [...results.querySelectorAll("a")].map((link) => link.getAttribute("href"))});
		}
		return outcomes;
	})()`, texts)
}

// build builds one of the projects that these tests know by name.
func build(t testing.TB, name string) *browsertest.Site {
	t.Helper()
	return browsertest.Build(t, projectDir(t, name))
}

func projectDir(t testing.TB, name string) string {
	switch name {
	case "adcrunch":
		return testproject.Repo()
	case "media":
		return testproject.Repo("examples", "media")
	case "deep", "hard", "showcase":
		return testproject.Repo("internal", "browsertest", "testdata", name)
	}
	return testproject.Shared(t, "catalogs", name)
}

// wantText waits until an element shows each of the texts.
func wantText(tab *browsertest.Tab, selector string, texts ...string) {
	for _, text := range texts {
		tab.Wait(`document.querySelector(%s)?.innerText.replace(/\s+/g, " ").includes(%s)`, selector, text)
	}
}

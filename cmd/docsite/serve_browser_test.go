package main

import (
	"testing"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

// A tab fails its test on an error in the console, so this also shows that the site's policy blocks nothing.
func TestServeReloadsABrowser(t *testing.T) {
	p := startPreview(t, testproject.New(t, testproject.Files{"catalog/c.yaml": "errors: ["}), "--base-url", browsertest.Base)
	tab := browsertest.Open(t, &browsertest.Site{Origin: p.origin})
	tab.Tolerate("503")
	const panel = `document.getElementById("` + findingsPanel + `")`
	awaitPanel := func(text string) {
		tab.Wait(panel+`.innerText.includes(%s) && getComputedStyle(`+panel+`).position === "fixed"`, text)
	}
	awaitPage := func(text string, hasPanel bool) {
		tab.Wait(`document.readyState === "complete" && document.querySelector("main").innerText.includes(%s) && !!`+panel+` === %s`, text, hasPanel)
	}
	tab.Go("errors/a/")
	awaitPanel("[syntax]")
	p.write("catalog/c.yaml", titled("First"))
	awaitPage("First", false)
	p.write("catalog/d.yaml", "errors: {b: {staus: 404}}")
	awaitPanel("[unknown-key]")
	awaitPage("First", true)
	p.write("catalog/d.yaml", "")
	p.write("catalog/c.yaml", titled("Second"))
	awaitPage("Second", false)
}

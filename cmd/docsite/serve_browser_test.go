package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"docsite/internal/browsertest"
	"docsite/internal/site"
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
	// A file that is written in place is empty for a moment, and the code's page is then a 404.
	save := func(title string) {
		p.write("catalog/.saving", titled(title))
		p.rename("catalog/.saving", "catalog/c.yaml")
	}
	tab.Go("errors/a/")
	awaitPanel("[syntax]")
	save("First")
	awaitPage("First", false)
	p.write("catalog/d.yaml", "errors: {b: {staus: 404}}")
	awaitPanel("[unknown-key]")
	awaitPage("First", true)
	p.write("catalog/d.yaml", "")
	save("Second")
	awaitPage("Second", false)
}

// BenchmarkSaveToPage times the way from saving a code's title to Chromium painting it. It edits a
// copy of the project in $PROJECT, or else of the repository's own.
func BenchmarkSaveToPage(b *testing.B) {
	dir := b.TempDir()
	for _, folder := range site.Folders {
		err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(cmp.Or(os.Getenv("PROJECT"), testproject.Repo()), folder)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			b.Fatal(err)
		}
	}
	e := testproject.Load(b, dir).Errors[0]
	p := startPreview(b, dir, "--base-url", browsertest.Base)
	text, err := os.ReadFile(p.path(e.Pos.File))
	p.must(err)
	tab := browsertest.Open(b, &browsertest.Site{Origin: p.origin})
	tab.Go(e.Address())
	const paint = `performance.getEntriesByName("first-contentful-paint")[0]`
	var asked, painted []float64
	for b.Loop() {
		time.Sleep(300 * time.Millisecond) // a person's pause
		title, saved := fmt.Sprint("Title number ", len(painted)), float64(time.Now().UnixMicro())/1000
		p.write(e.Pos.File, strings.ReplaceAll(string(text), e.Title, title))
		time.Sleep(time.Second) // asking the browser would slow it
		tab.Wait(`document.body.innerText.includes(%s) && `+paint, title)
		start := browsertest.Eval[float64](tab, `performance.timeOrigin`) - saved
		asked, painted = append(asked, start), append(painted, start+browsertest.Eval[float64](tab, paint+`.startTime`))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(asked), "ms-to-reload")
	b.ReportMetric(median(painted), "ms-to-paint")
}

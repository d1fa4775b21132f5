package browsertest_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

var project = flag.String("project", "", "the folder of the project that BenchmarkLookup measures")

// gzipped returns the size of every file that the tab has asked for, as a host would send it.
func gzipped(t testing.TB, tab *browsertest.Tab, site *browsertest.Site) (total int) {
	for _, address := range slices.Compact(slices.Sorted(slices.Values(tab.Requests()))) {
		asked, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		if name, isOurs := strings.CutPrefix(asked.Path, browsertest.Base); isOurs {
			var out bytes.Buffer
			zip := gzip.NewWriter(&out)
			_, _ = zip.Write(site.File(name))
			_ = zip.Close()
			total += out.Len()
		}
	}
	return total
}

func TestPartsLoadWhenAQueryNeedsThem(t *testing.T) {
	t.Parallel()
	tab := openBox(t, build(t, "adcrunch"))
	loaded := func(part string) bool {
		return slices.ContainsFunc(tab.Requests(), func(url string) bool { return strings.Contains(url, part+".json") })
	}
	ask(tab, "not_found", "not_fuond", "404", `{"error":"forbidden","message":"Not for you."}`, "10:00:01 failed with too_many_rows")
	if loaded("sentences") || loaded("guides") {
		t.Errorf("queries that hold a code loaded %v", tab.Requests())
	}
	ask(tab, "The query matches 12 rows, and the limit is 5.")
	if !loaded("sentences") || loaded("guides") {
		t.Errorf("a sentence loaded %v", tab.Requests())
	}
}

// BenchmarkLookup reports what the box costs on the project that -project names.
func BenchmarkLookup(b *testing.B) {
	if *project == "" {
		b.Skip("name a project with -project")
	}
	c, site := testproject.Load(b, *project), browsertest.Build(b, *project)
	tab := openBox(b, site)
	code := c.Errors[len(c.Errors)/2].Code
	b.ReportMetric(ask(tab, code)[0].Millis, "ms/first-result")
	wantText(tab, ".lookup-answer", "?")
	b.ReportMetric(float64(gzipped(b, tab, site))/1000, "KB/first-result")
	ask(tab, code[1:len(code)-2]+code[len(code)-1:])
	b.ReportMetric(float64(gzipped(b, tab, site))/1000, "KB/with-a-typo")

	queries := newAsker(c, guideTexts(b, site), *seed).queries(*perKind)
	millis := map[string][]float64{}
	for i, got := range askAll(tab, queries) {
		millis[queries[i].Kind], millis["all"] = append(millis[queries[i].Kind], got.Millis), append(millis["all"], got.Millis)
	}
	for _, kind := range slices.Sorted(maps.Keys(millis)) {
		all := slices.Sorted(slices.Values(millis[kind]))
		b.Logf("%-26s median %5.1f ms, 95th percentile %5.1f, slowest %6.1f", kind, all[len(all)/2], all[len(all)*95/100], all[len(all)-1])
	}
	b.ReportMetric(float64(gzipped(b, tab, site))/1000, "KB/everything")

	const line = "2027-01-05T10:00:01Z INFO request id=1234 served in 12ms\n"
	browsertest.Eval[any](tab, `window.longest = 0; new PerformanceObserver((list) => {
		for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
	}).observe({type: "longtask"})`)
	replace(tab, strings.Repeat(line, 1<<20/len(line))+c.Errors[0].Message)
	wantText(tab, ".lookup-status", "All of it was searched")
	b.ReportMetric(browsertest.Eval[float64](tab, `new Promise((resolve) => setTimeout(() => resolve(longest), 500))`), "ms/longest-task-of-1MB")
	b.ReportMetric(0, "ns/op")
}

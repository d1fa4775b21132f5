package browsertest_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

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

func percentile(values []float64, rank int) float64 {
	return slices.Sorted(slices.Values(values))[len(values)*rank/100]
}

// processorMillis returns the processor time of the page's thread, which other work on the machine hardly changes.
func processorMillis(b *testing.B, tab *browsertest.Tab) float64 {
	if _, err := chromedp.Call(tab.Context, performance.Enable, performance.EnableParams{}); err != nil {
		b.Fatal(err)
	}
	result, err := chromedp.Call(tab.Context, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		b.Fatal(err)
	}
	return 1000 * result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })].Value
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
	for end := range code {
		ask(tab, code[:end])
	}
	b.ReportMetric(float64(gzipped(b, tab, site))/1000, "KB/typed-by-hand")

	queries := newAsker(c, guideTexts(b, site), *seed).queries(*perKind)
	var all []float64
	for _, k := range kinds {
		own := slices.DeleteFunc(slices.Clone(queries), func(q query) bool { return q.Kind != k.name })
		if len(own) < 2 {
			continue
		}
		first := askAll(tab, own[:1])[0].Millis // it may load a part
		var millis []float64
		before := processorMillis(b, tab)
		for _, got := range askAll(tab, own[1:]) {
			millis = append(millis, got.Millis)
		}
		b.Logf("%-26s first %5.1f ms, then median %4.1f, 95th percentile %4.1f, mean processor time %4.1f", k.name, first,
			percentile(millis, 50), percentile(millis, 95), (processorMillis(b, tab)-before)/float64(len(millis)))
		all = append(all, millis...)
	}
	b.ReportMetric(percentile(all, 50), "ms/median-query")
	b.ReportMetric(percentile(all, 95), "ms/95th-percentile")

	const line = "2027-01-05T10:00:01Z INFO request id=1234 served in 12ms\n"
	browsertest.Eval[any](tab, `window.longest = 0; new PerformanceObserver((list) => {
		for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
	}).observe({type: "longtask"})`)
	replace(tab, strings.Repeat(line, 1<<20/len(line))+c.Errors[0].Message)
	wantText(tab, ".lookup-status", "All of it was searched")
	b.ReportMetric(browsertest.Eval[float64](tab, `new Promise((resolve) => setTimeout(() => resolve(longest), 500))`), "ms/longest-task-of-1MB")
	b.ReportMetric(0, "ns/op")
}

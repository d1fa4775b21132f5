package browsertest_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/browsertest"
	"docsite/internal/testproject"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the generated queries")
	perKind = flag.Int("queries", 40, "how many queries of each kind to make for each catalog")
)

const leastAccuracy = 0.98

// TestAccuracy puts generated queries of every kind in the real box. Run it with -v for the table.
func TestAccuracy(t *testing.T) {
	type count struct{ asked, right, sure, sureAndWrong int }
	counts := map[string]*count{}
	for _, k := range kinds {
		counts[k.name] = &count{}
	}
	for _, name := range []string{"adcrunch", "media", "slack", "telegram", "cloudfoundry"} {
		t.Run(name, func(t *testing.T) {
			dir := projectDir(t, name)
			site := browsertest.Build(t, dir)
			queries := newAsker(testproject.Load(t, dir), guideTexts(t, site), *seed).queries(*perKind)
			tab := openBox(t, site)
			for i, got := range askAll(tab, queries) {
				q := queries[i]
				c := counts[q.Kind]
				isRight := slices.Contains(q.Right, got.first()) || q.Right == nil && got.State == "unknown" && got.first() == ""
				c.asked++
				if got.State == "sure" {
					c.sure++
				}
				if isRight {
					c.right++
					continue
				}
				if got.State == "sure" {
					c.sureAndWrong++
				}
				t.Logf("%s: %q gave %q (%s), not %q", q.Kind, q.Text, got.first(), got.State, q.Right[:min(len(q.Right), 3)])
			}
		})
	}
	table := fmt.Sprintf("seed %d\n%-26s %7s %7s %7s %7s %15s\n", *seed, "kind", "queries", "right", "share", "sure", "sure and wrong")
	for _, k := range kinds {
		c := counts[k.name]
		if c.asked == 0 {
			continue
		}
		share := float64(c.right) / float64(c.asked)
		table += fmt.Sprintf("%-26s %7d %7d %6.1f%% %7d %15d\n", k.name, c.asked, c.right, 100*share, c.sure, c.sureAndWrong)
		if share < leastAccuracy {
			t.Errorf("%s: only %d of %d queries gave the right page first", k.name, c.right, c.asked)
		}
	}
	t.Log(table)
}

func askAll(tab *browsertest.Tab, queries []query) []outcome {
	var outcomes []outcome
	for some := range slices.Chunk(queries, 100) {
		var texts []string
		for _, q := range some {
			texts = append(texts, q.Text)
		}
		outcomes = append(outcomes, ask(tab, texts...)...)
	}
	return outcomes
}

// guideTexts returns the text of each guide, a section to a line.
func guideTexts(t testing.TB, site *browsertest.Site) map[string]string {
	var entry struct{ Addresses map[int]string }
	var part struct {
		Data struct {
			Steps []int
			Texts []string
		}
	}
	for file, value := range map[string]any{"index": &entry, "guides": &part} {
		if err := json.Unmarshal(site.File("lookup/"+file+".json"), value); err != nil {
			t.Fatal(err)
		}
	}
	texts, id := map[string]string{}, 0
	for i, text := range part.Data.Texts {
		id += part.Data.Steps[i]
		texts[entry.Addresses[id]] += strings.Join(strings.Fields(text), " ") + "\n"
	}
	return texts
}

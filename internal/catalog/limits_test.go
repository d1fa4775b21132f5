package catalog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/testproject"
)

// numbered repeats a text with each # counting up from 0, and each @ from 1.
func numbered(text string, count int) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1)))
	}
	return out.String()
}

// refusedCheaply goes by the bytes allocated, which bound both memory and work on any machine.
func refusedCheaply(t *testing.T, dir string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, findings := catalog.Load(dir)
	runtime.ReadMemStats(&after)
	if !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == source.Limit }) {
		t.Errorf("not refused: %s", describe(findings))
	}
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 200 {
		t.Errorf("allocated %d MiB", used)
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const tenfold = "x-@: &a@ [*a#, *a#, *a#, *a#, *a#, *a#, *a#, *a#, *a#, *a#]\n"
	brackets := strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000)
	for name, text := range map[string]string{
		"alias bomb.yaml":       "x-0: &a0 x\n" + numbered(tenfold, 30),
		"long text bomb.yaml":   "x-0: &a0 " + strings.Repeat("k", 100_000) + "\n" + numbered(tenfold, 4),
		"long key bomb.yaml":    "x-0: &a0\n  ? " + strings.Repeat("k", 100_000) + "\n  : 1\n" + numbered(tenfold, 4),
		"merge bomb.yaml":       "x-0: &a0 {k: 1}\n" + numbered("x-@: &a@ {<<: [*a#, *a#], k@: *a#}\n", 60),
		"self-reference.yaml":   "errors: &a {a: {envelope: {body: *a}}}",
		"deep aliases.yaml":     "x-0: &a0 x\n" + numbered("x-@: &a@ [*a#]\n", 300),
		"brackets.yaml":         brackets,
		"brackets.json":         brackets,
		"dashes.yaml":           strings.Repeat("- ", 100_000),
		"many deep values.yaml": numbered("x-#: "+strings.Repeat("[", 9000)+strings.Repeat("]", 9000)+"\n", 300),
		"aliased mistakes.yaml": "x-a: &a {" + numbered("titel#: 1, ", 900) + "}\nerrors:\n" + numbered("  c#: *a\n", 1000),
		"fields.yaml":           "errors: {a: {fields: {" + numbered("f#: , ", catalog.MaxFields+1) + "}}}",
		"template.yaml":         "envelope: {body: [" + strings.Repeat("1, ", catalog.MaxTemplate) + "]}",
		"wire values.yaml":      "envelope: {values: {next_action: {" + numbered("n#: 1, ", catalog.MaxTemplate+1) + "}}}",
		"message.yaml":          "errors: {a: {message: '" + strings.Repeat("{f}", catalog.MaxPlaceholders+1) + "'}}",
		"bodies in bodies.yaml": "errors: {a: {lane: async}}\nenvelope: {body: [" + strings.Repeat("$message, ", 9) +
			"], async: [" + strings.Repeat("$body, ", 9) + "], mcp: {text: $body $body}}",
	} {
		t.Run(name, func(t *testing.T) { refusedCheaply(t, testproject.New(t, testproject.Files{"catalog/" + name: text})) })
	}
	t.Run("1 GB", func(t *testing.T) {
		dir := testproject.New(t, testproject.Files{"catalog/c.yaml": ""})
		if err := os.Truncate(filepath.Join(dir, "catalog", "c.yaml"), 1<<30); err != nil {
			t.Fatal(err)
		}
		refusedCheaply(t, dir)
	})
}

func TestManyWarningsDoNotStopTheLoad(t *testing.T) {
	c, findings := loadText("errors:\n" + numbered("  c#: {lane: protocol}\n", catalog.MaxMistakes+1))
	if findings.Fails(false) || len(c.Errors) != catalog.MaxMistakes+1 {
		t.Errorf("got %d codes and %d errors", len(c.Errors), findings.Count(diag.Error))
	}
}

// BenchmarkWide shows a step that is quadratic in one mapping as a tenfold rise in ns/name.
func BenchmarkWide(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for shape, yaml := range map[string]string{
			"codes": "errors: {" + numbered("c#: , ", n) + "}",
			"gaps": "errors: {" + numbered("c#: , ", n) + "}\noperations: {o: }\ntools: {t: {rest: o, errors: [" +
				numbered("c#, ", n) + "], gaps: {" + numbered("c#: why, ", n) + "}}}",
			"counterparts": "errors: {" + numbered("c#: , ", n) + "}\noperations: {" + numbered("o#: {errors: c#}, ", n) +
				"}\ntools: {t: {rest: [" + numbered("o#, ", n) + "]}}",
			"properties": "errors: {a: {fields: {f: {required: [" + numbered("p#, ", n) + "], example: {" + numbered("p#: 1, ", n) +
				"}, properties: {" + numbered("p#: {only: rest}, ", n) + "}}}}}",
		} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				for b.Loop() {
					c, _ := loadText(yaml)
					for _, tool := range c.Tools {
						c.Parity(tool)
					}
					for _, field := range c.Errors[0].Fields {
						field.Nested()
						field.Example(catalog.MCP)
						field.JSONSchema(catalog.MCP)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/name")
			})
		}
	}
}

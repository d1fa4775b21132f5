package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"docsite/internal/testproject"
)

// BenchmarkBuild builds the project in $PROJECT, or else the repository's own, into a new folder.
// Its CPU profile is default.pgo.
func BenchmarkBuild(b *testing.B) {
	benchmarkCommand(b, cmp.Or(os.Getenv("PROJECT"), testproject.Repo()), "build --out OUT")
}

// BenchmarkShapes runs the commands on projects that are large in one way each.
func BenchmarkShapes(b *testing.B) {
	numbered := testproject.Numbered
	const advice = "status: 400, retry: never, state: rejected, action: Send it **again** with `id` #., meaning: "
	prose := strings.Repeat("Some words about the thing with the number #. ", 10)
	guides := testproject.Files{"catalog/a.yaml": "errors: {a: }"}
	for i := range 5000 {
		guides["content/guide-"+strconv.Itoa(i)+".md"] = numbered(5, "## Part\n\n"+prose+"See [the first](guide-0.md) and `a`.\n\n")
	}
	for _, shape := range []struct {
		name  string
		files testproject.Files
	}{
		{"file", testproject.Files{"catalog/a.yaml": "errors:\n" + numbered(10_000, "  code_#: {"+advice+prose+prose+"}\n")}},
		{"guides", guides},
		{"common", testproject.Files{"catalog/a.yaml": "errors:\n" + numbered(200, "  code_#: {common: true, "+advice+prose+"}\n") +
			"tools:\n" + numbered(2000, "  tool_#: {}\n")}},
		{"senders", testproject.Files{"catalog/a.yaml": "errors: {a: }\noperations:\n" +
			numbered(20_000, "  op_#: {method: GET, path: /things/#, errors: [a]}\n")}},
		{"blocks", testproject.Files{"catalog/a.yaml": "errors:\n" +
			numbered(10_000, "  code_#:\n    action: |\n      ```js\n      await retry({ id: # });\n      ```\n")}},
	} {
		b.Run(shape.name, func(b *testing.B) {
			project := testproject.New(b, shape.files)
			for _, command := range []string{"build --out OUT", "check", "diff PROJECT", "export json", "export ts", "export markdown --out OUT"} {
				b.Run(command, func(b *testing.B) { benchmarkCommand(b, project, command) })
			}
		})
	}
}

// benchmarkCommand puts the project's folder in the place of PROJECT, and a new one in that of OUT.
func benchmarkCommand(b *testing.B, project, command string) {
	out := filepath.Join(b.TempDir(), "out")
	args := strings.Fields(strings.NewReplacer("PROJECT", project, "OUT", out).Replace("-C PROJECT " + command))
	b.ReportAllocs()
	for b.Loop() {
		var printed strings.Builder
		if run(b.Context(), args, nil, io.Discard, &printed) != 0 {
			b.Fatal(printed.String())
		}
		b.StopTimer()
		if err := os.RemoveAll(out); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
	}
}

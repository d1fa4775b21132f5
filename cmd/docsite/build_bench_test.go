package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docsite/internal/testproject"
)

// BenchmarkBuild builds the project in $PROJECT, or else the repository's own, into a new folder.
// Its CPU profile is default.pgo.
func BenchmarkBuild(b *testing.B) {
	project, out := cmp.Or(os.Getenv("PROJECT"), testproject.Repo()), filepath.Join(b.TempDir(), "public")
	b.ReportAllocs()
	for b.Loop() {
		var printed strings.Builder
		if run(b.Context(), []string{"-C", project, "build", "--out", out}, nil, &printed, &printed) != 0 {
			b.Fatal(printed.String())
		}
		b.StopTimer()
		if err := os.RemoveAll(out); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
	}
}

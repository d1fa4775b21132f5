package serve

import (
	"cmp"
	"os"
	"testing"

	"docsite/internal/testproject"
)

// BenchmarkUpdate plans the project in $PROJECT again, or else the repository's own, with one catalog file to parse.
func BenchmarkUpdate(b *testing.B) {
	dir := cmp.Or(os.Getenv("PROJECT"), testproject.Repo())
	edited := testproject.Load(b, dir).Errors[0].Pos.File
	s := &server{Options: Options{Dir: dir, Report: func(Update) {}}}
	s.update()
	b.ReportAllocs()
	for b.Loop() {
		delete(s.parts.byName, edited)
		s.update()
	}
}

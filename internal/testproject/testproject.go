// Package testproject gives tests projects on disk, and the public test data beside the repository.
package testproject

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"docsite/internal/catalog"
)

// Files maps a path inside a project to the file's content.
type Files map[string]string

// New writes the files into a new temporary folder, and returns it.
func New(t testing.TB, files Files) string {
	t.Helper()
	dir := t.TempDir()
	Write(t, dir, files)
	return dir
}

// Write writes the files under dir.
func Write(t testing.TB, dir string, files Files) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// Catalog loads a catalog from one YAML text, which must hold no error.
func Catalog(t testing.TB, yaml string) *catalog.Catalog {
	t.Helper()
	return Load(t, New(t, Files{"catalog/catalog.yaml": yaml}))
}

// Load loads the catalog of the project at dir, which must hold no error.
func Load(t testing.TB, dir string) *catalog.Catalog {
	t.Helper()
	c, findings := catalog.Load(dir)
	if findings.Fails(false) {
		for _, f := range findings {
			t.Errorf("%s: %s", f.Pos, f.Message)
		}
		t.FailNow()
	}
	return c
}

// Repo returns a path inside the repository.
func Repo(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, parts...)...)
}

// Shared returns a path inside the public test data, and skips the test where that is absent.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := Repo(append([]string{"..", "shared"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("no test data at %s", path)
	}
	return path
}

// Numbered repeats a text with each number below count in the place of #.
func Numbered(count int, text string) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.ReplaceAll(text, "#", strconv.Itoa(i)))
	}
	return out.String()
}

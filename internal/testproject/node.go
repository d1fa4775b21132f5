package testproject

import (
	"os"
	"testing"
)

// NeedNodeModules returns the repository's node_modules. Where that is absent it skips the test, or fails it in CI.
func NeedNodeModules(t testing.TB) string {
	t.Helper()
	path := Repo("node_modules")
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs `npm ci`")
	} else if err != nil {
		t.Fatal(err)
	}
	return path
}

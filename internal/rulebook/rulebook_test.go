package rulebook

import (
	"os"
	"regexp"
	"testing"

	"docsite/internal/diag"
	"docsite/internal/testproject"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	for name, want := range Generated() {
		if got, err := os.ReadFile(testproject.Repo("docs", name)); err != nil || string(got) != want {
			t.Errorf("docs/%s is stale: run go generate ./internal/rulebook", name)
		}
	}
}

func TestRulesAreWellFormed(t *testing.T) {
	id, seen := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`), map[string]bool{}
	for _, rule := range All() {
		if seen[rule.ID] || !id.MatchString(rule.ID) {
			t.Errorf("the id %q repeats, or is not in kebab-case", rule.ID)
		}
		seen[rule.ID] = true
		if rule.Reason == "" || rule.Fix == "" && rule.Severity != diag.Info {
			t.Errorf("%s lacks a reason or a fix", rule.ID)
		}
	}
}

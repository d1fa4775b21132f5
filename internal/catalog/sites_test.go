package catalog_test

import (
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/testproject"
)

func TestReferenceSitesAreComplete(t *testing.T) {
	for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media")} {
		c, findings := catalog.Load(dir)
		for _, f := range findings {
			t.Errorf("%s: %s", f.Pos, f.Message)
		}
		for _, e := range c.Errors {
			if e.Title == "" || e.Meaning == "" || e.Action == "" || e.Message == "" || e.Retry == "" || e.States == nil {
				t.Errorf("%s: %s lacks a title, meaning, action, message, retry or state", e.Pos, e.Code)
			}
		}
		for _, tool := range c.Tools {
			for _, row := range c.Parity(tool) {
				if row.State == catalog.Gap {
					t.Errorf("%s has an unexplained gap for %s", tool.Name, row.Entry.Code)
				}
			}
		}
	}
}

package lint

import (
	"testing"

	"docsite/internal/markdown"
	"docsite/internal/site"
	"docsite/internal/testproject"
)

func TestNearMissesAndOrdinaryIdentifiers(t *testing.T) {
	c := testproject.Catalog(t, `
errors:
  revision_mismatch: {fields: {revision_mismatches: {}, kind: {enum: [rate_limiter]}}}
  rate_limited: {}
  not_found: {}
  forbidden: {}
  conflict: {}
  rejected: {}
  timeout: {}
  error_1001: {}
  auth.expired: {}
tools: {brand_update: {}, brand_get: {}}`)
	near := func(word string) bool {
		return len(nearMiss.run(&project{Catalog: c, prose: newProseIndex(c), texts: []site.Snippets{{All: []markdown.Snippet{{Text: word}}}}})) > 0
	}
	for _, word := range []string{"revision_mismach", "revison_mismatch", "revision_mismatc", "revision_missmatch", "revision_mismtach",
		"revision-mismatch", "REVISION_MISMATCH", "not_fonud", "not_foud", "forbiddn", "brand_updte", "brand_gte", "auth.expird"} {
		if !near(word) {
			t.Errorf("%s is a near miss", word)
		}
	}
	for _, word := range []string{"revision_mismatch", "revision_mismatches", "rate_limiter", "rate_limit", "RevisionMismatch", "notFound",
		"NOT_FOUND", "not-found", "Forbidden", "conflicts", "ejected", "timeouts", "error_1002", "brand_set", "brand_updated", "brandUpdate",
		"brand.update", "brand_update()", "$not_found", "/not_found", "not found", "base_revision", "auth.expires", "_not_found"} {
		if near(word) {
			t.Errorf("%s is an ordinary identifier", word)
		}
	}
}

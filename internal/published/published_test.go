package published_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"docsite/internal/published"
	"docsite/internal/testproject"
)

func TestReadsBackWhatItWrote(t *testing.T) {
	for _, name := range []string{"slack", "telegram", "cloudfoundry"} {
		t.Run(name, func(t *testing.T) { roundTrip(t, testproject.Shared(t, "catalogs", name)) })
	}
}

func roundTrip(t *testing.T, dir string) {
	write := func(site *published.Site) []byte {
		var out bytes.Buffer
		if err := site.Write(&out); err != nil || !json.Valid(out.Bytes()) {
			t.Fatalf("not JSON: %v", err)
		}
		return out.Bytes()
	}
	first := write(&published.Site{Catalog: testproject.Load(t, dir), BasePath: "/docs/", Pages: []string{"", "errors/"},
		Redirects: []published.Redirect{{From: "old/", To: "errors/"}}})
	site, findings := published.Read("errors.json", first)
	if site == nil {
		t.Fatal(findings[0].Pos, findings[0].Message)
	}
	if !bytes.Equal(first, write(site)) {
		t.Error("writing what was read gave other bytes")
	}
}

package openapi_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"docsite/internal/declared"
	"docsite/internal/openapi"
	"docsite/internal/source"
	"docsite/internal/testproject"
	"docsite/internal/toollist"
)

func TestCodeLocations(t *testing.T) {
	data, err := os.ReadFile(testproject.Shared(t, "corpus", "truth.json"))
	if err != nil {
		t.Fatal(err)
	}
	var truth map[string]struct {
		Kind     string
		At       string `json:"code_location"`
		Codes    []string
		Optional []string `json:"optional_codes"`
	}
	if err := json.Unmarshal(data, &truth); err != nil {
		t.Fatal(err)
	}
	for name, want := range truth {
		if want.Kind == "list" || want.At != "" && want.At[0] != '/' {
			continue
		}
		t.Run(name, func(t *testing.T) {
			path := testproject.Shared(t, "corpus", name)
			api, findings := openapi.Read(source.File{Name: path, Path: path}, declared.Options{})
			if want.Kind == "mcp" {
				var list *toollist.List
				list, findings = toollist.Read(source.File{Name: path, Path: path}, toollist.Options{})
				api = &list.API
			}
			if len(findings) > 0 {
				t.Fatal(findings)
			}
			if api.CodeAt.String() != want.At {
				t.Errorf("the code is at %q, want %q", api.CodeAt, want.At)
			}
			var codes []string
			for _, response := range api.Responses() {
				for _, failure := range response.Failures {
					if !slices.Contains(want.Optional, failure.Code) {
						codes = append(codes, failure.Code)
					}
				}
			}
			slices.Sort(codes)
			if codes = slices.Compact(codes); !slices.Equal(codes, want.Codes) {
				t.Errorf("codes = %q, want %q", codes, want.Codes)
			}
		})
	}
}

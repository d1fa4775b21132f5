package importer

import (
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/testproject"
)

const nestedError = `{example: {request_id: r1, error: {code: a, param: p, hint: h}}}`

func TestTheBodyShownIsTheBodyOfTheSource(t *testing.T) {
	for _, body := range []string{
		`{"request_id":"r1","error":{"code":"a","message":"A.","param":"p","hint":"h"}}`,
		`{"error":{"code":"a","wait":3},"request_id":"r1","path":"/a"}`,
		`{"error":{"code":400,"message":"A.","status":"INVALID","details":[{"reason":"bad_field","domain":"a.example","zone":"z"}]}}`,
		`{"jsonapi":{"version":"1.1"},"errors":[{"code":"a","detail":"A.","status":"400","source":{"pointer":"/a"}}]}`,
	} {
		dir, api := t.TempDir(), written(t, "openapi", "api.yaml", document("{example: "+body+"}", ""))
		run(t, dir, api)
		c := testproject.Load(t, dir)
		if got := envelope.Body(c, c.Errors[0], catalog.REST, nil).JSON(); got != body {
			t.Errorf("got  %s\nwant %s", got, body)
		}
		if again := run(t, dir, api); again.Changes != nil || again.Findings != nil {
			t.Errorf("the second import differs: %s", messages(again))
		}
		builds(t, dir)
	}
}

func TestAFieldIsNeverShownInAnotherObject(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"catalog/a.yaml": "envelope: {body: {error: {code: $code, ...: $fields}}}\n"})
	result := run(t, dir, written(t, "openapi", "api.yaml", document(nestedError, "")))
	if fields := testproject.Load(t, dir).Entry("a").Fields; len(fields) != 2 || !strings.Contains(messages(result), "`request_id: $value`") {
		t.Errorf("got %v and %s", contents(t, dir), messages(result))
	}
	result = run(t, t.TempDir(), written(t, "openapi", "api.yaml", document(`{example: {id: r1, error: {code: a, id: 2}}}`, "")))
	if !strings.Contains(messages(result), "or are too many: /id.") {
		t.Error(messages(result))
	}
}

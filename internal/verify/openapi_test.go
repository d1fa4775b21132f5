package verify

import (
	"strings"
	"testing"
)

func TestAFaithfulOpenAPIDocumentPasses(t *testing.T) {
	// An operation without an id is known by its route.
	for _, edits := range [][]string{nil, {"operationId: getNote", ""}} {
		findings, summary := Run(t.Context(), notes(t), Sources{OpenAPI: fileOf(t, "o.yaml", fixture(t, "openapi.yaml", edits...))})
		expect(t, findings)
		expectCodes(t, "declared alike", summary.DeclaredAlike, "busy not_found revision_mismatch")
		expectCodes(t, "seen", summary.Seen, "")
	}
}

func TestOpenAPIDrifts(t *testing.T) {
	for _, test := range []struct {
		old, new string
		want     []string
	}{
		{"    patch:", "    delete: {operationId: deleteNote}\n    patch:", []string{`o.yaml:11: error undocumented-endpoint: the OpenAPI document has the operation "deleteNote"`}},
		{"    patch:", "    x-patch:", []string{`error absent-endpoint: the catalog has the operation "updateNote"`}},
		{"    patch:", "    put:", []string{`error wrong-route: the operation "updateNote" is PATCH /notes/{id} in the catalog, and PUT /notes/{noteId}`}},
		{"[revision_mismatch]", "[revision_mismatch, locked]", []string{`o.yaml:15: error undocumented-code: the operation "updateNote" declares the code "locked"`}},
		{"[revision_mismatch]", "[locked]", []string{`"locked"`, `error undeclared-code: the catalog lists "revision_mismatch" for the operation "updateNote"`}},
		{"[not_found]", "[missing]", []string{"error former-name"}},
		{`"409"`, `"412"`, []string{`error wrong-status: the operation "updateNote" declares "revision_mismatch" with the status 412, and the catalog says 409`}},
		{`"409"`, `"x-409"`, []string{`error undeclared-status: the operation "updateNote" sends "revision_mismatch" with the status 409`}},
		{`"200"`, `"402"`, []string{`info undocumented-status: the operation "getNote" declares the status 402`}},
		{`"200": {description: The note.}`, `"409": {content: {application/json: {example: {error: revision_mismatch}}}}`,
			[]string{`error unlisted-code: the operation "getNote" declares "revision_mismatch"`}},
		{"paths:", "paths: [", []string{"error syntax"}},
	} {
		findings, _ := Run(t.Context(), notes(t), Sources{OpenAPI: fileOf(t, "o.yaml", fixture(t, "openapi.yaml", test.old, test.new))})
		expect(t, findings, test.want...)
	}
	moved := strings.ReplaceAll(fixture(t, "openapi.yaml"), "{error:", "{code:")
	findings, _ := Run(t.Context(), notes(t), Sources{OpenAPI: fileOf(t, "o.yaml", moved)})
	expect(t, findings, "error wrong-envelope: the document has codes at /code, and the catalog's envelope has them at /error")
}

func TestAStatusWithoutACodeFailsOnlyWhereTheTeamAsks(t *testing.T) {
	sources := Sources{OpenAPI: fileOf(t, "o.yaml", fixture(t, "openapi.yaml", `"200"`, `"402"`))}
	if findings, _ := Run(t.Context(), notes(t), sources); findings.Fails(true) {
		t.Errorf("a strict run fails: %v", findings)
	}
	findings, _ := Run(t.Context(), notes(t, "tools:", "rules: {undocumented-status: error}\ntools:"), sources)
	expect(t, findings, "error undocumented-status")
}

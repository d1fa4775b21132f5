package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"docsite/internal/testproject"
	"docsite/internal/verify"
)

func TestVerifyConfirmsEveryCodeOfTheMCPServer(t *testing.T) {
	own := testproject.Repo("examples", "docsite-mcp")
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), []string{"-C", own, "verify", "--strict", "--format", "json",
		"--mcp-command", `docsite -C "` + testproject.Repo() + `" mcp`, "--probes", own + "/probes.yaml"}, nil, &stdout, &stderr)
	var report struct{ Summary verify.Summary }
	if err := json.Unmarshal(stdout.Bytes(), &report); err != nil || status != 0 ||
		!slices.Equal(report.Summary.Seen, slices.Collect(testproject.Load(t, own).CodeNames())) {
		t.Errorf("status %d, %v\n%s%s", status, err, &stdout, &stderr)
	}
	if findings := findingsOf(t, "-C", own, "check", "--strict"); len(findings) > 0 {
		t.Errorf("check finds %v", findings)
	}
}

// That client holds every structured result against the tool's outputSchema, failures too.
func TestTheTypeScriptClientReadsTheMCPServersErrors(t *testing.T) {
	testproject.NeedNodeModules(t)
	out, err := exec.Command("node", "testdata/client.mjs", "docsite", "-C", testproject.Repo(), "mcp").CombinedOutput()
	want := []string{"revision_mismatch", "not_found", "listed", "code_not_found not_found", "no_code_in_response",
		"tool_not_found", "operation_not_found", "invalid_arguments", "-32602"}
	if got := strings.Split(strings.TrimSpace(string(out)), "\n"); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v\n%s", err, out)
	}
}

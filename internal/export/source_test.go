package export

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"docsite/internal/testproject"
)

// modules exports each catalog to the path that pattern gives for its name, beside a program that uses them.
func modules(t *testing.T, format, pattern string, files testproject.Files) (dir string, names []string) {
	t.Helper()
	all := catalogs(t)
	for name, c := range all {
		files[strings.ReplaceAll(pattern, "NAME", name)] = string(render(t, format, &Input{Catalog: c, Package: name}))
	}
	return testproject.New(t, files), slices.Sorted(maps.Keys(all))
}

func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is not installed", program)
	}
	command := exec.Command(program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return out
}

// wantAwkward holds what a program printed against the catalog: the title of a code that was looked
// up by a former name, its address, the advice for an unknown code, and then every code.
func wantAwkward(t *testing.T, printed []byte) {
	t.Helper()
	c := testproject.Load(t, "testdata/awkward")
	want := slices.AppendSeq([]string{c.Entry("not_found").Title, c.Site.BaseURL + c.Entry("not_found").Address(), c.Service.UnknownCode}, c.CodeNames())
	var got []string
	if err := json.Unmarshal(printed, &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %s\nwant %q\n%v", printed, want, err)
	}
}

func TestTypeScriptCompilesAndRuns(t *testing.T) {
	t.Parallel()
	dir, names := modules(t, "ts", "NAME.ts", testproject.Files{"main.ts": `
import { ErrorCode, describeError } from "./awkward";
import type { ErrorFields, McpFailure } from "./adcrunch";
export function revision(failure: McpFailure): ErrorFields["revision_mismatch"]["currentRevision"] {
  // @ts-expect-error: only one code has the field
  failure.currentRevision;
  return failure.error === "revision_mismatch" ? failure.currentRevision : 0;
}
const known = describeError("missing"), unknown = describeError("valueOf");
if (known.known && known.retry === "never" && !unknown.known) {
  const codes = Object.values(ErrorCode).map(describeError).filter((e) => e.known).map((e) => e.code);
  console.log(JSON.stringify([known.title, known.url, unknown.advice, ...codes]));
}`})
	args := []string{"--strict", "--noUncheckedIndexedAccess", "--noUnusedLocals", "--skipLibCheck", "--target", "es2017", "--module", "commonjs", "main.ts"}
	for _, name := range names {
		args = append(args, name+".ts")
	}
	run(t, dir, testproject.Repo("node_modules", ".bin", "tsc"), args...)
	wantAwkward(t, run(t, dir, "node", "main.js"))
}

func TestGoPassesVetAndRuns(t *testing.T) {
	t.Parallel()
	dir, _ := modules(t, "go", "NAME/errors.go", testproject.Files{"go.mod": "module example\ngo 1.21\n", "main.go": `
package main
import ("encoding/json"; "os"; "example/awkward")
func main() {
	var fields awkward.FieldsTyped
	_ = json.Unmarshal([]byte("{\"level\": 3, \"counts\": {\"a\": 2}, \"cause\": {\"text\": \"x\"}}"), &fields)
	known := awkward.Code("missing").Info()
	if known.Retry != awkward.RetryNever || awkward.Code("new").Info().Known || fields.Counts["a"] != 2 || *fields.Cause.Text != "x" {
		os.Exit(1)
	}
	texts := []string{known.Title, known.URL, awkward.UnknownCodeAdvice}
	for _, code := range awkward.All() {
		texts = append(texts, string(code))
	}
	_ = json.NewEncoder(os.Stdout).Encode(texts)
}`})
	run(t, dir, "go", "vet", "./...")
	wantAwkward(t, run(t, dir, "go", "run", "."))
}

func TestPythonImportsAndRuns(t *testing.T) {
	t.Parallel()
	dir, names := modules(t, "python", "NAME.py", testproject.Files{})
	wantAwkward(t, run(t, dir, "python3", "-W", "error", "-c", "import json, "+strings.Join(names, ", ")+`
known, unknown = awkward.describe_error("missing"), awkward.describe_error(1)
assert known.retry is awkward.Retry.never and isinstance(unknown, awkward.UnknownError)
assert adcrunch.FieldsRevisionMismatch.__annotations__ == {"currentRevision": int}
assert awkward.FieldsTyped.__optional_keys__ == {chr(96), "where"}
print(json.dumps([known.title, known.url, unknown.advice, *awkward.ErrorCode]))`))
}

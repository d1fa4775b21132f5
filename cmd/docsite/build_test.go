package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

func readSite(ts *testscript.TestScript, dir string) testsite.Files {
	files, err := testsite.Read(ts.MkAbs(dir))
	ts.Check(err)
	return files
}

// faultless is the script command "faultless DIR BASE", which wants no dead link or broken page in a site.
func faultless(ts *testscript.TestScript, _ bool, args []string) {
	if faults := readSite(ts, args[0]).Check(args[1]); len(faults) > 0 {
		ts.Fatalf("%s", strings.Join(faults, "\n"))
	}
}

// sameFolders is the script command "same DIR DIR".
func sameFolders(ts *testscript.TestScript, _ bool, args []string) {
	if differing := readSite(ts, args[0]).Differing(readSite(ts, args[1])); len(differing) > 0 {
		ts.Fatalf("%q differ", differing)
	}
}

func buildProject(t *testing.T, dir string, args ...string) (status int, printed string) {
	var out bytes.Buffer
	return run(t.Context(), append([]string{"-C", dir, "build"}, args...), nil, &out, &out), out.String()
}

func TestCredentialStopsTheBuildAndIsNotRepeated(t *testing.T) {
	secret := testproject.Generated(7, 40)
	for _, keys := range []string{
		"message: 'Fetch https://files.example/a?X-Amz-Signature=SECRET again.'",
		"fields: {apiKey: {example: SECRET}}",
		"headers: {Authorization: Bearer SECRET}",
		"meaning: 'Send `Authorization: Bearer SECRET` with [it](/nowhere/).'",
		"status: 42, action: 'Use https://user:SECRET@acme.example/'",
	} {
		for value, want := range map[string]int{secret: 1, "<token>": 0} {
			dir := testproject.New(t, testproject.Files{"catalog/a.yaml": "errors: {a: {" + strings.Replace(keys, "SECRET", value, 1) + "}}"})
			status, printed := buildProject(t, dir)
			if strings.Contains(printed, "[credential]") != (want == 1) || strings.Contains(printed, secret[4:20]) || status < want {
				t.Errorf("%s: exit status %d\n%s", keys, status, printed)
			}
			if _, err := os.Stat(filepath.Join(dir, "public")); (err == nil) != (status == 0) {
				t.Errorf("%s: exit status %d, and the output folder: %v", keys, status, err)
			}
		}
	}
}

func TestBuildAfterAKilledOneGivesTheCleanResult(t *testing.T) {
	t.Parallel()
	catalogOf := func(prefix string) testproject.Files {
		text := "errors:\n"
		for i := range 100 {
			text += "  " + prefix + strconv.Itoa(i) + ": {}\n"
		}
		return testproject.Files{"catalog/a.yaml": text}
	}
	project, other, out := testproject.New(t, catalogOf("new_")), testproject.New(t, catalogOf("old_")), t.TempDir()
	build := func(dir string) testsite.Files {
		status, printed := buildProject(t, dir, "--out", out)
		files, err := testsite.Read(out)
		if status != 0 || err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		return files
	}
	clean := build(project)
	// Each name comes or goes at another step of the write. A build that gets to its end first must pass too.
	for name, comes := range map[string]bool{".docsite-stage": true, ".docsite-stage/errors/new_50": true, "errors/old_0": false, "errors/new_0": true} {
		build(other)
		victim := exec.CommandContext(t.Context(), "docsite", "-C", project, "build", "--out", out)
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- victim.Wait() }()
		for len(ended) == 0 {
			if _, err := os.Stat(filepath.Join(out, name)); (err == nil) == comes {
				_ = victim.Process.Kill()
			}
			time.Sleep(100 * time.Microsecond)
		}
		if differing := build(project).Differing(clean); len(differing) > 0 {
			t.Errorf("killed at %s: %q differ", name, differing)
		}
	}
}

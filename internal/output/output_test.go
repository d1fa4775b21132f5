package output_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"docsite/internal/output"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

type files = testsite.Files

func plan(site files) []output.File {
	var planned []output.File
	for _, name := range site.Names() {
		planned = append(planned, output.Bytes(name, []byte(site[name])))
	}
	return planned
}

func write(t *testing.T, dir string, site files) output.Result {
	t.Helper()
	result, findings, err := output.Write(dir, plan(site), nil)
	if err != nil || findings != nil {
		t.Errorf("%v %+v", err, findings)
	}
	return result
}

func read(t *testing.T, dir string) files {
	t.Helper()
	held, err := testsite.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return held
}

// wantFiles wants dir to hold just these files, beside the list and the lock.
func wantFiles(t *testing.T, dir string, want files) {
	t.Helper()
	held := read(t, dir)
	delete(held, ".docsite-files")
	delete(held, ".docsite-lock")
	if differing := held.Differing(want); len(differing) > 0 {
		t.Errorf("these files are not as wanted: %q", differing)
	}
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func TestRewritesOnlyWhatChanged(t *testing.T) {
	dir, large := t.TempDir(), strings.Repeat("0123456789", 100_000)
	write(t, dir, files{"same": large, "empty": "", "a/longer": "a", "a/shorter": "ab", "a/emptied": "a", "late": large + "a", "deleted": "a"})
	before, err := os.Stat(filepath.Join(dir, "same"))
	if err = errors.Join(err, os.Remove(filepath.Join(dir, "deleted"))); err != nil {
		t.Fatal(err)
	}
	next := files{"same": large, "empty": "", "a/longer": "ab", "a/shorter": "a", "a/emptied": "", "late": large + "b", "deleted": "a"}
	if result := write(t, dir, next); result.Written != 5 || result.Unchanged != 2 || result.Largest != "late" {
		t.Errorf("got %+v", result)
	}
	wantFiles(t, dir, next)
	if after, err := os.Stat(filepath.Join(dir, "same")); err != nil || !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Error("an unchanged file was touched")
	}
}

func TestAFollowerCanWaitForAllTheOtherFiles(t *testing.T) {
	var done atomic.Int32
	counted := func(path string) output.File {
		return output.Lazy(path, func() []byte { done.Add(1); return nil })
	}
	follower := output.File{Path: "a/count", Follow: func(w io.Writer, wait func() bool) error {
		for isComing := true; isComing; {
			isComing = wait()
		}
		_, err := fmt.Fprint(w, done.Load())
		return err
	}}
	dir := t.TempDir()
	if _, _, err := output.Write(dir, []output.File{counted("a/before"), follower, counted("a/after"), counted("b")}, nil); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, dir, files{"a/before": "", "a/count": "3", "a/after": "", "b": ""})
}

func TestRemovesOnlyWhatItWrote(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"gone/deep/a": "", "shared/a": "", "file": "", "folder/a": "", "Case": ""})
	testproject.Write(t, dir, testproject.Files{"CNAME": "mine", "shared/b": "mine", ".git/HEAD": "mine"})
	if result := write(t, dir, files{"file/a": "", "folder": "", "case": ""}); result.Removed != 5 {
		t.Errorf("got %+v", result)
	}
	wantFiles(t, dir, files{"file/a": "", "folder": "", "case": "", "CNAME": "mine", "shared/b": "mine", ".git/HEAD": "mine"})
	if _, err := os.Stat(filepath.Join(dir, "gone")); err == nil {
		t.Error("an emptied folder stays")
	}
}

func TestRefusesToOverwriteWhatItDidNotWrite(t *testing.T) {
	for _, foreign := range []string{"a/index.html", "A/INDEX.html", "a", "a/index.html/inside"} {
		dir := testproject.New(t, testproject.Files{foreign: "mine"})
		_, findings, err := output.Write(dir, plan(files{"a/index.html": "", "other": ""}), nil)
		if err != nil || len(findings) != 1 || findings[0].Pos.File != filepath.Join(dir, foreign) {
			t.Errorf("%s: got %v and %+v", foreign, err, findings)
		}
		if held := read(t, dir); !maps.Equal(held, files{foreign: "mine"}) {
			t.Errorf("%s: the folder now holds %q", foreign, held)
		}
	}
}

func TestEmptyFolderInTheWayStopsTheWriteBeforeItStarts(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"a": "old"})
	if err := os.MkdirAll(filepath.Join(dir, "b", "c"), 0o777); err != nil {
		t.Fatal(err)
	}
	if _, findings, err := output.Write(dir, plan(files{"a": "new", "b": ""}), nil); err != nil || len(findings) != 1 {
		t.Errorf("got %v and %+v", err, findings)
	}
	wantFiles(t, dir, files{"a": "old"})
}

func TestTouchesNothingOutsideTheFolder(t *testing.T) {
	for name, target := range map[string]string{"a": "", "a/page": "page", "stale": "", ".docsite-stage": "", ".docsite-files": "page", ".docsite-lock": "new"} {
		dir, outside := t.TempDir(), testproject.New(t, testproject.Files{"page": "mine"})
		write(t, dir, files{"a/page": "old", "stale/page": "old"})
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		symlink(t, filepath.Join(outside, target), filepath.Join(dir, name))
		_, _, _ = output.Write(dir, plan(files{"a/page": "new"}), nil) // refusing is as good as stepping round the link
		wantFiles(t, outside, files{"page": "mine"})
	}

	parent := testproject.New(t, testproject.Files{"page": "mine"})
	testproject.Write(t, parent, testproject.Files{"out/.docsite-files": "../page\n" + filepath.Join(parent, "page") + "\n.\n"})
	write(t, filepath.Join(parent, "out"), files{"a": ""})
	for _, name := range []string{"../page", "/page", "a/../../page", ""} {
		if _, _, err := output.Write(filepath.Join(parent, "out"), plan(files{name: ""}), nil); err == nil {
			t.Errorf("%q is taken for a file name", name)
		}
	}
	if read(t, parent)["page"] != "mine" {
		t.Error("a file beside the folder has changed")
	}
}

func TestFullDiskLeavesTheLastGoodFiles(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"a": "old", "b": "old", "stale": "old"})
	before := read(t, dir)
	full := output.File{Path: "b", Write: func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, syscall.ENOSPC)
	}}
	if _, _, err := output.Write(dir, append(plan(files{"a": "new", "new/a": "new"}), full), nil); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	if differing := read(t, dir).Differing(before); len(differing) > 0 {
		t.Errorf("%q changed", differing)
	}
}

// Each state is what a write of new/a over old/a leaves when it is killed after one of its steps.
func TestWriteAfterAKilledOneGivesTheCleanResult(t *testing.T) {
	const both = "new/a\nold/a\n"
	for step, state := range map[string]testproject.Files{
		"staging":   {".docsite-files": "old/a\n", "old/a": "old", ".docsite-stage/new/a": "ne", ".docsite-stage/.docsite-files": "n"},
		"listing":   {".docsite-files": both, "old/a": "old", ".docsite-stage/new/a": "new"},
		"removing":  {".docsite-files": both, ".docsite-stage/new/a": "new"},
		"moving in": {".docsite-files": both, "new/a": "new"},
	} {
		for _, next := range []files{{"new/a": "new"}, {"old/a": "old"}, {"old": "", "new": ""}} {
			dir, clean := testproject.New(t, state), t.TempDir()
			if err := os.MkdirAll(filepath.Join(dir, "old"), 0o777); err != nil {
				t.Fatal(err)
			}
			write(t, dir, next)
			write(t, clean, next)
			if differing := read(t, dir).Differing(read(t, clean)); len(differing) > 0 {
				t.Errorf("killed after %s, then %v: %q differ", step, next, differing)
			}
		}
	}
}

func TestWritesAtOnceTakeTurns(t *testing.T) {
	for range 5 {
		dir, sites := filepath.Join(t.TempDir(), "new"), make([]files, 4)
		var writers sync.WaitGroup
		for i := range sites {
			sites[i] = files{}
			for page := range 20 {
				sites[i][fmt.Sprintf("%d/index.html", page+5*i)] = fmt.Sprint(i)
			}
			writers.Go(func() { write(t, dir, sites[i]) })
		}
		writers.Wait()
		last := slices.Index([]string{"0", "1", "2", "3"}, read(t, dir)["15/index.html"])
		wantFiles(t, dir, sites[last])
	}
}

func TestOutputMustBeApartFromTheSources(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"project/content/a.md": ""})
	symlink(t, filepath.Join(dir, "project", "content"), filepath.Join(dir, "link"))
	for out, refused := range map[string]bool{".": true, "project": true, "project/content": true, "project/content/new/deep": true, "project/static": true,
		"link": true, "link/new": true, "project/public": false, "project/content2": false, "other": false} {
		findings := output.CheckApart(filepath.Join(dir, out), filepath.Join(dir, "project", "content"), filepath.Join(dir, "project", "static"))
		if findings.Fails(false) != refused {
			t.Errorf("%s: got %+v", out, findings)
		}
	}
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"file": "old"})
	file := filepath.Join(dir, "file")
	symlink(t, file, filepath.Join(dir, "link"))
	if err := errors.Join(os.Chmod(file, 0o600), output.Replace(filepath.Join(dir, "link"), []byte("new")), output.Replace(filepath.Join(dir, "a", "b"), nil)); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, dir, files{"file": "new", "a/b": ""})
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v and %v", info, err)
	}
}

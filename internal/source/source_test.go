package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/testproject"
)

func link(t *testing.T, dir, name, target string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, filepath.FromSlash(name))); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func listed(dir string) ([]string, diag.List) {
	files, findings := source.List(dir, "static")
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names, findings
}

func TestHiddenFilesAreNotListed(t *testing.T) {
	names, findings := listed(testproject.New(t, testproject.Files{
		"static/b.txt": "", "static/a/_headers": "", "static/.well-known/security.txt": "", "static/.well-known/.env": "",
		"static/.env": "", "static/.git/config": "", "static/b.txt~": "", "static/#b.txt#": "", "static/a/.b.swp": "",
	}))
	if want := []string{"static/.well-known/security.txt", "static/a/_headers", "static/b.txt"}; !slices.Equal(names, want) || findings != nil {
		t.Errorf("got %v, %v", names, findings)
	}
	if names, findings := listed(t.TempDir()); names != nil || findings != nil {
		t.Errorf("a missing folder gave %v, %v", names, findings)
	}
}

func TestLinksInsideTheProjectAreFollowed(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"real/static/a": "", "real/art/logo.svg": ""})
	link(t, dir, "real/static/art", "../art")
	link(t, dir, "real/static/logo.svg", "../art/logo.svg")
	link(t, dir, "project", "real")
	names, findings := listed(filepath.Join(dir, "project"))
	if want := []string{"static/a", "static/art/logo.svg", "static/logo.svg"}; !slices.Equal(names, want) || findings != nil {
		t.Errorf("got %v, %v", names, findings)
	}
}

func TestUnsafeLinksAreRefused(t *testing.T) {
	for target, why := range map[string]string{
		"../../outside/key": "outside the project", "../../outside": "outside the project", "../../project2/key": "outside the project",
		"../hop": "outside the project", "../.env": "hidden", "../.git/config": "hidden",
		".": "holds it", "..": "holds it", "link": "back to itself", "missing": "nowhere",
	} {
		dir := testproject.New(t, testproject.Files{
			"outside/key": "", "project2/key": "", "project/.env": "", "project/.git/config": "", "project/static/a": "",
		})
		link(t, dir, "project/hop", "../outside/key")
		link(t, dir, "project/static/link", target)
		names, findings := listed(filepath.Join(dir, "project"))
		if len(names) != 1 || len(findings) != 1 || findings[0].Pos.File != "static/link" || !strings.Contains(findings[0].Message, why) {
			t.Errorf("a link to %s gave %v, %v", target, names, findings)
		}
	}
}

func TestTheFolderItselfMayNotLeadOutside(t *testing.T) {
	dir := testproject.New(t, testproject.Files{"outside/key": "", "project/a": ""})
	link(t, dir, "project/static", "../outside")
	if names, findings := listed(filepath.Join(dir, "project")); names != nil || len(findings) != 1 {
		t.Errorf("got %v, %v", names, findings)
	}
}

func TestLinksThatDoubleAtEachLevelAreRefused(t *testing.T) {
	const levels = 40
	dir := t.TempDir()
	for i := range levels + 1 {
		testproject.Write(t, dir, testproject.Files{fmt.Sprintf("%d/file", i): ""})
	}
	for i := range levels {
		link(t, dir, fmt.Sprintf("%d/a", i), fmt.Sprintf("../%d", i+1))
		link(t, dir, fmt.Sprintf("%d/b", i), fmt.Sprintf("../%d", i+1))
	}
	link(t, dir, "static", "0")
	if names, findings := listed(dir); len(names) > source.MaxRepeated || len(findings) != 1 || findings[0].Rule != source.Limit {
		t.Errorf("got %d files and %v", len(names), findings)
	}
}

func TestDecode(t *testing.T) {
	const text = "é: 😀\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, little, big} {
		if got, findings := source.Decode("f", []byte(saved)); string(got) != text || findings != nil {
			t.Errorf("%q gave %q, %v", saved, got, findings)
		}
	}
	for saved, want := range map[string]string{"a\né caf\xe9": "f:2:6", "\ufeffcaf\xe9": "f:1:4", "a\x00:\x00": "f:1:2"} {
		_, findings := source.Decode("f", []byte(saved))
		if len(findings) != 1 || findings[0].Rule != source.Encoding || findings[0].Pos.String() != want {
			t.Errorf("%q gave %v", saved, findings)
		}
	}
}

func TestLocatorCountsCharactersInAnyOrder(t *testing.T) {
	locator := source.NewLocator("f", []byte("aé\r\nb\n"))
	for _, c := range []struct {
		offset int
		want   string
	}{{3, "f:1:3"}, {6, "f:2:2"}, {1, "f:1:2"}, {99, "f:3:1"}} {
		if got := locator.At(c.offset).String(); got != c.want {
			t.Errorf("At(%d) = %s, want %s", c.offset, got, c.want)
		}
	}
}

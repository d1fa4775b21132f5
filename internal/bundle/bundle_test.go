package bundle_test

import (
	"strings"
	"testing"

	"docsite/internal/bundle"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/testproject"
	"docsite/internal/testsite"
)

func build(t *testing.T, project testproject.Files) (*bundle.Theme, diag.List) {
	static, _ := source.List(testproject.New(t, project), "static")
	return bundle.Build(static)
}

func filesOf(theme *bundle.Theme) testsite.Files {
	files := testsite.Files{}
	for _, file := range theme.Files {
		files[file.Path] = string(file.Content)
	}
	return files
}

func TestCustomFilesJoinTheThemeUnderNewNames(t *testing.T) {
	plain, _ := build(t, nil)
	custom, findings := build(t, testproject.Files{
		"static/theme/custom.css": "\ufeff@import 'more.CSS';\r\n.mine { background: url(/img/Dot.PNG), url(https://other.example/a.png), url('data:image/gif;base64,AA') }",
		"static/theme/more.CSS":   "@font-face { font-family: Mine; src: url(../font.woff2?v=1#a) }",
		"static/theme/custom.ts":  "import { word } from './word.js';\nconsole.log(word as string);",
		"static/theme/word.ts":    "export const word = 'my word';",
		"static/img/Dot.PNG":      "\x89PNG\x00", "static/font.woff2": "\xff\x00font"})
	if findings != nil {
		t.Fatalf("%+v", findings)
	}
	files := filesOf(custom)
	for name, want := range map[string]string{custom.Stylesheet: "font-family:Mine", custom.Script: "my word"} {
		if _, isOld := filesOf(plain)[name]; isOld || !strings.Contains(files[name], want) {
			t.Errorf("%s keeps its name, or lacks %q", name, want)
		}
	}
	if faults := files.Check("/docs/"); faults != nil || len(files) != len(plain.Files)+2 || len(files.Holding("\xff\x00font")) != 1 {
		t.Errorf("the files are %q, with the faults %q", files.Names(), faults)
	}
	if names := strings.Join(files.Names(), " "); names != strings.ToLower(names) {
		t.Errorf("some hosts would not find %s", names)
	}
}

func TestAccentGivesTheStylesheetANewName(t *testing.T) {
	plain, _ := build(t, nil)
	coloured := plain.WithAccent("#0B6BCB")
	if coloured.Stylesheet == plain.Stylesheet || !strings.Contains(filesOf(coloured)[coloured.Stylesheet], "#0B6BCB") || len(filesOf(plain).Holding("#0B6BCB")) > 0 {
		t.Errorf("the stylesheets are %s and %s", plain.Stylesheet, coloured.Stylesheet)
	}
}

func TestImportsReachOnlyVisibleFilesInStatic(t *testing.T) {
	for _, name := range []string{"../../outside.json", "/../outside.json", "../.hidden.json", "./missing", "a-package", "node:fs"} {
		_, findings := build(t, testproject.Files{"static/theme/custom.ts": "\n/* é */ import a from '" + name + "'; console.log(a);", "outside.json": "1", "static/.hidden.json": "1"})
		if len(findings) != 1 || !findings.Fails(false) || findings[0].Pos.String() != "static/theme/custom.ts:2:23" {
			t.Errorf("%s: got %+v", name, findings)
		}
	}
}

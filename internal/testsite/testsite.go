// Package testsite lets tests read a built site as its visitors do, and finds what is wrong with it.
package testsite

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"docsite/internal/output"
)

// Files maps a path inside a site to the file's content.
type Files map[string]string

// Render returns the files of a plan, without writing them.
func Render(t testing.TB, planned []output.File) Files {
	t.Helper()
	files := make(Files, len(planned))
	for _, file := range planned {
		var content strings.Builder
		if err := file.Write(&content); err != nil {
			t.Fatalf("%s: %v", file.Path, err)
		}
		if _, repeated := files[file.Path]; repeated {
			t.Fatalf("%s is planned twice", file.Path)
		}
		files[file.Path] = content.String()
	}
	return files
}

// Read returns the regular files under dir.
func Read(dir string) (Files, error) {
	files, folder := Files{}, os.DirFS(dir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[name] = string(content)
		return err
	})
}

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Holding returns the paths of the files whose name or content holds the text, in any case.
func (f Files) Holding(text string) []string {
	return slices.DeleteFunc(f.Names(), func(name string) bool {
		return !strings.Contains(strings.ToLower(name+"\n"+f[name]), strings.ToLower(text))
	})
}

// Differing returns the paths that only one of two sites has, or whose content differs.
func (f Files) Differing(other Files) []string {
	all := maps.Clone(f)
	maps.Copy(all, other)
	return slices.DeleteFunc(all.Names(), func(name string) bool {
		mine, here := f[name]
		theirs, there := other[name]
		return here && there && mine == theirs
	})
}

// Parse reads HTML as a browser does.
func Parse(text string) *goquery.Selection {
	document, _ := goquery.NewDocumentFromReader(strings.NewReader(text)) // only a failed read can fail, and this is memory
	return document.Selection
}

var viewer = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote), goldmark.WithRendererOptions(html.WithUnsafe()))

// ViewMarkdown returns the HTML that a viewer shows which trusts the Markdown that it is given.
func ViewMarkdown(text string) string {
	var out strings.Builder
	_ = viewer.Convert([]byte(text), &out)
	return out.String()
}

// Texts returns the words of each selected element, with single spaces between them.
func Texts(selection *goquery.Selection) []string {
	return selection.Map(func(_ int, element *goquery.Selection) string {
		return strings.Join(strings.Fields(element.Text()), " ")
	})
}

// Attributes returns an attribute of each selected element.
func Attributes(selection *goquery.Selection, name string) []string {
	return selection.Map(func(_ int, element *goquery.Selection) string { return element.AttrOr(name, "") })
}

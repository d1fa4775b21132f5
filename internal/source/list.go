// Package source finds a project's files and reads them as text. It never writes, and it
// never lists a hidden file or one that a symbolic link fetches from outside the project.
package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"docsite/internal/diag"
)

// File is one regular file.
type File struct {
	Name string // as findings show it: from the project's folder, with forward slashes
	Path string // where to open it
}

// List returns the files under folder in the project at dir, in order of name.
// A folder that does not exist holds none.
func List(dir, folder string) ([]File, diag.List) {
	w := walk(dir, folder)
	return w.files, w.findings
}

// Places returns the path of folder, and of whatever the symbolic links in it lead to.
func Places(dir, folder string) []string {
	return append([]string{filepath.Join(dir, folder)}, walk(dir, folder).targets...)
}

func walk(dir, folder string) walker {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	var info fs.FileInfo
	if err == nil {
		info, err = os.Lstat(filepath.Join(root, folder))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return walker{}
	}
	if err != nil {
		return walker{findings: diag.List{unreadable(folder, err)}}
	}
	w := walker{root: root, listed: map[string]bool{}}
	w.visit(File{Name: folder, Path: filepath.Join(root, folder)}, info.Mode().Type(), nil)
	return w
}

// Hidden reports whether a file or folder name is never read: dotfiles, and editors' leftovers.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".well-known" ||
		strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}

// MaxRepeated is how many files and folders symbolic links may list a second time. It stops
// links that branch into one another from multiplying a folder without end.
const MaxRepeated = 10_000

type walker struct {
	root     string
	files    []File
	targets  []string // of the links that were followed
	findings diag.List
	listed   map[string]bool // the folders that have been read
	repeated int
}

func (w *walker) visit(file File, mode fs.FileMode, parents []string) {
	switch {
	case w.repeated > MaxRepeated:
	case mode&fs.ModeSymlink != 0:
		w.follow(file, parents)
	case mode.IsRegular():
		w.files = append(w.files, file)
	case mode.IsDir():
		entries, err := os.ReadDir(file.Path)
		if err != nil {
			w.findings.Add(unreadable(file.Name, err))
		}
		if w.listed[file.Path] {
			if w.repeated += 1 + len(entries); w.repeated > MaxRepeated {
				w.findings.Add(Limit.At(diag.Pos{File: file.Name}, "symbolic links repeat more than %d files", MaxRepeated).
					WithFix("link to each folder once"))
			}
		}
		w.listed[file.Path] = true
		for _, entry := range entries {
			if !Hidden(entry.Name()) {
				child := File{Name: file.Name + "/" + entry.Name(), Path: filepath.Join(file.Path, entry.Name())}
				w.visit(child, entry.Type(), append(parents, file.Path))
			}
		}
	}
}

func (w *walker) follow(link File, parents []string) {
	refuse := func(why string) {
		w.findings.Add(unsafeLink.At(diag.Pos{File: link.Name}, "this symbolic link %s", why))
	}
	target, err := filepath.EvalSymlinks(link.Path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(target)
	}
	if err != nil {
		refuse("leads nowhere, or back to itself")
		return
	}
	inside, err := filepath.Rel(w.root, target)
	switch {
	case err != nil || !filepath.IsLocal(inside):
		refuse("leads outside the project")
	case inside == "." || slices.Contains(parents, target):
		refuse("leads to a folder that holds it")
	case slices.ContainsFunc(strings.Split(filepath.ToSlash(inside), "/"), Hidden):
		refuse("leads to a hidden file")
	default:
		w.targets = append(w.targets, target)
		w.visit(File{Name: link.Name, Path: target}, info.Mode().Type(), parents)
	}
}

package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"docsite/internal/diag"
)

var (
	foreignFile = &diag.Rule{ID: "output-conflict", Severity: diag.Error,
		Reason: "docsite overwrites only files that it wrote.",
		Fix:    "move or delete it, or choose another folder with --out"}
	holdsSources = &diag.Rule{ID: "output-folder", Severity: diag.Error,
		Reason: "Output among the sources could overwrite them, or be read back as input.",
		Fix:    "choose a folder of its own with --out, such as public"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{foreignFile, holdsSources}

// CheckApart reports an output folder that is, holds or lies inside one of the source folders.
func CheckApart(dir string, sources ...string) diag.List {
	for _, source := range sources {
		if within(source, dir) || within(dir, source) {
			return diag.List{holdsSources.At(diag.Pos{File: dir}, "the output folder overlaps the sources in %s", source)}
		}
	}
	return nil
}

// within compares folders by identity, which sees through links and letter case.
func within(inner, outer string) bool {
	inner, innerErr := filepath.Abs(inner)
	outer, outerErr := filepath.Abs(outer)
	if innerErr != nil || outerErr != nil {
		return false
	}
	outerInfo, _ := os.Stat(outer)
	for {
		if resolved, err := filepath.EvalSymlinks(inner); err == nil {
			inner = resolved
		}
		if info, err := os.Stat(inner); inner == outer || err == nil && outerInfo != nil && os.SameFile(info, outerInfo) {
			return true
		}
		if filepath.Dir(inner) == inner {
			return false
		}
		inner = filepath.Dir(inner)
	}
}

// folder is what the output folder holds before a write.
type folder struct {
	list     []byte
	present  map[string]bool // the listed files that are still there
	stale    []string        // the listed files that are no longer wanted
	findings diag.List
}

func survey(root *os.Root, files []File) (folder, error) {
	list, err := root.ReadFile(listName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return folder{}, fmt.Errorf("cannot read the list of written files: %w", err)
	}
	f := folder{list: list, present: map[string]bool{}}
	entries, err := os.ReadDir(root.Name())
	if err != nil || len(entries) == 0 || len(entries) == 1 && entries[0].Name() == lockName {
		return f, err
	}
	s := surveyor{folder: &f, dir: root.Name(), listed: map[string]bool{}, wanted: map[string]bool{}, folders: map[string]bool{}}
	exact := make(map[string]bool, len(files))
	for _, file := range files {
		exact[file.Path] = true
		s.wanted[strings.ToLower(file.Path)] = true
		addFolders(s.folders, strings.ToLower(file.Path))
	}
	s.visited = map[string]bool{}
	for line := range strings.Lines(string(list)) {
		if name := strings.TrimRight(line, "\r\n"); fs.ValidPath(name) && !s.listed[name] {
			s.listed[name] = true
			if !exact[name] {
				f.stale = append(f.stale, name)
				addFolders(s.visited, name)
			}
		}
	}
	return f, s.visit("", entries, false)
}

func addFolders(folders map[string]bool, name string) {
	for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
		folders[dir] = true
	}
}

// surveyor compares names in lower case, since the folder's file system may.
type surveyor struct {
	*folder
	dir             string
	listed          map[string]bool
	wanted, folders map[string]bool
	visited         map[string]bool // further folders to look into, for stale files
}

func (s *surveyor) visit(prefix string, entries []os.DirEntry, inTheWay bool) error {
	for _, entry := range entries {
		name := prefix + entry.Name()
		lower := strings.ToLower(name)
		blocked := inTheWay || s.wanted[lower]
		switch {
		case entry.IsDir() && (blocked || s.folders[lower] || s.visited[name]):
			children, err := os.ReadDir(filepath.Join(s.dir, name))
			if err == nil && blocked && len(children) == 0 && !s.visited[name] {
				s.findings.Add(foreignFile.At(diag.Pos{File: filepath.Join(s.dir, name)}, "docsite did not make this folder, and it is in the way"))
			}
			if err == nil {
				err = s.visit(name+"/", children, blocked)
			}
			if err != nil {
				return err
			}
		case entry.Type().IsRegular() && s.listed[name]:
			s.present[name] = true
		case !entry.IsDir() && (blocked || s.folders[lower]):
			s.findings.Add(foreignFile.At(diag.Pos{File: filepath.Join(s.dir, name)}, "docsite did not write this file, and it is in the way"))
		}
	}
	return nil
}

func writeList(root *os.Root, current []byte, paths []string) error {
	list := []byte(strings.Join(paths, "\n") + "\n")
	if bytes.Equal(list, current) {
		return nil
	}
	staged := path.Join(stageName, listName)
	if err := root.WriteFile(staged, list, 0o666); err != nil {
		return err
	}
	return root.Rename(staged, listName)
}

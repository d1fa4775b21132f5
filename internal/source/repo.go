package source

import (
	"os"
	"path/filepath"
	"sync"
)

// RepoPaths returns a function that names a finding's file from the root of the git repository
// that holds the project at dir, or from the working folder where there is none.
func RepoPaths(dir string) func(name string) string {
	folders := sync.OnceValues(func() (string, string) { return resolved(dir), repoRoot(resolved(dir)) })
	return func(name string) string {
		project, root := folders()
		path := filepath.FromSlash(name)
		// A file that the command line named starts from the working folder.
		if inProject := filepath.Join(project, path); filepath.IsAbs(path) || !exists(inProject) && exists(path) {
			path = resolved(path)
		} else {
			path = inProject
		}
		if inside, err := filepath.Rel(root, path); err == nil {
			path = inside
		}
		return filepath.ToSlash(path)
	}
}

func repoRoot(dir string) string {
	for ; !exists(filepath.Join(dir, ".git")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return resolved(".")
		}
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// resolved returns the absolute path without symbolic links, as far as that can be known.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

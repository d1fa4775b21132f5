// Package output writes a set of files into a folder that people may use too.
//
// It overwrites and removes only files that it wrote, which it lists in the folder. Whatever is
// new or changed is first written to a staging folder and then renamed into place, so a failure
// leaves the last good files as they were, and no file is ever half-written.
package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"docsite/internal/diag"
)

// The names that this package keeps for itself in the folder.
const (
	listName  = ".docsite-files"
	lockName  = ".docsite-lock"
	stageName = ".docsite-stage"
)

// File is one file to write. Write may run beside that of other files.
type File struct {
	Path  string // inside the folder, with forward slashes
	Write func(io.Writer) error

	// Follow, where it is set, takes the place of Write for a file that is made from the others as
	// they are written. wait lets them get ahead, and reports whether any is still to come.
	Follow func(w io.Writer, wait func() bool) error
}

// Bytes returns a File with fixed content.
func Bytes(path string, content []byte) File { return Lazy(path, func() []byte { return content }) }

// Lazy returns a File whose content is made when it is written.
func Lazy(path string, content func() []byte) File {
	return File{Path: path, Write: func(w io.Writer) error {
		_, err := w.Write(content())
		return err
	}}
}

// Result counts what Write did.
type Result struct {
	Written, Unchanged, Removed int
	Largest                     string // the path of the largest file
	LargestSize, Size           int64
}

// Write makes dir hold the files, and none of those that it wrote before. It tells progress, unless
// that is nil, how many more files are done. With findings, nothing has been written.
func Write(dir string, files []File, progress func(done int)) (Result, diag.List, error) {
	for _, file := range files {
		if !fs.ValidPath(file.Path) || !filepath.IsLocal(filepath.FromSlash(file.Path)) {
			return Result{}, nil, fmt.Errorf("%q is not a legal file name here", file.Path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Result{}, nil, fmt.Errorf("cannot make the output folder: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Result{}, nil, fmt.Errorf("cannot open the output folder: %w", err)
	}
	defer root.Close()

	// A folder that is refused on the first try should not even gain a lock file.
	if _, err := root.Lstat(lockName); err != nil {
		before, err := survey(root, files)
		if _, unlocked := root.Lstat(lockName); unlocked != nil && (err != nil || before.findings != nil) {
			return Result{}, before.findings, err
		}
	}
	lock, err := acquire(root)
	if err != nil {
		return Result{}, nil, fmt.Errorf("cannot lock the output folder: %w", err)
	}
	defer lock.Close()

	before, err := survey(root, files)
	if err != nil || before.findings != nil {
		return Result{}, before.findings, err
	}
	result, err := update(root, before, files, progress)
	return result, nil, errors.Join(err, root.RemoveAll(stageName))
}

// acquire waits until no other process writes to the folder.
func acquire(root *os.Root) (*flock.Flock, error) {
	// Making the file through root refuses a link that leads outside.
	file, err := root.OpenFile(lockName, os.O_CREATE|os.O_RDONLY, 0o666)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(root.Name(), lockName))
	return lock, errors.Join(file.Close(), lock.Lock())
}

func update(root *os.Root, before folder, files []File, progress func(int)) (Result, error) {
	if err := errors.Join(root.RemoveAll(stageName), root.Mkdir(stageName, 0o777)); err != nil {
		return Result{}, err
	}
	result, err := stage(root.Name(), before.present, files, progress)
	if err != nil {
		return Result{}, err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	// The list names a file before it appears and until it is gone, so a run that is killed orphans none.
	if err := writeList(root, before.list, slices.Concat(paths, before.stale)); err != nil {
		return Result{}, err
	}
	if result.Removed, err = remove(root, before); err != nil {
		return Result{}, err
	}
	if err := moveIn(root, "."); err != nil || len(before.stale) == 0 {
		return result, err
	}
	return result, writeList(root, nil, paths)
}

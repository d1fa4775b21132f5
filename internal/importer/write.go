package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"docsite/internal/catalog"
)

// These are hidden, so the catalog never includes what an import that was killed leaves behind.
const (
	lockName  = ".docsite-import.lock"
	stageName = ".docsite-import"
)

// exclusively runs work while no other import runs in the project, and leaves nothing of its own.
func exclusively(dir string, work func() error) error {
	path := filepath.Join(dir, lockName)
	if _, err := os.Lstat(dir); err != nil {
		defer os.Remove(dir) // succeeds only if the import wrote nothing
	}
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is in the way: remove it", path)
		}
		lock := flock.New(path)
		if err := lock.Lock(); err != nil {
			return err
		}
		// The import before this one removes the file, and a lock on a removed file keeps nobody out.
		held, _ := lock.Stat()
		if now, err := os.Stat(path); err == nil && os.SameFile(held, now) {
			err = work()
			isRemoved := os.Remove(path) == nil
			if err = errors.Join(err, lock.Unlock()); !isRemoved {
				_ = os.Remove(path) // Windows removes a file only once nobody has it open
			}
			return err
		}
		if err := lock.Unlock(); err != nil {
			return err
		}
	}
}

// write puts every new content on the disk before the first file is replaced, so a full disk changes none.
func write(dir string, changes []Change) (err error) {
	folder := filepath.Join(dir, catalog.Folder)
	stage := filepath.Join(folder, stageName)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(folder) // succeeds only if no file arrived
	}
	if len(changes) == 0 {
		_ = os.RemoveAll(stage) // there may be no folder to remove it from
		return nil
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	if err := errors.Join(os.RemoveAll(stage), os.MkdirAll(stage, 0o777)); err != nil {
		return err
	}
	staged := func(i int) string { return filepath.Join(stage, strconv.Itoa(i)) }
	for i, change := range changes {
		if err := change.stage(staged(i)); err != nil {
			return fmt.Errorf("cannot write %s, so the catalog is as it was: %w", change.Name, err)
		}
	}
	for i, change := range changes {
		if change.New == nil {
			err = os.Remove(change.path)
		} else {
			err = os.Rename(staged(i), change.path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c Change) stage(path string) error {
	if c.New == nil {
		return nil
	}
	info, err := os.Lstat(c.path)
	if c.Old == nil && err == nil {
		return fs.ErrExist
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(c.New)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil || c.Old == nil {
		return err
	}
	if now, err := os.ReadFile(c.path); err != nil || info == nil || !bytes.Equal(now, c.Old) {
		return errors.New("it was changed during the import")
	}
	return os.Chmod(path, info.Mode().Perm())
}

package output

import (
	"bytes"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// Replace gives one file its content, or leaves it as it was. A file that already has the content
// is not touched. It follows a link, and keeps the permissions of the file that it replaces.
func Replace(path string, content []byte) error {
	info, err := os.Stat(path)
	exists := err == nil
	if exists && !info.Mode().IsRegular() {
		// Renaming would put a file in the place of a pipe or a device.
		return os.WriteFile(path, content, 0o666)
	}
	if exists {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		if info.Size() == int64(len(content)) {
			if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
				return nil
			}
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), ".docsite-"+rand.Text())
	err = os.WriteFile(temporary, content, 0o666)
	if err == nil && exists {
		err = os.Chmod(temporary, info.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		if removal := os.Remove(temporary); !errors.Is(removal, os.ErrNotExist) {
			return errors.Join(err, removal)
		}
	}
	return err
}

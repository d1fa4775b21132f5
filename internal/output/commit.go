package output

import (
	"io/fs"
	"os"
	"path"
)

// remove deletes the stale files, and the folders that this leaves empty.
func remove(root *os.Root, before folder) (int, error) {
	removed := 0
	for _, name := range before.stale {
		if before.present[name] {
			if err := root.Remove(name); err != nil {
				return removed, err
			}
			removed++
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			// Remove refuses a folder that holds something, but would take a file or a link.
			if info, err := root.Lstat(dir); err == nil && (!info.IsDir() || root.Remove(dir) != nil) {
				break
			}
		}
	}
	return removed, nil
}

// moveIn renames what is staged under dir into place. A new folder moves as a whole.
func moveIn(root *os.Root, dir string) error {
	entries, err := fs.ReadDir(root.FS(), path.Join(stageName, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if info, statErr := root.Lstat(name); statErr == nil && info.IsDir() && entry.IsDir() {
			err = moveIn(root, name)
		} else {
			err = root.Rename(path.Join(stageName, name), name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

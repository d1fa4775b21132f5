package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"docsite/internal/site"
	"docsite/internal/source"
)

// A save is often several steps. A burst ends after a pause, or at the latest after longestBurst.
const (
	pause        = 8 * time.Millisecond
	longestBurst = 500 * time.Millisecond
)

// watcher waits for one change to a project's sources. Each plan gets a new one, so that no watch
// outlives the renaming of its folder. Folders are watched, since editors replace files.
type watcher struct {
	*fsnotify.Watcher
	root    string
	folders map[string]bool // everything in these is a source
	steps   map[string]bool // the sources outside those, and the folders on the way to them
}

func watch(dir string) (*watcher, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the project: %w", err)
	}
	w := &watcher{root: root, folders: map[string]bool{}, steps: map[string]bool{}}
	if w.Watcher, err = fsnotify.NewWatcher(); err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	for _, folder := range site.Folders {
		if err := w.addSource(filepath.Join(root, folder)); err != nil {
			w.Close()
			if errors.Is(err, syscall.ENOSPC) {
				err = errors.New("the project has more folders than the system's limit: raise fs.inotify.max_user_watches")
			}
			return nil, fmt.Errorf("cannot watch for changes: %w", err)
		}
	}
	return w, nil
}

// addSource watches a file or a folder of the project, which need not exist yet.
func (w *watcher) addSource(path string) error {
	if inside, err := filepath.Rel(w.root, path); err != nil || inside == "." || !filepath.IsLocal(inside) {
		return nil
	}
	for step := path; step != w.root; step = filepath.Dir(step) {
		w.steps[step] = true
		if err := unlessUnreadable(w.Add(filepath.Dir(step))); err != nil {
			return err
		}
	}
	return filepath.WalkDir(path, w.visit)
}

func (w *watcher) visit(path string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil:
		return unlessUnreadable(err)
	case entry.IsDir() && (source.Hidden(entry.Name()) || w.folders[path]):
		return fs.SkipDir
	case entry.IsDir():
		w.folders[path] = true
		return unlessUnreadable(w.Add(path))
	case entry.Type()&fs.ModeSymlink != 0 && !source.Hidden(entry.Name()):
		return w.addTarget(path)
	}
	return nil
}

// addTarget watches what a link leads to, or where that would appear.
func (w *watcher) addTarget(link string) error {
	target, err := filepath.EvalSymlinks(link)
	if err == nil {
		return w.addSource(target)
	}
	if target, _ = os.Readlink(link); !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(link), target)
	}
	if w.steps[target] {
		return nil // the links form a loop
	}
	return w.addSource(target)
}

// unlessUnreadable leaves to the plan what it reports as a finding, or what has just gone.
func unlessUnreadable(err error) error {
	for _, passing := range []error{fs.ErrNotExist, fs.ErrPermission, syscall.ENOTDIR, syscall.ELOOP} {
		if errors.Is(err, passing) {
			return nil
		}
	}
	return err
}

// wait returns after a burst of changes, or when the context ends. It ends the watch.
func (w *watcher) wait(ctx context.Context) {
	// Closing takes the system longer than a small plan does.
	defer func() { go w.Close() }()
	var paused, tooLong <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			if !w.matters(event) {
				continue
			}
		case <-w.Errors: // events were lost
		case <-paused:
			return
		case <-tooLong:
			return
		case <-ctx.Done():
			return
		}
		if paused = time.After(pause); tooLong == nil {
			tooLong = time.After(longestBurst)
		}
	}
}

// matters leaves out attributes, which indexers and backup programs touch all the time.
func (w *watcher) matters(event fsnotify.Event) bool {
	return event.Op != fsnotify.Chmod && !source.Hidden(filepath.Base(event.Name)) &&
		(w.folders[filepath.Dir(event.Name)] || w.steps[event.Name])
}

package diff

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/published"
	"docsite/internal/site"
	"docsite/internal/source"
)

// Side is one of the two things that are compared.
type Side struct {
	Site     *published.Site // nil when it has errors
	Findings diag.List       // of reading it
	Dir      string          // the folder that the positions start from; "" for a revision
	IsAbsent bool            // the revision is from before the project had a catalog
}

// Open reads a project's folder, a built site or its errors.json, or else the project at dir as it
// is in a git revision.
func Open(ctx context.Context, dir, name string) (*Side, error) {
	info, err := os.Stat(name)
	switch file := filepath.Join(name, published.FileName); {
	case err == nil && info.IsDir() && exists(filepath.Join(name, catalog.Folder)):
		return OpenProject(name), nil
	case err == nil && info.IsDir() && exists(file):
		return openPublished(file), nil
	case err == nil && !info.IsDir() && filepath.Ext(name) == ".json":
		return openPublished(name), nil
	}
	// A branch may share its name with a file or a folder that is no side.
	side, gitErr := openRevision(ctx, dir, name)
	switch {
	case gitErr == nil || err != nil:
		return side, gitErr
	case info.IsDir():
		return nil, fmt.Errorf("the folder %s holds neither catalog/ nor errors.json", name)
	}
	return openPublished(name), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// OpenProject reads the project at dir.
func OpenProject(dir string) *Side {
	addresses, findings := site.Addresses(dir)
	return &Side{Site: addresses, Findings: findings, Dir: dir}
}

func openPublished(path string) *Side {
	side := &Side{Dir: "."}
	data, findings := source.File{Name: filepath.ToSlash(path), Path: path}.Bytes(published.MaxSize)
	if side.Findings = findings; findings == nil {
		side.Site, side.Findings = published.Read(filepath.ToSlash(path), data)
	}
	return side
}

func openRevision(ctx context.Context, dir, name string) (*Side, error) {
	repo := repository{dir}
	treeID, err := repo.projectTree(ctx, name)
	if err != nil {
		return nil, err
	}
	copied, err := os.MkdirTemp("", "docsite-diff-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(copied)
	root, err := os.OpenRoot(copied)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if treeID != "" {
		if err := repo.extract(ctx, treeID, site.Folders, root); err != nil {
			return nil, err
		}
	}
	if _, err := root.Lstat(catalog.Folder); err != nil {
		empty, _ := catalog.Merge(nil)
		return &Side{Site: &published.Site{Catalog: empty}, IsAbsent: true}, nil
	}
	side := OpenProject(copied)
	side.Dir = ""
	return side, nil
}

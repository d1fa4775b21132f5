// Package starter writes a new project, and knows that project's made-up API again.
// It only creates files: one that exists is never changed.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/source"
)

//go:embed all:project
var project embed.FS

// SchemaFile stands outside catalog/, where it would be read as part of the catalog.
const SchemaFile = "catalog.schema.json"

const content = "content"

// ExampleCatalog is the catalog file of the made-up API.
const ExampleCatalog = catalog.Folder + "/example.yaml"

// Example lists the files of the made-up API. Each refers only to those after it.
var Example = []string{content + "/retrying.md", content + "/errors/revision_mismatch.md", ExampleCatalog}

// ErrHasCatalog says that a folder is a project already.
var ErrHasCatalog = errors.New("there is a catalog already")

// Result names the files of a new project, from its folder.
type Result struct {
	Created []string
	Kept    []string // what was there, and stands in the place of the starter's
}

func text(name string) []byte {
	if name == SchemaFile {
		return []byte(catalog.JSONSchema().Indented() + "\n")
	}
	data, _ := project.ReadFile("project/" + name)
	return data
}

// Create starts a project in dir, which need not exist. After an error it leaves nothing of its own.
func Create(dir string) (Result, error) {
	if files, _ := catalog.Files(dir); len(files) > 0 {
		return Result{}, ErrHasCatalog
	}
	var result Result
	// The catalog comes last, so a run that is killed before it can be repeated.
	names := slices.Concat([]string{".gitignore", SchemaFile, content + "/index.md"}, Example, []string{catalog.Folder + "/site.yaml"})
	if pages, _ := source.List(dir, content); len(pages) > 0 {
		// One of them may have the address of a starter page, under another name.
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, content+"/") })
		result.Kept = []string{content + "/"}
	}
	var made journal
	for _, name := range names {
		switch err := made.create(dir, name); {
		case err == nil:
			result.Created = append(result.Created, name)
		case errors.Is(err, fs.ErrExist) && path.Dir(name) == ".":
			result.Kept = append(result.Kept, name)
		default:
			return Result{}, errors.Join(fmt.Errorf("cannot create %s, so nothing was written: %w", name, err), made.undo())
		}
	}
	return result, nil
}

// journal holds the folders and files that were made, in order.
type journal []string

func (j *journal) create(dir, name string) error {
	if err := j.makeFolder(filepath.Join(dir, path.Dir(name)), dir); err != nil {
		return err
	}
	at := filepath.Join(dir, name)
	file, err := os.OpenFile(at, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*j = append(*j, at)
	_, err = file.Write(text(name))
	return errors.Join(err, file.Close())
}

// makeFolder refuses a link inside the project, since it may lead anywhere.
func (j *journal) makeFolder(folder, dir string) error {
	if parent := filepath.Dir(folder); parent != folder {
		if err := j.makeFolder(parent, dir); err != nil {
			return err
		}
	}
	stat := os.Stat
	if inside, err := filepath.Rel(dir, folder); err == nil && inside != "." && filepath.IsLocal(inside) {
		stat = os.Lstat
	}
	if info, err := stat(folder); err == nil && info.IsDir() {
		return nil
	} else if err == nil {
		return fmt.Errorf("%s is not a folder", folder)
	}
	err := os.Mkdir(folder, 0o777)
	if err == nil {
		*j = append(*j, folder)
	}
	return err
}

func (j *journal) undo() (err error) {
	for _, made := range slices.Backward(*j) {
		err = errors.Join(err, os.Remove(made))
	}
	return err
}

// UntouchedExample returns the content of each file of Example that is still in the project at dir.
// Once one is edited they are the team's own, and it returns none.
func UntouchedExample(dir string) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range Example {
		file := source.File{Name: name, Path: filepath.Join(dir, name)}
		if _, err := os.Lstat(file.Path); err != nil {
			continue
		}
		// Git may have changed the line endings.
		now, _ := file.Text()
		if !bytes.Equal(bytes.ReplaceAll(now, []byte("\r\n"), []byte("\n")), text(name)) {
			return nil
		}
		files[name] = now
	}
	return files
}

// Opening returns what a new file in the catalog of the project at dir starts with: the line that
// points editors at the project's schema, where it has one.
func Opening(dir string) []byte {
	if _, err := os.Stat(filepath.Join(dir, SchemaFile)); err != nil {
		return nil
	}
	return []byte("# yaml-language-server: $schema=../" + SchemaFile + "\n")
}

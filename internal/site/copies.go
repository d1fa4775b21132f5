package site

import (
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"docsite/internal/bundle"
	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/hosting"
	"docsite/internal/output"
	"docsite/internal/source"
)

// copied is a file of the project that is published as it is.
type copied struct {
	source.File
	path     string
	isWanted atomic.Bool
}

var imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico"}

// planCopies takes static/ and the images in content/. Any other file in content/ may be a
// note or a backup, and is published only once a page links to it.
func (s *Site) planCopies(attachments, static []source.File) {
	s.copies, s.own = map[string]*copied{}, map[string]string{}
	add := func(file source.File, at string, isWanted bool) {
		s.copies[file.Name] = &copied{File: file, path: at}
		s.copies[file.Name].isWanted.Store(isWanted)
	}
	for _, file := range attachments {
		folder, name := path.Split(inContent(file.Name))
		add(file, s.named(strings.TrimSuffix(folder, "/"))+name, slices.Contains(imageTypes, strings.ToLower(path.Ext(name))))
	}
	s.withholdImages(attachments)
	for _, file := range static {
		switch at := strings.TrimPrefix(file.Name, StaticFolder+"/"); {
		case at == hosting.HeadersFile || at == hosting.RedirectsFile:
			text, findings := file.Text()
			s.own[at] = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
			s.findings.Add(findings...)
		case !strings.HasPrefix(file.Name, bundle.Sources):
			add(file, at, true)
		}
	}
}

// wantedCopies returns the files to copy, in order of name.
func (s *Site) wantedCopies() []*copied {
	var wanted []*copied
	for _, file := range s.copies {
		if file.isWanted.Load() {
			wanted = append(wanted, file)
		}
	}
	slices.SortFunc(wanted, func(a, b *copied) int { return strings.Compare(a.Name, b.Name) })
	return wanted
}

// Copies returns the files that are published as they are.
func (s *Site) Copies() []output.File {
	var files []output.File
	for _, file := range s.wantedCopies() {
		files = append(files, file.output())
	}
	return files
}

func (c *copied) output() output.File {
	return output.File{Path: c.path, Write: func(w io.Writer) error {
		file, err := os.Open(c.Path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}}
}

// isPortable reports whether every system takes the path.
func isPortable(name string) bool {
	const longest = 800 // macOS takes 1,024 bytes, with the output folder's own path
	if len(name) > longest || !utf8.ValidString(name) {
		return false
	}
	for step := range strings.SplitSeq(name, "/") {
		if step == "" || len(step) > 255 || strings.ContainsAny(step, `<>:"\|?*`) || strings.ContainsFunc(step, func(c rune) bool { return c < ' ' }) ||
			strings.TrimRight(step, ". ") != step || catalog.IsDeviceName(strings.ToLower(step)) {
			return false
		}
	}
	return true
}

func (s *Site) addCopies(paths *claims) {
	for _, file := range s.wantedCopies() {
		pos := diag.Pos{File: file.Name}
		if !isPortable(file.path) {
			s.findings.Add(fileName.At(pos, "not every system takes this file's name"))
		} else if other := paths.claim(file.path, file.Name); other != "" {
			s.findings.Add(addressTaken.At(pos, "this file and %s both claim /%s", other, file.path))
		} else {
			s.Files = append(s.Files, file.output())
		}
	}
}

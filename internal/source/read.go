package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"docsite/internal/diag"
)

// MaxSize is the most bytes that a catalog file, a page or an imported file may hold.
const MaxSize = 64 << 20

// Bytes reads the file as it is, unless it holds more than limit bytes.
func (f File) Bytes(limit int64) ([]byte, diag.List) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, diag.List{unreadable(f.Name, err)}
	}
	defer file.Close()
	info, err := file.Stat()
	var data bytes.Buffer
	if err == nil && info.Size() <= limit {
		data.Grow(int(info.Size()) + bytes.MinRead)
		// A pipe has no size, so the limit holds while reading too.
		_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	}
	if err != nil {
		return nil, diag.List{unreadable(f.Name, err)}
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, diag.List{Limit.At(diag.Pos{File: f.Name}, "the file is larger than %d MiB", limit>>20).
			WithFix("split it into smaller files")}
	}
	return data.Bytes(), nil
}

// Text reads the file as UTF-8 without a byte order mark.
func (f File) Text() ([]byte, diag.List) {
	data, findings := f.Bytes(MaxSize)
	if findings != nil {
		return nil, findings
	}
	return Decode(f.Name, data)
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into UTF-8 without one.
func Decode(name string, data []byte) ([]byte, diag.List) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return text, nil
	}
	bad := bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	return nil, diag.List{Encoding.At(NewLocator(name, text).At(max(bad, 0)), "the file is not UTF-8 text")}
}

// Excerpts lets findings quote the files of the project at dir.
func Excerpts(dir string) diag.Sources {
	return func(name string) string {
		path := filepath.FromSlash(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return ""
		}
		text, _ := File{Name: name, Path: path}.Text()
		return string(text)
	}
}

func unreadable(name string, err error) diag.Finding {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Unreadable.At(diag.Pos{File: name}, "cannot read it: %v", err)
}

// Locator turns byte offsets in a text into positions. Offsets in rising order cost one pass in all.
type Locator struct {
	text   []byte
	offset int
	pos    diag.Pos
}

// NewLocator returns a Locator for the text of the named file.
func NewLocator(name string, text []byte) *Locator {
	return &Locator{text: text, pos: diag.Pos{File: name, Line: 1, Column: 1}}
}

// At returns the position of the byte at offset.
func (l *Locator) At(offset int) diag.Pos {
	offset = min(offset, len(l.text))
	if offset < l.offset {
		*l = *NewLocator(l.pos.File, l.text)
	}
	passed := l.text[l.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		l.pos.Line += bytes.Count(passed, []byte{'\n'})
		l.pos.Column, passed = 1, passed[last+1:]
	}
	l.pos.Column += utf8.RuneCount(passed)
	l.offset = offset
	return l.pos
}

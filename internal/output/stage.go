package output

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"docsite/internal/parallel"
)

// stage renders the files in parallel, and writes those that differ from the folder's.
func stage(dir string, present map[string]bool, files []File, progress func(int)) (Result, error) {
	var mutex sync.Mutex
	var result Result
	var failure error
	run := func(batch []File) {
		mutex.Lock()
		failed := failure != nil
		mutex.Unlock()
		if failed {
			return
		}
		done, err := stageBatch(dir, present, batch)
		mutex.Lock()
		defer mutex.Unlock()
		failure = cmp.Or(failure, err)
		result.add(done)
		if progress != nil {
			progress(len(batch))
		}
	}
	var followers sync.WaitGroup
	finished := make(chan struct{})
	wait := func() bool {
		select {
		case <-finished:
			return false
		case <-time.After(5 * time.Millisecond):
			return true
		}
	}
	others := make([]File, 0, len(files))
	for _, file := range files {
		if file.Follow == nil {
			others = append(others, file)
			continue
		}
		file.Write = func(w io.Writer) error { return file.Follow(w, wait) }
		followers.Go(func() { run([]File{file}) })
	}
	batches := batchByFolder(others)
	parallel.Each(len(batches), func(index int) { run(batches[index]) })
	close(finished)
	followers.Wait()
	return result, failure
}

func (r *Result) add(more Result) {
	r.Written += more.Written
	r.Unchanged += more.Unchanged
	r.Size += more.Size
	if more.LargestSize > r.LargestSize {
		r.Largest, r.LargestSize = more.Largest, more.LargestSize
	}
}

// batchByFolder keeps neighbours in one folder on one core, since they tend to share their work.
// Files at the top are the large ones, and go one by one.
func batchByFolder(files []File) [][]File {
	const most = 8
	var batches [][]File
	start := 0
	for i := 1; i <= len(files); i++ {
		dir, _ := path.Split(files[start].Path)
		if i < len(files) && dir != "" && i-start < most {
			if next, _ := path.Split(files[i].Path); next == dir {
				continue
			}
		}
		batches, start = append(batches, files[start:i]), i
	}
	return batches
}

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

func stageBatch(dir string, present map[string]bool, files []File) (Result, error) {
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	var result Result
	folderMade := false
	for _, file := range files {
		w := &changeWriter{staged: filepath.Join(dir, stageName, file.Path), folderMade: &folderMade}
		if present[file.Path] {
			// A file that cannot be read is simply replaced.
			w.old, _ = open(filepath.Join(dir, file.Path), syscall.O_RDONLY)
		}
		buffer.Reset(w)
		err := file.Write(buffer)
		if err == nil {
			err = buffer.Flush()
		}
		if err = errors.Join(err, w.finish()); err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == w.staged {
				err = pathErr.Err
			}
			return result, fmt.Errorf("cannot write %s: %w", filepath.Join(dir, file.Path), err)
		}
		done := Result{Written: 1, Largest: file.Path, LargestSize: w.size, Size: w.size}
		if w.out == nil {
			done.Written, done.Unchanged = 0, 1
		}
		result.add(done)
	}
	return result, nil
}

// changeWriter compares what it is given with the old file, and stages a new one at the first difference.
type changeWriter struct {
	old, out   *os.File
	staged     string
	folderMade *bool
	size       int64
}

var scratch = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// oldContinuesWith reports whether the old file's next bytes are data, or, for no data, that it ends.
func (w *changeWriter) oldContinuesWith(data []byte) bool {
	if w.old == nil {
		return false
	}
	chunk := scratch.Get().(*[64 << 10]byte)
	defer scratch.Put(chunk)
	if data == nil {
		_, err := w.old.Read(chunk[:1])
		return errors.Is(err, io.EOF)
	}
	for len(data) > 0 {
		n, err := w.old.Read(chunk[:min(len(data), len(chunk))])
		if err != nil || !bytes.Equal(chunk[:n], data[:n]) {
			return false
		}
		data = data[n:]
	}
	return true
}

func (w *changeWriter) Write(data []byte) (n int, err error) {
	if w.out == nil && (len(data) == 0 || w.oldContinuesWith(data)) {
		w.size += int64(len(data))
		return len(data), nil
	}
	if w.out == nil {
		if err := w.create(); err != nil {
			return 0, err
		}
	}
	n, err = w.out.Write(data)
	w.size += int64(n)
	return n, err
}

// create opens the staged file, with the bytes that matched so far. The staging folder is new
// and holds no links, so plain paths are safe here, and much faster than os.Root.
func (w *changeWriter) create() (err error) {
	if dir := filepath.Dir(w.staged); !*w.folderMade {
		// Mkdir nearly always does, and MkdirAll would look before it tries.
		if os.Mkdir(dir, 0o777) != nil {
			err = os.MkdirAll(dir, 0o777)
		}
		*w.folderMade = err == nil
	}
	if err == nil {
		w.out, err = open(w.staged, syscall.O_WRONLY|syscall.O_CREAT|syscall.O_EXCL)
	}
	if err == nil && w.size > 0 {
		_, err = io.Copy(w.out, io.NewSectionReader(w.old, 0, w.size))
	}
	return err
}

// open is os.OpenFile without the five system calls that try to make the file pollable.
func open(name string, flags int) (*os.File, error) {
	for {
		handle, err := syscall.Open(name, flags|syscall.O_CLOEXEC, 0o666)
		if err == nil {
			return os.NewFile(uintptr(handle), name), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
}

func (w *changeWriter) finish() (err error) {
	if w.out == nil && !w.oldContinuesWith(nil) {
		err = w.create()
	}
	if w.old != nil {
		_ = w.old.Close()
	}
	if w.out != nil {
		err = errors.Join(err, w.out.Close())
	}
	return err
}

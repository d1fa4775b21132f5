package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

// progress counts written files on a terminal, once the work has run long. advance is nil elsewhere.
func (a *app) progress(total int) (advance func(more int), finish func()) {
	if file, isFile := a.stderr.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil, func() {}
	}
	done, width, next := 0, 0, time.Now().Add(time.Second/2)
	advance = func(more int) {
		if done += more; time.Now().After(next) {
			width, _ = fmt.Fprintf(a.stderr, "\rWriting: %d of %d files", done, total)
			next = time.Now().Add(time.Second / 10)
		}
	}
	return advance, func() {
		if width > 0 {
			_, _ = fmt.Fprintf(a.stderr, "\r%*s\r", width, "")
		}
	}
}

package main

import (
	"fmt"
	"io"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/source"
)

// app is what every command shares. Paths on the command line start from the working folder, not from dir.
type app struct {
	dir            string // the project
	stdin          io.Reader
	stdout, stderr io.Writer
	started        bool // the command line was understood
}

// printf writes a line of the command's result.
func (a *app) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stdout, format+"\n", args...)
}

// notef writes a line that is not the command's result.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, format+"\n", args...)
}

// diagnose prints the findings of a command whose result is something else, and returns
// errReported when they stop it.
func (a *app) diagnose(findings diag.List, strict bool) error {
	if err := diag.WriteText(a.stderr, findings, source.Excerpts(a.dir)); err != nil {
		return err
	}
	if findings.Fails(strict) {
		return errReported
	}
	return nil
}

// loadCatalog returns the project's catalog, or prints why there is none.
// Its warnings are left to build and check.
func (a *app) loadCatalog() (*catalog.Catalog, error) {
	c, findings := catalog.Load(a.dir)
	if findings.Fails(false) {
		return nil, a.diagnose(findings, false)
	}
	return c, nil
}

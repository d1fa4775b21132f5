// Package serve previews a project. It plans the same site as a build, plans it again after each
// change, and renders a file when it is asked for. It never writes.
package serve

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"docsite/internal/diag"
	"docsite/internal/site"
	"docsite/internal/source"
)

// Options says what to preview.
type Options struct {
	Dir     string
	BaseURL string       // as in site.Options
	Host    string       // a name that requests may use, beside localhost and IP addresses
	Report  func(Update) // called once each plan is on show
}

// Update is the outcome of one plan.
type Update struct {
	Findings diag.List // with an error among them, the last good site stays
	Root     string    // the path of the site on show, or "/" while there is none
	Took     time.Duration
}

// state is what the preview shows until the next change.
type state struct {
	site     *host // the last good one, or nil
	version  string
	overlay  string
	outdated chan struct{} // closed when the next state is on show
}

type server struct {
	Options
	parts partCache
	state atomic.Pointer[state]
}

// Run serves on the listener until the context ends.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &server{Options: options}
	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	defer web.Close()
	for isFirst := true; ctx.Err() == nil; isFirst = false {
		// Watching starts before reading, so no change falls between the two.
		changes, err := watch(options.Dir)
		if err != nil {
			return err
		}
		s.update()
		if isFirst {
			go func() { stop(serveError{web.Serve(listener)}) }()
		}
		changes.wait(ctx)
	}
	if failure, ok := errors.AsType[serveError](context.Cause(ctx)); ok {
		return failure.error
	}
	return nil
}

// serveError tells a listener that failed from a context that ended.
type serveError struct{ error }

func (s *server) update() {
	start := time.Now()
	planned, c, findings := site.Plan(s.Dir, site.Options{BaseURL: s.BaseURL, LoadCatalog: s.parts.load})
	findings = c.Apply(findings).Sorted()

	// A random version also tells a page of an earlier run from one of this run.
	next, last := &state{version: rand.Text(), outdated: make(chan struct{})}, s.state.Load()
	if !findings.Fails(false) {
		next.site = newHost(planned)
	} else if last != nil {
		next.site = last.site
	}
	next.overlay = overlay(findings, source.Excerpts(s.Dir), next.site != nil)
	s.state.Store(next)
	if last != nil {
		close(last.outdated)
	}

	update := Update{Findings: findings, Root: "/", Took: time.Since(start)}
	if next.site != nil {
		update.Root = next.site.root
	}
	s.Report(update)
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"docsite/internal/serve"
)

const loopback = "127.0.0.1"

func (a *app) serveCommand() *cobra.Command {
	var addr, baseURL string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site, and reload it on each change",
		Long: `Serve answers as a static host would, with the site's base path, redirects, headers and 404 page.
A mistake shows its findings over the last good site. It writes nothing.`,
		Example: `  docsite serve
  docsite serve --addr :8080          another port; 0 takes any free one
  docsite serve --base-url /preview/`,
		Args: cobra.NoArgs,
	}
	command.Flags().StringVar(&addr, "addr", loopback+":4000", "the `HOST:PORT` to listen on; without a host, loopback")
	addBaseURLFlag(command, &baseURL)
	command.RunE = func(command *cobra.Command, _ []string) error {
		base, err := readBaseURL(baseURL)
		if err != nil {
			return err
		}
		host, port, err := net.SplitHostPort(addr)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
			return usagef("--addr takes HOST:PORT, such as %s:8080", loopback)
		}
		host = cmp.Or(host, loopback)
		listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
		if failure, ok := errors.AsType[*os.SyscallError](err); ok {
			err = failure.Err
		}
		if err != nil {
			return fmt.Errorf("cannot listen on %s: %w\n  fix: choose another port with --addr; --addr :0 takes any free one", net.JoinHostPort(host, port), err)
		}
		defer listener.Close()

		bound := listener.Addr().(*net.TCPAddr)
		if !bound.IP.IsLoopback() {
			a.notef("Note: other machines can reach this preview.")
		}
		if bound.IP.IsUnspecified() {
			host = loopback
		}
		ctx, stop := interruptible(command.Context())
		defer stop()
		return serve.Run(ctx, listener, serve.Options{Dir: a.dir, BaseURL: base, Host: host,
			Report: a.reportUpdates("http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)))})
	}
	return command
}

// reportUpdates prints each plan's findings, and the site's address whenever that is new.
func (a *app) reportUpdates(origin string) func(serve.Update) {
	root := ""
	return func(update serve.Update) {
		if a.diagnose(update.Findings, false) != nil {
			a.notef("%s. Waiting for a change.", update.Findings.Tally())
		} else if root != "" {
			a.notef("Updated in %s.", update.Took.Round(time.Millisecond))
		}
		if update.Root != root {
			root = update.Root
			a.printf("Serving at %s%s (Ctrl-C stops it)", origin, root)
		}
	}
}

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"docsite/internal/mcpclient"
)

// serverFlags are the flags that name a running MCP server.
type serverFlags struct {
	named       mcpclient.Server
	credentials *credentialFlags
}

func newServerFlags(command *cobra.Command) *serverFlags {
	f := &serverFlags{}
	command.Flags().StringVar(&f.named.URL, "mcp-url", "", "the `address` of an MCP server that speaks Streamable HTTP")
	command.Flags().StringVar(&f.named.Command, "mcp-command", "", "the shell `command` that starts an MCP server on stdio")
	f.credentials = newCredentialFlags(command, "mcp")
	command.Flags().DurationVar(&f.named.Timeout, "timeout", mcpclient.DefaultTimeout, "the longest `time` to wait for each answer")
	command.MarkFlagsMutuallyExclusive("mcp-url", "mcp-command")
	return f
}

// server returns the server that the flags name, if any: ask its Named.
func (f *serverFlags) server() (server mcpclient.Server, err error) {
	server = f.named
	server.Version = currentVersion()
	if server.Timeout <= 0 {
		return server, usagef("--timeout must be more than zero, such as 30s")
	}
	server.Credentials, err = f.credentials.read(server.URL)
	return server, err
}

// credentialFlags name the environment variables whose values go to --mcp-url, or to --rest-url.
type credentialFlags struct {
	prefix, token string
	headers       []string
}

func newCredentialFlags(command *cobra.Command, prefix string) *credentialFlags {
	f := &credentialFlags{prefix: "--" + prefix}
	command.Flags().StringVar(&f.token, prefix+"-token-env", "", "the environment `variable` that holds a bearer token for "+f.prefix+"-url")
	command.Flags().StringArrayVar(&f.headers, prefix+"-header-env", nil, "`Header=VARIABLE` sends an environment variable to "+f.prefix+"-url; repeatable")
	return f
}

// read checks the address that the credentials are for, and reads them.
func (f *credentialFlags) read(address string) (none mcpclient.Credentials, err error) {
	if address == "" {
		if f.token != "" || f.headers != nil {
			return none, usagef("%[1]s-token-env and %[1]s-header-env need %[1]s-url", f.prefix)
		}
		return none, nil
	}
	if _, err := mcpclient.ParseURL(address); err != nil {
		return none, usagef("%s-url: %v", f.prefix, err)
	}
	credentials, err := mcpclient.FromEnvironment(f.token, f.headers)
	if err != nil {
		return none, usagef("the credentials for %s-url: %v", f.prefix, err)
	}
	return credentials, nil
}

// interruptible turns Ctrl-C and its kin into the end of the context, so that a server's processes are ended too.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends docsite at once
	return ctx, stop
}

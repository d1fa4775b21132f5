package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"docsite/internal/catalog"
	"docsite/internal/heap"
	"docsite/internal/source"
	"docsite/internal/verify"
)

// verifyFlags name what the catalog is held against.
type verifyFlags struct {
	mcp                      *serverFlags
	restURL                  string
	restCredentials          *credentialFlags
	openAPI, traffic, probes []string
}

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify",
		Short: "Hold the catalog against a running server, an OpenAPI document or recorded traffic",
		Long: `Verify compares in both directions, and says how many codes it could not check.
It exits 0 when something was compared and nothing disagreed.

No tool or operation is called unless a probe names it. Credentials come from the
environment, and go only to the address that they are named for.`,
		Example: `  docsite verify --mcp-command "node server.js" --probes probes.yaml
  docsite verify --mcp-url https://api.example.com/mcp --mcp-token-env ACME_TOKEN
  docsite verify --openapi openapi.yaml
  docsite verify --traffic session.har --format github`,
		Args: cobra.NoArgs,
	}
	f := &verifyFlags{mcp: newServerFlags(command)}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.openAPI, "openapi", nil, "an OpenAPI `file`; repeatable, for a service that has several")
	flags.StringArrayVar(&f.traffic, "traffic", nil, "a HAR or JSON Lines `file` of recorded exchanges; repeatable")
	flags.StringArrayVar(&f.probes, "probes", nil, "a `file` of calls to make, with the code that each must give; repeatable")
	flags.StringVar(&f.restURL, "rest-url", "", "the `address` that REST paths are appended to, in probes and in traffic")
	f.restCredentials = newCredentialFlags(command, "rest")
	strict := flags.Bool("strict", false, "fail on warnings too")
	report := a.newReporter(command)
	command.RunE = func(*cobra.Command, []string) error {
		sources, err := f.sources()
		if err != nil {
			return err
		}
		// A recording is mostly garbage, and must be read in little memory.
		if f.traffic == nil {
			heap.Roomy()
		}
		c, err := a.loadCatalog()
		if err != nil {
			return err
		}
		ctx, stop := interruptible(command.Context())
		defer stop()
		findings, summary := verify.Run(ctx, c, sources)
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		report.summary, report.sources = summary, a.catalogOrNamedFile
		err = report.print(findings, *strict)
		if report.format.Name == "text" {
			a.printf("%s", summary.Text(report.all))
		} else {
			a.notef("%s", summary.Text(report.all))
		}
		return err
	}
	return command
}

func (f *verifyFlags) sources() (sources verify.Sources, err error) {
	if sources.MCP, err = f.mcp.server(); err != nil {
		return sources, err
	}
	sources.REST = verify.Service{URL: f.restURL, Timeout: sources.MCP.Timeout}
	if sources.REST.Credentials, err = f.restCredentials.read(f.restURL); err != nil {
		return sources, err
	}
	sources.OpenAPI, sources.Traffic, sources.Probes = namedFiles(f.openAPI), namedFiles(f.traffic), namedFiles(f.probes)
	switch {
	case strings.ContainsAny(f.restURL, "?#"):
		err = usagef("--rest-url is what paths are appended to, so it cannot have a query or a fragment")
	case f.probes != nil && !sources.MCP.Named() && f.restURL == "":
		err = usagef("--probes needs a service to call: add --mcp-url, --mcp-command or --rest-url")
	case !sources.MCP.Named() && f.openAPI == nil && f.traffic == nil && f.probes == nil:
		err = usagef("name what to compare with: --mcp-url, --mcp-command, --openapi, --traffic, or --probes with --rest-url")
	}
	return sources, err
}

// catalogOrNamedFile quotes the catalog from the project, and the command line's files from the working folder.
func (a *app) catalogOrNamedFile(name string) string {
	if strings.HasPrefix(name, catalog.Folder+"/") {
		return source.Excerpts(a.dir)(name)
	}
	return source.Excerpts(".")(name)
}

func namedFiles(paths []string) []source.File {
	files := make([]source.File, len(paths))
	for i, path := range paths {
		files[i] = source.File{Name: path, Path: path}
	}
	return files
}

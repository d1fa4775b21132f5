package main

import (
	"path/filepath"
	"slices"
	"strings"

	unified "github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"

	"docsite/internal/codelist"
	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/importer"
	"docsite/internal/mcpclient"
	"docsite/internal/source"
	"docsite/internal/toollist"
)

// importFlags are the flags of the import commands.
type importFlags struct {
	app          *app
	dryRun, all  bool
	codeAt, root string
}

func (a *app) importCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import openapi|mcp|list FILE...",
		Short: "Create or update the catalog from what you already have",
		Long: `Import creates catalog/, or adds to it. What is already written stays byte for byte:
whatever the source no longer has, or says otherwise, is reported. The example that init wrote
is removed, unless it has been edited or added to.`,
		Example: `  docsite import openapi openapi.yaml
  docsite import mcp --mcp-url https://api.example/mcp
  docsite import list errors.csv --dry-run`,
		RunE: func(*cobra.Command, []string) error {
			return usagef("name the kind of source first: openapi, mcp or list")
		},
	}
	f := &importFlags{app: a}
	command.PersistentFlags().BoolVar(&f.dryRun, "dry-run", false, "show the change, and write nothing")
	command.PersistentFlags().BoolVar(&f.all, "all", false, "list every finding of a rule that fires many times")
	command.AddCommand(f.openAPICommand(), f.mcpCommand(), f.listCommand())
	return command
}

func (f *importFlags) addSchemaFlags(command *cobra.Command) {
	command.Flags().StringVar(&f.codeAt, "code-at", "", "the JSON `pointer` to the code in a failure's body, such as /error/code")
	command.Flags().StringVar(&f.root, "root", "", "the `folder` that references may not leave (default: the source's repository)")
}

func (f *importFlags) schemaOptions() (declared.Options, error) {
	options := declared.Options{Root: f.root}
	if f.codeAt != "" {
		var valid bool
		if options.CodeAt, valid = declared.ParsePointer(f.codeAt); !valid {
			return options, usagef("--code-at takes a JSON Pointer, such as /%s", strings.ReplaceAll(f.codeAt, ".", "/"))
		}
	}
	return options, nil
}

func (f *importFlags) openAPICommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "openapi FILE...",
		Short: "Import the codes and operations of OpenAPI 2.0 or 3.x documents",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			options, err := f.schemaOptions()
			if err != nil {
				return err
			}
			return f.runFiles(names, func(file source.File) importer.Source { return importer.OpenAPI(file, options) })
		},
	}
	f.addSchemaFlags(command)
	return command
}

func (f *importFlags) mcpCommand() *cobra.Command {
	var options toollist.Options
	command := &cobra.Command{
		Use:   "mcp [FILE...]",
		Short: "Import the codes and tools of a saved tools/list, or of a running server",
		Long:  "Import mcp reads a saved tools/list, or every page of a running server's. It never calls a tool.",
	}
	f.addSchemaFlags(command)
	command.Flags().StringVar(&options.MetaKey, "meta-key", "", "the `key` of _meta that lists each tool's codes")
	serverFlags := newServerFlags(command)
	command.RunE = func(command *cobra.Command, names []string) error {
		server, err := serverFlags.server()
		if err == nil {
			options.Options, err = f.schemaOptions()
		}
		switch {
		case err != nil:
			return err
		case server.Named() == (len(names) > 0):
			return usagef("name either a saved tools/list, or a server with --mcp-url or --mcp-command")
		case !server.Named():
			return f.runFiles(names, func(file source.File) importer.Source { return importer.ToolFile(file, options) })
		}
		listed, err := listTools(command, server, options)
		if err != nil {
			return err
		}
		return f.run(listed)
	}
	return command
}

func listTools(command *cobra.Command, server mcpclient.Server, options toollist.Options) (importer.Source, error) {
	ctx, stop := interruptible(command.Context())
	defer stop()
	client, err := mcpclient.Connect(ctx, server)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	tools, err := client.Tools(ctx)
	return importer.Server(client.Name, tools, options), err
}

func (f *importFlags) listCommand() *cobra.Command {
	var encoding string
	command := &cobra.Command{
		Use:   "list FILE...",
		Short: "Import a list of codes: CSV, TSV, JSON, YAML or Markdown tables",
		Long:  "Import list works out which column is which. A flag names a column, or gives its number from 1.",
		Args:  cobra.MinimumNArgs(1),
	}
	for _, column := range codelist.Columns {
		if column.Holds != "" {
			command.Flags().String(column.Key, "", "the `column` that holds "+column.Holds)
		}
	}
	command.Flags().StringVar(&encoding, "encoding", "", "the `name` of a legacy encoding, such as windows-1252")
	command.RunE = func(command *cobra.Command, names []string) (err error) {
		options := codelist.Options{Columns: map[string]string{}}
		for _, column := range codelist.Columns {
			if name, _ := command.Flags().GetString(column.Key); name != "" {
				options.Columns[column.Key] = name
			}
		}
		if encoding != "" {
			if options.Encoding, err = htmlindex.Get(encoding); err != nil {
				return usagef("there is no encoding %q; use a name such as windows-1252, iso-8859-2, shift_jis, gbk or utf-16le", encoding)
			}
		}
		return f.runFiles(names, func(file source.File) importer.Source { return importer.List(file, options) })
	}
	return command
}

func (f *importFlags) runFiles(names []string, open func(source.File) importer.Source) error {
	sources := make([]importer.Source, len(names))
	for i, name := range names {
		if strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://") {
			return usagef("import reads files, not URLs: save it first, or name a running MCP server with --mcp-url")
		}
		sources[i] = open(source.File{Name: filepath.ToSlash(name), Path: name})
	}
	return f.run(sources...)
}

func (f *importFlags) run(sources ...importer.Source) (err error) {
	a := f.app
	var result *importer.Result
	if f.dryRun {
		result = importer.Plan(a.dir, sources...)
	} else if result, err = importer.Run(a.dir, sources...); err != nil {
		return err
	}
	// No line is quoted, since a source's may hold a credential.
	if err := (diag.Report{Findings: result.Findings, All: f.all, Sources: func(string) string { return "" }}).WriteText(a.stderr); err != nil {
		return err
	}
	if result.Findings.Fails(false) {
		return errReported
	}
	for _, sentence := range result.Summary {
		a.printf("%s", sentence)
	}
	var names, removed []string
	for _, change := range result.Changes {
		if change.New == nil {
			removed = append(removed, change.Name)
		} else if names = append(names, change.Name); f.dryRun {
			before, _ := source.Decode(change.Name, change.Old)
			after, _ := source.Decode(change.Name, change.New)
			a.printf("\n%s", strings.TrimSuffix(string(unified.Diff("a/"+change.Name, before, "b/"+change.Name, after)), "\n"))
		}
	}
	switch slices.Sort(names); {
	case names == nil:
		a.printf("The catalog has all of this, so nothing changed.")
	case f.dryRun:
		a.printf("\nNothing was written. Without --dry-run, this changes %s.", strings.Join(names, ", "))
	default:
		a.printf("Wrote %s.", strings.Join(names, ", "))
	}
	if removed != nil && f.dryRun {
		a.printf("It also removes init's untouched example: %s.", strings.Join(removed, ", "))
	} else if removed != nil {
		a.printf("Removed init's untouched example: %s.", strings.Join(removed, ", "))
	}
	return nil
}

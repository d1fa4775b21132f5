package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/export"
	"docsite/internal/heap"
	"docsite/internal/output"
	"docsite/internal/site"
	"docsite/internal/source"
	"docsite/internal/spell"
)

func (a *app) exportCommand() *cobra.Command {
	var in export.Input
	var out string
	var names []string
	long := "Export writes the catalog in a form that other code can use, to stdout or to --out.\n\nFormats:"
	for _, format := range export.Formats {
		names = append(names, format.Name)
		long += fmt.Sprintf("\n  %-16s%s", format.Name, format.Summary)
	}
	command := &cobra.Command{
		Use:   "export FORMAT",
		Short: "Write the catalog as source code, schemas, data or Markdown",
		Long:  long,
		Example: `  docsite export ts --out src/errors.ts
  docsite export go --package acmeerr --out acmeerr/errors.go
  docsite export schema --tool brand_update
  docsite export openapi --out errors.overlay.json
  docsite export markdown --out website/docs/errors`,
		ValidArgs: names,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("name one format: %s", strings.Join(names, ", "))
			}
			format := export.Find(args[0])
			if format == nil {
				if near := spell.Nearest(args[0], slices.Values(names)); near != "" {
					return usagef("there is no format %q; did you mean %s?", args[0], near)
				}
				return usagef("there is no format %q; choose from %s", args[0], strings.Join(names, ", "))
			}
			if err := checkExportOptions(command.LocalNonPersistentFlags(), format, &in); err != nil {
				return err
			}
			if out == "-" {
				out = ""
			}
			if format.Folder != nil && out == "" {
				return usagef("the format %s is a folder of files; name one with --out", format.Name)
			}
			return a.export(format, &in, out)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&out, "out", "o", "", "write to this `path`, not to stdout")
	flags.StringVar(&in.BaseURL, export.OptionBaseURL, "", "the `URL` that page addresses start with (default: site.base_url)")
	flags.StringVar((*string)(&in.Surface), export.OptionSurface, "", "schema: only this `surface`, mcp or rest")
	flags.StringVar(&in.Tool, export.OptionTool, "", "schema: only the codes of the tool with this `name`")
	flags.StringVar(&in.Operation, export.OptionOperation, "", "schema: only the codes of the operation with this `id`")
	flags.StringVar(&in.Package, export.OptionPackage, export.DefaultPackage, "go: the package's `name`")
	offerChoices(command, export.OptionSurface, string(catalog.MCP), string(catalog.REST))
	command.MarkFlagsMutuallyExclusive(export.OptionSurface, export.OptionTool, export.OptionOperation)
	return command
}

func checkExportOptions(flags *pflag.FlagSet, format *export.Format, in *export.Input) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && flag.Name != "out" && !slices.Contains(format.Options, flag.Name) {
			err = usagef("--%s does not apply to the format %s", flag.Name, format.Name)
		}
	})
	switch {
	case err != nil:
	case in.Surface != "" && !slices.Contains(catalog.Surfaces, in.Surface):
		err = usagef("--surface takes mcp or rest")
	case !export.IsPackageName(in.Package):
		err = usagef("%q cannot name a Go package", in.Package)
	case in.BaseURL != "":
		var valid bool
		if in.BaseURL, valid = catalog.NormalBaseURL(in.BaseURL); !valid {
			err = usagef("--base-url takes %s", catalog.BaseURLForm)
		}
	}
	return err
}

func (a *app) export(format *export.Format, in *export.Input, out string) (err error) {
	heap.Roomy()
	switch format.Needs {
	case export.NeedsCatalog:
		in.Catalog, err = a.loadCatalog()
	case export.NeedsSite:
		var findings diag.List
		in.Site, in.Catalog, findings = site.Plan(a.dir, site.Options{BaseURL: in.BaseURL})
		if findings = in.Catalog.Apply(findings); format.Folder != nil {
			findings.Add(a.checkApart(out)...)
		}
		if findings.Fails(false) {
			err = a.diagnose(findings, false)
		}
	}
	if err != nil {
		return err
	}
	if format.Folder != nil {
		err = a.exportFolder(format.Folder(in), out)
	} else {
		err = a.exportFile(format, in, out)
	}
	if err != nil {
		return err
	}
	for _, note := range in.Notes {
		a.notef("note: %s", diag.Printable(note))
	}
	return nil
}

func (a *app) exportFile(format *export.Format, in *export.Input, out string) error {
	content, err := format.Render(in)
	if err != nil {
		return err
	}
	if out == "" {
		_, err = a.stdout.Write(content)
		return err
	}
	if output.CheckApart(out, source.Places(a.dir, catalog.Folder)...) != nil {
		return fmt.Errorf("%s would replace a part of the catalog or be read as one; name a file outside %s/", out, catalog.Folder)
	}
	return output.Replace(out, content)
}

func (a *app) exportFolder(files []output.File, out string) error {
	result, err := a.writeFolder(out, files)
	if err == nil {
		a.printf("Exported to %s: %s written, %d unchanged, %d removed.", out, diag.Plural(result.Written, "file"), result.Unchanged, result.Removed)
	}
	return err
}

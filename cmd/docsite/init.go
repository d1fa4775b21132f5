package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"docsite/internal/starter"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Start a project",
		Long: `Init writes a small project about a made-up API, here or in FOLDER. It changes no file that exists.
Edit the example into your API, or run import, which takes an untouched example away.`,
		Example: `  docsite init
  docsite init docs`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: folders,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 && command.Flags().Changed("directory") {
				return usagef("name the folder once: with -C, or after init")
			} else if len(args) > 0 {
				a.dir = args[0]
			}
			return a.startProject()
		},
	}
}

func (a *app) startProject() error {
	docsite := "docsite"
	if a.dir = filepath.Clean(a.dir); strings.ContainsAny(a.dir, " '&()") {
		docsite += ` -C "` + a.dir + `"`
	} else if a.dir != "." {
		docsite += " -C " + a.dir
	}
	result, err := starter.Create(a.dir)
	if errors.Is(err, starter.ErrHasCatalog) {
		return fmt.Errorf("%w, so nothing was written: run `%s build`, or name another folder", err, docsite)
	} else if err != nil {
		return err
	}
	a.printf("Created:")
	for _, name := range slices.Sorted(slices.Values(result.Created)) {
		a.printf("  %s", filepath.Join(a.dir, name))
	}
	if result.Kept != nil {
		a.printf("Kept your own %s.", strings.Join(result.Kept, ", "))
	}
	if slices.Contains(result.Kept, ".gitignore") {
		a.printf("Builds go to public/: have .gitignore list it.")
	}
	a.printf(`
Next, edit %[2]s, or replace it with what you have:
  %[1]s import openapi openapi.yaml   (or: import mcp, import list)
Then:
  %[1]s serve   preview the site as you write
  %[1]s check   find mistakes
  %[1]s build   write the site to %[3]s`, docsite, filepath.Join(a.dir, starter.ExampleCatalog), filepath.Join(a.dir, "public"))
	return nil
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"docsite/internal/diag"
	"docsite/internal/heap"
	"docsite/internal/lint"
	"docsite/internal/output"
	"docsite/internal/rulebook"
	"docsite/internal/source"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	var baseline, newBaseline string
	command := &cobra.Command{
		Use:   "check",
		Short: "Report everything that build reports, and what the lint rules find",
		Long: `Check holds the catalog and the prose to each other and to the protocol. It builds nothing.
It exits 1 on an error, and with --strict on a warning too.

The catalog's "rules" gives a rule another severity, and its "waivers" accepts single findings.`,
		Example: `  docsite check --strict --format github          annotate a pull request
  docsite check --write-baseline baseline.json    accept today's findings
  docsite check --baseline baseline.json          fail only on new ones`,
		Args: cobra.NoArgs,
	}
	report := a.newReporter(command)
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().StringVar(&baseline, "baseline", "", "leave out the findings that this `file` lists")
	command.Flags().StringVar(&newBaseline, "write-baseline", "", "write today's findings to this `file`, for --baseline")
	command.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	command.RunE = func(*cobra.Command, []string) error {
		heap.Roomy()
		findings := lint.Project(a.dir, rulebook.OfCheck(), rulebook.All())
		broken := slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return !f.Rule.Fixed() })
		switch {
		case newBaseline != "" && len(broken) > 0:
			a.notef("No baseline was written: it cannot hold errors that make the site wrong.")
			return report.print(broken, false)
		case newBaseline != "":
			return a.writeBaseline(newBaseline, findings)
		case baseline == "":
			return report.print(findings, strict)
		}
		accepted, problems := lint.ReadBaseline(source.File{Name: baseline, Path: baseline})
		if problems != nil {
			return report.print(problems, false)
		}
		fresh, known, gone := accepted.Subtract(findings)
		a.notef("The baseline accepts %s.", diag.Plural(known, "finding"))
		if gone > 0 && len(broken) == 0 {
			a.notef("It lists %d more, now gone: `docsite check --write-baseline %s` keeps them from coming back.", gone, baseline)
		}
		report.clean = "No new findings."
		return report.print(fresh, strict)
	}
	return command
}

func (a *app) writeBaseline(path string, findings diag.List) error {
	if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || info.Size() > 0) {
		if _, problems := lint.ReadBaseline(source.File{Name: path, Path: path}); problems != nil {
			return fmt.Errorf("%s exists and is not a baseline: remove it, or name another file", path)
		}
	}
	if err := output.Replace(path, lint.EncodeBaseline(findings)); err != nil {
		return err
	}
	a.printf("Wrote %s to %s. Commit it, and run `docsite check --baseline %[2]s`.", diag.Plural(len(findings.Sorted()), "finding"), path)
	return nil
}

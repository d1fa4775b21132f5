package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"docsite/internal/diag"
	"docsite/internal/diff"
	"docsite/internal/heap"
	"docsite/internal/parallel"
	"docsite/internal/source"
)

func (a *app) diffCommand() *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Say what a change to the catalog means for clients",
		Long: `Diff compares two sides, and exits 1 on a change that breaks clients or loses a page's address.
A side is a project's folder, an errors.json or a git revision. NEW is the project itself by default.

To accept a break, add a waiver with its reason. A waiver counts only while OLD does not have it.`,
		Example: `  docsite diff origin/main                       what this branch changes
  docsite diff v1 v2 --format markdown           as a comment, or for release notes
  docsite diff deployed/errors.json              against a built site`,
		Args: cobra.RangeArgs(1, 2),
	}
	report := a.newReporter(command, diff.Markdown)
	report.clean = "No changes."
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.RunE = func(command *cobra.Command, args []string) error {
		heap.Roomy()
		var sides [2]*diff.Side
		var errs [2]error
		parallel.Each(len(sides), func(i int) {
			if i < len(args) {
				sides[i], errs[i] = diff.Open(command.Context(), a.dir, args[i])
			} else {
				sides[i] = diff.OpenProject(a.dir)
			}
		})
		if err := errors.Join(errs[:]...); err != nil {
			return err
		}
		for i, label := range []string{"OLD", "NEW"} {
			if sides[i].Site == nil {
				_ = diag.WriteText(a.stderr, sides[i].Findings, excerptsOf(sides[i]))
				return fmt.Errorf("%s has errors, so nothing was compared", label)
			}
		}
		before, after := sides[0], sides[1]
		if after.IsAbsent {
			return fmt.Errorf("%s has no catalog in this project's folder", args[1])
		}
		if before.IsAbsent {
			a.notef("%s has no catalog in this project's folder, so everything is new. If the project has moved, name %[1]s:FOLDER.", args[0])
		}
		report.sources = excerptsOf(after)
		if after.Dir != "" {
			a.dir = after.Dir
		}
		return report.print(diff.Compare(before.Site, after.Site), strict)
	}
	return command
}

func excerptsOf(side *diff.Side) diag.Sources {
	if side.Dir == "" {
		return func(string) string { return "" }
	}
	return source.Excerpts(side.Dir)
}

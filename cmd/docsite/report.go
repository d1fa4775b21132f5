package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"docsite/internal/diag"
	"docsite/internal/source"
)

// reporter prints the findings of a command whose result they are. It is the value of --format.
type reporter struct {
	app     *app
	formats []diag.Format
	format  diag.Format
	all     bool
	sources diag.Sources // where the findings' files are not the project's
	summary any          // for JSON, beside the findings
	clean   string       // what text output says when there are no findings
}

// newReporter gives a command --format and --all. Its own formats add to the common four.
func (a *app) newReporter(command *cobra.Command, own ...diag.Format) *reporter {
	r := &reporter{app: a, formats: slices.Concat(diag.Formats, own), format: diag.Formats[0], clean: "No findings."}
	command.Flags().Var(r, "format", "how to print the findings: "+strings.Join(r.names(), ", "))
	command.Flags().BoolVar(&r.all, "all", false, "list every finding of a rule that fires many times")
	offerChoices(command, "format", r.names()...)
	return r
}

// print writes the findings to stdout, and returns errReported when they fail the command.
func (r *reporter) print(findings diag.List, strict bool) error {
	report := diag.Report{Findings: findings.Sorted(), All: r.all, Summary: r.summary, Version: currentVersion(),
		Sources: source.Excerpts(r.app.dir), RepoPath: source.RepoPaths(r.app.dir)}
	if r.sources != nil {
		report.Sources = r.sources
	}
	if err := r.format.Write(report, r.app.stdout); err != nil {
		return err
	}
	if r.format.Name == "text" {
		r.app.printf("%s", r.closing(report.Findings))
	}
	if findings.Fails(strict) {
		return errReported
	}
	return nil
}

func (r *reporter) closing(findings diag.List) string {
	if len(findings) == 0 {
		return r.clean
	}
	if _, hidden := findings.Summarised(); len(hidden) > 0 && !r.all {
		return findings.Tally() + ". --all lists every one."
	}
	return findings.Tally() + "."
}

func (r *reporter) names() []string {
	names := make([]string, len(r.formats))
	for i, format := range r.formats {
		names[i] = format.Name
	}
	return names
}

func (r *reporter) String() string { return r.format.Name }
func (r *reporter) Type() string   { return "name" }

func (r *reporter) Set(name string) error {
	i := slices.Index(r.names(), strings.ToLower(name))
	if i < 0 {
		return fmt.Errorf("the formats are %s", strings.Join(r.names(), ", "))
	}
	r.format = r.formats[i]
	return nil
}

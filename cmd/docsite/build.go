package main

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/heap"
	"docsite/internal/hosting"
	"docsite/internal/output"
	"docsite/internal/site"
	"docsite/internal/source"
)

func (a *app) buildCommand() *cobra.Command {
	var out, baseURL string
	var strict bool
	command := &cobra.Command{
		Use:   "build",
		Short: "Build the site",
		Long: `Build turns catalog/, content/ and static/ into a static site. Errors stop it before anything
is written. It overwrites and removes only files that a build wrote.`,
		Example: `  docsite build
  docsite build --strict --out dist
  docsite build --base-url https://example.com/preview/`,
		Args: cobra.NoArgs,
	}
	command.Flags().StringVar(&out, "out", "", "the `folder` to write to (default: public/ in the project)")
	addBaseURLFlag(command, &baseURL)
	command.Flags().BoolVar(&strict, "strict", false, "stop on warnings too")
	command.RunE = func(*cobra.Command, []string) error {
		base, err := readBaseURL(baseURL)
		if err != nil {
			return err
		}
		if out == "" {
			out = filepath.Join(a.dir, "public")
		}
		return a.build(out, base, strict)
	}
	return command
}

func addBaseURLFlag(command *cobra.Command, baseURL *string) {
	command.Flags().StringVar(baseURL, "base-url", "", "where the site is served, in place of site.base_url: a whole `address`, or a path")
}

func readBaseURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	host := ""
	if strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") {
		host = "https://example.com"
	}
	base, ok := catalog.NormalBaseURL(host + text)
	if !ok {
		return "", usagef("--base-url takes %s, or a path such as /docs/", catalog.BaseURLForm)
	}
	return strings.TrimPrefix(base, host), nil
}

func (a *app) build(out, baseURL string, strict bool) error {
	start := time.Now()
	heap.Roomy()
	s, c, findings := site.Plan(a.dir, site.Options{BaseURL: baseURL})
	findings = append(c.Apply(findings), a.checkApart(out)...)
	if err := a.diagnose(findings, strict); err != nil {
		a.notef("Nothing was written.")
		return err
	}
	c.DropSources()
	result, err := a.writeFolder(out, s.Files)
	if err != nil {
		return err
	}
	a.printf("Built %s for %s in %s: %s written, %d unchanged, %d removed, in %s.", diag.Plural(s.PageCount(), "page"),
		diag.Plural(len(c.Errors), "code"), out, diag.Plural(result.Written, "file"), result.Unchanged, result.Removed, time.Since(start).Round(time.Millisecond))
	for _, note := range hosting.Limits(s.Files, strings.Count(s.Redirects, "\n"), result) {
		a.notef("Note: %s", note)
	}
	return nil
}

// checkApart reports an output folder that overlaps the project's sources.
func (a *app) checkApart(out string) diag.List {
	var sources []string
	for _, folder := range site.Folders {
		sources = append(sources, source.Places(a.dir, folder)...)
	}
	return output.CheckApart(out, sources...)
}

// writeFolder writes files with progress on a terminal, or prints why it cannot.
func (a *app) writeFolder(out string, files []output.File) (output.Result, error) {
	advance, finish := a.progress(len(files))
	result, findings, err := output.Write(out, files, advance)
	finish()
	if err == nil {
		err = a.diagnose(findings, false)
	}
	return result, err
}

package main

import (
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"docsite/internal/catalog"
	"docsite/internal/diag"
)

// addCompletion adds the completion command, and tells shells what each flag takes.
func (a *app) addCompletion(root *cobra.Command) {
	a.completeFlags(root)
	root.InitDefaultCompletionCmd()
	command, _, _ := root.Find([]string{"completion"})
	command.Short = "Print a script that completes commands in a shell"
	// The default is help with status 0, which a mistyped shell would save as its script.
	command.RunE = func(*cobra.Command, []string) error {
		return usagef("name a shell: bash, zsh, fish or powershell")
	}
}

// completeFlags goes by a flag's name, and else by the word that its help gives its value.
func (a *app) completeFlags(command *cobra.Command) {
	complete := func(flag *pflag.Flag) {
		values := cobra.NoFileCompletions
		switch word, _ := pflag.UnquoteUsage(flag); {
		case flag.Name == "tool":
			values = a.namesInCatalog(func(c *catalog.Catalog) iter.Seq[string] { return c.EndpointNames(catalog.MCP) })
		case flag.Name == "operation":
			values = a.namesInCatalog(func(c *catalog.Catalog) iter.Seq[string] { return c.EndpointNames(catalog.REST) })
		case word == "folder":
			values = folders
		case word == "" || word == "file" || word == "path" || flag.Name == "from":
			return
		}
		// This fails for a flag whose command has given it choices, which stay.
		_ = command.RegisterFlagCompletionFunc(flag.Name, values)
	}
	command.Flags().VisitAll(complete)
	command.PersistentFlags().VisitAll(complete)
	if command.ValidArgsFunction == nil && command.ValidArgs == nil && !strings.Contains(command.Use, " ") {
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	for _, child := range command.Commands() {
		a.completeFlags(child)
	}
}

// offerChoices has shells complete a flag with fixed words.
func offerChoices(command *cobra.Command, flag string, choices ...string) {
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// namesInCatalog completes from as much of the project's catalog as can be read.
func (a *app) namesInCatalog(names func(*catalog.Catalog) iter.Seq[string]) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		c, _ := catalog.Load(a.dir)
		return slices.DeleteFunc(slices.Collect(names(c)), func(name string) bool {
			// Some versions of bash expand what they are offered.
			return !strings.HasPrefix(name, typed) || diag.Printable(name) != name || strings.ContainsAny(name, "$`<>")
		}), cobra.ShellCompDirectiveNoFileComp
	}
}

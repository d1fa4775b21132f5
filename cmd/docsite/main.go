// Docsite turns an API's error catalog and some Markdown into a static documentation site.
//
// Each command has a file here that declares its flags, makes one call and prints the result.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"docsite/internal/diag"
)

// version is set by the linker in a release.
var version string

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// The exit statuses beside 0.
const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported ends a command whose findings have been printed.
var errReported = errors.New("findings were reported")

// usageError is wrong usage that only shows once a command runs.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := app.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	app.addCompletion(root)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		app.notef("docsite: %v", err)
	}
	if _, wrong := errors.AsType[usageError](err); wrong || !app.started {
		app.notef("Run '%s --help' for usage.", command.CommandPath())
		return exitUsage
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "docsite",
		Short: "Turn an API's error catalog and some Markdown into a static documentation site",
		Example: `  docsite init                     start a project in this folder
  docsite build                    build it into public/
  docsite -C docs build --strict   build the project in docs/, and stop on warnings`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
				return err
			}
			a.started = true
			return nil
		},
	}
	root.SetVersionTemplate("docsite {{.Version}}\n")
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "the project's `folder`")
	cobra.EnableCommandSorting = false
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	return root
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	if version == "" {
		return "development"
	}
	return diag.Printable(version)
}

package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/explain"
	"docsite/internal/heap"
	"docsite/internal/source"
)

const fromUsage = "a deployed site's `address`, or an errors.json (default: the project)"

func (a *app) explainCommand() *cobra.Command {
	var from, tool, operation, format string
	command := &cobra.Command{
		Use:   "explain [CODE]",
		Short: "Print a code's page in the terminal",
		Long: `Explain prints what a code means, whether anything changed and what to do.

CODE is a code, a former code, a JSON-RPC number or the address of a code's page. Without one,
explain reads a failed response from stdin and finds the code in it.`,
		Example: `  docsite explain revision_mismatch
  docsite explain not_found --from https://docs.example.com/
  curl -si https://api.example.com/brands/1 | docsite explain
  docsite explain --tool brand_update`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			switch {
			case format != "text" && format != "markdown":
				return usagef("--format takes text or markdown")
			case name != "" && tool+operation != "":
				return usagef("name a code, a tool or an operation, not two of them")
			case name+tool+operation == "" && terminalWidth(a.stdin) > 0:
				return usagef("name a code, or pipe a failed response in")
			}
			heap.Roomy()
			reference, err := a.openReference(command.Context(), from)
			if err != nil {
				return err
			}
			var page string
			switch {
			case tool != "":
				page, err = explainEndpoint(reference, catalog.MCP, tool)
			case operation != "":
				page, err = explainEndpoint(reference, catalog.REST, operation)
			default:
				page, err = a.explainCode(reference, name)
			}
			if err != nil {
				return err
			}
			_, err = io.WriteString(a.stdout, a.laidOut(page, format, reference))
			return err
		},
	}
	command.Flags().StringVar(&from, "from", "", fromUsage)
	command.Flags().StringVar(&tool, "tool", "", "list the codes of the tool with this `name`")
	command.Flags().StringVar(&operation, "operation", "", "list the codes of the operation with this `id`")
	command.Flags().StringVar(&format, "format", "text", "text or markdown")
	command.MarkFlagsMutuallyExclusive("tool", "operation")
	offerChoices(command, "format", "text", "markdown")
	command.ValidArgsFunction = a.namesInCatalog((*catalog.Catalog).CodeNames)
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if _, number, found := strings.Cut(err.Error(), " in -"); found && strings.Trim(number, "0123456789") == "" {
			return usagef("a negative number goes last, after two dashes: docsite explain -- -%s", number)
		}
		return err
	})
	return command
}

// openReference returns what --from names, or the project, or prints why it cannot.
func (a *app) openReference(ctx context.Context, from string) (*explain.Reference, error) {
	reference, findings, err := explain.Open(ctx, a.dir, from)
	if err == nil && reference == nil {
		err = a.diagnose(findings, false)
	}
	return reference, err
}

func explainEndpoint(reference *explain.Reference, surface catalog.Surface, name string) (string, error) {
	endpoint, err := reference.Endpoint(surface, name)
	if err != nil {
		return "", err
	}
	return reference.EndpointPage(endpoint), nil
}

func (a *app) explainCode(reference *explain.Reference, name string) (string, error) {
	var matches []explain.Match
	var err error
	if name != "" && name != "-" {
		matches, err = reference.Code(name)
	} else if response, failure := a.readResponse(); failure != nil {
		return "", failure
	} else {
		matches, err = reference.Response(response)
	}
	if missing, ok := errors.AsType[*explain.NotFound](err); ok {
		a.notef("docsite: %s", diag.Printable(missing.Error()))
		if advice := reference.Catalog.Service.UnknownCode; advice != "" {
			a.notef("\n%s", strings.TrimSpace(a.laidOut("If the API sent this code: "+advice, "text", reference)))
		}
		return "", errReported
	}
	return strings.Join(reference.Pages(matches), "\n"), err
}

func (a *app) readResponse() ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(a.stdin, source.MaxSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, usagef("name a code, or pipe a failed response in")
	case len(data) > source.MaxSize:
		return nil, errors.New("stdin holds more than one response can; pass only the failed one")
	}
	text, findings := source.Decode("stdin", data)
	return text, a.diagnose(findings, false)
}

func (a *app) laidOut(page, format string, reference *explain.Reference) string {
	if format == "markdown" {
		return explain.WithoutControls(page)
	}
	const pipedWidth, maxWidth = 80, 100
	layout := explain.Terminal{Width: pipedWidth}
	if width := terminalWidth(a.stdout); width > 0 {
		layout = explain.Terminal{Width: min(width, maxWidth), Colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	}
	return layout.Render(page, reference.URL(""))
}

// terminalWidth is 0 for a stream that is no terminal.
func terminalWidth(stream any) int {
	file, isFile := stream.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

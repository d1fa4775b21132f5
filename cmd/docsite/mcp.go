package main

import (
	"github.com/spf13/cobra"

	"docsite/internal/mcpserver"
)

func (a *app) mcpCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the error reference to agents, over stdio",
		Long: `Mcp is an MCP server with three read-only tools: explain_code, explain_response and list_codes.
It reads the reference once, when it starts, and stops when its stdin closes.`,
		Example: `  docsite mcp --from https://docs.example.com/
  docsite -C docs mcp`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			reference, err := a.openReference(command.Context(), from)
			if err != nil {
				return err
			}
			server, err := mcpserver.New(reference, currentVersion())
			if err != nil {
				return err
			}
			return server.Run(command.Context(), mcpserver.Stdio(a.stdin, a.stdout))
		},
	}
	command.Flags().StringVar(&from, "from", "", fromUsage)
	return command
}

package main

import "github.com/spf13/cobra"

// commands lists the commands in the order of the help text.
var commands = []func(*app) *cobra.Command{
	(*app).initCommand,
	(*app).buildCommand,
	(*app).serveCommand,
	(*app).checkCommand,
	(*app).diffCommand,
	(*app).importCommand,
	(*app).exportCommand,
	(*app).verifyCommand,
	(*app).explainCommand,
	(*app).mcpCommand,
}

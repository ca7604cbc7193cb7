package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pong/engine"
	"pong/internal/plain"
)

const helpWidth = 80

// overview fits one screen. The games go in place of %s.
const overview = `Pong for the terminal: alone, side by side, or over SSH.

Examples:
  pong                           the menu; Enter plays the CPU
  pong cpu hard                  straight into a match
  pong while -- make test        play until the command ends
  pong host                      get an ssh line to send to a colleague
  pong replay --export best.gif --best

Play:    %s
Wait:    while, tell, continue
Online:  host, serve, admin
Bots:    match, bot
Look:    records, settings, stats, replay, config, doctor, version, completion

Keys:    W/S, Up/Down or the mouse move. P pauses, ? helps, Ctrl-C quits.

Common flags:
  --level NAME    easy, normal, hard or expert
  --win-score N   the points that win a match
  --theme NAME    neon, classic, space, phosphor, light, colorblind, terminal

"pong COMMAND --help" has a command's examples and flags.
`

// example is the arguments of one command line, and what the line does.
type example struct{ args, meaning string }

func formatExamples(examples []example) string {
	width := 0
	for _, e := range examples {
		width = max(width, plain.Width(e.args))
	}
	var lines []string
	for _, e := range examples {
		lines = append(lines, fmt.Sprintf("  pong %-*s   %s", width, e.args, e.meaning))
	}
	return strings.Join(lines, "\n")
}

func setHelp(root *cobra.Command) {
	usualHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		switch {
		case cmd == root:
			printOverview()
		case cmd.Example == "": // It is one of cobra's own.
			usualHelp(cmd, args)
		default:
			printCommandHelp(cmd)
		}
	})
}

// refuseUnknownTopics makes errors of what cobra's own commands would answer with a page of help and status 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion": // Only a command that can be run has its arguments checked.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func printOverview() {
	var games []string
	for _, game := range engine.Games() {
		games = append(games, game.Command)
	}
	const indent = "         "
	lines := plain.Wrap(strings.Join(games, ", "), helpWidth-len(indent))
	fmt.Printf(overview, strings.Join(lines, "\n"+indent))
}

func printCommandHelp(cmd *cobra.Command) {
	_ = cmd.Flags().MarkHidden("help")
	fmt.Printf("%s.\n\nUsage:\n  %s\n\nExamples:\n%s\n", cmd.Short, cmd.UseLine(), cmd.Example)
	if cmd.Flags().HasAvailableFlags() {
		fmt.Print("\nFlags:\n", cmd.Flags().FlagUsagesWrapped(helpWidth))
	}
	if keys := cmd.Flags().Lookup("p1-up"); keys != nil && keys.Hidden {
		fmt.Println("\nKeys have flags too, such as --p1-up: see pong config --help.")
	}
}

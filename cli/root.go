// Package cli is the command line: a file for each command, and wiring only.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"pong/internal/plain"
	"pong/tui"
)

const overview = `Pong for the terminal: alone, side by side, or over SSH.

Examples:
  pong                           the menu; Enter plays the CPU
  pong cpu --level hard          straight into a match
  pong while -- make test        play until the command ends
  pong host                      get an ssh line to send to a colleague
  pong replay --export best.gif --best

Play:    cpu, duel, solo, arcade, party, daily, demo, while
Online:  host, serve
Look:    stats, replay, config, doctor, completion

Keys:    W/S, Up/Down or the mouse move. P pauses, ? helps, Ctrl-C quits.

Common flags:
  --level NAME    easy, normal, hard or expert
  --win-score N   the points that win a match
  --theme NAME    neon, classic, space, phosphor, light, colorblind, terminal
  --ascii         draw with ASCII only
  --version

"pong COMMAND --help" lists all of a command's flags.
`

// exit is an error with an exit status of its own. With no error in it, nothing is printed.
type exit struct {
	status int
	err    error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

const (
	failureStatus = 1
	usageStatus   = 2
)

func usage(err error) error { return exit{usageStatus, err} }

// Main runs the command line and returns the exit status.
func Main() int {
	err := Root().Execute()
	if err == nil {
		return 0
	}
	e, own := errors.AsType[exit](err)
	if !own { // cobra's: a command, flag or argument that it does not know
		message := strings.Replace(err.Error(), " for \"pong\"\n\nDid you mean this?", ": perhaps", 1)
		e = exit{usageStatus, fmt.Errorf("%s (see pong --help)", strings.Join(strings.Fields(message), " "))}
	}
	if e.err != nil {
		complain(e.err.Error())
	}
	return e.status
}

func complain(message string) {
	for line := range strings.Lines("pong: " + message) {
		fmt.Fprintln(os.Stderr, strings.TrimRight(plain.Text(line), " "))
	}
}

// Root returns the tree of commands.
func Root() *cobra.Command {
	root := gameCommand("pong", "Pong for the terminal", func() (tui.Start, error) { return tui.Home, nil })
	root.Args, root.Version = nil, version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("pong {{.Version}}\n")
	root.AddCommand(playCommands()...)
	root.AddCommand(dailyCommand(), whileCommand(), hostCommand(), serveCommand(), statsCommand(), replayCommand(), configCommand(), doctorCommand())

	commandHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd == root {
			fmt.Print(overview)
		} else {
			commandHelp(cmd, args)
		}
	})
	cobra.MousetrapHelpText = "" // a double click on Windows should play
	return root
}

// command returns a command whose errors are failures, unless they say otherwise.
func command(use, short string, run func(args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(_ *cobra.Command, args []string) error {
		err := run(args)
		if _, own := errors.AsType[exit](err); err != nil && !own {
			return exit{failureStatus, err}
		}
		return err
	}}
	cmd.Flags().SortFlags, cmd.ValidArgsFunction = false, cobra.NoFileCompletions
	return cmd
}

// version reports what the Go toolchain stamped, so that it is never a guess.
func version() string {
	number := "(version unknown: built without version control information)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		number = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

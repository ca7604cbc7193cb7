// Package cli is the command line: a file for each command, and wiring only.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"pong/config"
	"pong/engine"
	"pong/internal/plain"
	"pong/tui/job"
	"pong/tui/scene"
)

const (
	failureStatus = 1
	usageStatus   = 2
)

// exit is an error with an exit status of its own. With no error in it, nothing is printed.
type exit struct {
	status int
	err    error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

// usage marks an error in a flag or in the settings file.
func usage(err error) error { return exit{usageStatus, err} }

// Main runs the command line and returns the exit status.
func Main() int {
	if job.SuperviseIfAsked(os.Args[1:]) {
		return 0
	}
	args := withoutPlay(os.Args[1:])
	root := rootFor(args)
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	e, isOurs := errors.AsType[exit](err)
	if !isOurs { // It is cobra's, about a command, flag or argument that it does not know.
		message := strings.Replace(err.Error(), " for \"pong\"\n\nDid you mean this?", ": perhaps", 1)
		e = exit{usageStatus, fmt.Errorf("%s (see %s --help)", strings.Join(strings.Fields(message), " "), cmd.CommandPath())}
	}
	if e.status == usageStatus && e.err != nil {
		e.err = cmp.Or(misspeltFlag(cmd, os.Args[1:]), e.err)
	}
	if e.err != nil {
		complain(e.err.Error())
	}
	return e.status
}

// misspeltFlag finds a flag that is written as other programs take it. Cobra's own error would blame something else.
func misspeltFlag(cmd *cobra.Command, args []string) error {
	for i, arg := range args {
		flag := cmd.Flags().Lookup(strings.TrimLeft(arg, "-"))
		switch {
		case arg == "--":
			return nil
		case flag == nil || !strings.HasPrefix(arg, "-"):
		case !strings.HasPrefix(arg, "--"):
			return fmt.Errorf("%s needs two dashes: write -%s", arg, arg)
		case flag.Value.Type() == "bool" && i+1 < len(args):
			if on, ok := config.ParseSwitch(args[i+1]); ok {
				return fmt.Errorf("%s takes its value after =: write %s=%t", arg, arg, on)
			}
		}
	}
	return nil
}

// atMostOne checks a command's arguments, in plainer words than cobra's.
func atMostOne(what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("give one %s, without %q", what, args[1])
		}
		return nil
	}
}

// setGCPercent leaves the collector alone if the user has set GOGC.
func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func complain(message string) {
	for line := range strings.Lines("pong: " + message) {
		fmt.Fprintln(os.Stderr, strings.TrimRight(plain.Text(line), " "))
	}
}

// rootFor leaves out the commands that the menu or a game does not need, as their flags would delay the first frame by a millisecond.
func rootFor(args []string) *cobra.Command {
	if len(args) == 0 {
		return bareRoot()
	}
	game, isGame := engine.FindGame(args[0])
	if !isGame {
		return Root()
	}
	root := bareRoot()
	root.AddCommand(gameCommand(game))
	return root
}

// Root returns the whole tree of commands.
func Root() *cobra.Command {
	root := bareRoot()
	root.AddCommand(gameCommands()...)
	root.AddCommand(matchCommand(), botCommand(), continueCommand(), whileCommand(), tellCommand())
	root.AddCommand(hostCommand(), serveCommand(), adminCommand(), statsCommand(), replayCommand(), configCommand(), doctorCommand())
	root.AddCommand(guessedCommands()...)
	refuseUnknownTopics(root)
	return root
}

func bareRoot() *cobra.Command {
	var o options
	root := command("pong", "Pong for the terminal", nil, func([]string) error { return o.play(scene.Title) })
	o.addGameFlags(root)
	root.Args = nil
	root.Version = version()
	root.SetVersionTemplate("pong {{.Version}}\n")
	root.SilenceErrors = true
	root.SilenceUsage = true
	setHelp(root)
	cobra.MousetrapHelpText = "" // A double click on Windows should play.
	return root
}

// command returns a command whose errors are failures, unless they say otherwise. Each example
// is a line's arguments and what the line does.
func command(use, short string, examples []example, run func(args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Example: formatExamples(examples), Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		err := run(args)
		if _, hasStatus := errors.AsType[exit](err); err != nil && !hasStatus {
			return exit{failureStatus, err}
		}
		return err
	}
	cmd.Flags().SortFlags = false
	return cmd
}

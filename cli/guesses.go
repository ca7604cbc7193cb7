package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pong/engine"
	"pong/internal/plain"
	"pong/tui/scene"
	"pong/tui/terminal"
)

// This file has the commands that people guess at.

// withoutPlay reads "pong play solo" as "pong solo", and "pong play" as "pong cpu".
func withoutPlay(args []string) []string {
	if len(args) == 0 || args[0] != "play" {
		return args
	}
	if len(args) > 1 {
		if _, isGame := engine.FindGame(args[1]); isGame {
			return args[1:]
		}
	}
	return slices.Concat([]string{engine.Games()[0].Command}, args[1:])
}

func guessedCommands() []*cobra.Command {
	return []*cobra.Command{
		screenCommand("records", "Open the Records screen", scene.Records, "stats", func(o *options) error { return printStats(o, false) }),
		screenCommand("settings", "Open the Settings screen", scene.Settings, "config", printSettings),
		command("version", "Print the version", []example{{"version", "the same as pong --version"}}, func([]string) error {
			_, err := fmt.Println("pong", version())
			return err
		}),
		joinCommand(),
	}
}

// screenCommand opens one screen of the game, or does what another command does if the output is no terminal.
func screenCommand(name, short string, screen scene.Start, printer string, printInstead func(*options) error) *cobra.Command {
	var o options
	examples := []example{{name, "open the screen"}, {name + " | less", "as text, like pong " + printer}}
	cmd := command(name, short, examples, func([]string) error {
		if !terminal.IsStdout() {
			return printInstead(&o)
		}
		return o.play(screen)
	})
	o.addSettingFlags(cmd, looks()...)
	o.addDataDir(cmd)
	return cmd
}

func joinCommand() *cobra.Command {
	cmd := command("join CODE", "Say how to join a room", []example{{"join AB2CD", "print the line to type"}}, func(args []string) error {
		code := "CODE"
		if len(args) > 0 {
			code = plain.Line(args[0], 20)
		}
		return usage(errors.New("rooms are on a server, and you join one with ssh. Put the server's address for HOST:\n" +
			"  ssh -t -p 2222 HOST join " + code + "\nIf a colleague sent you a whole ssh line, run that as it is."))
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Hidden = true
	return cmd
}

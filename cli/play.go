package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"pong/engine"
	"pong/tui"
)

// gameCommand returns a command that opens the game at some scene.
func gameCommand(use, short string, first func() (tui.Start, error)) *cobra.Command {
	var o options
	cmd := command(use, short, func([]string) error {
		player, err := o.player()
		if err != nil {
			return err
		}
		start, err := first()
		if err != nil {
			return err
		}
		return runHere(player, start)
	})
	o.addAll(cmd)
	return cmd
}

func playCommands() []*cobra.Command {
	fixed := func(use, short string, mode engine.Mode, people int) *cobra.Command {
		return gameCommand(use, short, func() (tui.Start, error) { return tui.Play(mode, people), nil })
	}
	shared := func(mode engine.Mode, short string) *cobra.Command {
		var people int
		cmd := gameCommand(string(mode), short, func() (tui.Start, error) {
			if people < 1 || people > 2 {
				return nil, usage(errors.New("--players: use 1 or 2; more can meet with pong host"))
			}
			return tui.Play(mode, people), nil
		})
		cmd.Flags().IntVar(&people, "players", 1, "How many people are at this keyboard, 1 or 2")
		return cmd
	}
	return []*cobra.Command{
		fixed("cpu", "Play against the CPU", engine.Classic, 1),
		fixed("duel", "Two players on one keyboard", engine.Classic, 2),
		fixed("solo", "Keep the ball off the floor", engine.Solo, 1),
		fixed("demo", "Watch the CPU play itself, without end", engine.Classic, 0),
		shared(engine.Arcade, "Pong with spin, smashes and power-ups"),
		shared(engine.Party, "Four paddles, three lives each"),
	}
}

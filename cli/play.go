package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/tui/scene"
)

func gameCommands() (commands []*cobra.Command) {
	for _, game := range engine.Games() {
		commands = append(commands, gameCommand(game))
	}
	return commands
}

func gameCommand(game engine.Game) *cobra.Command {
	var o options
	setup := match.NewSetup(game.Mode, engine.Standard())
	setup.People = game.People
	_, cpus := setup.Sides()
	hasCPU := len(cpus) > 0 && game.Series == engine.NoSeries

	cmd := command(game.Command, game.Summary, gameExamples(game, hasCPU), func(args []string) error {
		if game.AllowsSecond && game.People != 1 && game.People != 2 {
			return usage(errors.New("--players: use 1 or 2; more can meet with pong host"))
		}
		if len(args) > 0 {
			o.levelArgument = args[0]
		}
		return o.play(scene.PlayGame(game))
	})
	if game.AllowsSecond {
		cmd.Flags().IntVar(&game.People, "players", game.People, "The number `N` of people at this keyboard, 1 or 2")
	}
	o.addGameFlags(cmd)

	if hasCPU {
		cmd.Use += " [LEVEL]"
		cmd.Args = atMostOne("level")
		cmd.ValidArgsFunction = cobra.FixedCompletions(texts(cpu.Levels()), cobra.ShellCompDirectiveNoFileComp)
	} else {
		o.hideFlags("level", "cpu-speed")
	}
	if setup.Rules.Scoring != engine.Points {
		o.hideFlags("win-score")
	}
	if game.People == 0 {
		o.hideFlags("steering", "sound", "data-dir")
	}
	if game.Series == engine.Daily {
		o.hideFlags("ball-speed", "paddle-size", "seed")
	}
	return cmd
}

func gameExamples(game engine.Game, hasCPU bool) []example {
	examples := []example{{game.Command, "start at once"}}
	if hasCPU {
		examples = append(examples, example{game.Command + " hard", "easy, normal, hard or expert"})
	}
	if game.AllowsSecond {
		examples = append(examples, example{game.Command + " --players 2", "two at this keyboard"})
	}
	return append(examples, example{game.Command + " --theme space", "another look, for this run"})
}

func texts[T ~string](names []T) (texts []string) {
	for _, name := range names {
		texts = append(texts, string(name))
	}
	return texts
}

package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"pong/engine"
	"pong/engine/contest"
	"pong/tui/export"
	"pong/tui/scene"
)

func matchCommand() *cobra.Command {
	var o options
	var headless bool
	var series series
	examples := []example{
		{"match you 'python3 bot.py'", "play your own bot"},
		{"match 'python3 bot.py' machine", "watch it play a tour opponent"},
		{"match ./bot expert --headless", "100 games, as fast as they go"},
	}
	cmd := command("match LEFT RIGHT", "Play any two of you, a level, a tour opponent or a bot", examples, func(args []string) error {
		var c contest.Contest
		if len(args) != len(c.Players) {
			return usage(errors.New("match needs two players, as in: pong match you 'python3 bot.py'"))
		}
		for side, text := range args {
			var err error
			c.Players[side], err = contest.Parse(text)
			if err != nil {
				return usage(err)
			}
		}
		l, err := o.newLocalPlay()
		if err != nil {
			return err
		}
		c.Tuning = l.env.Player.Settings.Setup(engine.Classic, 0).Tuning
		if !headless {
			if slices.ContainsFunc([]string{"games", "json", "save"}, o.flags.Changed) {
				return usage(errors.New("--games, --json and --save go with --headless"))
			}
			return showContest(l, c)
		}
		_, formatErr := export.FormatFor(series.saveAs)
		switch {
		case c.Setup().People > 0:
			return usage(errors.New("--headless has no screen for you to play on"))
		case series.games < 1 || series.games > mostGames:
			return usage(fmt.Errorf("--games: use from 1 to %d", mostGames))
		case o.flags.Changed("save") && formatErr != nil:
			return usage(formatErr)
		}
		series.seed = l.env.Player.Seed()
		if !o.flags.Changed("seed") {
			series.seed %= 1_000_000 // It is printed, to be typed again.
		}
		return series.run(c, l.env.Player.Settings)
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = cobra.FixedCompletions(contest.Names(), cobra.ShellCompDirectiveDefault)
	cmd.Flags().BoolVar(&headless, "headless", false, "Play many games with no screen and no clock, and report")
	cmd.Flags().IntVar(&series.games, "games", 100, "The number `N` of headless games")
	cmd.Flags().BoolVar(&series.asJSON, "json", false, "Print the report as JSON")
	cmd.Flags().StringVar(&series.saveAs, "save", "", "Write the first headless game to `OUT`: a .pongreplay, .cast or .gif")
	o.addGameFlags(cmd)
	o.hideFlags("level", "cpu-speed")
	return cmd
}

// showContest passes on what the bots wrote in the last match, once the screen is gone.
func showContest(l *localPlay, c contest.Contest) error {
	var last [2]contest.Report
	err := l.runAlone(scene.Exhibit(c, func(reports [2]contest.Report) { last = reports }))
	for side, report := range last {
		printErrors(c.Players[side], report)
	}
	return err
}

func printErrors(player contest.Player, report contest.Report) {
	for _, line := range report.Errors {
		fmt.Fprintf(os.Stderr, "%s: %s\n", player.Name, line)
	}
}

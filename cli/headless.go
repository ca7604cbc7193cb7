package cli

import (
	"fmt"
	"math"

	"pong/config"
	"pong/engine/contest"
	"pong/engine/replay"
	"pong/tui/export"
)

const mostGames = 1_000_000

// series is the flags of "pong match --headless".
type series struct {
	games  int
	seed   uint64
	asJSON bool
	saveAs string
}

// seriesReport is what --json prints.
type seriesReport struct {
	Games   int             `json:"games"`
	Seed    uint64          `json:"seed"`
	Turns   int             `json:"turns"` // that each player had
	Players [2]playerReport `json:"players"`
}

type playerReport struct {
	Name     string     `json:"name"`
	Wins     int        `json:"wins"`
	Interval [2]float64 `json:"interval"` // of the share of wins, at 95%
	Points   int        `json:"points"`
	Forfeits int        `json:"forfeits"`
}

func (s series) run(c contest.Contest, settings config.Settings) error {
	report := seriesReport{Games: s.games, Seed: s.seed}
	var first contest.Game
	progress := newProgress("Playing", false)
	done := 0
	err := c.Play(untilSignal(nil), s.games, s.seed, func(game contest.Game) {
		if game.Number == 0 {
			first = game
		}
		report.Turns += int(game.Ticks / replay.Interval)
		report.Players[game.Winner].Wins++
		for i, bot := range game.Reports {
			player := &report.Players[i]
			player.Points += game.Points[i]
			if bot.Fault == nil {
				continue
			}
			player.Forfeits++
			if player.Forfeits == 1 { // The rest are most likely the same.
				progress.erase()
				printErrors(c.Players[i], bot)
				complain(fmt.Sprintf("%s forfeits game %d: %v", c.Players[i].Name, game.Number+1, bot.Fault))
			}
		}
		done++
		progress.show(float64(done) / float64(s.games))
	})
	progress.erase()
	if err != nil {
		return exitFor(err)
	}
	for i := range report.Players {
		player := &report.Players[i]
		player.Name = c.Players[i].Name
		low, high := contest.Interval(player.Wins, s.games)
		player.Interval = [2]float64{math.Round(1000*low) / 1000, math.Round(1000*high) / 1000}
		if player.Forfeits == 0 {
			printErrors(c.Players[i], first.Reports[i])
		}
	}
	if err := s.print(report); err != nil || s.saveAs == "" {
		return err
	}
	return export.Job{Replay: first.Replay, Settings: settings, Progress: func(float64) error { return nil }}.Save(s.saveAs)
}

func (s series) print(report seriesReport) error {
	if s.asJSON {
		return printJSON(report)
	}
	fmt.Printf("%d games, with --seed %d\n", report.Games, report.Seed)
	for _, p := range report.Players {
		fmt.Printf("%-16s %5d won  %5.1f%%  (95%% confidence: %.1f to %.1f)", p.Name, p.Wins, 100*float64(p.Wins)/float64(s.games), 100*p.Interval[0], 100*p.Interval[1])
		if p.Forfeits > 0 {
			fmt.Printf("  %d forfeited", p.Forfeits)
		}
		fmt.Println()
	}
	return nil
}

package report

import (
	"fmt"
	"strings"

	"pong/internal/plain"
	"pong/store"
)

// This file describes what a server knows about everyone.

// Padded returns a name with spaces after it, to the width of the longest that there can be.
func Padded(name string) string {
	return name + strings.Repeat(" ", max(0, store.NameWidth-plain.Width(name)))
}

// Leaderboard returns a heading and a line for each player.
func Leaderboard(cards []*store.Card) []string {
	if len(cards) == 0 {
		return []string{"No rated matches yet."}
	}
	lines := []string{"  # Player           Rating Won-lost"}
	for i, card := range cards {
		lines = append(lines, fmt.Sprintf("%3d %s %6d %8s", i+1, Padded(card.Name), card.Rating, Tally(card.Tally)))
	}
	return lines
}

// Standing returns the figure that gives a player their place on a board.
func Standing(board store.Board, card *store.Card) string {
	switch board {
	case store.DailyBoard:
		return card.Daily.Figure()
	case store.TourBoard:
		return fmt.Sprintf("★ %d", card.Stars)
	case store.SoloBoard:
		return fmt.Sprintf("%.1f s", card.BestSolo)
	default:
		return fmt.Sprintf("%d %5s", card.Rating, Tally(card.Tally))
	}
}

// Played returns who beat whom, and by how much.
func Played(match store.Played) (who, score string) {
	who = match.Winner.Name + " beat " + match.Loser.Name
	if match.Knockout > 0 {
		who = "★ " + who
	}
	if match.Forfeit {
		return who, "forfeit"
	}
	return who, fmt.Sprintf("%d-%d", match.Winner.Score, match.Loser.Score)
}

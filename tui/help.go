package tui

import (
	"fmt"
	"strings"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

func (s *Session) openHelp(mode engine.Mode) {
	keys := func(actions ...config.Action) string {
		var sets []string
		for player := range s.Settings.Keys {
			sets = append(sets, s.keysLabel(player, actions...))
		}
		return strings.Join(sets, " or ")
	}
	move, goal := keys(config.Up, config.Down), "The paddle's ends angle the ball."
	var extra [][2]string
	switch mode {
	case engine.Solo:
		move, goal = keys(config.Left, config.Right), "Keep the ball off the floor."
	case engine.Arcade:
		goal = "A moving paddle curves the ball. Hit it through a power-up to take it."
		extra = [][2]string{{keys(config.Smash) + " or click", "arm a smash"}}
	case engine.Party:
		goal = "Three lives each. The last one wins."
		extra = [][2]string{{keys(config.Left, config.Right), "move, top or bottom"}}
	case engine.Classic:
	}
	rows := append([][2]string{{move, "move"}, {"mouse", "move to the pointer"}}, extra...)
	rows = append(rows, [][2]string{{"P or Space", "pause"}, {"Esc or Q", "leave"}, {"Ctrl-C", "quit at once"}}...)

	d := &dialog{title: "HELP", lines: []line{{goal, headingText}}}
	for _, row := range rows {
		padding := strings.Repeat(" ", max(0, 15-canvas.Width(row[0])))
		d.lines = append(d.lines, line{fmt.Sprintf("%s%s  %-19s", padding, row[0], row[1]), plainText})
	}
	if !s.term.HasReleases() {
		d.lines = append(d.lines, line{"Here, quick taps or the mouse beat holding a key. pong doctor says why.", mutedText})
	}
	d.items = []item{{label: "Close", key: "?", do: s.closeDialog}}
	d.keys = escapeTo(s.closeDialog)
	s.open(d)
}

// keysLabel returns a player's first keys for some actions, as in "W/S".
func (s *Session) keysLabel(player int, actions ...config.Action) string {
	labels := make([]string, len(actions))
	for i, action := range actions {
		labels[i] = keyLabel(s.Settings.Keys[player][action].First())
	}
	return strings.Join(labels, "/")
}

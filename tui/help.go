package tui

import (
	"fmt"
	"strings"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

// openHelp explains a mode to the people at this keyboard. What a small window has no room for comes last.
func (s *Session) openHelp(mode engine.Mode, people int) {
	rules := mode.Rules(engine.Standard())
	glides := s.glides(people, s.term.HasReleases())
	var rows [][2]string
	// One person has both sets of keys.
	keys := func(player int, actions ...config.Action) string {
		if people > 1 {
			return s.keysLabel(player, actions...)
		}
		return s.keysLabel(0, actions...) + " or " + s.keysLabel(1, actions...)
	}
	for player, side := range rules.Seats()[:max(1, people)] {
		who := ""
		if people > 1 {
			who = side.String() + ": "
		}
		back, forward, stop := axis(side)
		if glides {
			rows = append(rows, [2]string{keys(player, back, forward), who + "glide"}, [2]string{keys(player, stop), who + "stop"})
		} else {
			rows = append(rows, [2]string{keys(player, back, forward), who + "move"})
		}
		if rules.Smash {
			rows = append(rows, [2]string{keys(player, config.Smash), who + "arm a smash"})
		}
	}
	if mode == engine.Party && s.Online != nil {
		rows = append(rows, [2]string{keys(0, config.Left, config.Right), "move, top or bottom"})
	}
	rows = append(rows, [][2]string{{"mouse", "move to the pointer"}, {"P or Space", "pause"}, {"Esc or Q", "leave"}, {"Ctrl-C", "quit at once"}}...)

	notes := map[engine.Mode]string{
		engine.Classic: "The paddle's ends angle the ball.",
		engine.Solo:    "Keep the ball off the floor.",
		engine.Party:   "Three lives each. The last one left wins.",
		engine.Arcade: "A moving paddle curves the ball. Four returns earn a smash. Hit the ball through GROW, " +
			"SHRINK (theirs), MULTI, SHIELD or SLOW to take it.",
	}[mode]
	if !glides && !s.term.HasReleases() {
		notes += "\nIn this terminal, quick taps beat holding a key."
	}
	s.openKeys(rows, notes)
}

// openKeys shows a table of keys and what they do.
func (s *Session) openKeys(rows [][2]string, notes string) {
	d := &dialog{title: "HELP", keys: escapeTo(s.closeDialog)}
	for _, row := range rows {
		padding := strings.Repeat(" ", max(0, 15-canvas.Width(row[0])))
		d.lines = append(d.lines, line{fmt.Sprintf("%s%s  %-19s", padding, row[0], row[1]), plainText})
	}
	if notes != "" {
		d.lines = append(d.lines, line{notes, canvas.Style{Ink: canvas.Accent}})
	}
	d.items = []item{{label: "Close", key: "?", do: s.closeDialog}}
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

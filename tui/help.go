package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pong/config"
	"pong/engine"
	"pong/server/lobby"
	"pong/tui/canvas"
)

// keyHelp is one row of a table of keys: the keys, and what they do.
type keyHelp [2]string

// openHelp explains a game that can be paused to the people at this keyboard.
func (s *Session) openHelp(mode engine.Mode, people int) {
	rules := mode.Rules(engine.Standard())
	s.explain(mode, rules.Seats()[:max(1, people)], keyHelp{"P or Space", "pause"})
}

// openHelp explains a room's match from the player's own side.
func (v *versus) openHelp() {
	if !v.playing() {
		v.openKeys([]keyHelp{{"Esc or Q", "leave"}, {"Ctrl-C", "quit at once"}}, "")
		return
	}
	var messages []keyHelp
	for i, message := range lobby.Messages() {
		messages = append(messages, keyHelp{strconv.Itoa(i + 1), `say "` + message + `"`})
	}
	v.explain(v.table.Mode, v.sides, messages...)
}

// explain shows a mode's keys and rules. What a small window has no room for comes last.
func (s *Session) explain(mode engine.Mode, sides []engine.Side, others ...keyHelp) {
	rules, people := mode.Rules(engine.Standard()), len(sides)
	glides := s.glides(people, s.term.HasReleases())
	var rows []keyHelp
	// One person has both sets of keys.
	keys := func(player int, actions ...config.Action) string {
		if people > 1 {
			return s.keysLabel(player, actions...)
		}
		return s.keysLabel(0, actions...) + " or " + s.keysLabel(1, actions...)
	}
	for player, side := range sides {
		who := ""
		if people > 1 {
			who = side.String() + ": "
		}
		back, forward, stop := axis(side)
		if glides {
			rows = append(rows, keyHelp{keys(player, back, forward), who + "glide"}, keyHelp{keys(player, stop), who + "stop"})
		} else {
			rows = append(rows, keyHelp{keys(player, back, forward), who + "move"})
		}
		if rules.Smash {
			rows = append(rows, keyHelp{keys(player, config.Smash), who + "arm a smash"})
		}
	}
	rows = slices.Concat(rows, []keyHelp{{"mouse", "move to the pointer"}}, others, []keyHelp{{"Esc or Q", "leave"}, {"Ctrl-C", "quit at once"}})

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
func (s *Session) openKeys(rows []keyHelp, notes string) {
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

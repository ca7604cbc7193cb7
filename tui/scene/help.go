package scene

import (
	"fmt"
	"strings"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/tui/canvas"
	"pong/tui/widget"
)

// KeyHelp is one row of a table of keys.
type KeyHelp struct{ Keys, Meaning string }

// LeavingKeys returns the rows that end most tables of keys.
func LeavingKeys() []KeyHelp { return []KeyHelp{{"Esc or Q", "leave"}, {"Ctrl-C", "quit at once"}} }

// OpenHelp explains a match that can be paused to the people at this keyboard.
func (env *Env) OpenHelp(setup match.Setup) {
	sides := setup.Rules.Seats()
	env.ExplainMatch(setup, sides[:max(1, min(setup.People, len(sides)))], KeyHelp{"P or Space", "pause"})
}

// ExplainMatch shows the keys for some sides, and the rules. What a small window has to scroll to comes last.
func (env *Env) ExplainMatch(setup match.Setup, sides []engine.Side, otherKeys ...KeyHelp) {
	hasReleases := env.Host.Terminal().Releases().Work()
	glides := env.glides(len(sides), hasReleases)
	var rows []KeyHelp
	for player, side := range sides {
		add := func(meaning string, actions ...config.Action) {
			if len(sides) > 1 {
				rows = append(rows, KeyHelp{env.keysLabel(player, actions...), side.String() + ": " + meaning})
			} else { // One person has both sets of keys.
				rows = append(rows, KeyHelp{env.keysLabel(0, actions...) + " or " + env.keysLabel(1, actions...), meaning})
			}
		}
		back, forward, stop := actionsFor(side)
		if glides {
			add("glide", back, forward)
			add("stop", stop)
		} else {
			add("move", back, forward)
		}
		if setup.Rules.Smash {
			add("arm a smash", config.Smash)
		}
	}
	rows = append(rows, KeyHelp{"mouse", "move to the pointer"})
	rows = append(rows, otherKeys...)
	rows = append(rows, LeavingKeys()...)
	rows = append(rows, KeyHelp{"M, G", "sound, graphics"})

	notes := setup.Mode.Help()
	if opponent := tour.Find(setup.Character); opponent != nil {
		notes = opponent.Cup().Lesson
	}
	if !glides && !hasReleases {
		notes += "\nIn this terminal, quick taps beat holding a key."
	}
	env.OpenKeyTable(rows, notes)
}

// OpenKeyTable shows keys and what they do, with any notes below.
func (env *Env) OpenKeyTable(rows []KeyHelp, notes string) {
	const keysWidth = 15
	d := &widget.Dialog{Title: "HELP"}
	d.Keys = widget.EscapeTo(d.Close)
	for _, row := range rows {
		padding := strings.Repeat(" ", max(0, keysWidth-canvas.Width(row.Keys)))
		d.AddLine(fmt.Sprintf("%s%s  %-19s", padding, row.Keys, row.Meaning), widget.Plain)
	}
	if notes != "" {
		d.AddLine(notes, canvas.Style{Ink: canvas.Accent})
	}
	d.AddItem("Close", "?", d.Close)
	env.Host.OpenDialog(d)
}

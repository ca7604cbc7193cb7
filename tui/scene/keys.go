package scene

import (
	"fmt"
	"strings"

	"pong/config"
	"pong/engine"
	"pong/tui/steer"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// actionsFor returns the actions that move a side's paddle, and the one that is named for stopping a glide.
func actionsFor(side engine.Side) (back, forward, stop config.Action) {
	switch side {
	case engine.Left:
		return config.Up, config.Down, config.Right
	case engine.Right:
		return config.Up, config.Down, config.Left
	default:
		return config.Left, config.Right, config.Down
	}
}

func directionOf(action config.Action, side engine.Side) steer.Direction {
	switch back, forward, _ := actionsFor(side); action {
	case back:
		return steer.Back
	case forward:
		return steer.Forward
	}
	return steer.Still
}

// glides is forced on two people without releases, as each one's press ends the other's auto-repeat.
func (env *Env) glides(people int, hasReleases bool) bool {
	return env.Player.Settings.Steering == config.GlideSteering || people > 1 && !hasReleases
}

func (env *Env) firstKey(player int, action config.Action) terminal.Key {
	return terminal.Key(env.Player.Settings.Keys[player][action].First())
}

// keysLabel returns a player's first keys for some actions, as in "W/S".
func (env *Env) keysLabel(player int, actions ...config.Action) string {
	labels := make([]string, len(actions))
	for i, action := range actions {
		labels[i] = widget.KeyLabel(env.firstKey(player, action))
	}
	return strings.Join(labels, "/")
}

// hintInputs is what a match's line of keys depends on.
type hintInputs struct {
	keys    config.Bindings
	glides  bool
	buttons bool
}

// Hints says how to steer, and then adds the scene's own hints, which must not change. The
// line is drawn in every frame, so it is built only when the keys change.
func (v *MatchView) Hints(sceneHints func() []widget.Hint) []widget.Hint {
	const widestPhone = 64
	env, t := v.env, v.env.Host.Terminal()
	onPhone := env.pointer == finger || env.pointer == unknownPointer && t.Size().Cols <= widestPhone
	inputs := hintInputs{env.Player.Settings.Keys, env.glides(len(v.Sides), t.Releases().Work()), onPhone}
	if inputs != v.hintsFor {
		v.hintsFor = inputs
		v.hints = append(v.steeringHints(inputs), sceneHints()...)
	}
	return v.hints
}

func (v *MatchView) steeringHints(inputs hintInputs) (hints []widget.Hint) {
	env := v.env
	for player, side := range v.Sides {
		back, forward, stop := actionsFor(side)
		move := env.keysLabel(player, back, forward)
		switch {
		case inputs.glides:
			hints = append(hints, widget.Hint{Label: move, Text: "glide"}, widget.Hint{Label: env.keysLabel(player, stop), Text: "stop"})
		case len(v.Sides) > 1:
			hints = append(hints, widget.Hint{Label: move, Text: fmt.Sprint("player ", player+1)})
		default:
			hints = append(hints, widget.Hint{Label: move + " " + env.keysLabel(1, back, forward), Text: "move"})
		}
		if v.Court.Rules.Smash {
			hints = append(hints, widget.KeyHint(env.firstKey(player, config.Smash), "smash"))
		}
		if len(v.Sides) == 1 && inputs.buttons { // Terminals on phones send only taps, so there are buttons too.
			faces := [config.Actions]string{config.Up: "  ▲  ", config.Down: "  ▼  ", config.Left: "  ◀  ", config.Right: "  ▶  "}
			for _, action := range []config.Action{back, forward} {
				hints = append(hints, widget.Hint{Label: faces[action], Key: env.firstKey(0, action)})
			}
		}
	}
	return hints
}

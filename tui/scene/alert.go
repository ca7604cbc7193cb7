package scene

import (
	"time"

	"pong/tui"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// alert opens a dialog that the player did not ask for, which pauses a match. It rings and
// sets the window's title, as the player may be looking at another window.
func (env *Env) alert(d *widget.Dialog, subject string) {
	// For a moment the player is still steering, which must not move the selection.
	steeringUntil := env.Host.Now().Add(time.Second)
	d.Keys = func(e terminal.Event) bool {
		return env.isSteering(e) && !e.Is(terminal.Enter) && env.Host.Now().Before(steeringUntil)
	}
	env.Host.OpenDialog(d)
	env.Host.Terminal().Bell()
	env.Host.Terminal().ShowTitle(d.Title + " " + subject)
}

func (env *Env) isSteering(e terminal.Event) bool { return tui.Steers(&env.Player.Settings, e) }

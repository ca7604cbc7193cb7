package scene

import (
	"pong/tui/terminal"
	"pong/tui/widget"
)

func (p *play) pause() {
	host := p.Env.Host
	d := &widget.Dialog{Title: "PAUSED"}
	d.AddItem("Resume", "p", d.Close)
	d.AddItem("Restart", "r", func() {
		p.disposable = true
		p.restart()
	})
	d.AddItem("Settings", "o", func() {
		panel := newSettings(p.Env, host.Pop, p.restartWithSettings)
		panel.overMatch = true
		host.Push(panel)
	})
	d.AddItem("Help", "?", func() { p.Env.OpenHelp(p.setup) })
	d.AddItem("Leave", "q", func() {
		d.Close()
		p.offerToLeave()
	})
	host.OpenDialog(d)
}

// offerToLeave takes no answer from Q, which an AZERTY player may be holding down.
func (p *play) offerToLeave() {
	d := &widget.Dialog{Title: "LEAVE THIS MATCH?"}
	if p.canBeContinued() {
		d.AddLine("With a score, it can be continued from the menu.", widget.Muted)
	}
	d.AddItem("Keep playing", terminal.Esc, d.Close)
	d.AddItem("Leave to the menu", "y", p.leave)
	d.AddItem(p.Env.Place.QuitLabel, "x", func() {
		d.Close()
		p.Env.Quit()
	})
	p.Env.Host.OpenDialog(d)
}

package online

import (
	"pong/engine"
	"pong/server/lobby"
	"pong/tui/widget"
)

// This file has the dialogs that open and join private rooms.

func (p *Presence) askMode() {
	d := &widget.Dialog{Title: "PRIVATE ROOM"}
	d.AddLine("You get a code to give to friends.", widget.Muted)
	for _, mode := range engine.VersusModes() {
		d.AddItem(widget.Capitalize(string(mode)), "", func() {
			p.Visitor.Open(lobby.Standard(mode))
			p.env.Home()
		})
	}
	const shortMatch = 3 // Others are waiting.
	d.AddItem("Winner stays on", "", func() {
		p.Visitor.OpenWinnerStays(lobby.FirstTo(engine.Classic, shortMatch))
		p.env.Home()
	})
	p.env.Host.OpenDialog(d)
}

func (p *Presence) askCode(prompt string) {
	const longestCode = 8
	p.env.Host.OpenDialog(widget.NewQuestion("JOIN A ROOM", prompt, longestCode, func(code string) {
		if err := p.Visitor.Guess(code, p.CodeGuesses); err != nil {
			p.askCode(widget.Capitalize(err.Error()))
		} else {
			p.env.Home()
		}
	}))
}

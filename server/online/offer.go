package online

import (
	"pong/server/lobby"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// followOffer keeps a question in front for as long as the lobby has a seat on offer.
func (p *Presence) followOffer() {
	host := p.env.Host
	offer := p.Visitor.Offer()
	if offer.Kind == lobby.NoOffer {
		p.asking.Close()
		return
	}
	if offer == p.offer && host.Dialog() == p.asking {
		return
	}
	p.asking.Close()
	p.offer = offer
	p.asking = p.offerDialog(offer)
	host.OpenDialog(p.asking)
}

func (p *Presence) offerDialog(offer lobby.Offer) *widget.Dialog {
	decline := func() { p.Visitor.Answer(offer, false) }
	d := &widget.Dialog{Keys: widget.EscapeTo(decline)}
	if offer.Kind == lobby.HeldSeat {
		d.Title = "IS THIS YOUR MATCH?"
		d.AddLine(offer.Players, widget.Strong)
		d.AddLine("It is waiting for a player who dropped out.", widget.Plain)
	} else {
		d.Title = "A SEAT IS FREE"
		d.AddLine("Do you want to play in the next match?", widget.Plain)
	}
	d.AddItem("Take the seat", "t", func() { p.Visitor.Answer(offer, true) })
	d.AddItem("No", terminal.Esc, decline)
	return d
}

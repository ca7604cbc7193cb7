package online

import (
	"pong/server/lobby"
	"pong/tui"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// answerKey opens the question about an offer that has come in the middle of a match.
const answerKey = "c"

// followOffer keeps a question in front for as long as the lobby has something on offer.
// Someone who is playing or typing is only told of it, until they have finished.
func (p *Presence) followOffer() {
	host := p.env.Host
	offer := p.Visitor.Offer()
	for offer.Kind == lobby.Challenged && p.isMuted(offer.From) {
		p.Visitor.Answer(offer, false)
		offer = p.Visitor.Offer()
	}
	isNew := offer != p.offer
	if isNew {
		p.dropOffer()
		p.offer = offer
	}
	switch {
	case offer.Kind == lobby.NoOffer, host.Dialog() == p.asking:
		return
	case offer.Kind == lobby.HeldSeat || !p.isBusy():
		p.askAboutOffer()
	case isNew && offer.Kind == lobby.Challenged:
		host.Say("A challenge from " + offer.Players + ": C answers")
	case isNew && offer.Kind == lobby.TieIsDue:
		host.Say("Your knockout match is waiting: C answers")
	}
	if isNew && offer.Kind >= lobby.Challenged {
		host.Terminal().Bell() // They may be in another window.
	}
}

// dropOffer takes back what has been shown of an offer that no longer stands.
func (p *Presence) dropOffer() {
	p.asking.Close()
	if p.offer.Kind == lobby.Challenged && !p.wasAsked {
		p.env.Host.Say("The challenge from " + p.offer.Players + " is off")
	}
	p.wasAsked = false
}

func (p *Presence) isSeatedInMatch() bool {
	m, inRoom := p.env.Host.Top().(*roomMatch)
	return inRoom && m.isPlayer() && m.result == nil
}

func (p *Presence) isBusy() bool {
	host := p.env.Host
	_, isMoving := p.env.IsPlayingAlone()
	typist, canType := host.Top().(interface{ isTyping() bool })
	return isMoving || p.isSeatedInMatch() || host.Now().Before(p.quietUntil) || canType && typist.isTyping() || host.Dialog() != nil && host.Dialog().Field != nil
}

// Handle takes the key that answers an offer in a match, unless the player steers with it.
func (p *Presence) Handle(e terminal.Event) bool {
	if !e.Is(answerKey) || p.offer.Kind == lobby.NoOffer || p.env.Host.Dialog() != nil {
		return false
	}
	steers := tui.Steers(&p.env.Player.Settings, e)
	if _, isMoving := p.env.IsPlayingAlone(); steers || !isMoving && !p.isSeatedInMatch() {
		return false
	}
	p.askAboutOffer()
	return true
}

func (p *Presence) askAboutOffer() {
	offer := p.offer
	accept := func() { p.Visitor.Answer(offer, true) }
	decline := func() { p.Visitor.Answer(offer, false) }
	d := &widget.Dialog{Keys: widget.EscapeTo(decline)}
	yes, no := "Take the seat", "No"
	switch offer.Kind {
	case lobby.HeldSeat:
		d.Title = "IS THIS YOUR MATCH?"
		d.AddLine(offer.Players, widget.Strong)
		d.AddLine("It is waiting for a player who dropped out.", widget.Plain)
	case lobby.Line:
		d.Title = "WINNER STAYS ON"
		d.AddLine("Do you want to play the winner, in your turn?", widget.Plain)
		yes, no = "Join the line", "Only watch"
	case lobby.Challenged:
		d.Title = "A CHALLENGE"
		d.AddLine(offer.Players+" challenges you", widget.Strong)
		d.AddLine(terms{offer.Mode, offer.Length}.String(), widget.Plain)
		if inMatch, _ := p.env.IsPlayingAlone(); inMatch {
			d.AddLine("Accepting ends the game that you are in.", widget.Muted)
		}
		yes, no = "Accept", "Decline"
	case lobby.TieIsDue:
		d.Title = "YOUR KNOCKOUT MATCH"
		d.AddLine(offer.Players, widget.Strong)
		d.AddLine("It starts when you are both ready. Take too long, and your opponent gets a walkover.", widget.Plain)
		yes, no = readyLabel, "Not yet"
	default:
		d.Title = "A SEAT IS FREE"
		d.AddLine("Do you want to play in the next match?", widget.Plain)
	}
	if p.isSeatedInMatch() {
		d.Keys = widget.EscapeTo(d.Close)
		d.AddItem("Ask me after this match", terminal.Esc, d.Close)
		d.AddItem(no, "n", decline)
	} else {
		d.AddItem(yes, "y", accept)
		d.AddItem(no, terminal.Esc, decline)
	}
	p.asking.Close()
	p.asking = d
	p.wasAsked = true
	p.env.Host.OpenDialog(d)
}

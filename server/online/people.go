package online

import (
	"fmt"
	"slices"

	"pong/config"
	"pong/engine"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// This file has the dialogs about another person.

// terms is the kind of match that a player has last asked for.
type terms struct {
	mode   engine.Mode
	length int
}

func (t terms) setup() match.Setup { return lobby.FirstTo(t.mode, t.length) }
func (t terms) String() string {
	return fmt.Sprintf("%s, first to %d", widget.Capitalize(string(t.mode)), t.length)
}

// termsItems returns the items that change them. They call changed, which should build the menu again.
func (p *Presence) termsItems(changed func()) []widget.Item {
	modes := slices.DeleteFunc(engine.VersusModes(), func(m engine.Mode) bool { return lobby.Standard(m).Rules.Scoring != engine.Points })
	return []widget.Item{
		{Label: "Game", Detail: string(p.terms.mode), Step: func(by int) {
			p.terms.mode = config.Neighbour(modes, p.terms.mode, by)
			changed()
		}},
		{Label: "First to", Detail: fmt.Sprint(p.terms.length), Step: func(by int) {
			p.terms.length = config.Neighbour([]int{1, 3, 5, 7, 11}, p.terms.length, by)
			changed()
		}},
	}
}

func (p *Presence) openPerson(person lobby.Person) {
	if person.ID == p.Visitor.ID() {
		p.openAccount()
		return
	}
	card := p.Club.Players.Card(person.ID)
	d := &widget.Dialog{Title: person.Name}
	if card.Name != "" {
		d.AddLine(fmt.Sprintf("Rating %d · won %d, lost %d", card.Rating, card.Wins, card.Losses), widget.Muted)
	}
	var build func()
	build = func() {
		challenge := widget.Item{Label: "Challenge", Detail: "unrated", Do: func() { p.challenge(person.ID, d) }}
		if card.Name != "" && !p.isGuest() && lobby.IsRated(p.terms.setup()) {
			challenge.Detail = "rated"
		}
		items := append([]widget.Item{challenge}, p.termsItems(build)...)
		if card.IsBot { // It has its own rules.
			items = items[:1]
			items[0].Detail = "unrated"
		}
		if person.Code != "" {
			items = append(items, widget.Item{Label: "Watch their match", Key: "v", Do: func() { p.watch(person.Code) }})
		}
		if card.Name != "" {
			items = append(items, widget.Item{Label: "Their page", Key: "p", Do: func() { p.openPage(person.ID) }})
		}
		d.Menu.SetItems(append(items, p.muteItem(person.ID, d.Close), widget.Item{Label: "Back", Key: terminal.Esc, Do: d.Close}))
	}
	build()
	p.env.Host.OpenDialog(d)
}

func (p *Presence) challenge(id string, d *widget.Dialog) {
	d.Close()
	err := lobby.ErrTooFast
	if p.MessageLimit.Allow() { // Unlike the lobby's own limit, this one outlasts a connection.
		err = p.Visitor.Challenge(id, p.terms.setup())
	}
	if err != nil {
		p.env.Host.Say(err.Error())
	} else {
		p.env.Home()
	}
}

// openSpeaker shows the whole of a line of chat, and what can be done about whoever said it.
func (p *Presence) openSpeaker(line lobby.ChatLine) {
	d := &widget.Dialog{Title: line.Name}
	d.AddLine(line.Text, widget.Plain)
	d.AddItem("Back", terminal.Esc, d.Close)
	if line.From != p.Visitor.ID() {
		d.AddItem("Challenge", "c", func() {
			d.Close()
			p.openPerson(lobby.Person{ID: line.From, Name: line.Name})
		})
		d.Menu.Items = append(d.Menu.Items, p.muteItem(line.From, d.Close))
	}
	p.env.Host.OpenDialog(d)
}

func (p *Presence) watch(code string) {
	if p.Visitor.Join(code) != nil {
		p.env.Host.Say("That match is over")
	}
	p.env.Home()
}

package tui

import (
	"slices"

	"golang.org/x/time/rate"

	"pong/engine"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Online is a player's way to other people.
type Online struct {
	Visitor    *lobby.Visitor
	Community  Community   // nil in a hosted game, which is one room and no lobby
	Invitation *Invitation // only for the host of one

	CodeGuesses *rate.Limiter

	following *match.Match
	side      engine.Side
	offer     lobby.Offer
	asking    *dialog
}

// Community is what a standing server adds. Its methods may wait for a disk.
type Community interface {
	Leaderboard() []store.Standing
	Rename(name string) error
}

// Invitation is what a host sends to a guest.
type Invitation struct{ Command, Fingerprint string }

// followTable takes the player to their room's match when one starts, from
// whatever they were doing while they waited, and away when there is none.
func (s *Session) followTable() {
	if s.Online == nil {
		return
	}
	defer s.followOffer()
	table := s.Online.Visitor.Table()
	var m *match.Match
	side := engine.Nobody
	if table != nil && table.Match != nil {
		m, side = table.Match, table.Side
	}
	if m == s.Online.following && (m == nil || side == s.Online.side) {
		return
	}
	s.Online.side = side
	if s.Online.following = m; m == nil {
		s.home()
		return
	}
	s.show(newVersus(s, table))
	if s.Settings.Sound {
		s.term.Bell()
	}
}

// followOffer keeps a question open for as long as the lobby has a seat on offer.
func (s *Session) followOffer() {
	o := s.Online
	offer := o.Visitor.Offer()
	if offer == o.offer && (offer.Kind == lobby.NoOffer || s.dialog() == o.asking) {
		return
	}
	for i := range s.layers {
		s.layers[i].dialogs = slices.DeleteFunc(s.layers[i].dialogs, func(d *dialog) bool { return d == o.asking })
	}
	o.offer = offer
	if offer.Kind == lobby.NoOffer {
		return
	}
	decline := func() { o.Visitor.Answer(offer, false) }
	o.asking = &dialog{title: "A SEAT IS FREE", lines: []line{{"Play in the next match?", plainText}}, keys: escapeTo(decline)}
	if offer.Kind == lobby.HeldSeat {
		o.asking.title = "IS THIS YOUR MATCH?"
		o.asking.lines = []line{{offer.Players, strongText}, {"It is waiting for a player who dropped out.", plainText}}
	}
	o.asking.items = []item{{label: "Take the seat", key: "t", do: func() { o.Visitor.Answer(offer, true) }}, {label: "No", key: terminal.Esc, do: decline}}
	s.open(o.asking)
}

// waitingTable returns the player's room if it has no match yet.
func (s *Session) waitingTable() *lobby.Table {
	if s.Online != nil {
		if table := s.Online.Visitor.Table(); table != nil && table.Match == nil {
			return table
		}
	}
	return nil
}

// leaveLabel names the way out of a room, which for a host ends the game for everyone.
func (s *Session) leaveLabel() string {
	if s.Online.Invitation != nil {
		return "Leave and stop hosting"
	}
	return "Leave"
}

// drawWaiting reminds a player who is warming up what they are waiting for.
func (s *Session) drawWaiting(row canvas.Rect) bool {
	table := s.waitingTable()
	if _, looking := s.top().(*waitingRoom); table == nil || looking {
		return false
	}
	text := "Room " + table.Code + ": waiting for players"
	switch {
	case table.Public:
		text = "Looking for an opponent"
	case s.Online.Community == nil:
		text = "Waiting for players to connect"
	}
	s.canvas.Text(s.canvas.Text(row, " WARM-UP ", chosenText), " "+text, plainText)
	return true
}

// Quick starts by looking for an opponent, with the CPU to play meanwhile.
func Quick(s *Session) {
	if s.Online.Visitor.Table() == nil && s.Online.Visitor.Offer().Kind == lobby.NoOffer { // or else they are back in a seat that was held
		s.Online.Visitor.Quick()
	}
	Play(engine.Classic, 1)(s)
}

// Join starts in the room with the given code, or in the lobby if there is none.
func Join(code string) Start {
	return func(s *Session) {
		if s.Online.Visitor.Table() == nil {
			if err := s.Online.Visitor.Guess(code, s.Online.CodeGuesses); err != nil {
				s.say(err.Error())
			}
		}
		s.home()
	}
}

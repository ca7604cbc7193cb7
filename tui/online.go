package tui

import (
	"pong/engine"
	"pong/engine/match"
	"pong/server/lobby"
	"pong/store"
	"pong/tui/canvas"
)

// Online is a player's way to other people.
type Online struct {
	Visitor    *lobby.Visitor
	Community  Community   // nil in a hosted game, which is one room and no lobby
	Invitation *Invitation // only for the host of one

	following *match.Match
}

// Community is what a standing server adds. Its methods may wait for a disk.
type Community interface {
	Leaderboard() ([]store.Standing, error)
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
	table := s.Online.Visitor.Table()
	var m *match.Match
	if table != nil {
		m = table.Match
	}
	if m == s.Online.following {
		return
	}
	if s.Online.following = m; m == nil {
		s.home()
		return
	}
	s.show(newVersus(s, table))
	if s.Settings.Sound {
		s.term.Bell()
	}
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
	if s.Online.Visitor.Table() == nil { // or else they are back in a seat that was held
		s.Online.Visitor.Quick()
	}
	Play(engine.Classic, 1)(s)
}

// Join starts in the room with the given code, or in the lobby if there is none.
func Join(code string) Start {
	return func(s *Session) {
		if s.Online.Visitor.Table() == nil {
			if err := s.Online.Visitor.Join(code); err != nil {
				s.say(err.Error())
			}
		}
		s.home()
	}
}

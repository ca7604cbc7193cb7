package lobby

import (
	"crypto/rand"
	"slices"
	"time"

	"pong/engine/match"
)

// State is where a room is in the life of a match.
//
//	Waiting → Playing ⇄ Interrupted
//	Playing, Interrupted → Saving → Done → Waiting
//	Playing, Interrupted, Saving → Failed → Waiting
type State uint8

// The states of a room.
const (
	Waiting     State = iota // There is no match until the seats are filled.
	Playing                  // The match's clock is running.
	Interrupted              // A seat is held, or play is about to resume.
	Saving                   // The match is decided, and its result is on the way to the disk.
	Done                     // The result can be shown.
	Failed                   // The match crashed, and counts for nobody.
)

// IsLive reports whether the room has a match that can still be won or lost.
func (s State) IsLive() bool { return s == Playing || s == Interrupted }

// IsOver reports whether the room is ready for its players to ask for another match.
func (s State) IsOver() bool { return s == Done || s == Failed }

// Kind is how a room's players came together.
type Kind uint8

// The kinds of room. Anyone can watch any but a Private one.
const (
	Private Kind = iota
	Quick
	Challenge
	Tie // a match of a knockout
	BetweenBots
)

// room is some seats, their match, and whoever is watching. Its methods need the lobby's lock.
type room struct {
	lobby *Lobby
	code  string
	kind  Kind
	setup match.Setup

	winnerStays bool      // It is Private, and its watchers line up to take the loser's seat.
	lineMovesAt time.Time // zero unless its line is waiting for the next match
	challenged  *person   // until they answer
	tie         *tie
	chat        Chat

	seats    []*seat // in the order of the rules' seats
	watchers []*Visitor

	state       State
	opened      int          // a serial that never changes
	round       int          // a serial that changes with each match
	match       *match.Match // nil while Waiting
	resumeAt    time.Time
	eligibility eligibility
	result      Result
}

func (l *Lobby) newRoom(kind Kind, setup match.Setup) *room {
	r := &room{lobby: l, kind: kind, setup: setup, opened: l.nextSerial(), round: l.nextSerial()}
	for r.code == "" || l.rooms[r.code] != nil {
		r.code = rand.Text()[:5] // Base 32 has no 0, 1 or 8 to take for a letter.
	}
	l.rooms[r.code] = r
	return r
}

func (r *room) capacity() int { return len(r.setup.Rules.Seats()) }

func (r *room) names() (names []string) {
	for _, s := range r.seats {
		names = append(names, s.Name)
	}
	return names
}

func (r *room) seatOf(v *Visitor) *seat {
	if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.visitor == v }); i >= 0 {
		return r.seats[i]
	}
	return nil
}

func (r *room) anySeat(is func(*seat) bool) bool { return slices.ContainsFunc(r.seats, is) }

// admit lets a visitor in. Someone who comes to a room that is short of players has come to play.
func (r *room) admit(v *Visitor) {
	r.enter(v, r.state == Waiting)
	r.settle()
}

func (r *room) enter(v *Visitor, wantsSeat bool) {
	v.room = r
	v.wantsSeat = wantsSeat
	r.watchers = append(r.watchers, v)
}

// settle takes the room to the state that its seats call for, and tells everyone in it.
// Every change to a room ends with it.
func (r *room) settle() {
	r.timeTheLine()
	if r.state.IsOver() && r.everyoneIsReady() {
		r.clearTable()
	}
	if r.state == Waiting {
		r.fillSeats()
	}
	if r.state.IsLive() {
		r.state = Playing
		if r.anySeat((*seat).isHeld) || time.Now().Before(r.resumeAt) {
			r.state = Interrupted
		}
	}
	if r.match != nil {
		r.match.Hold(r.state == Interrupted)
	}
	if !r.anySeat(func(s *seat) bool { return !s.Gone }) && !r.hasLine() {
		r.close()
	}
	r.publish()
	r.lobby.announce()
}

func (r *room) close() {
	r.stopMatch()
	r.releaseAccounts()
	r.lobby.dequeue(r)
	r.endChallenge()
	if r.lobby.rooms[r.code] == r {
		delete(r.lobby.rooms, r.code)
	}
	for _, v := range r.watchers {
		v.exitRoom()
	}
	r.watchers = nil
}

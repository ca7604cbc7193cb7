package lobby

import (
	"slices"
	"time"

	"pong/engine"
)

// This file is the policy for who plays next. It acts only on rooms that are over or waiting.

// lineWait is how long a line waits for the players of the last match to ask for another.
const lineWait = 30 * time.Second

// everyoneIsReady reports whether there are players left or in line, and all who stay have asked to play again.
func (r *room) everyoneIsReady() bool {
	stays := func(s *seat) bool { return !s.Gone && !r.mustGiveWay(s) }
	return (r.anySeat(stays) || r.hasLine()) && !r.anySeat(func(s *seat) bool { return stays(s) && !s.Ready })
}

// mustGiveWay reports whether a player has lost in a room where the winner stays on, and someone is in line.
func (r *room) mustGiveWay(s *seat) bool {
	winnerIsHere := r.anySeat(func(other *seat) bool { return other.Won && !other.Gone })
	return winnerIsHere && !s.Won && r.hasLine()
}

func (r *room) hasLine() bool {
	return r.winnerStays && slices.ContainsFunc(r.watchers, func(v *Visitor) bool { return v.wantsSeat })
}

// timeTheLine keeps a player who has walked away from holding up those who are waiting.
func (r *room) timeTheLine() {
	if !r.state.IsOver() || !r.hasLine() {
		r.lineMovesAt = time.Time{}
		return
	}
	if r.lineMovesAt.IsZero() {
		r.lineMovesAt = time.Now().Add(lineWait)
		r.lobby.after(lineWait, r.settle)
	}
	if time.Now().Before(r.lineMovesAt) {
		return
	}
	r.sendLosersToLine()
	for _, s := range r.seats {
		if v := s.visitor; v != nil && !s.Ready {
			r.vacate(s)
			r.enter(v, false)
			v.notify("The line has moved on without you: J joins it")
		}
	}
}

func (r *room) sendLosersToLine() {
	for _, s := range r.seats {
		if v := s.visitor; v != nil && r.mustGiveWay(s) {
			r.vacate(s)
			r.volunteer(v)
		}
	}
}

// JoinLine is for a watcher who at first did not want to play the winner.
func (v *Visitor) JoinLine() {
	v.lobby.locked(func() {
		if r := v.room; r != nil && r.winnerStays && r.seatOf(v) == nil && !v.wantsSeat {
			r.volunteer(v)
			r.settle()
		}
	})
}

// hasFreeSeat reports whether a watcher can ask to play. In a public room they never can.
func (r *room) hasFreeSeat() bool {
	if r.kind != Private || r.state != Waiting && !r.state.IsOver() {
		return false
	}
	return len(r.seats) < r.capacity() || r.anySeat(func(s *seat) bool { return s.Gone })
}

// volunteer puts a watcher at the back of the line for a seat.
func (r *room) volunteer(v *Visitor) {
	r.watchers = without(r.watchers, v)
	r.enter(v, true)
}

// clearTable takes a room that is over back to Waiting.
func (r *room) clearTable() {
	r.stopMatch()
	r.state = Waiting
	r.match = nil
	if r.kind != Private && r.anySeat(func(s *seat) bool { return s.Gone }) {
		r.requeue()
		return
	}
	r.sendLosersToLine()
	r.seatVolunteers()
	// A party that has played once need not wait to fill up again.
	if r.capacity() > 2 && len(r.seats) > 1 {
		r.startMatch()
	}
}

func (r *room) fillSeats() {
	r.seatVolunteers()
	if len(r.seats) == r.capacity() {
		r.startMatch()
	}
}

// seatVolunteers gives the free seats to the watchers who have asked for one, in the order that they came.
func (r *room) seatVolunteers() {
	r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool { return s.Gone })
	var stillWatching []*Visitor
	for _, v := range r.watchers {
		if v.wantsSeat && len(r.seats) < r.capacity() {
			s := &seat{visitor: v}
			s.reset()
			r.seats = append(r.seats, s)
			v.wantsSeat = false
		} else {
			stillWatching = append(stillWatching, v)
		}
		v.wantsSeat = v.wantsSeat && r.winnerStays
	}
	r.watchers = stillWatching
}

// requeue finds new opponents for whoever is left of a public match.
func (r *room) requeue() {
	seats := r.seats
	r.seats = nil
	for _, s := range seats {
		if s.visitor != nil && s.who.isBot() {
			s.visitor.exitRoom()
		} else if s.visitor != nil {
			r.lobby.enqueue(s.visitor)
		}
	}
}

// enqueue pairs a visitor with whoever has waited longest under another key.
func (l *Lobby) enqueue(v *Visitor) {
	for _, r := range l.queue {
		if v.who.Account == "" || r.seats[0].who.Account != v.who.Account {
			r.admit(v)
			return
		}
	}
	r := l.newRoom(Quick, Standard(engine.Classic))
	l.queue = append(l.queue, r)
	r.admit(v)
}

func (l *Lobby) dequeue(r *room) {
	l.queue = without(l.queue, r)
}

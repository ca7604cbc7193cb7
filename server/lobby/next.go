package lobby

import (
	"slices"

	"pong/engine"
)

// This file is the policy for who plays next. It acts only on rooms that are over or waiting.

// everyoneIsReady reports whether there are players left, and all have asked to play again.
func (r *room) everyoneIsReady() bool {
	return r.anySeat(func(s *seat) bool { return !s.Gone }) && !r.anySeat(func(s *seat) bool { return !s.Gone && !s.Ready })
}

// hasFreeSeat reports whether the next match has room for a watcher. A quick match never has: its players requeue.
func (r *room) hasFreeSeat() bool {
	if r.public || r.state != Waiting && !r.state.IsOver() {
		return false
	}
	return len(r.seats) < r.capacity() || r.anySeat(func(s *seat) bool { return s.Gone })
}

// clearTable takes a room that is over back to Waiting.
func (r *room) clearTable() {
	r.stopMatch()
	r.state = Waiting
	r.match = nil
	if r.public && r.anySeat(func(s *seat) bool { return s.Gone }) {
		r.requeue()
		return
	}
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
		} else {
			stillWatching = append(stillWatching, v)
		}
		v.wantsSeat = false
	}
	r.watchers = stillWatching
}

// requeue finds new opponents for whoever is left of a quick match.
func (r *room) requeue() {
	seats := r.seats
	r.seats = nil
	for _, s := range seats {
		if s.visitor != nil {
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
	r := l.newRoom(Standard(engine.Classic))
	r.public = true
	l.queue = append(l.queue, r)
	r.admit(v)
}

func (l *Lobby) dequeue(r *room) {
	l.queue = slices.DeleteFunc(l.queue, func(other *room) bool { return other == r })
}

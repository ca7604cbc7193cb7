package lobby

import (
	"slices"
	"time"

	"pong/engine"
)

const (
	// seatHold is how long a match waits for a player whose link is silent or has dropped.
	// It is a total for the match, or dropping out would be a way to pause at will.
	seatHold = 30 * time.Second
	// resumeDelay gives both players a moment to find the ball again. It is charged to seatHold too.
	resumeDelay = 3 * time.Second
	// shortestHold keeps one more hiccup from costing the match of a player whose time has nearly run out.
	shortestHold = 3 * time.Second
)

// seat is a Seat and what only the lobby knows of it.
type seat struct {
	Seat
	who      Identity
	visitor  *Visitor      // nil once their connection has ended
	holdLeft time.Duration // of seatHold
	hold     *hold         // nil unless the match is waiting for them
}

// hold is one wait for an absent player.
type hold struct {
	serial int
	since  time.Time
	expiry *time.Timer
}

// reset readies an occupied seat for a new match.
func (s *seat) reset() {
	s.who = s.visitor.who
	s.Seat = Seat{Name: s.who.Name, ID: s.who.ID, Link: s.visitor.link}
	s.holdLeft = seatHold
}

func (s *seat) isHeld() bool { return s.hold != nil }

func (r *room) sideOf(s *seat) engine.Side { return r.setup.Rules.Seats()[slices.Index(r.seats, s)] }

// inPlay reports whether the seat has a paddle in a match that is going on.
func (r *room) inPlay(s *seat) bool {
	if !r.state.IsLive() || s.Gone || r.lobby.closed {
		return false
	}
	frame := r.match.Frame()
	return frame.Standing(&r.setup.Rules, r.sideOf(s))
}

func (r *room) vacate(s *seat) {
	r.endHold(s)
	s.visitor = nil
	s.Link = nil
	s.Gone = true
	s.Ready = false
}

// forfeit gives up the seat, and the match if it is still in one.
func (r *room) forfeit(s *seat) {
	if r.inPlay(s) {
		if !r.anySeat(func(other *seat) bool { return other.Gone }) {
			r.eligibility.abandoned = !r.anySeat(func(other *seat) bool { return other != s && !other.isHeld() })
		}
		r.match.Forfeit(r.sideOf(s))
	}
	r.vacate(s)
}

// holdForSilence stops the match for a player who is still connected, unless their time is used up.
func (r *room) holdForSilence(s *seat) {
	if s.holdLeft > 0 && r.inPlay(s) {
		r.startHold(s, max(s.holdLeft, shortestHold))
		r.lobby.after(guestSeatInUse, r.refreshOffers)
	}
}

// holdForReturn keeps the seat of a player whose connection has ended.
func (r *room) holdForReturn(s *seat) {
	if !r.inPlay(s) {
		r.vacate(s)
		return
	}
	s.visitor = nil
	s.Link = nil
	r.startHold(s, s.holdLeft)
}

func (r *room) startHold(s *seat, length time.Duration) {
	if s.isHeld() {
		return
	}
	r.match.Steer(r.sideOf(s), engine.Input{})
	h := &hold{serial: r.lobby.nextSerial(), since: time.Now()}
	h.expiry = r.lobby.after(length, func() {
		if s.hold != h {
			return
		}
		if s.visitor != nil { // They can see how it ended if their link comes back.
			s.visitor.wantsSeat = false
			r.watchers = append(r.watchers, s.visitor)
		}
		r.forfeit(s)
		r.settle()
	})
	s.hold = h
	s.AwayUntil = h.since.Add(length)
	r.lobby.heldSeats[s] = r
}

func (r *room) endHold(s *seat) {
	if !s.isHeld() {
		return
	}
	s.hold.expiry.Stop()
	s.holdLeft -= time.Since(s.hold.since)
	s.hold = nil
	s.AwayUntil = time.Time{}
	delete(r.lobby.heldSeats, s)
}

// resume ends a hold with a countdown.
func (r *room) resume(s *seat) {
	r.endHold(s)
	s.holdLeft -= resumeDelay
	r.resumeAt = time.Now().Add(resumeDelay)
	r.lobby.after(resumeDelay, r.settle)
}

// reclaim gives a held seat to a new connection. The seat keeps its name, though a guest comes back under a new one.
func (r *room) reclaim(s *seat, v *Visitor) {
	silent := s.visitor
	s.visitor = v
	s.Link = v.link
	v.room = r
	v.person.withdrawReadiness()
	r.watchers = without(r.watchers, v)
	r.resume(s)
	if silent != nil {
		silent.exitRoom()
	}
	r.settle()
}

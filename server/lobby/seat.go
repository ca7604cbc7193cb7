package lobby

import (
	"slices"
	"time"

	"pong/engine"
)

// resumeDelay gives both players a moment to find the ball again.
const resumeDelay = 3 * time.Second

// seat is a Seat and what only the lobby knows of it.
type seat struct {
	Seat
	who     Identity
	visitor *Visitor      // nil while away or gone
	grace   time.Duration // what is left of SeatHold
	timer   *time.Timer
}

func (s *seat) take(v *Visitor) {
	s.who, s.visitor = v.who, v
	s.Name, s.Link = v.who.Name, v.link
}

func (s *seat) stopWaiting() {
	if !s.AwayUntil.IsZero() {
		s.timer.Stop()
		s.grace, s.AwayUntil = time.Until(s.AwayUntil), time.Time{}
	}
}

func (s *seat) vacate() {
	s.stopWaiting()
	s.visitor, s.Link, s.Gone = nil, nil, true
}

func (r *room) sideOf(s *seat) engine.Side { return engine.Side(slices.Index(r.seats, s)) }

// inPlay reports whether the seat has a paddle in a match that is going on.
func (r *room) inPlay(s *seat) bool {
	if !r.playing() || s.Gone || r.lobby.closed {
		return false
	}
	frame, rules := r.match.Frame(), r.setup.Rules()
	return frame.Standing(&rules, r.sideOf(s))
}

// forfeit gives up the seat, and the match if it is still in one.
func (r *room) forfeit(s *seat) {
	if r.inPlay(s) {
		s.Forfeited = true
		r.match.Forfeit(r.sideOf(s))
	}
	s.vacate()
}

// hold keeps the seat of a player whose link has dropped.
func (r *room) hold(s *seat) {
	r.match.Steer(r.sideOf(s), engine.Input{})
	until := time.Now().Add(s.grace)
	s.visitor, s.Link, s.AwayUntil = nil, nil, until
	s.timer = r.lobby.after(s.grace, func() {
		if s.AwayUntil.Equal(until) {
			r.forfeit(s)
			r.settle()
		}
	})
}

// regain gives a held seat back.
func (r *room) regain(s *seat, v *Visitor) {
	s.stopWaiting()
	s.grace -= resumeDelay
	name := s.Name // a guest comes back under a new one
	s.take(v)
	s.Name, v.room, r.resumeAt = name, r, time.Now().Add(resumeDelay)
	r.lobby.after(resumeDelay, r.settle)
	r.settle()
}

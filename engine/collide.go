package engine

import "math"

const (
	// epsilon is the overlap put down to rounding: a ball left exactly on a
	// surface may come out a hair inside it.
	epsilon = 1e-9
	// maxContacts is more than any free ball makes in a step, even at a hundred
	// times the usual speed. Only a pinched one gets there.
	maxContacts = 24
)

type surface uint8

const (
	wall surface = iota
	shield
	paddleFace
	paddleEnd
	paddleBack
)

// contact is the first thing a ball will meet, and in how many seconds.
type contact struct {
	after   float64
	side    Side
	surface surface
}

// moveBall moves the ball for the given time, through every contact on its path.
func (s *State) moveBall(b *Ball, seconds float64) {
	for range maxContacts {
		c := s.firstContact(b, seconds)
		b.Pos = b.Pos.Add(b.Vel.Scale(c.after))
		if c.side == Nobody {
			return
		}
		seconds -= c.after
		s.bounce(b, c)
	}
	// Pinched between a paddle's end and a wall, the ball is sent straight out of the gap.
	for side := range Sides {
		if s.Standing(&s.Rules, side) && s.isInLane(side, b) {
			_, out := side.Split(b.Vel)
			b.Vel = side.Join(0, math.Copysign(b.Vel.Len(), out))
			b.Spin = 0
		}
	}
}

func (s *State) firstContact(b *Ball, within float64) contact {
	first := contact{after: within, side: Nobody}
	consider := func(after float64, side Side, on surface) {
		if after < first.after {
			first = contact{max(after, 0), side, on}
		}
	}
	for side := range Sides {
		_, out := side.Split(b.Pos)
		_, speedOut := side.Split(b.Vel)
		if !s.Standing(&s.Rules, side) {
			if _, edge := s.Rules.Extent(side); speedOut > 0 {
				consider((edge-s.Rules.BallRadius-out)/speedOut, side, wall)
			}
			continue
		}
		front, _ := s.lane(side)
		if max(out, out+speedOut*within) < front {
			continue
		}
		if after, on, ok := s.sweepPaddle(side, b); ok {
			consider(after, side, on)
		}
		if s.Paddles[side].Powers[Shield] > 0 && speedOut > 0 && out < front {
			consider((front-out)/speedOut, side, shield)
		}
	}
	return first
}

// sweepPaddle finds when the ball's centre enters the paddle, grown on every
// side by the ball's radius. It is inside once it is between both pairs of edges.
func (s *State) sweepPaddle(side Side, b *Ball) (after float64, on surface, ok bool) {
	along, out := side.Split(b.Pos)
	speedAlong, speedOut := side.Split(b.Vel)
	front, back := s.lane(side)
	reach := s.reach(side)
	enterEnds, leaveEnds := between(along-s.Paddles[side].Pos, speedAlong, -reach, reach)
	enterLane, leaveLane := between(out, speedOut, front, back)

	after = max(enterEnds, enterLane)
	if leave := min(leaveEnds, leaveLane); after > leave || leave < epsilon {
		return 0, 0, false
	}
	switch {
	case enterEnds > enterLane:
		return after, paddleEnd, true
	case speedOut > 0:
		return after, paddleFace, true
	default:
		return after, paddleBack, true
	}
}

// between returns the times at which a moving point enters and leaves a range.
func between(at, speed, low, high float64) (enter, leave float64) {
	if math.Abs(speed) < epsilon {
		if at > low+epsilon && at < high-epsilon {
			return math.Inf(-1), math.Inf(1)
		}
		return math.Inf(1), math.Inf(-1)
	}
	a, b := (low-at)/speed, (high-at)/speed
	return min(a, b), max(a, b)
}

func (s *State) bounce(b *Ball, c contact) {
	along, out := c.side.Split(b.Vel)
	b.Spin = 0
	// A pinched ball touches a paddle many times in one step, which is one return.
	alreadyReturned := b.HitBy == c.side && s.Paddles[c.side].HitAt == s.Tick
	switch {
	case !alreadyReturned && (c.surface == paddleFace || c.surface == paddleEnd && s.returnable(c.side, b)):
		s.hit(c.side, b)
	case c.surface == paddleEnd:
		b.Vel = c.side.Join(-along, out)
	case c.surface == shield:
		s.Paddles[c.side].Powers[Shield] = 0
		b.HitBy = c.side
		b.Vel = c.side.Join(along, -out)
	default:
		b.Vel = c.side.Join(along, -out)
	}
}

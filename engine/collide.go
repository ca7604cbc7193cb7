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
	nothing surface = iota
	wall
	shield
	paddleFace
	paddleEnd
	paddleBack
	thing
)

// contact is the first thing a ball will meet, and in how many seconds.
type contact struct {
	after   float64
	surface surface
	side    Side // of a wall or a paddle
	thing   int  // its place in the court's list
	normal  Vec  // the way that a thing faces where it is met
}

// moveBall moves the ball for the given time, through every contact on its path.
func (s *State) moveBall(b *Ball, seconds float64) {
	for range maxContacts {
		c := s.firstContact(b, seconds)
		b.Pos = b.Pos.Add(b.Vel.Scale(c.after))
		seconds -= c.after
		switch c.surface {
		case nothing:
			return
		case thing:
			s.touch(b, c)
		default:
			s.bounce(b, c)
		}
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
	first := contact{after: within}
	consider := func(after float64, side Side, on surface) {
		if after < first.after {
			first = contact{after: max(after, 0), surface: on, side: side}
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
	if s.Rules.Court != nil {
		return s.firstThing(b, first)
	}
	return first
}

// sweepPaddle works in the side's coordinates: X is along the side, and Y is out through it.
func (s *State) sweepPaddle(side Side, b *Ball) (after float64, on surface, ok bool) {
	along, out := side.Split(b.Pos)
	speedAlong, speedOut := side.Split(b.Vel)
	front, back := s.lane(side)
	offset := Vec{along - s.Paddles[side].Pos, out - (front+back)/2}
	after, normal, ok := sweepBox(offset, Vec{speedAlong, speedOut}, Vec{s.reach(side), (back - front) / 2})
	switch {
	case normal.X != 0:
		return after, paddleEnd, ok
	case normal.Y < 0:
		return after, paddleFace, ok
	default:
		return after, paddleBack, ok
	}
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

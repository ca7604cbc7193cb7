package engine

import "math"

// This file is what the things on a court do to a ball.

// thingScatter is the most that chance turns a ball at its first touch after a return. It grows by as
// much with each touch that follows, or a ball could go between two things, or round two portals, for ever.
const thingScatter = 3 * Degree

// firstThing improves on the first contact so far, if the ball meets a thing before that.
func (s *State) firstThing(b *Ball, first contact) contact {
	things := s.Rules.Things()
	present := s.Present(&s.Rules)
	radius := s.Rules.BallRadius
	reach := radius + b.Vel.Len()*first.after
	for i := range things {
		t := &things[i]
		if t.Kind == Field || !present.Has(i) {
			continue
		}
		offset := b.Pos.Sub(t.At(s.Tick))
		if math.Abs(offset.X) > t.Half.X+reach || math.Abs(offset.Y) > t.Half.Y+reach {
			continue
		}
		var after float64
		var normal Vec
		var meets bool
		switch {
		case t.Kind == Portal: // It takes the ball's centre, so a graze is not enough.
			after, normal, meets = sweepDisc(offset, b.Vel, t.Half.X)
			meets = meets && after >= 0
		case t.Kind.IsRound():
			after, normal, meets = sweepDisc(offset, b.Vel, t.Half.X+radius)
		default:
			after, normal, meets = sweepBox(offset, b.Vel, t.Half.Add(Vec{radius, radius}))
		}
		if meets && after < first.after {
			first = contact{after: max(after, 0), surface: thing, thing: i, normal: normal}
		}
	}
	return first
}

// touch acts on a ball that has just met a thing.
func (s *State) touch(b *Ball, c contact) {
	t := &s.Rules.Court.Things[c.thing]
	s.Touch = Touch{Thing: c.thing, At: s.Tick}
	if t.Kind.Breaks() {
		s.Broken |= 1 << c.thing
	}
	switch {
	case t.Kind == Target, t.Kind == Brick && b.Smashed:
	case t.Kind == Portal:
		b.Pos = t.Exit
		b.Vel = s.deflect(b, b.Vel, b.Vel)
	default:
		b.Spin = 0
		mirrored := b.Vel.Sub(c.normal.Scale(2 * b.Vel.Dot(c.normal)))
		b.Vel = s.deflect(b, mirrored, c.normal)
	}
}

// deflect turns a velocity a little by chance, and keeps it no steeper than a paddle could
// send it, so that the ball always gets across. The result still leads away from the surface.
func (s *State) deflect(b *Ball, v, away Vec) Vec {
	side := s.Rules.firstSeat()
	along, out := side.Split(v)
	b.scatter = min(b.scatter+thingScatter, MaxAim)
	angle := Angle(clamp(math.Atan2(along, math.Abs(out)), float64(MaxAim-b.scatter))) + Angle(s.random())*b.scatter
	leaving := side.leavingAt(angle).Scale(v.Len())
	coming := side.Opposite().leavingAt(angle).Scale(v.Len())
	wanted, other := leaving, coming
	if out > 0 {
		wanted, other = coming, leaving
	}
	switch {
	case wanted.Dot(away) > epsilon:
		return wanted
	case math.Abs(along) > math.Abs(out) && other.Dot(away) > epsilon:
		return other
	}
	return v
}

// pushAside keeps the end of a gate from sliding into a ball. The sweep then takes the gate as still.
func (s *State) pushAside(b *Ball, gate *Thing) {
	now := gate.At(s.Tick)
	offset, moved := b.Pos.Sub(now), now.Sub(gate.At(s.Tick-1))
	depthX := gate.Half.X + s.Rules.BallRadius - math.Abs(offset.X)
	depthY := gate.Half.Y + s.Rules.BallRadius - math.Abs(offset.Y)
	if depthX > epsilon && depthY > epsilon {
		b.Pos = b.Pos.Add(moved)
	}
}

// applyCourt runs before each step of a ball, for the things that act on it without being struck.
func (s *State) applyCourt(b *Ball) {
	things := s.Rules.Things()
	for i := range things {
		switch t := &things[i]; {
		case t.Kind == Gate:
			s.pushAside(b, t)
		case t.Kind == Field && math.Abs(b.Pos.X-t.Pos.X) < t.Half.X && math.Abs(b.Pos.Y-t.Pos.Y) < t.Half.Y:
			b.bend(s.Rules.firstSeat(), t.Pull)
		}
	}
}

package cpu

import (
	"math"

	"pong/engine"
)

// OffsetToHit returns how far from the centre of the side's paddle the ball must meet it,
// at the given place along the side, to fly straight at a point.
func OffsetToHit(s *engine.State, side engine.Side, contact float64, point engine.Vec) float64 {
	along, out := side.Split(point)
	return offsetFor(s, side, engine.Angle(math.Atan2(along-contact, s.Rules.Face(side)-out)))
}

func offsetFor(s *engine.State, side engine.Side, angle engine.Angle) float64 {
	return float64(angle/engine.MaxAim) * (s.Paddles[side].Length/2 + s.Rules.BallRadius)
}

// Nearest returns the place of the thing of a kind that is most nearly in line with a place along the side.
func Nearest(s *engine.State, side engine.Side, contact float64, kind engine.Kind) (at engine.Vec, found bool) {
	present, least := s.Present(&s.Rules), math.Inf(1)
	for i, thing := range s.Rules.Things() {
		if along, _ := side.Split(thing.Pos); thing.Kind == kind && present.Has(i) && math.Abs(along-contact) < least {
			least = math.Abs(along - contact)
			at = thing.Pos
			found = true
		}
	}
	return at, found
}

// aim returns how far from its centre the paddle should meet the ball. A power-up comes before its usual shots.
func (p *Player) aim(s *engine.State, contact float64) float64 {
	half := s.Paddles[p.side].Length / 2
	limit := p.style.Aim * half
	within := func(offset float64) float64 { return max(-limit, min(limit, offset)) }
	if s.Pickup.Waiting {
		return within(OffsetToHit(s, p.side, contact, s.Pickup.Pos))
	}
	away := p.aimNoise*half/4 - s.Paddles[p.side.Opposite()].Pos
	switch p.style.Shots {
	case Flat:
		return 0
	case Sharp:
		return math.Copysign(limit, p.aimNoise)
	case Upward:
		return -limit
	case AwayShots:
		return math.Copysign(limit, away)
	case Copied:
		return within(offsetFor(s, p.side, p.shot.angle))
	case AtPortals:
		portal, _ := Nearest(s, p.side, contact, engine.Portal)
		return within(OffsetToHit(s, p.side, contact, portal))
	default:
		if math.Abs(p.aimNoise) < 0.3 { // Now and then it plays a soft one, so that it cannot be second-guessed.
			return p.aimNoise * limit
		}
		return math.Copysign(p.aimNoise*limit, away)
	}
}

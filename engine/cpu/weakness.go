package cpu

import (
	"math"

	"pong/engine"
)

// Weakness is a kind of shot that upsets a CPU.
type Weakness uint8

// The weaknesses.
const (
	NoWeakness Weakness = iota
	StraightShots
	RisingShots
	FallingShots
	LongRallies
	AnySmash
	OpeningSmash // on its opponent's first return of a rally
	SmashInReply // to its own
	AnySpin
	SpunSmash
	PortalShots
	Stillness // Its opponent does not move after the shot.
	Feints    // Its opponent goes one way after the shot, and then the other.
)

// incoming is what a CPU has seen of its opponent's latest shot.
type incoming struct {
	angle         engine.Angle // above zero if it is falling
	rally         int
	isSmash       bool
	followsSmash  bool
	isSpun        bool
	throughPortal bool

	paddleAt       float64
	wentUp, wentOn bool // The paddle has since moved toward the start of its side, or the end.
}

// newIncoming notes a shot that the side has only just played.
func newIncoming(s *engine.State, from engine.Side, ball *engine.Ball, last incoming) incoming {
	const clearSpin = 0.3
	along, out := from.Split(ball.Vel)
	return incoming{
		angle: engine.Angle(math.Atan2(along, math.Abs(out))), rally: s.Rally, paddleAt: s.Paddles[from].Pos,
		isSmash: ball.Smashed, followsSmash: last.isSmash, isSpun: math.Abs(ball.Spin) > clearSpin,
	}
}

// follow notes what happens while the shot is in flight.
func (in *incoming) follow(s *engine.State, from engine.Side) {
	const clearMove = 0.05
	if moved := s.Paddles[from].Pos - in.paddleAt; math.Abs(moved) > clearMove {
		in.paddleAt += moved
		in.wentUp = in.wentUp || moved < 0
		in.wentOn = in.wentOn || moved > 0
	}
	if s.Touch.At == s.Tick && s.Rules.Court.Things[s.Touch.Thing].Kind == engine.Portal {
		in.throughPortal = true
	}
}

func (w Weakness) isFoundBy(in *incoming) bool {
	const straight, longRally = 16 * engine.Degree, 8
	switch w {
	case StraightShots:
		return in.angle > -straight && in.angle < straight
	case RisingShots:
		return in.angle < -straight
	case FallingShots:
		return in.angle > straight
	case LongRallies:
		return in.rally >= longRally
	case AnySmash:
		return in.isSmash
	case OpeningSmash:
		return in.isSmash && in.rally <= 2
	case SmashInReply:
		return in.isSmash && in.followsSmash
	case AnySpin:
		return in.isSpun
	case SpunSmash:
		return in.isSmash && in.isSpun
	case PortalShots:
		return in.throughPortal
	case Stillness:
		return !in.wentUp && !in.wentOn
	case Feints:
		return in.wentUp && in.wentOn
	default:
		return false
	}
}

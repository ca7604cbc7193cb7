package cpu

import (
	"math"
	"math/rand/v2"

	"pong/engine"
)

const (
	// closing is the share of its distance that the CPU covers a second:
	// 9% every sixtieth, compounded.
	closing = 5.66
	// A reader knows where it is going, so it brakes later.
	readerClosing = 3 * closing
	// swingTime is how long before contact a reader starts the swing that spins the ball.
	swingTime = 0.04
)

// Player is the CPU in one seat.
type Player struct {
	side  engine.Side
	skill skill
	rng   *rand.Rand

	shot     shot
	readyAt  engine.Ticks
	misread  float64 // for this shot, per unit of ball speed
	aimNoise float64 // for this shot, from -1 to 1
	target   float64
}

// shot tells one flight of the ball from the next.
type shot struct {
	serve engine.Ticks
	rally int
}

// New returns a player whose top speed is the level's times speed.
func New(side engine.Side, level Level, speed float64, seed uint64) *Player {
	p := &Player{side: side, skill: level.skill(), rng: rand.New(rand.NewPCG(seed, uint64(side)))}
	p.skill.topSpeed *= speed
	return p
}

// Input decides the next step. Call it once before every step.
func (p *Player) Input(s *engine.State) engine.Input {
	if s.Phase != engine.Rally {
		p.target = 0
		return engine.Input{}
	}
	if now := (shot{s.PhaseAt, s.Rally}); now != p.shot {
		p.shot = now
		p.readyAt = s.Tick + p.skill.reaction
		p.misread = p.rng.NormFloat64() * p.skill.misread
		p.aimNoise = p.rng.Float64()*2 - 1
	}
	ball, arrival, coming := MostUrgent(s, p.side)
	misjudgement := p.misread * ball.Vel.Len()
	rate := readerClosing
	switch {
	case !p.skill.reads:
		along, _ := p.side.Split(ball.Pos)
		p.target = along + misjudgement
		rate = closing
	case s.Tick < p.readyAt:
	case coming:
		p.target = arrival.Along + misjudgement - p.aim(s, arrival.Along)
	default:
		p.target = 0
	}

	speed := (p.target - s.Paddles[p.side].Pos) * rate
	if s.Rules.Spin && p.skill.reads && coming && arrival.Seconds < swingTime && math.Abs(speed) < p.skill.topSpeed {
		speed = math.Copysign(p.skill.topSpeed, arrival.Along-p.target)
	}
	speed = max(-p.skill.topSpeed, min(p.skill.topSpeed, speed))
	return engine.Input{Move: speed / engine.PaddleSpeed, Smash: coming && p.aimNoise > 0}
}

// aim returns how far from its centre the paddle should meet the ball: so as to
// send it through a power-up, or else, mostly, away from the opponent.
func (p *Player) aim(s *engine.State, contact float64) float64 {
	half := s.Paddles[p.side].Length / 2
	limit := p.skill.aim * half
	if s.Pickup.Waiting {
		along, out := p.side.Split(s.Pickup.Pos)
		angle := math.Atan2(along-contact, s.Rules.Face(p.side)-out)
		return max(-limit, min(limit, angle/float64(engine.MaxAim)*(half+s.Rules.BallRadius)))
	}
	if math.Abs(p.aimNoise) < 0.3 { // Now and then it plays a soft one, so that it cannot be second-guessed.
		return p.aimNoise * limit
	}
	opponent := s.Paddles[p.side.Opposite()].Pos
	return math.Copysign(p.aimNoise*limit, p.aimNoise*half/4-opponent)
}

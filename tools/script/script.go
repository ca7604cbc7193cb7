// Package script is a scripted player with human limits, for tests: it sees the
// ball a quarter of a second late, misjudges it, and mistimes its fingers.
package script

import (
	"math"
	"math/rand/v2"

	"pong/engine"
	"pong/engine/cpu"
)

const (
	reaction   = engine.Second / 4
	shortPress = engine.Second / 16 // the quickest that a finger goes down and up
	// The spread of its guess at where the ball will arrive.
	baseError   = 0.032
	timeError   = 0.07 // more for each second that the ball has yet to fly
	bounceError = 0.05 // more for each bounce still to come
	speedError  = 0.025
	fingerError = 0.018 // how far the paddle is from where it meant to let go
	// It leaves the paddle alone when it is this near to where it should be.
	closeEnough = 0.045
)

// Player decides which direction key is down.
type Player struct {
	side engine.Side
	rng  *rand.Rand
	seen [reaction]engine.State // a ring of the latest states

	target    float64
	bias, aim float64
	rally     int
	lookAt    engine.Ticks
	key       int
	keyUntil  engine.Ticks
}

// New returns a script that plays the given side.
func New(side engine.Side, seed uint64) *Player {
	return &Player{side: side, rng: rand.New(rand.NewPCG(seed, 0x736372))}
}

// Input makes the script a match.Controller.
func (p *Player) Input(s *engine.State) engine.Input { return engine.Input{Move: float64(p.Key(s))} }

// Key returns -1 or 1 while a direction key is down, and 0 otherwise. Call it before every step.
func (p *Player) Key(s *engine.State) int {
	slot := &p.seen[s.Tick%reaction]
	if s.Tick >= p.lookAt || slot.Rally != p.rally {
		p.look(slot, s.Tick)
	}
	*slot = *s

	gap := p.target - s.Paddles[p.side].Pos
	switch {
	case s.Tick < p.keyUntil:
	case p.key != 0 && gap*float64(p.key) <= 0:
		p.key = 0
		p.keyUntil = s.Tick + 2*shortPress
	case p.key == 0 && math.Abs(gap) > closeEnough:
		p.key = int(math.Copysign(1, gap))
		p.keyUntil = s.Tick + shortPress
	}
	return p.key
}

// look guesses, from a state that is already old, where the paddle should go.
func (p *Player) look(old *engine.State, now engine.Ticks) {
	if old.Rally != p.rally {
		p.rally = old.Rally
		p.bias = p.rng.NormFloat64()
		p.aim = (p.rng.Float64()*2 - 1) * 0.05
	}
	p.lookAt = now + reaction
	ball, arrival, coming := cpu.MostUrgent(old, p.side)
	if !coming {
		p.target = 0
		return
	}
	spread := baseError + timeError*max(0, arrival.Seconds-reaction.Seconds()) +
		bounceError*float64(arrival.Bounces) + speedError*ball.Vel.Len()
	guess := arrival.Along + p.aim + p.bias*spread + p.rng.NormFloat64()*fingerError
	limit := old.Travel(p.side) - 0.001
	p.target = max(-limit, min(limit, guess))
}

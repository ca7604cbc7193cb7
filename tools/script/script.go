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
	timingError = 0.02  // in seconds, when it swings
	// It leaves the paddle alone when it is this near to where it should be.
	closeEnough = 0.045
)

// Player decides which direction key is down.
type Player struct {
	Plan Plan

	side engine.Side
	rng  *rand.Rand
	seen [reaction]sight // a ring of the latest

	target    float64
	bias, aim float64
	rally     int
	lookAt    engine.Ticks
	key       int
	keyUntil  engine.Ticks

	contact    float64      // where it expects to meet the ball
	swingAt    engine.Ticks // zero unless it means to spin this return
	swingKey   int
	wantsSmash bool
}

// sight is what it takes in at a glance.
type sight struct {
	balls [engine.MaxBalls]engine.Ball
	rally int
	touch engine.Ticks
}

// New returns a script that plays the given side.
func New(side engine.Side, seed uint64) *Player {
	return &Player{side: side, rng: rand.New(rand.NewPCG(seed, 0x736372))}
}

// Input makes the script a match.Controller.
func (p *Player) Input(s *engine.State) engine.Input {
	return engine.Input{Move: float64(p.Key(s)), Smash: p.wantsSmash}
}

// Key returns -1 or 1 while a direction key is down, and 0 otherwise. Call it before every step.
func (p *Player) Key(s *engine.State) int {
	slot := &p.seen[s.Tick%reaction]
	if s.Tick >= p.lookAt || slot.rally != p.rally || slot.touch == s.Tick-reaction && slot.touch > 0 {
		old := *s
		old.Balls = slot.balls
		old.Rally = slot.rally
		p.look(&old)
	}
	*slot = sight{s.Balls, s.Rally, s.Touch.At}
	if key, isPlanned := p.plannedKey(s); isPlanned {
		p.key = 0
		return key
	}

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

// look guesses, from where the balls were a moment ago, where the paddle should go.
func (p *Player) look(old *engine.State) {
	if old.Rally != p.rally {
		p.rally = old.Rally
		p.bias = p.rng.NormFloat64()
		p.aim = (p.rng.Float64()*2 - 1) * 0.05
	}
	p.lookAt = old.Tick + reaction
	ball, arrival, coming := cpu.MostUrgent(old, p.side)
	p.wantsSmash = coming && p.Plan.Smash.isDue(old, ball)
	if !coming {
		p.target = p.waitingPlace(old)
		return
	}
	secondsLeft := arrival.Seconds - reaction.Seconds()
	spread := baseError + timeError*max(0, secondsLeft) + bounceError*float64(arrival.Bounces) + speedError*ball.Vel.Len()
	p.contact = arrival.Along + p.bias*spread + p.rng.NormFloat64()*fingerError
	limit := old.Travel(p.side) - 0.001
	p.target = max(-limit, min(limit, p.contact-p.offset(old)))
	if p.Plan.Spins && secondsLeft > 0 {
		p.swingAt = old.Tick + engine.Ticks((secondsLeft-swingLead+p.rng.NormFloat64()*timingError)*float64(engine.Second))
	}
}

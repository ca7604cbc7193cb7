package script

import (
	"math"

	"pong/engine"
	"pong/engine/cpu"
)

// Plan is what a script tries to do, with the same eyes and fingers. The zero Plan only gets the ball back.
type Plan struct {
	Aim      Aim
	Thing    engine.Kind // for AtThing
	Smash    Smash
	Spins    bool
	AfterHit AfterHit
}

// Aim is where it tries to send the ball.
type Aim uint8

// The aims.
const (
	Anywhere Aim = iota
	Straight
	Up
	Down
	Away // from the opponent's paddle
	AtThing
)

// Smash is when it spends a full meter.
type Smash uint8

// The times to smash.
const (
	Never Smash = iota
	AtOnce
	Opening // on its first return of a rally
	InReply // to a smash
)

// AfterHit is what it does once it has returned the ball.
type AfterHit uint8

// The things to do.
const (
	Recentre AfterHit = iota
	KeepStill
	Feint
	Lure // It goes to the end that its shot is not going to.
)

// swingLead is how many seconds before contact it starts a swing.
const swingLead = 0.03

func (when Smash) isDue(s *engine.State, ball *engine.Ball) bool {
	return when == AtOnce || when == Opening && s.Rally < 2 || when == InReply && ball.Smashed
}

// offset returns how far from the paddle's centre it tries to meet the ball.
func (p *Player) offset(s *engine.State) float64 {
	const daring = 0.04 // Any further out, and it would miss too often.
	switch p.Plan.Aim {
	case Straight:
		return 0
	case Up:
		return -daring
	case Down:
		return daring
	case Away:
		return math.Copysign(daring, -s.Paddles[p.side.Opposite()].Pos-p.contact)
	case AtThing:
		thing, _ := cpu.Nearest(s, p.side, p.contact, p.Plan.Thing)
		return max(-2*daring, min(2*daring, cpu.OffsetToHit(s, p.side, p.contact, thing)))
	default:
		return -p.aim
	}
}

func (p *Player) waitingPlace(s *engine.State) float64 {
	const lure = 0.2
	if _, arrival, going := cpu.MostUrgent(s, p.side.Opposite()); going && p.Plan.AfterHit == Lure {
		return math.Copysign(lure, -arrival.Along)
	}
	return 0
}

// plannedKey returns the key for a swing, or for the moment after a return. It expects its own return, so needs no time to see it.
func (p *Player) plannedKey(s *engine.State) (key int, isPlanned bool) {
	paddle := &s.Paddles[p.side]
	sinceHit := s.Tick - paddle.HitAt
	justHit := paddle.Returns > 0 && sinceHit < engine.Second/2
	switch {
	case justHit && p.Plan.AfterHit == KeepStill:
		return 0, true
	case justHit && p.Plan.AfterHit == Feint && sinceHit >= shortPress && sinceHit < 5*shortPress:
		return int(3 - 2*((sinceHit+shortPress)/(2*shortPress))), true
	case p.swingAt > 0 && s.Tick >= p.swingAt && s.Tick < p.swingAt+shortPress:
		if s.Tick == p.swingAt {
			p.swingKey = int(math.Copysign(1, p.contact-paddle.Pos))
		}
		return p.swingKey, true
	}
	return 0, false
}

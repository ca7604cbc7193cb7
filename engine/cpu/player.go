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
	// trembleTime is how long an upset CPU goes each way. That moves it far enough to be seen.
	trembleTime = engine.Second / 16
	// deflectionReaction is the longest that any CPU takes to see that a thing has turned the ball.
	deflectionReaction = engine.Second / 4
)

// Player is the CPU in one seat.
type Player struct {
	side  engine.Side
	style Style
	rng   *rand.Rand

	flight   flight
	readyAt  engine.Ticks
	misread  float64 // for this flight, per unit of ball speed
	aimNoise float64 // for this flight, from -1 to 1
	target   float64

	shot    incoming
	isUpset bool
}

// flight tells one straight run of the ball, walls apart, from the next.
type flight struct {
	serve engine.Ticks
	rally int
	touch engine.Ticks
}

// New returns a player whose top speed is the style's times speed.
func New(side engine.Side, style Style, speed float64, seed uint64) *Player {
	style.TopSpeed *= speed
	return &Player{side: side, style: style, rng: rand.New(rand.NewPCG(seed, uint64(side)))}
}

// Input decides the next step. Call it once before every step.
func (p *Player) Input(s *engine.State) engine.Input {
	if s.Phase != engine.Rally {
		p.target = 0
		p.shot = incoming{}
		return engine.Input{}
	}
	ball, arrival, coming := MostUrgent(s, p.side)
	p.watch(s, ball)
	topSpeed := p.topSpeed(s)
	hasTime := coming && arrival.Seconds > p.style.LastMoment
	if p.isUpset && hasTime {
		direction := float64(1 - 2*(s.Tick/trembleTime%2))
		return engine.Input{Move: direction * topSpeed / engine.PaddleSpeed}
	}

	misjudgement := p.misread * ball.Vel.Len()
	rate := readerClosing
	switch {
	case !p.style.Reads:
		along, _ := p.side.Split(ball.Pos)
		p.target = along + misjudgement
		rate = closing
	case p.style.Waits == Mirroring && (hasTime || !coming):
		p.target = s.Paddles[p.side.Opposite()].Pos
	case s.Tick < p.readyAt:
	case coming:
		p.target = arrival.Along + misjudgement - p.aim(s, arrival.Along)
	default:
		p.target = p.waitingPlace(s)
	}

	speed := (p.target - s.Paddles[p.side].Pos) * rate
	if s.Rules.Spin && math.Abs(p.aimNoise) < p.style.Swings && coming && arrival.Seconds < swingTime && math.Abs(speed) < topSpeed {
		speed = math.Copysign(topSpeed, arrival.Along-p.target)
	}
	speed = max(-topSpeed, min(topSpeed, speed))
	return engine.Input{Move: speed / engine.PaddleSpeed, Smash: coming && p.aimNoise > 1-2*p.style.Smashes}
}

// watch notes each change in the ball's flight, and decides whether the shot is one that upsets it.
func (p *Player) watch(s *engine.State, ball *engine.Ball) {
	opponent := p.side.Opposite()
	if now := (flight{s.PhaseAt, s.Rally, s.Touch.At}); now != p.flight {
		if now.rally != p.flight.rally && ball.HitBy != engine.Nobody {
			p.shot = newIncoming(s, ball.HitBy, ball, p.shot)
		}
		p.flight = now
		p.readyAt = s.Tick + p.style.Reaction
		if now.touch == s.Tick {
			p.readyAt = s.Tick + min(p.style.Reaction, deflectionReaction)
		}
		p.misread = p.rng.NormFloat64() * p.style.Misread
		p.aimNoise = p.rng.Float64()*2 - 1
		p.isUpset = false
	}
	if p.style.Weakness != NoWeakness && ball.HitBy == opponent && s.Tick <= p.readyAt {
		p.shot.follow(s, opponent)
		p.isUpset = s.Tick == p.readyAt && p.style.Weakness.isFoundBy(&p.shot)
	}
}

func (p *Player) topSpeed(s *engine.State) float64 {
	const cold = 0.4 // its share of its speed at the serve
	if s.Rally >= p.style.WarmUp {
		return p.style.TopSpeed
	}
	return p.style.TopSpeed * (cold + (1-cold)*float64(s.Rally)/float64(p.style.WarmUp))
}

func (p *Player) waitingPlace(s *engine.State) float64 {
	const offCentre, pace = 0.3, engine.Second / 3
	switch p.style.Waits {
	case WhereItIs:
		return s.Paddles[p.side].Pos
	case AtTheTop:
		return -offCentre
	case Pacing:
		return offCentre * float64(1-2*(s.Tick/pace%2))
	default:
		return 0
	}
}

package engine

// Power is a kind of power-up.
type Power uint8

// The power-ups. Each belongs to the side that took it, for its Lifetime.
const (
	Grow      Power = iota // a longer paddle
	Shrink                 // a shorter paddle for the opponent
	MultiBall              // a second ball
	Shield                 // turns back one ball that the paddle misses
	SlowBall               // balls come toward the taker more slowly

	Powers // the number of kinds
)

const (
	// PickupRadius is how near the ball must come to take a power-up.
	PickupRadius = 0.1

	pickupDelay     = 3 * Second / 2
	pickupStay      = 8 * Second
	growth          = 1.45
	shrinkage       = 0.7
	slowdown        = 0.7
	secondBallSpeed = 0.6 // The second ball lags, so that one paddle can reach both.
)

// Lifetime returns how much rally time the power lasts.
func (p Power) Lifetime() Ticks {
	return [Powers]Ticks{Grow: 10, Shrink: 8, MultiBall: 7, Shield: 7, SlowBall: 8}[p] * Second
}

// Pickup is the power-up that waits in mid-court, or the one last taken.
type Pickup struct {
	Waiting bool
	Taken   bool
	Power   Power
	Pos     Vec
	Taker   Side
	Since   Ticks // when it appeared, was taken or went away
}

// stepPowers runs the powers' clocks and offers the next one.
func (s *State) stepPowers() {
	multiBall := false
	for side := range Sides {
		left := &s.Paddles[side].Powers
		for power := range Powers {
			left[power] = max(0, left[power]-1)
		}
		multiBall = multiBall || left[MultiBall] > 0
	}
	s.Balls[1].Live = s.Balls[1].Live && multiBall

	switch age := s.Tick - max(s.Pickup.Since, s.PhaseAt); {
	case s.Pickup.Waiting && age > pickupStay:
		s.Pickup = Pickup{Since: s.Tick}
	case !s.Pickup.Waiting && age > pickupDelay && !multiBall:
		s.Pickup = Pickup{
			Waiting: true,
			Power:   Power(s.pick(int(Powers))),
			Pos:     Vec{s.random() * 0.2, s.random() * 0.35},
			Since:   s.Tick,
		}
	}
}

// collect gives the waiting power-up to whoever sent this ball through it.
func (s *State) collect(b *Ball, from Vec) {
	p := &s.Pickup
	if !p.Waiting || b.HitBy == Nobody || distanceToPath(p.Pos, from, b.Pos) > PickupRadius {
		return
	}
	p.Waiting = false
	p.Taken = true
	p.Taker = b.HitBy
	p.Since = s.Tick
	s.Paddles[p.Taker].Powers[p.Power] = p.Power.Lifetime()
	if p.Power == MultiBall {
		along, out := p.Taker.Split(b.Vel.Scale(secondBallSpeed * b.baseSpeed / b.Vel.Len()))
		s.Balls[1] = Ball{Live: true, Pos: b.Pos, Vel: p.Taker.Join(-along, out), HitBy: p.Taker, baseSpeed: secondBallSpeed * b.baseSpeed}
	}
}

func distanceToPath(point, from, to Vec) float64 {
	path, offset := to.Sub(from), point.Sub(from)
	share := offset.Dot(path) / max(path.Dot(path), epsilon)
	return offset.Sub(path.Scale(max(0, min(1, share)))).Len()
}

// fullLength returns the length that the side's paddle is growing or shrinking to.
func (s *State) fullLength(side Side) float64 {
	length := s.Rules.PaddleLength + s.Rules.ExtraLength[side]
	if s.Paddles[side].Powers[Grow] > 0 {
		length *= growth
	}
	if s.Paddles[side.Opposite()].Powers[Shrink] > 0 {
		length *= shrinkage
	}
	return length
}

// timeScale returns how fast time passes for the ball.
func (s *State) timeScale(b *Ball) float64 {
	for side := range Sides {
		if _, out := side.Split(b.Vel); out > 0 && s.Paddles[side].Powers[SlowBall] > 0 {
			return slowdown
		}
	}
	return 1
}

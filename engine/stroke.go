package engine

import "math"

const (
	// FullCharge is the number of returns that earn a smash.
	FullCharge = 4
	// SmashBoost is how much faster a smash flies, even past Rules.MaxSpeed.
	SmashBoost = 1.5

	fullSpin = 0.55 // the curve given by a paddle at full speed, in heights a second squared
)

// applyStroke puts the paddle's spin and smash on a ball that it is returning,
// and gives the factor for the ball's speed.
func (s *State) applyStroke(p *Paddle, b *Ball) float64 {
	if s.Rules.Spin {
		b.Spin = fullSpin * clamp(p.velocity/PaddleSpeed, 1)
	}
	b.Smashed = p.Armed
	if p.Armed {
		p.Armed = false
		p.Charge = 0
		return SmashBoost
	}
	if s.Rules.Smash {
		p.Charge = min(p.Charge+1, FullCharge)
	}
	return 1
}

// curve bends the ball the way its paddle was moving, until it is as steep as it can be.
func (b *Ball) curve() {
	if b.Spin != 0 && !b.bend(b.HitBy, b.Spin) {
		b.Spin = 0
	}
}

// bend pulls the ball along a side for one step, without changing its speed. It refuses
// to go past the steepest angle that a paddle could give, so the ball always gets across.
func (b *Ball) bend(side Side, pull float64) (bent bool) {
	speed := b.Vel.Len()
	along, out := side.Split(b.Vel)
	along += pull * stepSeconds
	if math.Abs(along) > speed*math.Sin(float64(MaxAim)) && along*pull > 0 || math.Abs(along) >= speed {
		return false
	}
	b.Vel = side.Join(along, math.Copysign(math.Sqrt(speed*speed-along*along), out))
	return true
}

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

// curve bends the ball the way its paddle was moving, without changing its speed.
// It stops at the steepest angle a paddle could give, so the ball always gets across.
func (b *Ball) curve() {
	if b.Spin == 0 {
		return
	}
	speed := b.Vel.Len()
	along, out := b.HitBy.Split(b.Vel)
	along += b.Spin * stepSeconds
	if math.Abs(along) > speed*math.Sin(float64(MaxAim)) {
		b.Spin = 0
		return
	}
	b.Vel = b.HitBy.Join(along, math.Copysign(math.Sqrt(speed*speed-along*along), out))
}

package engine

import "math"

const (
	// After this many returns, chance starts to turn the ball, so that two
	// parked paddles cannot pass it back and forth for ever.
	staleRally = 50
	cornerTime = Second / 8 // two returns this close together were made in one corner
	growSpeed  = 0.5
)

func (s *State) movePaddles(in *Inputs) {
	for side := range Sides {
		if !s.Standing(&s.Rules, side) {
			continue
		}
		input := in[side]
		if s.Phase == Point {
			input = Input{Follow: true}
		}
		s.movePaddle(side, input)
	}
}

func (s *State) movePaddle(side Side, in Input) {
	const longestMove = PaddleSpeed * stepSeconds
	p := &s.Paddles[side]
	if in.Smash && p.Charge == FullCharge {
		p.Armed = true
	}
	move := in.Move * longestMove
	if in.Follow {
		move = in.Target - p.Pos
	}
	if math.IsNaN(move) {
		move = 0
	}

	// A paddle never changes length beside a ball, which it might swallow.
	if s.Rules.PowerUps && !s.isInLane(side, &s.Balls[0]) && !s.isInLane(side, &s.Balls[1]) {
		p.Length += clamp(s.fullLength(side)-p.Length, growSpeed*stepSeconds)
	}
	from := p.Pos
	p.Pos = clamp(from+clamp(move, longestMove), s.Travel(side))
	for i := range s.Balls {
		s.stopAtBall(side, from, &s.Balls[i])
	}
	p.velocity = (p.Pos - from) / stepSeconds
}

// Travel returns how far the centre of the side's paddle can go from the middle.
func (s *State) Travel(side Side) float64 {
	along, _ := s.Rules.Extent(side)
	neighbours := side.Neighbours()
	if s.Rules.Goals[neighbours[0]] || s.Rules.Goals[neighbours[1]] { // The corners are left to their paddles.
		along -= s.Rules.PaddleInset
	}
	return along - s.Paddles[side].Length/2
}

// isInLane reports whether the ball is in the lane that the side's paddle slides along.
func (s *State) isInLane(side Side, b *Ball) bool {
	if !b.Live || s.Phase != Rally {
		return false
	}
	_, out := side.Split(b.Pos)
	front, back := s.lane(side)
	return out > front+epsilon && out < back-epsilon
}

// lane returns the depths between which a ball's centre can touch the side's paddle.
func (s *State) lane(side Side) (front, back float64) {
	face := s.Rules.Face(side)
	return face - s.Rules.BallRadius, face + s.Rules.PaddleThickness + s.Rules.BallRadius
}

// reach returns how far from the paddle's centre a ball's centre can touch it.
func (s *State) reach(side Side) float64 { return s.Paddles[side].Length/2 + s.Rules.BallRadius }

// stopAtBall keeps a paddle's end from moving into a ball, and counts the touch.
func (s *State) stopAtBall(side Side, from float64, b *Ball) {
	if !s.isInLane(side, b) {
		return
	}
	p := &s.Paddles[side]
	along, _ := side.Split(b.Pos)
	if reach := s.reach(side); math.Abs(along-p.Pos) < reach-epsilon {
		p.Pos = along - math.Copysign(reach, along-from)
		if s.returnable(side, b) {
			s.hit(side, b)
		}
	}
}

// returnable reports whether a touch on a paddle's end sends the ball back. It must be on
// its way out, and its centre must not have passed the paddle. Nor may it be in a
// corner, where two paddles' ends would hand it back and forth without its moving.
func (s *State) returnable(side Side, b *Ball) bool {
	for _, neighbour := range side.Neighbours() {
		front, _ := s.lane(neighbour)
		if _, out := neighbour.Split(b.Pos); s.Standing(&s.Rules, neighbour) && out > front-epsilon {
			return false
		}
	}
	_, out := side.Split(b.Pos)
	_, speedOut := side.Split(b.Vel)
	return speedOut > 0 && out <= s.Rules.Face(side)+s.Rules.PaddleThickness
}

// cameRoundCorner reports whether a neighbour of the side has only just returned the ball.
func (s *State) cameRoundCorner(side Side, b *Ball) bool {
	from := b.HitBy
	return from != Nobody && from.Upright() != side.Upright() && s.Tick-s.Paddles[from].HitAt < cornerTime
}

// hit returns the ball, aimed by where it met the paddle.
func (s *State) hit(side Side, b *Ball) {
	p := &s.Paddles[side]
	s.Rally++
	s.LongestRally = max(s.LongestRally, s.Rally)
	p.Returns++
	p.HitAt = s.Tick

	along, _ := side.Split(b.Pos)
	aim := clamp((along-p.Pos)/s.reach(side), 1) * float64(MaxAim)
	if scatter := s.Rules.Scatter + Angle(max(0, s.Rally-staleRally))*Degree; scatter > 0 {
		aim = clamp(aim+s.random()*float64(scatter), float64(MaxAim))
	}
	// Two paddles that meet in a corner would aim the ball at each other, deeper and deeper.
	if s.cameRoundCorner(side, b) && aim*b.HitBy.outward() > 0 {
		aim = -aim
	}
	b.HitBy = side
	b.scatter = 0
	b.baseSpeed = min(b.baseSpeed*SpeedUp, s.Rules.MaxSpeed)
	speed := b.baseSpeed * s.applyStroke(p, b)
	b.Vel = side.leavingAt(Angle(aim)).Scale(speed)
	s.TopSpeed = max(s.TopSpeed, speed)
}

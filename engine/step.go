package engine

// Step advances the game by one tick: paddles, then balls, then the score.
func (s *State) Step(in *Inputs) {
	if s.Phase == Over {
		return
	}
	s.Tick++
	s.movePaddles(in)
	elapsed := s.Tick - s.PhaseAt
	switch s.Phase {
	case Serve:
		s.holdBall()
		if elapsed >= ServeTime {
			s.enter(Rally)
		}
	case Rally:
		s.InPlay++
		s.stepRally()
	case Point:
		if elapsed >= PointTime {
			s.prepareServe()
		}
	case Over:
	}
}

// Forfeit takes all of a side's lives at once, and reports whether it still had a game to lose.
func (s *State) Forfeit(side Side) bool {
	if _, decided := s.Winner(&s.Rules); decided || !s.Standing(&s.Rules, side) {
		return false
	}
	s.Paddles[side].Conceded = s.Rules.Lives
	s.endRally(Miss{Side: side, Pos: side.Join(s.Paddles[side].Pos, s.Rules.Face(side))})
	return true
}

// AwardToLeader cuts a game short, between rallies: only a side with the most lives is left standing.
func (s *State) AwardToLeader() {
	leader := Nobody
	for side := range Sides {
		if s.Standing(&s.Rules, side) && (leader == Nobody || s.Paddles[side].Conceded < s.Paddles[leader].Conceded) {
			leader = side
		}
	}
	for side := range Sides {
		if s.Rules.Goals[side] && s.Rules.Captain(side) != s.Rules.Captain(leader) {
			s.Paddles[side].Conceded = s.Rules.Lives
		}
	}
}

func (s *State) enter(phase Phase) {
	s.Phase = phase
	s.PhaseAt = s.Tick
}

func (s *State) prepareServe() {
	if _, decided := s.Winner(&s.Rules); decided {
		s.enter(Over)
		return
	}
	side := Side(s.pick(int(Sides)))
	for !s.Standing(&s.Rules, side) {
		side = Side(s.pick(int(Sides)))
	}
	if !s.Rules.ServeFromPaddle {
		side = side.Opposite()
	}
	speed := s.Rules.StartSpeed
	direction := side.leavingAt(Angle(s.random()) * maxServeAngle)
	s.Balls[0] = Ball{Live: true, Vel: direction.Scale(speed), HitBy: Nobody, baseSpeed: speed}
	s.TopSpeed = max(s.TopSpeed, speed)
	s.Rally = 0
	if s.Rules.Scoring != Clearing {
		s.Broken = 0
	}
	s.enter(Serve)
	s.holdBall()
}

// holdBall keeps a waiting ball on the paddle that will serve it.
func (s *State) holdBall() {
	if !s.Rules.ServeFromPaddle {
		return
	}
	for side := range Sides {
		if s.Standing(&s.Rules, side) {
			s.Balls[0].Pos = side.Join(s.Paddles[side].Pos, s.Rules.Face(side)-s.Rules.BallRadius)
		}
	}
}

func (s *State) stepRally() {
	for i := range s.Balls {
		if b := &s.Balls[i]; b.Live {
			s.stepBall(b)
		}
	}
	if miss, ok := s.ballOut(); ok {
		s.Paddles[miss.Side].Conceded++
		s.endRally(miss)
	} else if s.endsMidRally() {
		s.endRally(Miss{Side: Nobody, Pos: s.Balls[0].Pos})
	} else if s.Rules.PowerUps {
		s.stepPowers()
	}
}

func (s *State) stepBall(b *Ball) {
	b.curve()
	s.applyCourt(b)
	from := b.Pos
	s.moveBall(b, stepSeconds*s.timeScale(b))
	if s.Touch.At != s.Tick { // After a portal, the line between the two places is not the ball's path.
		s.collect(b, from)
	}
}

// endsMidRally reports whether the time has run out, or the last thing has been cleared.
func (s *State) endsMidRally() bool {
	if s.Touch.At != s.Tick && !s.IsTimeUp(&s.Rules) {
		return false
	}
	_, decided := s.Winner(&s.Rules)
	return decided
}

// ballOut finds the ball that is furthest out of the court, if any has wholly left it.
// Taking the furthest keeps a corner from favouring the side that is tested first.
func (s *State) ballOut() (miss Miss, ok bool) {
	furthest := s.Rules.BallRadius
	for i := range s.Balls {
		b := &s.Balls[i]
		if !b.Live {
			continue
		}
		for side := range Sides {
			_, out := side.Split(b.Pos)
			if _, edge := s.Rules.Extent(side); out-edge > furthest {
				furthest = out - edge
				miss = Miss{side, b.Pos}
				ok = true
			}
		}
	}
	return miss, ok
}

func (s *State) endRally(miss Miss) {
	s.Miss = miss
	s.Balls = [MaxBalls]Ball{}
	s.Pickup = Pickup{}
	for side := range Sides {
		s.Paddles[side].Powers[MultiBall] = 0
	}
	s.enter(Point)
}

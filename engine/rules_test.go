package engine

import (
	"math"
	"testing"
)

// incoming returns a game with the ball about to reach the left paddle's line at height y.
func incoming(mode Mode, y float64) State {
	s := New(mode.Rules(Standard()), 1)
	front, _ := s.lane(Left)
	s.Phase = Rally
	s.Balls[0] = Ball{Live: true, Pos: Vec{-front + 0.001, y}, Vel: Vec{X: -1}, HitBy: Right, baseSpeed: 1}
	return s
}

func run(s *State, in Inputs, ticks Ticks) {
	for range ticks {
		s.Step(&in)
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func TestPaddleAimsAndSpeedsUpTheBall(t *testing.T) {
	for y, degrees := range map[float64]float64{0: 0, 0.062: 30, -0.12399: -60} {
		s := incoming(Classic, y)
		run(&s, Inputs{}, 1)
		v := s.Balls[0].Vel
		if got := math.Atan2(v.Y, v.X) / float64(Degree); !near(got, degrees) || !near(v.Len(), 1.06) {
			t.Errorf("hit at %v: %v degrees at speed %v, want %v at 1.06", y, got, v.Len(), degrees)
		}
	}
}

func TestPaddleEndMovedOntoTheBallReturnsItOnce(t *testing.T) {
	s := incoming(Classic, 0.14)
	run(&s, Inputs{Left: {Move: 1}}, Second/4)
	if s.Rally != 1 || s.Balls[0].Vel.X <= 0 {
		t.Errorf("%d returns, ball %+v", s.Rally, s.Balls[0])
	}
}

func TestBallCaughtInACornerBetweenTwoPaddlesGoesOut(t *testing.T) {
	s := incoming(Party, 0)
	s.Balls[0].Pos = Vec{-0.46, 0.43}
	s.Balls[0].Vel = Vec{Y: 1}
	s.Paddles[Left].Pos = 0.43 - s.reach(Left)
	s.Paddles[Bottom].Pos = -0.46 + s.reach(Bottom)
	run(&s, Inputs{Left: {Move: 1}, Bottom: {Move: -1}}, Second/2)
	if s.Phase != Point || s.Rally != 0 {
		t.Errorf("phase %v after %d returns", s.Phase, s.Rally)
	}
}

func TestPointNeedsTheWholeBallOutAndRecentresPaddles(t *testing.T) {
	s := incoming(Classic, 0.4)
	for s.Phase == Rally {
		run(&s, Inputs{Left: {Move: -1}}, 1)
	}
	if s.Miss.Pos.X > -0.75-s.Rules.BallRadius || s.Score(Right) != 1 || s.Score(Left) != 0 {
		t.Errorf("miss %+v, score %d-%d", s.Miss, s.Score(Left), s.Score(Right))
	}
	run(&s, Inputs{Left: {Move: -1}}, PointTime)
	if s.Phase != Serve || s.Paddles[Left].Pos != 0 {
		t.Errorf("phase %v, paddle at %v", s.Phase, s.Paddles[Left].Pos)
	}
}

func TestServesGoToBothSidesWithin45Degrees(t *testing.T) {
	toLeft := 0
	for seed := range uint64(1000) {
		v := New(Classic.Rules(Standard()), seed).Balls[0].Vel
		if math.Abs(v.Y) > math.Abs(v.X) {
			t.Fatalf("seed %d serves at %+v", seed, v)
		}
		if v.X < 0 {
			toLeft++
		}
	}
	if toLeft < 450 || toLeft > 550 {
		t.Errorf("%d of 1000 serves go left", toLeft)
	}
}

func TestSpinCurvesTheWayThePaddleMovedOnlyInArcade(t *testing.T) {
	for mode, want := range map[Mode]float64{Arcade: fullSpin / 2, Classic: 0} {
		s := incoming(mode, 0)
		run(&s, Inputs{Left: {Move: 1}}, 1)
		before := s.Balls[0].Vel.Y
		run(&s, Inputs{}, Second/2)
		if got := s.Balls[0].Vel.Y - before; !near(got, want) {
			t.Errorf("%s: curved by %v, want %v", mode, got, want)
		}
	}
}

func TestSmashNeedsAFullMeterAndSpendsIt(t *testing.T) {
	for charge, want := range map[int]float64{FullCharge - 1: 1.06, FullCharge: 1.06 * SmashBoost} {
		s := incoming(Arcade, 0)
		s.Paddles[Left].Charge = charge
		run(&s, Inputs{Left: {Smash: true}}, 1)
		if got := s.Balls[0].Vel.Len(); !near(got, want) || s.Paddles[Left].Charge != (charge+1)%(FullCharge+1) {
			t.Errorf("charge %d: speed %v, meter now %d", charge, got, s.Paddles[Left].Charge)
		}
	}
}

func TestPowerUpsGoToTheLastHitter(t *testing.T) {
	works := [Powers]func(s *State) bool{
		Grow:      func(s *State) bool { return s.Paddles[Left].Length > s.Rules.PaddleLength },
		Shrink:    func(s *State) bool { return s.Paddles[Right].Length < s.Rules.PaddleLength },
		MultiBall: func(s *State) bool { return s.Balls[1].Live },
		SlowBall: func(s *State) bool {
			return s.timeScale(&Ball{Vel: Vec{X: -1}}) < 1 && s.timeScale(&Ball{Vel: Vec{X: 1}}) == 1
		},
		Shield: func(s *State) bool {
			s.Balls[0] = incoming(Arcade, 0.4).Balls[0]
			run(s, Inputs{}, 2)
			return s.Balls[0].Vel.X > 0 && s.Paddles[Left].Powers[Shield] == 0
		},
	}
	for power := range Powers {
		s := incoming(Arcade, 0)
		s.Pickup = Pickup{Waiting: true, Power: power}
		run(&s, Inputs{}, Second)
		if s.Pickup.Taker != Left || !s.Pickup.Taken || !works[power](&s) {
			t.Errorf("power %d had no effect: %+v", power, s.Snapshot)
		}
	}
}

func TestDoublesIsWonOnceBothOfTheOtherTeamAreOut(t *testing.T) {
	s := incoming(Doubles, 0)
	for _, side := range []Side{Left, Bottom, Right} {
		if !s.Forfeit(side) {
			t.Fatalf("it was decided with %v still in", side)
		}
	}
	if winner, decided := s.Winner(&s.Rules); !decided || winner != Left {
		t.Errorf("winner %v, decided %v", winner, decided)
	}
	s = incoming(Doubles, 0)
	s.Forfeit(Left)
	s.Forfeit(Top)
	if winner, _ := s.Winner(&s.Rules); winner != Right {
		t.Errorf("winner %v", winner)
	}
}

func TestBeatenSideBecomesAWall(t *testing.T) {
	s := incoming(Party, 0.3)
	s.Paddles[Left].Conceded = s.Rules.Lives
	run(&s, Inputs{}, Second/4)
	if s.Phase != Rally || s.Balls[0].Vel.X <= 0 {
		t.Errorf("phase %v, ball %+v", s.Phase, s.Balls[0])
	}
	s.Forfeit(Top)
	s.Forfeit(Right)
	if winner, decided := s.Winner(&s.Rules); !decided || winner != Bottom {
		t.Errorf("winner %v, decided %v", winner, decided)
	}
}

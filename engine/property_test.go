package engine

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// A fixed seed by default; -rapid.seed on the command line explores further.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var modes = Modes()

// drawGame draws a game from the ordinary to the absurd: up to a hundred times
// the speed cap, with paddles down to a millionth of the court thick.
func drawGame(t *rapid.T) State {
	rules := rapid.SampledFrom(modes).Draw(t, "mode").Rules(Tuning{
		BallSpeed:  rapid.SampledFrom([]float64{0.25, 1, 1, 4, 30, 100}).Draw(t, "speed"),
		PaddleSize: rapid.Float64Range(0.5, 2).Draw(t, "size"),
		WinScore:   rapid.IntRange(1, 7).Draw(t, "score"),
	})
	rules.PaddleThickness = rapid.SampledFrom([]float64{0.025, 1e-6}).Draw(t, "thickness")
	if rapid.Bool().Draw(t, "start at the cap") {
		rules.StartSpeed = rules.MaxSpeed
	}
	if rules.Scoring != Lives && rapid.Bool().Draw(t, "things") { // Those would stand in the lanes of four paddles.
		rules.Court = drawCourt(t, &rules)
	}
	return New(rules, rapid.Uint64().Draw(t, "seed"))
}

// flail chases the ball badly, so that it meets the ends and corners of paddles.
type flail struct {
	rng    *rand.Rand
	offset [Sides]float64
}

func drawFlail(t *rapid.T) *flail {
	return &flail{rng: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "inputs"), 1))}
}

func (f *flail) inputs(s *State) *Inputs {
	var in Inputs
	for side := range Sides {
		if f.rng.IntN(20) == 0 {
			f.offset[side] = f.rng.NormFloat64() * 0.13
		}
		along, _ := side.Split(s.Balls[0].Pos)
		in[side] = Input{Follow: true, Target: along + f.offset[side], Smash: f.rng.IntN(100) == 0}
	}
	return &in
}

func forEachStep(t *testing.T, check func(t *rapid.T, before, after *State)) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		s, players := drawGame(t), drawFlail(t)
		for s.Phase != Over && s.Tick < 60*Second {
			before := s
			s.Step(players.inputs(&s))
			check(t, &before, &s)
		}
	})
}

func TestBallIsNeverInsideAPaddleOrWall(t *testing.T) {
	forEachStep(t, func(t *rapid.T, _, s *State) {
		const slack = 1e-7
		for _, b := range s.Balls {
			for side := range Sides {
				along, out := side.Split(b.Pos)
				_, edge := s.Rules.Extent(side)
				front, back := s.lane(side)
				switch {
				case !b.Live:
				case !s.Standing(&s.Rules, side):
					if out > edge-s.Rules.BallRadius+slack {
						t.Fatalf("ball %+v is in the %v wall", b, side)
					}
				case out > front+slack && out < back-slack && math.Abs(along-s.Paddles[side].Pos) < s.reach(side)-slack:
					t.Fatalf("ball %+v is in the %v paddle %+v", b, side, s.Paddles[side])
				}
			}
		}
	})
}

func TestBallAimedAtAPaddleComesBackOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawGame(t)
		s.Rules.Court = nil
		side := rapid.SampledFrom(s.Rules.Seats()).Draw(t, "side")
		s.Paddles[side].Pos = rapid.Float64Range(-1, 1).Draw(t, "paddle") * s.Travel(side)
		edge, _ := s.Rules.Extent(side)
		if s.Rules.Goals[side^2] {
			edge -= 2 * s.Rules.PaddleInset
		}
		target := clamp(s.Paddles[side].Pos+rapid.Float64Range(-0.999, 0.999).Draw(t, "spot")*s.reach(side), edge-s.Rules.BallRadius-0.002)
		front, _ := s.lane(side)
		heading := side.leavingAt(Angle(rapid.Float64Range(-85, 85).Draw(t, "angle")) * Degree).Scale(-1)
		speed := s.Rules.MaxSpeed
		s.Balls[0] = Ball{Live: true, Pos: side.Join(target, front).Sub(heading.Scale(0.001)), Vel: heading.Scale(speed), HitBy: Nobody, baseSpeed: speed}

		s.Phase = Rally
		s.moveBall(&s.Balls[0], 0.02/speed)
		if _, out := side.Split(s.Balls[0].Vel); out >= 0 || s.Paddles[side].Returns != 1 {
			t.Fatalf("%d returns, ball %+v", s.Paddles[side].Returns, s.Balls[0])
		}
	})
}

func TestBallKeepsMovingWithinItsCap(t *testing.T) {
	forEachStep(t, func(t *rapid.T, before, s *State) {
		for i, b := range s.Balls {
			limit := s.Rules.MaxSpeed * (1 + 1e-9)
			if b.Smashed {
				limit *= SmashBoost
			}
			if speed := b.Vel.Len(); b.Live && !(speed > 0 && speed <= limit) || math.IsNaN(b.Pos.Len()) {
				t.Fatalf("ball %+v with a cap of %v", b, limit)
			}
			if b.Live && before.Phase == Rally && b == before.Balls[i] {
				t.Fatalf("ball %+v is stuck", b)
			}
		}
		for side, p := range s.Paddles {
			// At absurd speeds a ball really can go round a corner several times in a step.
			if p.Returns > before.Paddles[side].Returns+MaxBalls && s.Rules.MaxSpeed < 10 {
				t.Fatalf("one contact counted as %d returns", p.Returns-before.Paddles[side].Returns)
			}
			if moved := math.Abs(p.Pos - before.Paddles[side].Pos); !(moved <= PaddleSpeed*stepSeconds+1e-8) {
				t.Fatalf("paddle moved %v in a step", moved)
			}
		}
	})
}

func mirrorSide(side Side) Side {
	if side.Upright() {
		return side.Opposite()
	}
	return side
}

// mirror swaps left and right.
func mirror(s State) State {
	s.Paddles[Left], s.Paddles[Right] = s.Paddles[Right], s.Paddles[Left]
	for _, side := range []Side{Top, Bottom} {
		s.Paddles[side].Pos *= -1
		s.Paddles[side].velocity *= -1
	}
	for i := range s.Balls {
		if b := &s.Balls[i]; b.Live {
			b.Pos.X = -b.Pos.X
			b.Vel.X = -b.Vel.X
			b.HitBy = mirrorSide(b.HitBy)
		} else {
			*b = Ball{}
		}
	}
	s.Pickup.Pos.X *= -1
	if s.Pickup.Taken {
		s.Pickup.Taker = mirrorSide(s.Pickup.Taker)
	}
	s.Miss.Pos.X = -s.Miss.Pos.X
	s.Miss.Side = mirrorSide(s.Miss.Side)
	return s
}

func TestMirroredGameGivesTheMirroredResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, players := drawGame(t), drawFlail(t)
		s.Rules.Court = nil
		s.Rules.Teams = false
		twin := mirror(s)
		for s.Phase != Over && s.Tick < 30*Second {
			in, dice := players.inputs(&s), s.rng
			s.Step(in)
			in[Left], in[Right] = in[Right], in[Left]
			in[Top].Target = -in[Top].Target
			in[Bottom].Target = -in[Bottom].Target
			twin.Step(in)
			if s.rng != dice { // chance has no mirror image, so give the twin the mirrored throw
				twin = mirror(s)
			}
			if got, want := mirror(twin), mirror(mirror(s)); got != want {
				t.Fatalf("mirrored game:\n%+v\noriginal:\n%+v", got, want)
			}
		}
	})
}

func TestEveryMatchEndsWithParkedPaddles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawGame(t)
		var in Inputs
		if rapid.Bool().Draw(t, "dead straight") && !s.Rules.ServeFromPaddle {
			s.Balls[0].Vel = Vec{X: s.Rules.StartSpeed}
		} else {
			for side := range Sides {
				in[side] = Input{Follow: true, Target: rapid.Float64Range(-0.5, 0.5).Draw(t, "parked at")}
			}
		}
		for s.Phase != Over {
			s.Step(&in)
			if s.Tick > 3600*Second {
				t.Fatalf("still playing after an hour: %+v", s)
			}
		}
	})
}

func TestStepAllocatesNothing(t *testing.T) {
	for _, mode := range modes {
		rules := mode.Rules(Standard())
		rules.Court = rapid.Custom(func(t *rapid.T) *Court { return drawCourt(t, &rules) }).Example(len(mode))
		allocs := testing.AllocsPerRun(5, func() {
			s := New(rules, 1)
			for s.Phase != Over {
				s.Step(&Inputs{})
			}
		})
		if allocs != 0 {
			t.Errorf("%s: %v allocations in a match", mode, allocs)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	s := New(Classic.Rules(Standard()), 1)
	for b.Loop() {
		s.Step(&Inputs{})
		if s.Phase == Over {
			s = New(s.Rules, uint64(s.Tick))
		}
	}
}

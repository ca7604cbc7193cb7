package engine

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// drawCourt fills four strips across the line of play, each with things of one kind.
func drawCourt(t *rapid.T, r *Rules) *Court {
	side := r.firstSeat()
	size := func(along, out float64) Vec {
		v := side.Join(along, out)
		return Vec{math.Abs(v.X), math.Abs(v.Y)}
	}
	court := &Court{}
	for _, out := range []float64{-0.27, -0.11, 0.11, 0.27} {
		along := rapid.Float64Range(-0.2, 0.2).Draw(t, "along")
		thin := rapid.SampledFrom([]float64{0.02, 1e-6}).Draw(t, "thickness")
		thing := Thing{Kind: Kind(rapid.IntRange(0, int(Kinds)-1).Draw(t, "kind")), Pos: side.Join(along, out), Half: Vec{0.04, 0.04}}
		switch thing.Kind {
		case Brick:
			thing.Half = size(0.05, thin)
			for _, beside := range []float64{-0.1, 0.1} {
				court.Things = append(court.Things, Thing{Kind: Brick, Pos: side.Join(along+beside, out), Half: thing.Half})
			}
		case Gate:
			thing.Half = size(0.1, thin)
			thing.Swing = side.Join(0.12, 0)
			thing.Period = Ticks(rapid.IntRange(1, 6).Draw(t, "period")) * Second
		case Portal: // One behind the other is the worst case, as it can make a loop.
			thing.Exit = side.Join(along, 0)
			if rapid.Bool().Draw(t, "a pair") {
				thing.Exit = side.Join(along+math.Copysign(0.2, along), out)
				court.Things = append(court.Things, Thing{Kind: Portal, Pos: thing.Exit, Half: thing.Half, Exit: thing.Pos})
			}
		case Field:
			thing.Half = size(0.5, 0.08)
			thing.Pull = rapid.Float64Range(-4, 4).Draw(t, "pull")
		}
		court.Things = append(court.Things, thing)
	}
	return court
}

// depthIn returns how far a ball is inside a solid thing, or less than zero if it is outside.
func depthIn(s *State, thing *Thing, at Vec) float64 {
	offset, radius := at.Sub(thing.At(s.Tick)), s.Rules.BallRadius
	if thing.Kind.IsRound() {
		return thing.Half.X + radius - offset.Len()
	}
	return min(thing.Half.X+radius-math.Abs(offset.X), thing.Half.Y+radius-math.Abs(offset.Y))
}

func isSolid(kind Kind) bool { return kind == Bumper || kind == Brick || kind == Gate }

func TestBallNeverEntersOrCrossesASolidThing(t *testing.T) {
	forEachStep(t, func(t *rapid.T, before, s *State) {
		for i, b := range s.Balls {
			was := before.Balls[i]
			flewStraight := was.Live && before.Phase == Rally && was.Vel == b.Vel && s.Touch.At != s.Tick && s.Rally == before.Rally &&
				b.Pos.Sub(was.Pos).Sub(b.Vel.Scale(stepSeconds)).Len() < 1e-9
			for j, thing := range s.Rules.Things() {
				if !b.Live || s.Phase != Rally || !isSolid(thing.Kind) || s.Broken.Has(j) {
					continue
				}
				for back := 0.0; back == 0 || back < 1 && flewStraight; back += 0.125 {
					if depth := depthIn(s, &thing, b.Pos.Sub(b.Pos.Sub(was.Pos).Scale(back))); depth > 1e-7+back*0.002 {
						t.Fatalf("ball %+v is or was %v inside %+v", b, depth, thing)
					}
				}
			}
		}
	})
}

func TestBallAlwaysGetsBackToAPaddlesEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawGame(t)
		if s.Rules.Scoring == Lives { // Its walls come and go.
			return
		}
		s.Balls[0].Vel = s.Rules.firstSeat().Join(0, -s.Rules.StartSpeed)
		flown := 0.0
		for s.Phase != Over && s.Tick < 60*Second {
			before := s.Snapshot
			s.Step(&Inputs{})
			flown += s.Balls[0].Vel.Len() * stepSeconds
			if s.Rally != before.Rally || s.Phase != Rally {
				flown = 0
			}
			if flown > 40 {
				t.Fatalf("ball %+v has flown 40 heights without a return", s.Balls[0])
			}
		}
	})
}

// towardThing returns a game whose ball is flying right, straight at a thing.
func towardThing(things ...Thing) State {
	s := incoming(Classic, 0)
	s.Rules.Court = &Court{Things: things}
	s.Balls[0].Pos = Vec{}
	s.Balls[0].Vel = Vec{X: 1}
	return s
}

func TestEachKindOfThingDoesWhatItSays(t *testing.T) {
	ahead, half := Vec{X: 0.2}, Vec{0.05, 0.05}
	for kind, works := range [Kinds]func(*State) bool{
		Bumper: func(s *State) bool { return s.Balls[0].Vel.X < 0 && s.Broken == 0 },
		Brick:  func(s *State) bool { return s.Balls[0].Vel.X < 0 && s.Broken == 1 },
		Gate:   func(s *State) bool { return s.Balls[0].Vel.X < 0 && s.Broken == 0 },
		Portal: func(s *State) bool { return s.Balls[0].Vel.X > 0 && s.Balls[0].Pos.Y > 0.25 },
		Field:  func(s *State) bool { return near(s.Balls[0].Vel.Y, 0.2) },
		Target: func(s *State) bool { return s.Balls[0].Vel == Vec{X: 1} && s.Broken == 1 },
	} {
		s := towardThing(Thing{Kind: Kind(kind), Pos: ahead, Half: half, Exit: Vec{Y: 0.3}, Pull: 2})
		run(&s, Inputs{}, Second/3)
		if !works(&s) || !near(s.Balls[0].Vel.Len(), 1) {
			t.Errorf("kind %d left the ball at %+v, with %b broken", kind, s.Balls[0], s.Broken)
		}
	}
}

func TestSmashGoesThroughBricksWhichAreBackForTheNextServe(t *testing.T) {
	s := towardThing(Thing{Kind: Brick, Pos: Vec{X: 0.1}, Half: Vec{0.02, 0.05}}, Thing{Kind: Brick, Pos: Vec{X: 0.2}, Half: Vec{0.02, 0.05}})
	s.Balls[0].Smashed = true
	run(&s, Inputs{}, Second/3)
	if s.Broken != 0b11 || s.Balls[0].Vel.X != 1 {
		t.Errorf("%b broken, ball %+v", s.Broken, s.Balls[0])
	}
	for s.Phase != Serve {
		run(&s, Inputs{Right: {Move: 1}}, 1)
	}
	if s.Broken != 0 {
		t.Error("the bricks are still broken")
	}
}

func TestTargetsGoInOrderAndTheLastOneWins(t *testing.T) {
	target := func(x float64) Thing { return Thing{Kind: Target, Pos: Vec{X: x}, Half: Vec{0.02, 0.02}} }
	s := towardThing(target(0.4), target(0.2))
	s.Rules.Scoring = Clearing
	run(&s, Inputs{}, Second/2)
	if _, decided := s.Winner(&s.Rules); s.Broken != 0b01 || decided {
		t.Errorf("%b broken on the way out", s.Broken)
	}
	run(&s, Inputs{}, 2*Second)
	if winner, _ := s.Winner(&s.Rules); winner != Left || s.Phase != Over {
		t.Errorf("%b broken, winner %v, phase %v", s.Broken, winner, s.Phase)
	}
}

func TestTimeLimitEndsARallyAndOnlyLastingLongEnoughWins(t *testing.T) {
	for winTime, want := range map[Ticks]Side{Second / 4: Bottom, Second: Nobody} {
		rules := Solo.Rules(Standard())
		rules.TimeLimit = Second / 2
		rules.WinTime = winTime
		s := New(rules, 1)
		run(&s, Inputs{}, 3*Second)
		if winner, _ := s.Winner(&rules); winner != want || s.Phase != Over || s.InPlay != rules.TimeLimit {
			t.Errorf("winner %v after %d steps, in phase %v", winner, s.InPlay, s.Phase)
		}
	}
}

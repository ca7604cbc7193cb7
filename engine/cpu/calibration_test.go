package cpu_test

import (
	"flag"
	"math"
	"slices"
	"testing"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/tools/script"
)

var calibrate = flag.Bool("calibrate", false, "play 400 matches for each figure")

func needsCalibrate(t *testing.T) {
	t.Helper()
	if !*calibrate {
		t.Skip("it takes a quarter of a minute, so it needs -calibrate")
	}
}

func median(lengths []time.Duration) time.Duration {
	slices.Sort(lengths)
	return lengths[len(lengths)/2].Round(time.Second)
}

func TestLevelsAreCalibratedAgainstAScript(t *testing.T) {
	needsCalibrate(t)
	const matches = 400
	for level, want := range map[cpu.Level][2]float64{
		cpu.Easy: {85, 95}, cpu.Normal: {45, 70}, cpu.Hard: {15, 35}, cpu.Expert: {2, 10},
	} {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			var lengths []time.Duration
			wins := 0.0
			for seed := range uint64(matches) {
				setup := match.NewSetup(engine.Classic, engine.Standard())
				setup.Level = level
				config := setup.Config(seed)
				config.Seats[engine.Left].Controller = script.New(engine.Left, seed)
				outcome := match.Run(config)
				if outcome.Winner == engine.Left {
					wins += 100.0 / matches
				}
				lengths = append(lengths, outcome.Final.Tick.Duration())
			}
			length := median(lengths)
			t.Logf("the script wins %.0f%%; the median match lasts %v", wins, length)
			if wins < want[0] || wins > want[1] {
				t.Errorf("want %v%% to %v%%", want[0], want[1])
			}
			if level == cpu.Normal && (length < 2*time.Minute || length > 4*time.Minute) {
				t.Error("want 2 to 4 minutes")
			}
		})
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	const matches = 15
	for _, level := range cpu.Levels()[:len(cpu.Levels())-1] {
		next, _ := level.Next()
		setup := match.NewSetup(engine.Classic, engine.Standard())
		setup.Level = level
		wins := 0
		for seed := range uint64(matches) {
			config := setup.Config(seed)
			config.Seats[engine.Left].Controller = cpu.New(engine.Left, next.Style(), 1, seed)
			if match.Run(config).Winner == engine.Left {
				wins++
			}
		}
		if 2*wins < matches {
			t.Errorf("%s won %d of %d against %s", next, wins, matches, level)
		}
	}
}

// powerTally counts, for each power-up, the points in which it was taken and those its taker won.
type powerTally struct {
	taken, won [engine.Powers]float64
	holders    [engine.Sides][engine.Powers]bool
}

func (p *powerTally) watch(s *engine.State) {
	if s.Pickup.Taken {
		p.holders[s.Pickup.Taker][s.Pickup.Power] = true
	}
	if s.Phase != engine.Point || s.PhaseAt != s.Tick {
		return
	}
	for side := range engine.Sides {
		for power := range engine.Powers {
			if p.holders[side][power] {
				p.taken[power]++
				if s.Miss.Side != side {
					p.won[power]++
				}
			}
		}
	}
	clear(p.holders[:])
}

func TestArcadeAndPartyAreFair(t *testing.T) {
	needsCalibrate(t)
	const matches = 400
	for _, mode := range []engine.Mode{engine.Arcade, engine.Party} {
		for _, level := range []cpu.Level{cpu.Normal, cpu.Hard} {
			t.Run(string(mode)+"/"+string(level), func(t *testing.T) {
				t.Parallel()
				var tally powerTally
				var lengths []time.Duration
				wins := map[engine.Side]float64{}
				for seed := range uint64(matches) {
					setup := match.NewSetup(mode, engine.Standard())
					setup.Level = level
					config := setup.Config(seed)
					config.Observe = tally.watch
					outcome := match.Run(config)
					wins[outcome.Winner]++
					lengths = append(lengths, outcome.Final.Tick.Duration())
				}
				length := median(lengths)
				t.Logf("wins %v; the median match lasts %v", wins, length)
				if length < 2*time.Minute || length > 4*time.Minute {
					t.Error("want 2 to 4 minutes")
				}
				rules := mode.Rules(engine.Standard())
				share := 1 / float64(len(rules.Seats()))
				for _, side := range rules.Seats() {
					if math.Abs(wins[side]-matches*share) > 3*math.Sqrt(matches*share*(1-share)) {
						t.Errorf("%v is over three standard errors from an equal share", side)
					}
				}
				if rules.PowerUps {
					tally.check(t)
				}
			})
		}
	}
}

func (p *powerTally) check(t *testing.T) {
	t.Helper()
	for power := range engine.Powers {
		chance := 100 * p.won[power] / p.taken[power]
		t.Logf("power %d: taken in %v points, of which the taker won %.0f%%", power, p.taken[power], chance)
		if p.taken[power] < 100 || chance > 75 {
			t.Error("want it taken often, and at most 75%")
		}
	}
}

func TestAWinningSequenceDoesNotWinUnderOtherSeeds(t *testing.T) {
	rules := engine.Classic.Rules(engine.Standard())
	play := func(seed uint64, key func(*engine.State) int) bool {
		s := engine.New(rules, seed)
		opponent := cpu.New(engine.Right, cpu.Easy.Style(), 1, seed)
		for s.Phase != engine.Over {
			s.Step(&engine.Inputs{{Move: float64(key(&s))}, opponent.Input(&s)})
		}
		return s.Score(engine.Left) == rules.Lives
	}
	var keys []int
	for seed, won := uint64(1000), false; !won; seed++ {
		person := script.New(engine.Left, seed)
		keys = keys[:0]
		won = play(seed, func(s *engine.State) int {
			keys = append(keys, person.Key(s))
			return keys[len(keys)-1]
		})
	}
	wins := 0
	for seed := range uint64(50) {
		if play(seed, func(s *engine.State) int { return keys[int(s.Tick)%len(keys)] }) {
			wins++
		}
	}
	if wins > 5 {
		t.Errorf("the same keys won %d of 50 other matches", wins)
	}
}

package tour_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
	"pong/tools/script"
)

var calibrate = flag.Bool("calibrate", false, "play 200 matches with each script against each opponent")

// exploits is how a script follows each opponent's hint.
var exploits = map[string]script.Plan{
	"puppy":      {Aim: script.Up},
	"sleepyhead": {Aim: script.Away},
	"wall":       {Aim: script.Straight},
	"angler":     {Aim: script.Straight},
	"slugger":    {Smash: script.AtOnce},
	"mirror":     {AfterHit: script.Lure},
	"camper":     {Aim: script.Away},
	"bulldozer":  {Smash: script.InReply},
	"spinner":    {Spins: true},
	"kite":       {Aim: script.Down},
	"fidget":     {AfterHit: script.KeepStill},
	"cyclone":    {Aim: script.Up},
	"sentry":     {AfterHit: script.Feint},
	"trickster":  {Aim: script.AtThing, Thing: engine.Portal},
	"sniper":     {Smash: script.Opening},
	"machine":    {Smash: script.AtOnce, Spins: true},
}

// tally is how one script did against one opponent.
type tally struct {
	stars   [tour.StarsPerMatch]float64 // the percentage of matches that earned each
	seconds float64                     // of the median match
}

func play(opponent *tour.Opponent, plan script.Plan, matches int) (t tally) {
	var lengths []float64
	for seed := range uint64(matches) {
		var feats tour.Feats
		player := script.New(engine.Left, seed)
		player.Plan = plan
		config := match.TourSetup(opponent).Config(seed, "YOU")
		config.Seats[engine.Left].Controller = player
		config.Observe = feats.Observe
		outcome := match.Run(config)
		for star := range t.stars {
			if opponent.Stars(outcome.Winner == engine.Left, &feats).Has(star) {
				t.stars[star]++
			}
		}
		lengths = append(lengths, outcome.Final.Tick.Seconds())
	}
	for star := range t.stars {
		t.stars[star] = 100 * t.stars[star] / float64(matches)
	}
	slices.Sort(lengths)
	t.seconds = lengths[matches/2]
	return t
}

func TestTourIsCalibratedAgainstAScript(t *testing.T) {
	if !*calibrate {
		t.Skip("it takes half a minute, so it needs -calibrate")
	}
	const matches, worthwhile = 200, 20
	opponents := tour.Opponents()
	worthFinding, previous := 0, 100.0
	for i := range opponents {
		o := &opponents[i]
		plain, sharp := play(o, script.Plan{}, matches), play(o, exploits[o.ID()], matches)
		stars := sharp.stars
		for _, other := range []tally{plain, play(o, script.Plan{Smash: script.AtOnce, Spins: o.Cup().Spin}, matches/4)} {
			for star := range stars {
				stars[star] = max(stars[star], other.stars[star])
			}
		}
		wins := plain.stars[0]
		t.Logf("%-10s wins %2.0f%%, %3.0f%% on its weakness; %3.0f s; goals met in %2.0f%% and %2.0f%%", o.Name, wins, sharp.stars[0], plain.seconds, stars[1], stars[2])
		if want := 95 - 85*float64(i)/float64(len(opponents)-1); math.Abs(wins-want) > 6 || previous-wins > 12 {
			t.Errorf("want about %.0f%%, and no wall", want)
		}
		if plain.seconds < 60 || plain.seconds > 120 || slices.Min(stars[:]) < 2 {
			t.Error("want one to two minutes, and every star to be won")
		}
		if sharp.stars[0] >= wins+worthwhile {
			worthFinding++
		}
		previous = wins
	}
	if worthFinding < 8 {
		t.Errorf("only %d weaknesses are worth %d points", worthFinding, worthwhile)
	}
}

func TestNoCourtKeepsTheBallForLong(t *testing.T) {
	for i := range tour.Opponents() {
		for seed := range uint64(5) {
			config := match.TourSetup(&tour.Opponents()[i]).Config(seed)
			config.Observe = func(s *engine.State) {
				if s.Tick-max(s.PhaseAt, s.Paddles[engine.Left].HitAt, s.Paddles[engine.Right].HitAt) > 15*engine.Second {
					t.Fatalf("%s has kept the ball for 15 seconds", s.Rules.Court.Name)
				}
			}
			match.Run(config)
		}
	}
}

func TestAWeaknessIsWorthFinding(t *testing.T) {
	sentry := tour.Find("sentry")
	if plain, sharp := play(sentry, script.Plan{}, 20), play(sentry, exploits["sentry"], 20); sharp.stars[0] < plain.stars[0]+20 {
		t.Errorf("%v%% of wins with feints, and %v%% without", sharp.stars[0], plain.stars[0])
	}
}

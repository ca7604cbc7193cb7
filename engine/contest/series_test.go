package contest

import (
	"math"
	"testing"

	"pong/engine"
)

func between(tb testing.TB, left, right string) Contest {
	tb.Helper()
	c := Contest{Tuning: engine.Standard()}
	for side, name := range []string{left, right} {
		var err error
		c.Players[side], err = Parse(name)
		if err != nil {
			tb.Fatal(err)
		}
	}
	return c
}

func TestWinsGoToThePlayerWhicheverSideTheyHad(t *testing.T) {
	var wins [2]int
	if err := between(t, "easy", "Expert").Play(t.Context(), 10, 1, func(g Game) {
		wins[g.Winner]++
		if g.Points[g.Winner] != 7 {
			t.Errorf("%+v", g)
		}
	}); err != nil || wins != [2]int{0, 10} {
		t.Errorf("%v, %v", wins, err)
	}
}

func TestIntervalIsWilsons(t *testing.T) {
	if low, high := Interval(81, 263); math.Abs(low-0.2553) > 1e-4 || math.Abs(high-0.3662) > 1e-4 {
		t.Errorf("%v to %v", low, high)
	}
}

// Run it with -cpu 1 for the figure on one core.
func BenchmarkMatchBetweenLevels(b *testing.B) {
	_ = between(b, "hard", "expert").Play(b.Context(), b.N, 1, func(Game) {})
}

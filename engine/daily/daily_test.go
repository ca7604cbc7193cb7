package daily

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/tools/script"
)

const daysChecked = 730

func day(n int) Challenge { return On(time.Date(2027, 1, 4+n, 12, 0, 0, 0, time.UTC)) }

func (c *Challenge) describe() string {
	return fmt.Sprint(c.Task(), ", ", c.Setup.Rules.Court.Name, ", ", c.Twist)
}

func (c *Challenge) try(seed uint64) (Run, time.Duration) {
	side := c.Setup.Rules.Seats()[0]
	player := script.New(side, seed)
	if first := c.Setup.Rules.Things()[0]; c.Setup.Rules.Scoring == engine.Clearing {
		player.Plan = script.Plan{Aim: script.AtThing, Thing: first.Kind}
	}
	config, tracker := c.Setup.Config(c.Seed, "YOU"), c.Track()
	config.Seats[side].Controller = player
	config.Observe = tracker.Observe
	outcome := match.Run(config)
	return tracker.Run(outcome), outcome.Final.Tick.Duration()
}

func TestAScriptDoesEachOfTwoYearsOfChallengesInUnderTwoMinutes(t *testing.T) {
	const mostTries = 40
	tries := map[Goal][]int{}
	for n := range daysChecked {
		c := day(n)
		for try := 1; ; try++ {
			run, length := c.try(uint64(n*mostTries + try))
			if length >= 2*time.Minute || len(run.Picture) > 9 || run.Done && !strings.ContainsAny(run.Picture, "gr") {
				t.Fatalf("%s: %v for %+v", c.describe(), length, run)
			}
			if run.Done {
				tries[c.Goal] = append(tries[c.Goal], try)
				break
			}
			if try == mostTries {
				t.Errorf("%s: %s was not done in %d tries", c.Date, c.describe(), try)
				break
			}
		}
	}
	for goal, counts := range tries {
		slices.Sort(counts)
		t.Logf("%s: %d tries at the median, %d at most", goal, counts[len(counts)/2], counts[len(counts)-1])
	}
}

func TestHardlyADayIsDoneByAParkedPaddle(t *testing.T) {
	done := 0
	for n := range daysChecked {
		c := day(n)
		config := c.Setup.Config(c.Seed, "YOU")
		config.Seats[c.Setup.Rules.Seats()[0]].Controller = inACorner{}
		if match.Run(config).Winner == c.Setup.Rules.Seats()[0] {
			done++
		}
	}
	if done > daysChecked/50 {
		t.Errorf("%d days were done", done)
	}
}

type inACorner struct{}

func (inACorner) Input(*engine.State) engine.Input { return engine.Input{Move: -1} }

func TestNoWeekRepeatsItselfOrAnother(t *testing.T) {
	weeks := map[string]bool{}
	for first := range daysChecked {
		courts, week := map[string]bool{}, ""
		for n := first; n < first+7; n++ {
			c, next := day(n), day(n+1)
			if courts[c.Setup.Rules.Court.Name] || c.Goal == next.Goal || c.Twist == next.Twist || len(c.Task()) > 20 {
				t.Fatalf("%s: %s, and then %s", c.Date, c.describe(), next.describe())
			}
			courts[c.Setup.Rules.Court.Name] = true
			week += c.describe()
		}
		if weeks[week] {
			t.Fatalf("the week from %s has been played before", day(first).Date)
		}
		weeks[week] = true
	}
}

// These must never change: people compare results across versions and platforms.
func TestADateIsTheSameChallengeInEveryZone(t *testing.T) {
	for date, want := range map[int]string{
		4: "Beat Mirror to 3, Hall of Mirrors, spin, {0.16 0.45}",
		5: "Hit 8 targets, Lock Gates, tiny ball, {0.00 -0.38}",
		6: "Last 30 seconds, Hourglass, smashes, {-0.50 -0.06}",
		7: "Clear 16 bricks, Blowhole, fast serves, {-0.44 -0.45}",
	} {
		for _, hours := range []int{-12, 0, 14} {
			for _, hour := range []int{0, 23} {
				c := On(time.Date(2027, 1, date, hour, 59, 0, 0, time.FixedZone("", hours*3600)))
				if got := fmt.Sprintf("%s, %.2f", c.describe(), c.Setup.Rules.Things()[0].Pos); got != want {
					t.Fatalf("January %d: %s", date, got)
				}
			}
		}
	}
}

func TestWhichRunIsBetter(t *testing.T) {
	for _, worstFirst := range [][]Run{
		{{Seconds: 99}, {Goal: Survive, Seconds: 5}, {Goal: Survive, Done: true, Seconds: 31}, {Goal: Survive, Done: true, Seconds: 40}},
		{{Goal: Bricks, Score: 2, Seconds: 9}, {Goal: Bricks, Score: 7, Seconds: 90}, {Goal: Bricks, Score: 8, Done: true, Seconds: 80}, {Goal: Bricks, Score: 8, Done: true, Seconds: 41}},
	} {
		for i, a := range worstFirst {
			for j, b := range worstFirst {
				if a.Beats(b) != (i > j) {
					t.Errorf("%+v beats %+v: %v", a, b, a.Beats(b))
				}
			}
		}
	}
}

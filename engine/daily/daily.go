// Package daily turns a date into a challenge: a goal, a court and a twist. The choice takes only
// whole numbers, so it is the same on every platform.
package daily

import (
	"fmt"
	"math/rand/v2"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/tour"
)

// Goal is what a challenge asks for.
type Goal string

// The goals.
const (
	Survive  Goal = "survive"
	Bricks   Goal = "bricks"
	Targets  Goal = "targets"
	Opponent Goal = "opponent"
)

const (
	// timeLimit leaves room, within two minutes, for the pauses around each ball that is lost.
	timeLimit   = 90 * engine.Second
	surviveTime = 30 * engine.Second
	balls       = 3 // for bricks and targets
	points      = 3 // against an opponent
	// The tour's later opponents would take too many tries.
	opponentsUsed = 9
)

// Challenge is one date's game.
type Challenge struct {
	Date  string
	Goal  Goal
	Twist string
	Setup match.Setup
	Seed  uint64
}

// On returns the challenge for the date that a time has in its own zone.
//
// Goals, courts and twists each come round at their own pace. So no goal or twist is used two
// days running, and no court twice in a week.
func On(when time.Time) Challenge {
	const secondsPerDay = 24 * 60 * 60
	year, month, dayOfMonth := when.Date()
	day := uint64(time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
	goals := [...]Goal{Survive, Bricks, Opponent, Targets}
	twist := twists[(day+day/uint64(len(twists)))%uint64(len(twists))]
	c := Challenge{Date: when.Format(time.DateOnly), Goal: goals[day%uint64(len(goals))], Twist: twist.name, Seed: day}
	if c.Goal == Opponent {
		c.Setup = against(&tour.Opponents()[day%opponentsUsed])
	} else {
		c.Setup = alone(c.Goal, courts[day%uint64(len(courts))], rand.NewPCG(day, 0))
	}
	c.Setup.Rules.TimeLimit = timeLimit
	twist.adjust(&c.Setup.Rules)
	return c
}

func against(opponent *tour.Opponent) match.Setup {
	setup := match.TourSetup(opponent)
	setup.Rules.Lives = points
	setup.Rules.Smash = false // They come only as a twist.
	setup.Rules.Spin = false
	return setup
}

func alone(goal Goal, court engine.Court, chance *rand.PCG) match.Setup {
	setup := match.NewSetup(engine.Solo, engine.Standard())
	setup.People = 1
	rules := &setup.Rules
	rules.Court = &court
	if goal == Survive {
		rules.WinTime = surviveTime
		return setup
	}
	rules.Scoring = engine.Clearing
	rules.Lives = balls
	rules.Scatter = 0 // These are won by aim.
	court.Things = append(toClear(goal, chance), court.Things...)
	return setup
}

// Task says what to do, in at most 20 cells.
func (c *Challenge) Task() string {
	_, count := new(engine.Snapshot).Cleared(&c.Setup.Rules)
	switch c.Goal {
	case Survive:
		return fmt.Sprintf("Last %d seconds", surviveTime/engine.Second)
	case Bricks:
		return fmt.Sprintf("Clear %d bricks", count)
	case Targets:
		return fmt.Sprintf("Hit %d targets", count)
	default:
		return fmt.Sprintf("Beat %s to %d", tour.Find(c.Setup.Character).Name, points)
	}
}

type twist struct {
	name   string
	adjust func(*engine.Rules)
}

var twists = [...]twist{
	{"fast serves", func(r *engine.Rules) { r.StartSpeed *= 1.3 }},
	{"beach ball", func(r *engine.Rules) { r.BallRadius = 0.04 }},
	{"short paddle", func(r *engine.Rules) { r.PaddleLength *= 0.8 }},
	{"spin", func(r *engine.Rules) { r.Spin = true }},
	{"tiny ball", func(r *engine.Rules) { r.BallRadius = 0.013 }},
	{"smashes", func(r *engine.Rules) { r.Smash = true }},
	{"wild returns", func(r *engine.Rules) { r.Scatter = 35 * engine.Degree }},
}

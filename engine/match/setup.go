// Package match runs a game in real time: one goroutine steps the engine by the
// clock, plays the CPU's seats, records, and hands frames to whoever is watching.
//
//	who      sends                     to        how
//	screen   input, hold, forfeit      match     newest value wins; wakes the match at once
//	match    the newest Frame          Watcher   a one-slot mailbox and a nudge; the match never waits
//	match    the Outcome, once         Finish    before any watcher sees the last point
package match

import (
	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/replay"
)

// Setup is the kind of match to play.
type Setup struct {
	Mode     engine.Mode   `json:"mode"`
	Tuning   engine.Tuning `json:"tuning"`
	People   int           `json:"people"` // they take the first seats, and the CPU the rest
	Level    cpu.Level     `json:"level"`
	CPUSpeed float64       `json:"cpu_speed"`
}

// Rules returns the rules that the match is played by.
func (s Setup) Rules() engine.Rules { return s.Mode.Rules(s.Tuning) }

// Seats returns the sides that people play and the sides that the CPU plays.
func (s Setup) Seats() (people, cpus []engine.Side) {
	rules := s.Rules()
	seats := rules.Seats()
	split := min(s.People, len(seats))
	return seats[:split], seats[split:]
}

// IsCustom reports whether the settings make the match too easy, hard or short to compare with others.
func (s Setup) IsCustom() bool {
	const shortestRealMatch = 3
	rules := s.Rules()
	_, cpus := s.Seats()
	return s.Tuning.BallSpeed != 1 || s.Tuning.PaddleSize != 1 || len(cpus) > 0 && s.CPUSpeed != 1 ||
		rules.Scoring == engine.Points && rules.Lives < shortestRealMatch
}

// Config is all that it takes to start a match.
type Config struct {
	Setup
	Seed     uint64
	Names    [engine.Sides]string
	Conceded [engine.Sides]int // the score to continue from

	// Finish, if set, is called on the match's goroutine once the game is decided.
	// No watcher sees the deciding point until it returns, so a result that it
	// saves is safe before it is shown. A match without it is not recorded.
	Finish func(Outcome)
}

// Outcome is how a match ended.
type Outcome struct {
	Setup
	Final  engine.Snapshot
	Winner engine.Side
	Replay *replay.Replay

	Forfeited    [engine.Sides]bool
	Moved        [engine.Sides]bool // The side's person steered at some time.
	PointsPlayed int                // It leaves out those that a forfeit gave away.
}

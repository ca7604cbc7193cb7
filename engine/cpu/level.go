// Package cpu plays a paddle. It gives the same Input as a person and obeys the same physics.
package cpu

import "pong/engine"

// Level is how well the CPU plays.
type Level string

// The levels. calibration_test.go holds each to a win rate against a script.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
	Expert Level = "expert"
)

// Levels returns the levels from the weakest up.
func Levels() []Level { return []Level{Easy, Normal, Hard, Expert} }

// Next returns the level above l, if there is one.
func (l Level) Next() (Level, bool) {
	next, ok := map[Level]Level{Easy: Normal, Normal: Hard, Hard: Expert}[l]
	return next, ok
}

// Style returns the level as data.
func (l Level) Style() Style {
	switch l {
	case Easy:
		return Style{TopSpeed: 0.505, Misread: 0.02, Smashes: 0.5}
	case Hard:
		return Style{TopSpeed: 0.9, Reads: true, Reaction: engine.Second / 4, Misread: 0.06, Aim: 0.5, Swings: 1, Smashes: 0.5}
	case Expert:
		return Style{TopSpeed: engine.PaddleSpeed, Reads: true, Reaction: engine.Second / 5, Misread: 0.048, Aim: 0.6, Swings: 1, Smashes: 0.5}
	default:
		return Style{TopSpeed: 0.79, Misread: 0.012, Smashes: 0.5}
	}
}

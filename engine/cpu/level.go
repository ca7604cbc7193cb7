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

// skill is a level as data.
type skill struct {
	topSpeed float64
	// A CPU that reads goes to where the ball will arrive. One that does not chases the ball itself.
	reads    bool
	reaction engine.Ticks // from a return until it has read the new path
	misread  float64      // the spread of its error, per unit of ball speed
	aim      float64      // how far from its centre it tries to meet the ball, as a share of half the paddle
}

func (l Level) skill() skill {
	switch l {
	case Easy:
		return skill{topSpeed: 0.505, misread: 0.02}
	case Hard:
		return skill{topSpeed: 0.9, reads: true, reaction: engine.Second / 4, misread: 0.06, aim: 0.5}
	case Expert:
		return skill{topSpeed: engine.PaddleSpeed, reads: true, reaction: engine.Second / 5, misread: 0.048, aim: 0.6}
	default:
		return skill{topSpeed: 0.79, misread: 0.012}
	}
}

package cpu

import (
	"math"

	"pong/engine"
)

// Arrival is where and when a ball will reach a paddle's line.
type Arrival struct {
	Along   float64
	Seconds float64
	Bounces int
}

// Forecast follows a ball in straight lines to the side's paddle, taking both
// neighbouring sides for walls. It reports false for a ball that is going away.
func Forecast(rules *engine.Rules, side engine.Side, b *engine.Ball) (Arrival, bool) {
	along, out := side.Split(b.Pos)
	speedAlong, speedOut := side.Split(b.Vel)
	if !b.Live || speedOut <= 0 {
		return Arrival{}, false
	}
	seconds := max(0, rules.Face(side)-rules.BallRadius-out) / speedOut
	edge, _ := rules.Extent(side)
	edge -= rules.BallRadius

	// Let the ball fly on through mirror images of the court, then fold it back.
	unfolded := along + speedAlong*seconds
	courts := math.Round(unfolded / (2 * edge))
	arrival := Arrival{Along: unfolded - courts*2*edge, Seconds: seconds, Bounces: int(math.Abs(courts))}
	if arrival.Bounces%2 == 1 {
		arrival.Along = -arrival.Along
	}
	return arrival, true
}

// MostUrgent returns the ball that will reach the side first, or the first ball if none is coming.
func MostUrgent(s *engine.State, side engine.Side) (ball *engine.Ball, first Arrival, coming bool) {
	ball = &s.Balls[0]
	for i := range s.Balls {
		if a, ok := Forecast(&s.Rules, side, &s.Balls[i]); ok && (!coming || a.Seconds < first.Seconds) {
			ball = &s.Balls[i]
			first = a
			coming = true
		}
	}
	return ball, first, coming
}

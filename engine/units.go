// Package engine holds the rules of every game. It has no clock, I/O or goroutine:
// a caller steps a State and looks at the result.
//
// Lengths are in court heights, measured from the centre of the court, with Y
// pointing down. Speeds are in court heights a second.
package engine

import (
	"math"
	"time"
)

// Ticks is game time, counted in steps.
type Ticks int32

// Second is the number of steps in a second of play.
const Second Ticks = 240

const stepSeconds = 1 / float64(Second)

// TicksIn returns the number of whole steps in d.
func TicksIn(d time.Duration) Ticks { return Ticks(d * time.Duration(Second) / time.Second) }

// Duration returns t as real time.
func (t Ticks) Duration() time.Duration {
	return time.Duration(t) * time.Second / time.Duration(Second)
}

// Seconds returns t in seconds.
func (t Ticks) Seconds() float64 { return float64(t) * stepSeconds }

// Tenths returns t in seconds, down to a tenth, as a solo time is shown and stored.
func (t Ticks) Tenths() float64 { return float64(t/(Second/10)) / 10 }

// Angle is a direction in radians, measured from a side's normal.
type Angle float64

// Degree is one degree as an Angle.
const Degree Angle = math.Pi / 180

// Vec is a position or a velocity on the court.
type Vec struct{ X, Y float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product, which is above zero if v and w point the same way.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

func clamp(x, limit float64) float64 { return max(-limit, min(limit, x)) }

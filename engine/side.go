package engine

import "math"

// Side is one edge of the court. Code that works in a side's own coordinates,
// along the side and out through it, serves all four.
type Side uint8

// The four sides, and Nobody for a ball not yet hit or a watcher with no paddle.
const (
	Left Side = iota
	Right
	Top
	Bottom
	Nobody
)

// Sides is the number of sides: `for side := range Sides` visits each.
const Sides = Nobody

func (s Side) String() string { return [...]string{"left", "right", "top", "bottom", "nobody"}[s] }

// Opposite returns the side that faces s.
func (s Side) Opposite() Side { return s ^ 1 }

// Upright reports whether a paddle on s moves up and down.
func (s Side) Upright() bool { return s <= Right }

// Split returns v in the side's coordinates. Along grows down or to the right,
// and out grows toward the side.
func (s Side) Split(v Vec) (along, out float64) {
	if s.Upright() {
		return v.Y, v.X * s.outward()
	}
	return v.X, v.Y * s.outward()
}

// Join is the inverse of Split.
func (s Side) Join(along, out float64) Vec {
	if s.Upright() {
		return Vec{out * s.outward(), along}
	}
	return Vec{along, out * s.outward()}
}

// away returns the unit vector that leaves the side at the given angle.
func (s Side) away(angle Angle) Vec {
	sin, cos := math.Sincos(float64(angle))
	return s.Join(sin, -cos)
}

func (s Side) outward() float64 { return float64(s&1)*2 - 1 }

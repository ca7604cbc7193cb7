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
func (s Side) Opposite() Side {
	return [...]Side{Left: Right, Right: Left, Top: Bottom, Bottom: Top}[s]
}

// Neighbours returns the two sides that meet s at its corners.
func (s Side) Neighbours() [2]Side {
	if s.Upright() {
		return [2]Side{Top, Bottom}
	}
	return [2]Side{Left, Right}
}

// Upright reports whether a paddle on s moves up and down.
func (s Side) Upright() bool { return s == Left || s == Right }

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

// leavingAt returns the unit vector that leaves the side at the given angle.
func (s Side) leavingAt(angle Angle) Vec {
	sin, cos := math.Sincos(float64(angle))
	return s.Join(sin, -cos)
}

// outward returns the sign of the coordinate that grows toward the side.
func (s Side) outward() float64 {
	if s == Left || s == Top {
		return -1
	}
	return 1
}

package engine

import "math"

// This file finds when a moving point enters a shape. The point is given from the shape's
// centre, and the shape has been grown by the ball's radius. A point that is a hair inside,
// and going deeper, enters at a time just below zero.

// sweepBox also returns the direction that the edge which is met faces.
// The point is inside once it is between both pairs of edges.
func sweepBox(at, speed, half Vec) (after float64, normal Vec, meets bool) {
	enterX, leaveX := between(at.X, speed.X, half.X)
	enterY, leaveY := between(at.Y, speed.Y, half.Y)
	after = max(enterX, enterY)
	if leave := min(leaveX, leaveY); after > leave || leave < epsilon {
		return 0, Vec{}, false
	}
	if enterX > enterY {
		return after, Vec{X: -math.Copysign(1, speed.X)}, true
	}
	return after, Vec{Y: -math.Copysign(1, speed.Y)}, true
}

// between returns the times at which a moving point enters and leaves the range around zero.
func between(at, speed, half float64) (enter, leave float64) {
	if math.Abs(speed) < epsilon {
		if math.Abs(at) < half-epsilon {
			return math.Inf(-1), math.Inf(1)
		}
		return math.Inf(1), math.Inf(-1)
	}
	a, b := (-half-at)/speed, (half-at)/speed
	return min(a, b), max(a, b)
}

// sweepDisc also returns the direction that the rim faces where it is met.
func sweepDisc(at, speed Vec, radius float64) (after float64, normal Vec, meets bool) {
	closing := -at.Dot(speed)
	discriminant := closing*closing - speed.Dot(speed)*(at.Dot(at)-radius*radius)
	if closing <= epsilon || discriminant <= 0 {
		return 0, Vec{}, false
	}
	after = (closing - math.Sqrt(discriminant)) / speed.Dot(speed)
	return after, at.Add(speed.Scale(after)).Scale(1 / radius), true
}

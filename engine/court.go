package engine

import "math"

// MaxThings is the most things on one court.
const MaxThings = 64

// Court is what stands between the paddles. It never changes, so any number of games can
// share one. Whoever lays one out keeps the serve's place clear, and leaves room for a ball
// around every portal and beyond each end of a gate.
type Court struct {
	Name   string
	Things []Thing
}

// Kind is what a Thing does to the ball.
type Kind uint8

// The kinds of thing.
const (
	Bumper Kind = iota // It is round, and the ball bounces off it.
	Brick              // It breaks at a touch. A smash goes straight on through.
	Gate               // It is a bar that slides to and fro.
	Portal             // The ball goes in, and flies on from the Exit.
	Field              // It bends the ball's path.
	Target             // It breaks when the ball flies through. Only the first that is left can be hit.

	Kinds // the number of kinds
)

// Thing is one thing on a court.
type Thing struct {
	Kind Kind
	Pos  Vec // of its centre
	Half Vec // half its width and height, which are equal if it is round

	Swing  Vec     // how far a Gate goes each way from Pos
	Period Ticks   // the time that a Gate takes to go there and back
	Exit   Vec     // of a Portal
	Pull   float64 // of a Field, in heights a second squared, the way that the paddles slide
}

// NewBumper returns a bumper.
func NewBumper(at Vec, radius float64) Thing {
	return Thing{Kind: Bumper, Pos: at, Half: Vec{radius, radius}}
}

// NewPortals returns two portals, each of which leads to the other.
func NewPortals(a, b Vec, radius float64) []Thing {
	half := Vec{radius, radius}
	return []Thing{{Kind: Portal, Pos: a, Half: half, Exit: b}, {Kind: Portal, Pos: b, Half: half, Exit: a}}
}

// IsRound reports whether a thing of this kind is a disc. The others are rectangles.
func (k Kind) IsRound() bool { return k == Bumper || k == Portal || k == Target }

// Breaks reports whether a thing of this kind goes at the first touch.
func (k Kind) Breaks() bool { return k == Brick || k == Target }

// At returns where the thing is at a given time.
func (t *Thing) At(now Ticks) Vec {
	if t.Period == 0 {
		return t.Pos
	}
	// It moves at an even speed, so that a player can time a shot.
	turn := float64((now+t.Period/4)%t.Period) / float64(t.Period)
	return t.Pos.Add(t.Swing.Scale(1 - 4*math.Abs(turn-0.5)))
}

// Things returns what is on the court, which for the base games is nothing.
func (r *Rules) Things() []Thing {
	if r.Court == nil {
		return nil
	}
	return r.Court.Things
}

// Touch is the latest time that a ball met a thing.
type Touch struct {
	Thing int   // its place in the court's list
	At    Ticks // zero if there has been none
}

// ThingSet has a bit for each place in a court's list.
type ThingSet uint64

// Has reports whether the thing at a place in the list is in the set.
func (set ThingSet) Has(thing int) bool { return set>>thing&1 == 1 }

// Present returns the things that a ball can meet now.
func (s *Snapshot) Present(r *Rules) (present ThingSet) {
	hasTarget := false
	things := r.Things()
	for i := range things {
		isTarget := things[i].Kind == Target
		if !s.Broken.Has(i) && (!isTarget || !hasTarget) {
			present |= 1 << i
			hasTarget = hasTarget || isTarget
		}
	}
	return present
}

// Cleared returns how many of the things that can break have broken, and how many there were.
func (s *Snapshot) Cleared(r *Rules) (broken, of int) {
	things := r.Things()
	for i := range things {
		if things[i].Kind.Breaks() {
			of++
		}
		if s.Broken.Has(i) {
			broken++
		}
	}
	return broken, of
}

// Package steer turns key presses and the pointer into a paddle's Input. It knows
// the time and the paddle's length, and never looks at the ball.
package steer

import (
	"slices"
	"time"

	"pong/engine"
)

// Direction is which way along its side a paddle should go.
type Direction int8

// The directions.
const (
	Back    Direction = -1 // up or left
	Still   Direction = 0
	Forward Direction = 1 // down or right
)

// smashPress is how long a press of the smash key lasts: long enough for the match to see it.
const smashPress = 100 * time.Millisecond

// mostHeld is more keys than a hand can hold. A client that never releases them must not pile them up.
const mostHeld = 8

// Controls is one person's keys and pointer, for one paddle. The keyboard and the pointer
// never fight: each use of one cancels the other.
type Controls struct {
	held    []heldKey // oldest first
	guess   guess
	gliding Direction

	pointing bool
	target   float64

	smashUntil time.Time
}

type heldKey struct {
	code      int
	direction Direction
}

// KeyDown notes a key whose release will be reported. The newest of those held wins.
func (c *Controls) KeyDown(code int, direction Direction) {
	held := c.held
	if !slices.Contains(held, heldKey{code, direction}) {
		held = append(held[max(0, len(held)-mostHeld+1):], heldKey{code, direction})
	}
	*c = Controls{held: held, smashUntil: c.smashUntil}
}

// KeyUp ends a KeyDown.
func (c *Controls) KeyUp(code int) {
	c.held = slices.DeleteFunc(c.held, func(k heldKey) bool { return k.code == code })
}

// Press notes a key whose release will not be reported: a tap, or part of a held
// key's auto-repeat. It updates what repeat has learned of the keyboard.
func (c *Controls) Press(now time.Time, direction Direction, length float64, repeat *Repeat) {
	*c = Controls{guess: c.guess, smashUntil: c.smashUntil}
	c.guess.press(now, direction, length, repeat)
}

// Glide sets the paddle moving until further notice, or stops it.
func (c *Controls) Glide(direction Direction) {
	*c = Controls{gliding: direction, smashUntil: c.smashUntil}
}

// StopGliding ends a Glide and nothing else.
func (c *Controls) StopGliding() { c.gliding = Still }

// Point sends the paddle to a place along its side.
func (c *Controls) Point(target float64) {
	*c = Controls{pointing: true, target: target, smashUntil: c.smashUntil}
}

// Smash asks to spend the meter.
func (c *Controls) Smash(now time.Time) { c.smashUntil = now.Add(smashPress) }

// Input returns what the paddle should do now, and when that changes if no key comes first.
func (c *Controls) Input(now time.Time) (in engine.Input, until time.Time) {
	switch {
	case c.pointing:
		in.Follow = true
		in.Target = c.target
	case len(c.held) > 0:
		in.Move = float64(c.held[len(c.held)-1].direction)
	case c.gliding != Still:
		in.Move = float64(c.gliding)
	default:
		in.Move, until = c.guess.move(now)
	}
	in.Smash = now.Before(c.smashUntil)
	return in, until
}

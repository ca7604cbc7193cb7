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

// Paddle is one person's hands on one paddle. The keyboard and the pointer
// never fight: each use of one cancels the other.
type Paddle struct {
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

// Hold notes a key whose release will be reported. The newest of those held wins.
func (p *Paddle) Hold(code int, direction Direction) {
	held := p.held
	if !slices.Contains(held, heldKey{code, direction}) {
		held = append(held[max(0, len(held)-mostHeld+1):], heldKey{code, direction})
	}
	*p = Paddle{held: held, smashUntil: p.smashUntil}
}

// Release ends a Hold.
func (p *Paddle) Release(code int) {
	p.held = slices.DeleteFunc(p.held, func(k heldKey) bool { return k.code == code })
}

// Press notes a key whose release will not be reported: a tap, or part of a held
// key's auto-repeat. It updates what repeat has learned of the keyboard.
func (p *Paddle) Press(now time.Time, direction Direction, length float64, repeat *Repeat) {
	*p = Paddle{guess: p.guess, smashUntil: p.smashUntil}
	p.guess.press(now, direction, length, repeat)
}

// Glide sets the paddle moving until further notice, or stops it.
func (p *Paddle) Glide(direction Direction) {
	*p = Paddle{gliding: direction, smashUntil: p.smashUntil}
}

// StopGliding ends a Glide and nothing else.
func (p *Paddle) StopGliding() { p.gliding = Still }

// Point sends the paddle to a place along its side.
func (p *Paddle) Point(target float64) {
	*p = Paddle{pointing: true, target: target, smashUntil: p.smashUntil}
}

// Smash asks to spend the meter.
func (p *Paddle) Smash(now time.Time) { p.smashUntil = now.Add(smashPress) }

// Input returns what the paddle should do now, and when that changes if no key comes first.
func (p *Paddle) Input(now time.Time) (in engine.Input, until time.Time) {
	switch {
	case p.pointing:
		in.Follow, in.Target = true, p.target
	case len(p.held) > 0:
		in.Move = float64(p.held[len(p.held)-1].direction)
	case p.gliding != Still:
		in.Move = float64(p.gliding)
	default:
		in.Move, until = p.guess.move(now)
	}
	in.Smash = now.Before(p.smashUntil)
	return in, until
}

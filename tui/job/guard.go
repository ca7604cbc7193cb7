package job

import (
	"slices"
	"time"

	"pong/tui/terminal"
)

const (
	// reactionTime is how long a player goes on steering after the game has gone.
	reactionTime = 400 * time.Millisecond
	// Once a held key has begun to repeat, it does so at least every repeatGap.
	repeatGap = 200 * time.Millisecond
)

// SteeringGuard keeps the keys that were meant for a paddle from reaching a job that has
// just taken the terminal, where they might end up in a password. The zero value stops nothing.
type SteeringGuard struct {
	steers     func(terminal.Event) bool
	held       terminal.Key
	heldUntil  time.Time
	reactUntil time.Time
}

// NewSteeringGuard returns the guard for a player who last pressed a steering key at the given time.
func NewSteeringGuard(steers func(terminal.Event) bool, last terminal.Key, pressedAt time.Time) SteeringGuard {
	const stillPlaying = 3 * time.Second
	if time.Since(pressedAt) > stillPlaying {
		return SteeringGuard{}
	}
	return SteeringGuard{steers: steers, held: last, heldUntil: pressedAt.Add(terminal.LongestRepeatDelay), reactUntil: time.Now().Add(reactionTime)}
}

// filter returns what is left of the keys that came in one read.
func (g *SteeringGuard) filter(keys []typed, now time.Time) (kept []typed) {
	if g.steers == nil {
		return keys
	}
	// A word that only starts with a steering key is typing.
	onlySteering := !slices.ContainsFunc(keys, func(k typed) bool { return k.isKey() && !g.steers(k.event) })
	for i, key := range keys {
		switch {
		case !key.isKey(): // It is the terminal's answer to a question.
			kept = append(kept, key)
		case key.event.Key == g.held && now.Before(g.heldUntil):
			g.heldUntil = now.Add(repeatGap)
			if now.Before(g.reactUntil) {
				g.heldUntil = now.Add(terminal.LongestRepeatDelay)
			}
		case onlySteering && now.Before(g.reactUntil):
			g.held = key.event.Key
			g.heldUntil = now.Add(terminal.LongestRepeatDelay)
		default:
			*g = SteeringGuard{}
			return append(kept, keys[i:]...)
		}
	}
	return kept
}

// typed is one key or reply, as the terminal sent it and as the game would understand it.
type typed struct {
	bytes []byte
	event terminal.Event
}

func (t typed) isKey() bool { return t.event.Kind == terminal.KeyDown }

func splitKeys(chunk []byte) (keys []typed) {
	for len(chunk) > 0 {
		size, event := terminal.FirstKey(chunk)
		keys = append(keys, typed{chunk[:size], event})
		chunk = chunk[size:]
	}
	return keys
}

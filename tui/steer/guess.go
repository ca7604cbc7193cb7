package steer

import (
	"time"

	"pong/engine"
)

// Without releases, a held key is one press, a long pause, then repeats, and during
// the pause it looks just like a tap. So a press is a dash and then a creep: short
// enough together for a tap, yet never at rest before the repeats take over.
const (
	dashShare  = 0.52 // of the paddle's length
	creepShare = 0.18

	longestDelay   = 700 * time.Millisecond // assumed until the real one is seen
	shortestDelay  = 150 * time.Millisecond
	delayTolerance = 30 * time.Millisecond
	slowestRepeat  = 110 * time.Millisecond
	fastestRepeat  = 8 * time.Millisecond // Keys closer than this came in one packet.
	mostQueued     = 600 * time.Millisecond
)

// Repeat is what has been learned of a keyboard's auto-repeat. The zero value knows nothing.
type Repeat struct{ Delay, Interval time.Duration }

// guess infers whether a key is held from when its presses come.
type guess struct {
	direction Direction
	last      time.Time
	pause     time.Duration // the gap before the current run of quick presses, if it could be the delay
	quickRun  int           // quick presses in a row
	holding   bool

	dashUntil, creepUntil time.Time
	creep                 float64
}

func (g *guess) press(now time.Time, direction Direction, length float64, repeat *Repeat) {
	gap := now.Sub(g.last)
	if direction != g.direction || gap > 2*longestDelay {
		*g = guess{direction: direction}
		gap = 0
	}
	g.last = now
	g.classify(gap, repeat)
	if g.holding {
		// Wait out one late or lost repeat, and no more.
		interval := repeat.Interval
		if interval == 0 {
			interval = max(gap, slowestRepeat/3)
		}
		g.dashUntil = now.Add(min(interval*19/10, interval+slowestRepeat/2))
		g.creepUntil = g.dashUntil
		return
	}

	dash := time.Duration(dashShare * length / engine.PaddleSpeed * float64(time.Second))
	g.dashUntil = now.Add(min(max(0, g.dashUntil.Sub(now))+dash, mostQueued))
	wait := longestDelay
	if repeat.Delay != 0 {
		wait = repeat.Delay + 2*delayTolerance
	}
	g.creepUntil = now.Add(wait)
	g.creep = min(1, creepShare*length/engine.PaddleSpeed/max(wait-dash, time.Millisecond).Seconds())
}

// classify decides whether the press that ended this gap was auto-repeat, and learns from it.
func (g *guess) classify(gap time.Duration, repeat *Repeat) {
	switch {
	case gap < fastestRepeat:
	case gap <= slowestRepeat:
		g.quickRun++
		g.holding = g.holding || g.pause != 0 || g.quickRun >= 3
		if !g.holding {
			return
		}
		if repeat.Interval == 0 {
			repeat.Interval = gap
		}
		repeat.Interval += (gap - repeat.Interval) / 4
		if g.quickRun == 3 && g.pause != 0 { // The run is too long for fingers.
			repeat.Delay = g.pause
		}
	default:
		// A gap just after repeats is a finger lifted and put back, not the delay.
		wasHolding := g.holding
		g.quickRun = 0
		g.pause = 0
		if gap >= shortestDelay && !wasHolding {
			g.pause = gap
		}
		g.holding = g.pause != 0 && repeat.Delay != 0 && (gap-repeat.Delay).Abs() <= delayTolerance
	}
}

func (g *guess) move(now time.Time) (speed float64, until time.Time) {
	switch {
	case now.Before(g.dashUntil):
		return float64(g.direction), g.dashUntil
	case now.Before(g.creepUntil):
		return float64(g.direction) * g.creep, g.creepUntil
	}
	return 0, time.Time{}
}

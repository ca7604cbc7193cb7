package match

import (
	"time"

	"pong/engine"
)

// FrameTime is the time between a match's frames, unless its watchers want fewer.
const FrameTime = time.Second / 60

const (
	frameTicks   = engine.Second / 60
	longestFrame = time.Second / 5
	// A longer gap is a stopped process or a sleeping laptop, not a slow machine.
	longestCatchUp = engine.Second / 2
)

// clock turns real time into steps.
type clock struct {
	origin time.Time
	taken  engine.Ticks // steps run since origin, which may be a little ahead of real time
}

// due returns the steps to run now, and counts them as run. After a stall it
// gives one frame's worth and forgets the rest.
func (c *clock) due(now time.Time) engine.Ticks {
	if now.Sub(c.origin) > (c.taken + longestCatchUp).Duration() {
		*c = clock{origin: now}
		return frameTicks
	}
	// Rounding to the nearest step keeps the ticker's jitter from turning 4, 4 into 3, 5.
	steps := max(0, engine.TicksIn(now.Sub(c.origin)+engine.Ticks(1).Duration()/2)-c.taken)
	c.taken += steps
	if c.taken > 60*engine.Second { // This keeps the counts small in a match without end.
		c.origin = c.origin.Add(time.Minute)
		c.taken -= 60 * engine.Second
	}
	return steps
}

// takeEarly counts steps as run before their time, so that due returns that many fewer.
func (c *clock) takeEarly(steps engine.Ticks) engine.Ticks {
	c.taken += steps
	return steps
}

package match

import (
	"slices"
	"time"

	"pong/engine"
)

// Frame is what a watcher sees.
type Frame struct {
	engine.Snapshot
	Err error // the match crashed, and there will be no more frames
}

// published is the newest state that watchers may see, and the inputs that were in force.
type published struct {
	state  engine.State
	inputs engine.Inputs
	err    error
}

// Frame returns the newest frame.
func (m *Match) Frame() Frame { return m.FrameAhead(0) }

// FrameAhead makes up for a slow link: it returns the game as it will be one round trip
// from now, if nobody changes their input. A key pressed in answer to that frame
// reaches the match at the very moment that the frame showed. The real game is never
// rewound, and the look ahead stops short of a point, so no point is ever taken back.
func (m *Match) FrameAhead(roundTrip time.Duration) Frame {
	m.mu.Lock()
	frame := Frame{m.latest.state.Snapshot, m.latest.err}
	if frame.Phase >= engine.Point || engine.TicksIn(roundTrip) == 0 {
		m.mu.Unlock()
		return frame
	}
	future := m.latest
	m.mu.Unlock()
	for range engine.TicksIn(roundTrip) {
		future.state.Step(&future.inputs)
		if future.state.Phase >= engine.Point {
			break
		}
		frame.Snapshot = future.state.Snapshot
	}
	return frame
}

// Watcher is someone who is told of new frames.
type Watcher struct {
	match  *Match
	sides  []engine.Side
	notify Notify
}

// Notify is called whenever there is a new frame, and must not block. It returns the least time that the watcher
// wants between frames, or 0 for all sixty a second. The match makes as many as its keenest watcher wants.
type Notify func() time.Duration

// Watch signs up someone who steers the given sides, if any.
func (m *Match) Watch(sides []engine.Side, notify Notify) *Watcher {
	m.mu.Lock()
	defer m.mu.Unlock()
	w := &Watcher{match: m, sides: sides, notify: notify}
	m.watchers = append(m.watchers, w)
	return w
}

// Close stops the frames.
func (w *Watcher) Close() {
	w.match.mu.Lock()
	defer w.match.mu.Unlock()
	w.match.watchers = slices.DeleteFunc(w.match.watchers, func(other *Watcher) bool { return other == w })
}

// publish returns the time between frames that the watchers want.
func (m *Match) publish(g *game, to func(*Watcher) bool) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.state = g.state
	m.latest.inputs = g.inputs
	shortest := longestFrame
	for _, w := range m.watchers {
		if to(w) {
			shortest = min(shortest, w.notify())
		}
	}
	if len(m.watchers) == 0 { // It may have a bot, which is asked once a frame.
		shortest = 0
	}
	return max(shortest, FrameTime)
}

func (m *Match) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.err = err
	for _, w := range m.watchers {
		w.notify()
	}
}

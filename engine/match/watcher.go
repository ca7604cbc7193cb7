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
	future := m.latest
	m.mu.Unlock()
	frame := Frame{future.state.Snapshot, future.err}
	if frame.Phase >= engine.Point {
		return frame
	}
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
	notify func()
}

// Watch signs up someone who steers the given sides, if any. The match calls
// notify, which must not block, whenever there is a new frame.
func (m *Match) Watch(sides []engine.Side, notify func()) *Watcher {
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

func (m *Match) publish(g *game, to func(*Watcher) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.state = g.state
	m.latest.inputs = g.inputs
	for _, w := range m.watchers {
		if to(w) {
			w.notify()
		}
	}
}

func (m *Match) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.err = err
	for _, w := range m.watchers {
		w.notify()
	}
}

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

// Watcher is a one-slot mailbox for a match's frames.
type Watcher struct {
	match  *Match
	sides  []engine.Side
	notify func()

	// Guarded by the match's lock.
	lead  engine.Ticks
	frame Frame
}

// Watch returns a mailbox for someone who steers the given sides, if any.
// The match calls notify, which must not block, whenever it leaves a new frame.
func (m *Match) Watch(sides []engine.Side, notify func()) *Watcher {
	m.mu.Lock()
	defer m.mu.Unlock()
	w := &Watcher{match: m, sides: sides, notify: notify, frame: m.latest}
	m.watchers = append(m.watchers, w)
	return w
}

// Frame returns the newest frame left for this watcher.
func (w *Watcher) Frame() Frame {
	w.match.mu.Lock()
	defer w.match.mu.Unlock()
	return w.frame
}

// Lead makes up for a slow link by showing this watcher the game one round trip
// ahead. A key pressed in answer to a frame then reaches the match at the very
// moment that the frame showed. The real game is never rewound, so nothing that
// anyone else saw is taken back.
func (w *Watcher) Lead(roundTrip time.Duration) {
	w.match.mu.Lock()
	defer w.match.mu.Unlock()
	w.lead = engine.TicksIn(roundTrip)
}

// Close stops the frames.
func (w *Watcher) Close() {
	w.match.mu.Lock()
	defer w.match.mu.Unlock()
	w.match.watchers = slices.DeleteFunc(w.match.watchers, func(other *Watcher) bool { return other == w })
}

// steersAnyOf reports whether one of the watcher's own inputs differs between the two.
func (w *Watcher) steersAnyOf(was, now *engine.Inputs) bool {
	return slices.ContainsFunc(w.sides, func(side engine.Side) bool { return was[side] != now[side] })
}

func (m *Match) publish(g *game, to func(*Watcher) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.Snapshot = g.state.Snapshot
	for _, w := range m.watchers {
		if to(w) {
			w.frame.Snapshot = g.ahead(w.lead)
			w.notify()
		}
	}
}

func (m *Match) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest.Err = err
	for _, w := range m.watchers {
		w.frame.Err = err
		w.notify()
	}
}

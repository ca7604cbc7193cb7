package match

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"pong/engine"
)

// headStart is how many steps a fresh input is run early: enough for a paddle to
// move an eighth of a cell, so that the key shows at once and not at the next frame.
const headStart engine.Ticks = 2

// Match is a game in progress. Its methods may be called from any goroutine, and never wait for it.
type Match struct {
	config Config
	wake   chan struct{}
	done   chan struct{}

	mu       sync.Mutex
	orders   orders
	watchers []*Watcher
	latest   moment
}

// orders is what the outside wants of the match.
type orders struct {
	inputs    engine.Inputs
	forfeits  [engine.Sides]engine.Side // in order, as the first to give up must lose
	forfeited int
	held      bool
	stopped   bool
}

// Start begins a match. Its goroutine ends when the game is over or Stop is called.
func Start(config Config) *Match {
	g := newGame(config)
	m := &Match{config: config, wake: make(chan struct{}, 1), done: make(chan struct{})}
	m.latest.state = g.state
	go m.run(g)
	return m
}

// Config returns what the match was started with.
func (m *Match) Config() Config { return m.config }

// Steer sets a side's input until the next call.
func (m *Match) Steer(side engine.Side, in engine.Input) {
	m.order(func(o *orders) { o.inputs[side] = in })
}

// Hold stops or restarts the clock. A held match does not wake.
func (m *Match) Hold(held bool) { m.order(func(o *orders) { o.held = held }) }

// Forfeit gives up a side's game.
func (m *Match) Forfeit(side engine.Side) {
	m.order(func(o *orders) {
		if !slices.Contains(o.forfeits[:o.forfeited], side) {
			o.forfeits[o.forfeited] = side
			o.forfeited++
		}
	})
}

// Stop abandons the match, after any forfeit already asked for.
func (m *Match) Stop() { m.order(func(o *orders) { o.stopped = true }) }

// Done is closed when the match's goroutine has ended, and any Finish has returned.
func (m *Match) Done() <-chan struct{} { return m.done }

func (m *Match) order(change func(*orders)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.orders
	if change(&m.orders); m.orders != before {
		select {
		case m.wake <- struct{}{}:
		default:
		}
	}
}

func (m *Match) run(g *game) {
	defer close(m.done)
	defer func() {
		if cause := recover(); cause != nil {
			m.fail(fmt.Errorf("the match crashed: %v\n%s", cause, debug.Stack()))
		}
	}()
	ticker := time.NewTicker(frameTicks.Duration())
	defer ticker.Stop()
	clock := clock{origin: time.Now()}
	var was orders
	hurried := false // an input has had its head start since the last frame

	for g.state.Phase != engine.Over && !was.stopped {
		ticked := false
		select {
		case <-ticker.C:
			ticked, hurried = true, false
		case <-m.wake:
		}
		m.mu.Lock()
		now := m.orders
		m.mu.Unlock()

		if !was.held {
			g.advance(clock.due(time.Now()))
		}
		g.obey(&now)
		switch {
		case now.held && !was.held:
			ticker.Stop()
		case was.held && !now.held:
			ticker.Reset(frameTicks.Duration())
			clock.origin, clock.taken = time.Now(), 0
		}

		switch {
		case ticked || now.held || now.stopped:
			m.publish(g, func(*Watcher) bool { return true })
		case !hurried && setsOff(&was.inputs, &now.inputs, engine.Left, engine.Right, engine.Top, engine.Bottom):
			hurried = true
			g.advance(clock.borrow(headStart))
			m.publish(g, func(w *Watcher) bool { return setsOff(&was.inputs, &now.inputs, w.sides...) })
		}
		was = now
	}
	m.publish(g, func(*Watcher) bool { return true })
}

// setsOff reports whether any of the sides has been told to start or turn. Stopping,
// or a pointer that goes on moving, has nothing to show that cannot wait for the next frame.
func setsOff(was, now *engine.Inputs, sides ...engine.Side) bool {
	return slices.ContainsFunc(sides, func(side engine.Side) bool {
		a, b := was[side], now[side]
		return b.Follow && !a.Follow || b.Move*b.Move > a.Move*b.Move
	})
}

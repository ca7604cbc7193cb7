package match

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"pong/engine"
)

// When a key starts a paddle moving, the match runs headStart steps early, so the key shows
// without waiting for the next frame. Two steps move a paddle an eighth of a cell.
const headStart engine.Ticks = 2

// Match is a game in progress. Its methods may be called from any goroutine, and never wait for it.
type Match struct {
	config Config
	wake   chan struct{}
	done   chan struct{}

	mu       sync.Mutex
	orders   orders
	watchers []*Watcher
	latest   published
}

// orders is what the outside wants of the match.
type orders struct {
	inputs       engine.Inputs
	forfeits     [engine.Sides]engine.Side // They are kept in order, as the first to give up must lose.
	forfeitCount int
	held         bool
	stopped      bool
}

// Start begins a match. Its goroutine ends when the game is over or Stop is called.
func Start(config Config) *Match {
	g := newGame(config)
	m := &Match{config: config, wake: make(chan struct{}, 1), done: make(chan struct{})}
	m.latest.state = g.state
	go m.run(g)
	return m
}

// Setup returns the kind of match that this is.
func (m *Match) Setup() Setup { return m.config.Setup }

// Names returns each side's name.
func (m *Match) Names() [engine.Sides]string { return m.config.Names() }

// Steer sets a side's input until the next call.
func (m *Match) Steer(side engine.Side, in engine.Input) {
	m.changeOrders(func(o *orders) { o.inputs[side] = in })
}

// Hold stops or restarts the clock. A held match does not wake.
func (m *Match) Hold(held bool) { m.changeOrders(func(o *orders) { o.held = held }) }

// Forfeit gives up a side's game.
func (m *Match) Forfeit(side engine.Side) {
	m.changeOrders(func(o *orders) {
		if !slices.Contains(o.forfeits[:o.forfeitCount], side) {
			o.forfeits[o.forfeitCount] = side
			o.forfeitCount++
		}
	})
}

// Stop abandons the match, after any forfeit already asked for.
func (m *Match) Stop() { m.changeOrders(func(o *orders) { o.stopped = true }) }

// Done is closed when the match's goroutine has ended, and any Finish has returned.
func (m *Match) Done() <-chan struct{} { return m.done }

func (m *Match) changeOrders(change func(*orders)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.orders
	change(&m.orders)
	if m.orders != before {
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
	frameTime := FrameTime
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	gameClock := clock{origin: time.Now()}
	everyone := func(*Watcher) bool { return true }
	var previous orders
	gaveHeadStart := false // since the last frame

	for g.state.Phase != engine.Over && !previous.stopped {
		frameDue := false
		select {
		case <-ticker.C:
			frameDue = true
			gaveHeadStart = false
		case <-m.wake:
		}
		m.mu.Lock()
		current := m.orders
		m.mu.Unlock()

		if !previous.held {
			g.advance(gameClock.due(time.Now()))
		}
		g.applyOrders(&current)
		switch {
		case current.held && !previous.held:
			ticker.Stop()
		case previous.held && !current.held:
			ticker.Reset(frameTime)
			gameClock = clock{origin: time.Now()}
		}

		started := func(side engine.Side) bool { return startsMoving(previous.inputs[side], current.inputs[side]) }
		switch {
		case current.held || current.stopped:
			m.publish(g, everyone)
		case frameDue:
			if wanted := m.publish(g, everyone); wanted != frameTime {
				frameTime = wanted
				ticker.Reset(frameTime)
			}
		case !gaveHeadStart && slices.ContainsFunc([]engine.Side{engine.Left, engine.Right, engine.Top, engine.Bottom}, started):
			gaveHeadStart = true
			g.advance(gameClock.takeEarly(headStart))
			m.publish(g, func(w *Watcher) bool { return slices.ContainsFunc(w.sides, started) })
		}
		previous = current
	}
	m.publish(g, everyone)
}

// startsMoving reports whether a paddle has been told to start, speed up or turn. Stopping,
// or a pointer that goes on moving, has nothing to show that cannot wait for the next frame.
func startsMoving(before, after engine.Input) bool {
	if after.Follow {
		return !before.Follow
	}
	turns := before.Move*after.Move < 0
	return turns || math.Abs(after.Move) > math.Abs(before.Move)
}

package server

import (
	"sync"
	"sync/atomic"
	"time"

	"pong/engine/match"
)

const (
	slowestRate = time.Second / 5
	paceEvery   = 100 * time.Millisecond
	// Goroutines that start this late on average are queueing for a core.
	overloaded, relaxed = 12 * time.Millisecond, 5 * time.Millisecond
	fewestSamples       = 10 // in a period, which takes some dozens of players
)

// pace is the time between frames that the server can afford everyone. Left to
// itself, an overloaded scheduler gives some players every frame and starves others.
// A match then takes more steps to a frame, and keeps its speed.
type pace struct {
	extra atomic.Int64 // nanoseconds beyond match.FrameTime

	mu       sync.Mutex
	since    time.Time
	lateness time.Duration
	samples  int
	calmFor  int // how many periods in a row have been relaxed, or -1 if the last was overloaded
}

// interval returns 0 while the server keeps up.
func (p *pace) interval() time.Duration {
	if extra := time.Duration(p.extra.Load()); extra > 0 {
		return match.FrameTime + extra
	}
	return 0
}

// observeWatcher is observe for someone who only watches, and so is late only by the share of a frame that they wait.
// All who watch one match are woken at once, and would queue as long at any rate.
func (p *pace) observeWatcher(now time.Time, late time.Duration) {
	slowedBy := max(1, float64(p.interval())/float64(match.FrameTime))
	p.observe(now, time.Duration(float64(late)/slowedBy))
}

// observe takes how long some goroutine waited to start.
func (p *pace) observe(now time.Time, late time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lateness += late
	p.samples++
	if now.Sub(p.since) < paceEvery {
		return
	}
	interval := match.FrameTime + time.Duration(p.extra.Load())
	switch mean := p.lateness / time.Duration(p.samples); {
	case mean > overloaded && p.samples >= fewestSamples: // A handful of players is no load, only a hiccup.
		if p.calmFor < 0 { // One late period can be a garbage collection.
			interval = min(interval*17/16, slowestRate)
		}
		p.calmFor = -1
	case mean < relaxed || p.samples < fewestSamples:
		// It speeds up gently at first, and so much more with each period that it is back from any rate within a second.
		const periods = 16
		p.calmFor = min(max(0, p.calmFor)+int(now.Sub(p.since)/paceEvery), periods)
		interval = max(interval*time.Duration(periods*periods-p.calmFor*min(2*p.calmFor, periods))/(periods*periods), match.FrameTime)
	default:
		p.calmFor = 0
	}
	p.extra.Store(int64(interval - match.FrameTime))
	p.since = now
	p.lateness = 0
	p.samples = 0
}

package server

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	fullRate    = time.Second / 60
	slowestRate = time.Second / 5
	paceEvery   = 200 * time.Millisecond
	// Timers that are this late on average mean that goroutines are queueing for a core.
	overloaded, relaxed = 12 * time.Millisecond, 5 * time.Millisecond
)

// pace is the time between frames that the server can afford everyone. Left to
// itself, an overloaded scheduler gives some players every frame and starves others.
// Only drawing is paced: matches keep their speed.
type pace struct {
	extra atomic.Int64 // nanoseconds beyond fullRate

	mu       sync.Mutex
	since    time.Time
	lateness time.Duration
	samples  int
}

// interval returns 0 while the server keeps up.
func (p *pace) interval() time.Duration {
	if extra := time.Duration(p.extra.Load()); extra > 0 {
		return fullRate + extra
	}
	return 0
}

// observe takes how late some timer fired.
func (p *pace) observe(now time.Time, late time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lateness += late
	p.samples++
	if now.Sub(p.since) < paceEvery {
		return
	}
	interval := fullRate + time.Duration(p.extra.Load())
	switch mean := p.lateness / time.Duration(p.samples); {
	case mean > overloaded && p.samples >= 10: // A handful of players is no load, only a hiccup.
		interval = min(interval*9/8, slowestRate)
	case mean < relaxed || p.samples < 10:
		interval = max(interval*15/16, fullRate)
	}
	p.extra.Store(int64(interval - fullRate))
	p.since = now
	p.lateness = 0
	p.samples = 0
}

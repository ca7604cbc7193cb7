package server

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	busyPing  = 500 * time.Millisecond // between pings while frames flow
	quietPing = 15 * time.Second
	probeTime = 1500 * time.Millisecond
	// A ping this much later than the link's best has a queue of frames in front of it.
	queueing = 80 * time.Millisecond
	stalled  = 300 * time.Millisecond
)

// link measures a connection with keepalives. They queue behind frames, so they also
// show a client falling behind, minutes before its buffers fill and a write blocks.
type link struct {
	conn   ssh.Conn
	limits *Limits
	wake   func() // the session, when a frame that was held back may go
	busy   chan struct{}
	pace   *pace

	mu           sync.Mutex
	recent       []time.Duration
	best, median time.Duration
	askedAt      time.Time // zero unless a ping is out
	wroteAt      time.Time
	nextFrame    time.Time
	writing      bool
	framePending bool
}

func newLink(conn ssh.Conn, limits *Limits, pace *pace, wake func()) *link {
	return &link{conn: conn, limits: limits, pace: pace, wake: wake, busy: make(chan struct{}, 1)}
}

// watch pings until the context ends or the link fails.
func (l *link) watch(ctx context.Context) {
	for l.measure() {
		due := time.Now().Add(busyPing)
		select {
		case <-ctx.Done():
			return
		case <-time.After(busyPing):
			runtime.Gosched() // a timer jumps the scheduler's queue, and the queue is what pace wants to know
			l.pace.observe(time.Now(), time.Since(due))
		}
		select {
		case <-ctx.Done():
			return
		case <-l.busy:
		case <-time.After(quietPing):
		}
	}
	_ = l.conn.Close()
}

func (l *link) measure() (alive bool) {
	l.mu.Lock()
	l.askedAt = time.Now()
	stuck := l.writing && time.Since(l.wroteAt) > l.limits.Silence // it answers pings but reads no frames
	l.mu.Unlock()
	if stuck || !l.ping(l.limits.Silence) {
		return false
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	trip := time.Since(l.askedAt)
	l.recent, l.askedAt = append(l.recent[max(0, len(l.recent)-4):], trip), time.Time{}
	if len(l.recent) == 1 {
		l.best = trip
	}
	l.best = min(trip, l.best+queueing/16) // creeping up lets it follow a link that has become longer
	l.median = slices.Sorted(slices.Values(l.recent))[(len(l.recent)-1)/2]
	if l.framePending {
		l.framePending = false
		l.wake()
	}
	return true
}

func (l *link) ping(patience time.Duration) bool {
	defer time.AfterFunc(patience, func() { _ = l.conn.Close() }).Stop()
	_, _, err := l.conn.SendRequest("keepalive@openssh.com", true, nil)
	return err == nil
}

// Probe checks that the client still answers, and closes the connection if not.
func (l *link) Probe() bool { return l.ping(probeTime + 2*l.RoundTrip()) }

// RoundTrip returns the median of the latest pings, which one slow one does not move.
func (l *link) RoundTrip() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.median
}

// Lead returns as much of the round trip as matches make up for.
func (l *link) Lead() time.Duration { return min(l.RoundTrip(), l.limits.MaxLead) }

// Ready reports whether to send a frame now: never into a stall, more seldom the
// longer the link's queue, and no more often than the server can afford.
func (l *link) Ready() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.recent) == 0 {
		return true
	}
	now := time.Now()
	if now.Before(l.nextFrame) || !l.askedAt.IsZero() && now.Sub(l.askedAt) > l.best+stalled {
		l.framePending = true
		l.markBusy()
		return false
	}
	return true
}

func (l *link) markBusy() {
	select {
	case l.busy <- struct{}{}:
	default:
	}
}

func (l *link) beginWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing, l.wroteAt = true, time.Now()
	l.markBusy()
	interval := l.pace.interval()
	if len(l.recent) > 0 {
		interval = max(interval, min((l.recent[len(l.recent)-1]-l.best-queueing)/4, stalled))
	}
	// Frames come on the match's ticks, so carry over what was lost waiting for one.
	l.nextFrame = l.wroteAt.Add(interval - min(l.wroteAt.Sub(l.nextFrame), fullRate))
	if interval == 0 {
		l.nextFrame = time.Time{}
	}
}

func (l *link) endWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing = false
}

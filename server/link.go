package server

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

const (
	// While frames flow, a silent link is noticed within busyPing and silentAfter together.
	busyPing    = 300 * time.Millisecond
	silentAfter = 600 * time.Millisecond
	quietPing   = 15 * time.Second
	// A ping this much later than the link's best has a queue of frames in front of it.
	queueing = 80 * time.Millisecond
	// While a ping is this much later than the link's best, no frames are sent.
	stalled     = 300 * time.Millisecond
	recentPings = 5
)

// link measures a connection with keepalives. They queue behind frames, so they also
// show a client falling behind, minutes before its buffers fill and a write blocks.
type link struct {
	conn     ssh.Conn
	limits   *Limits
	pace     *pace
	repaints *rate.Limiter // in cells, for the whole address
	wake     func()        // wakes the session when a frame that was held back may go
	busy     chan struct{} // has a value if there has been a frame to send since the last ping

	mu                   sync.Mutex
	recent               []time.Duration
	latest, best, median time.Duration
	askedAt              time.Time // zero unless a ping is out
	wroteAt              time.Time
	nextFrame            time.Time
	isBusy               bool // It saves looking at busy for every frame.
	writing              bool
	frameHeld            bool
	release              *time.Timer // for a frame that is held until nextFrame
}

func (c *connection) newLink(wake func()) *link {
	l := &link{conn: c.ssh, limits: &c.server.Limits, pace: &c.server.pace, repaints: c.ticket.from.repaints, wake: wake, busy: make(chan struct{}, 1)}
	l.release = time.AfterFunc(time.Hour, l.releaseFrame)
	l.release.Stop()
	return l
}

func (l *link) releaseFrame() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.frameHeld {
		l.frameHeld = false
		l.wake()
	}
}

// watch pings until the context ends or the link fails. It calls setSilent when a ping is overdue, and when that is answered.
func (l *link) watch(ctx context.Context, setSilent func(bool)) {
	for l.measure(setSilent) {
		due := time.Now().Add(busyPing)
		select {
		case <-ctx.Done():
			return
		case <-time.After(busyPing):
			runtime.Gosched() // A timer jumps the scheduler's queue, and the queue is what pace wants to know.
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

func (l *link) measure(setSilent func(bool)) (alive bool) {
	l.mu.Lock()
	l.askedAt = time.Now()
	l.isBusy = false
	readsNoFrames := l.writing && time.Since(l.wroteAt) > l.limits.Silence
	patience := l.best + silentAfter
	l.mu.Unlock()
	if readsNoFrames || !l.ping(patience, setSilent) {
		return false
	}

	l.mu.Lock()
	l.noteRoundTrip(time.Since(l.askedAt))
	l.askedAt = time.Time{}
	l.mu.Unlock()
	l.releaseFrame()
	return true
}

func (l *link) ping(patience time.Duration, setSilent func(bool)) (answered bool) {
	answer := make(chan struct{})
	silenceOver := make(chan struct{})
	overdue := time.AfterFunc(patience, func() {
		defer close(silenceOver)
		// If it was this process that stalled, the answer is here and only waits to be read.
		select {
		case <-answer:
			return
		case <-time.After(silentAfter / 20):
		}
		setSilent(true)
		select {
		case <-answer:
		case <-time.After(l.limits.Silence - patience):
			_ = l.conn.Close()
		}
	})
	_, _, err := l.conn.SendRequest("keepalive@openssh.com", true, nil)
	close(answer)
	if !overdue.Stop() {
		<-silenceOver
		if err == nil {
			setSilent(false)
		}
	}
	return err == nil
}

func (l *link) noteRoundTrip(trip time.Duration) {
	if len(l.recent) == 0 {
		l.best = trip
	}
	l.best = min(trip, l.best+queueing/16) // Creeping up lets it follow a link that has become longer.
	l.latest = trip
	l.recent = append(l.recent, trip)
	l.recent = l.recent[max(0, len(l.recent)-recentPings):]
	l.median = slices.Sorted(slices.Values(l.recent))[(len(l.recent)-1)/2]
}

// RoundTrip returns the median of the latest pings, which one slow one does not move.
func (l *link) RoundTrip() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.median
}

// Lead returns as much of the round trip as matches make up for.
func (l *link) Lead() time.Duration { return min(l.RoundTrip(), l.limits.MaxLead) }

// RequestFrame keeps the pings coming, and reports whether a frame may be sent now: never into a
// stall, and more seldom the longer the link's queue.
func (l *link) RequestFrame() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.isBusy {
		l.isBusy = true
		select {
		case l.busy <- struct{}{}:
		default:
		}
	}
	if len(l.recent) == 0 {
		return true
	}
	now := time.Now()
	isStalled := !l.askedAt.IsZero() && now.Sub(l.askedAt) > l.best+stalled
	isEarly := now.Before(l.nextFrame)
	if isEarly && !l.frameHeld {
		l.release.Reset(l.nextFrame.Sub(now))
	}
	l.frameHeld = isStalled || isEarly
	return !l.frameHeld
}

// FrameTime returns what the server can afford everyone.
func (l *link) FrameTime() time.Duration { return l.pace.interval() }

// RequestRepaint keeps the windows of one address from taking everyone's frames.
func (l *link) RequestRepaint(cells int) bool { return l.repaints.AllowN(time.Now(), cells) }

func (l *link) beginWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing = true
	l.wroteAt = time.Now()
	l.nextFrame = time.Time{}
	if queue := l.latest - l.best - queueing; queue > 0 {
		l.nextFrame = l.wroteAt.Add(min(queue/4, stalled))
	}
}

func (l *link) endWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing = false
}

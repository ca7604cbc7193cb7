package server

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A ping this much later than the link's best has a queue of frames in front of it.
	queueing = 80 * time.Millisecond
	// While a ping is this much later than the link's best, no frames are sent.
	stalled = 300 * time.Millisecond
)

// link decides when a session may send a frame. It goes by pings, which queue behind frames,
// and so show a client falling behind minutes before its buffers fill and a write blocks.
type link struct {
	mu sync.Mutex
	pings
	inputAt   time.Time
	wroteAt   time.Time
	nextFrame time.Time
	writing   bool
	frameHeld bool
	release   *time.Timer // for a frame that is held until nextFrame

	limits   *Limits
	pace     *pace
	repaints *rate.Limiter // in cells, for the whole address
	wake     func()        // wakes the session when a frame that was held back may go
}

func (c *connection) newLink(wake func()) *link {
	l := &link{limits: &c.server.Limits, pace: &c.server.pace, repaints: c.ticket.from.repaints, wake: wake, inputAt: time.Now()}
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
	now := time.Now()
	l.pingIfDue(now)
	isStalled := l.isOut && len(l.recent) > 0 && now.Sub(l.askedAt) > l.best+stalled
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

func (l *link) noteInput() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inputAt = time.Now()
}

func (l *link) sinceInput() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.inputAt)
}

package server

import (
	"context"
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
	conn    ssh.Conn
	silence time.Duration
	wake    func() // the session, when a frame that was held back may go
	busy    chan struct{}

	mu           sync.Mutex
	recent       []time.Duration
	best         time.Duration
	askedAt      time.Time // zero unless a ping is out
	wroteAt      time.Time
	writing      bool
	framePending bool
}

func newLink(conn ssh.Conn, silence time.Duration, wake func()) *link {
	return &link{conn: conn, silence: silence, wake: wake, busy: make(chan struct{}, 1)}
}

// watch pings until the context ends or the link fails.
func (l *link) watch(ctx context.Context) {
	for l.measure() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(busyPing):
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
	stuck := l.writing && time.Since(l.wroteAt) > l.silence // it answers pings but reads no frames
	l.mu.Unlock()
	if stuck || !l.ping(l.silence) {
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
	if len(l.recent) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(l.recent))[(len(l.recent)-1)/2]
}

// Ready reports whether to send a frame now: never into a stall, and more seldom the longer the queue.
func (l *link) Ready() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.recent) == 0 {
		return true
	}
	now, queue := time.Now(), l.recent[len(l.recent)-1]-l.best-queueing
	if (l.askedAt.IsZero() || now.Sub(l.askedAt) < l.best+stalled) && now.Sub(l.wroteAt) >= min(queue/4, stalled) {
		return true
	}
	l.framePending = true
	l.markBusy()
	return false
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
}

func (l *link) endWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writing = false
}

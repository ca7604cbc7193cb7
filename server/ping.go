package server

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// While frames flow, a silent link is noticed within busyPing and silentAfter together.
	busyPing    = 300 * time.Millisecond
	silentAfter = 600 * time.Millisecond
	quietPing   = 15 * time.Second
	// Quiet links are pinged together on this beat, as waking an idle server costs more than a ping does.
	quietBeat   = 500 * time.Millisecond
	recentPings = 5
	// Someone who has sent nothing for this long is taken to be watching.
	watchingAfter = 3 * time.Second
)

// pings is what a link knows of the client's answers.
type pings struct {
	isOut                bool
	askedAt, answeredAt  time.Time
	latest, best, median time.Duration
	recent               []time.Duration
	start                func() // sends a ping, and is nil unless the link is being watched
}

// pingIfDue pays no heed to input, which goes on coming when it is only the frames that do not arrive.
func (p *pings) pingIfDue(now time.Time) {
	if p.start != nil && !p.isOut && now.Sub(p.answeredAt) >= busyPing {
		p.isOut = true
		p.askedAt = now
		go p.start()
	}
}

func (p *pings) noteRoundTrip(trip time.Duration) {
	if len(p.recent) == 0 {
		p.best = trip
	}
	p.best = min(trip, p.best+queueing/16) // Creeping up lets it follow a link that has become longer.
	p.latest = trip
	if len(p.recent) == recentPings {
		p.recent = slices.Delete(p.recent, 0, 1)
	}
	p.recent = append(p.recent, trip)
	sorted := append(make([]time.Duration, 0, recentPings), p.recent...)
	slices.Sort(sorted)
	p.median = sorted[(len(sorted)-1)/2]
}

// watch pings until stop is called, and closes a link that fails. It calls setSilent when a ping is
// overdue, and when that is answered. Between pings it has no goroutine.
func (l *link) watch(c *connection, setSilent func(bool)) (stop func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.start = func() {
		c.guard(func() {
			if !l.measure(c.ssh, setSilent) {
				_ = c.ssh.Close()
			}
		})
	}
	var quiet *time.Timer
	quiet = time.AfterFunc(0, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.start != nil {
			now := time.Now()
			l.pingIfDue(now)
			quiet.Reset(now.Add(quietPing).Round(quietBeat).Sub(now))
		}
	})
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		quiet.Stop()
		l.start = nil
	}
}

func (l *link) measure(conn ssh.Conn, setSilent func(bool)) (alive bool) {
	runtime.Gosched() // A new goroutine jumps the scheduler's queue, and the queue is what pace wants to know.
	l.mu.Lock()
	now := time.Now()
	if now.Sub(l.inputAt) > watchingAfter {
		l.pace.observeWatcher(now, now.Sub(l.askedAt))
	} else {
		l.pace.observe(now, now.Sub(l.askedAt))
	}
	l.askedAt = now
	readsNoFrames := l.writing && now.Sub(l.wroteAt) > l.limits.Silence
	patience := l.best + silentAfter
	l.mu.Unlock()
	if readsNoFrames || !ping(conn, patience, l.limits.Silence, setSilent) {
		return false
	}

	l.mu.Lock()
	l.isOut = false
	l.answeredAt = time.Now()
	l.noteRoundTrip(l.answeredAt.Sub(now))
	l.mu.Unlock()
	l.releaseFrame()
	return true
}

// ping calls the client silent once patience has run out, and closes the connection after longest.
func ping(conn ssh.Conn, patience, longest time.Duration, setSilent func(bool)) (answered bool) {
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
		case <-time.After(longest - patience):
			_ = conn.Close()
		}
	})
	_, _, err := conn.SendRequest("keepalive@openssh.com", true, nil)
	close(answer)
	if !overdue.Stop() {
		<-silenceOver
		if err == nil {
			setSilent(false)
		}
	}
	return err == nil
}

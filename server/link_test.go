package server

import (
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"
)

func TestFrameRateIsBackWithinASecondOfAnyOverload(t *testing.T) {
	var p pace
	now := time.Now()
	pass := func(length, late time.Duration) {
		for end := now.Add(length); now.Before(end); now = now.Add(time.Millisecond) {
			p.observe(now, late)
		}
	}
	pass(time.Minute, 2*overloaded)
	if p.interval() != slowestRate {
		t.Fatalf("a frame every %v under load", p.interval())
	}
	pass(time.Second, 0)
	if p.interval() != 0 {
		t.Errorf("a frame every %v a second later", p.interval())
	}
}

func TestACrowdOfWatchersGetsAsManyFramesAsThereIsTimeFor(t *testing.T) {
	const queue = 20 * time.Millisecond // that they wait on average, at any rate
	var p pace
	now := time.Now()
	for range time.Minute / time.Millisecond {
		now = now.Add(time.Millisecond)
		p.observeWatcher(now, queue)
	}
	if p.interval() < queue || p.interval() > 2*queue {
		t.Errorf("a frame every %v", p.interval())
	}
}

func TestHeldFrameDoesNotWaitForAPing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		woken := make(chan time.Time, 1)
		c := &connection{server: &Server{}, ticket: &ticket{from: &address{repaints: rate.NewLimiter(1, 1)}}}
		l := c.newLink(func() { woken <- time.Now() })
		l.noteRoundTrip(time.Millisecond)
		l.noteRoundTrip(200 * time.Millisecond)
		l.beginWrite()
		start := time.Now()
		if l.RequestFrame() {
			t.Fatal("the frame was not held")
		}
		if waited := (<-woken).Sub(start); waited > 50*time.Millisecond || !l.RequestFrame() {
			t.Errorf("it waited %v", waited)
		}
	})
}

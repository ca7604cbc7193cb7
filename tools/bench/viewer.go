//go:build linux

package main

import (
	"io"
	"sync/atomic"
	"time"

	"pong/tools/rig"
)

// habit is what a scripted visitor does with their screen.
type habit uint8

const (
	counts  habit = iota // It takes every frame for one of a ball in flight, as a peer's cannot be read.
	looks                // It follows the ball, and presses nothing.
	points               // It follows the ball with the mouse.
	taps                 // It taps W or S each time that the ball changes row.
	resizes              // It changes its window's size twenty times a second.
)

// viewer is what one visitor received.
type viewer struct {
	frames    int
	gaps      []time.Duration // while the ball was in flight
	playBytes int
}

func (v *viewer) watch(remote rig.Remote, h habit, counting *atomic.Bool) {
	if h == resizes {
		go func() {
			for turn := 0; remote.WindowChange(110-turn%2, 400) == nil; turn++ {
				time.Sleep(time.Second / 20)
			}
		}()
	}
	v.follow(remote.Frames, remote.Keys, h, counting)
}

func (v *viewer) follow(frames io.Reader, keys io.Writer, h habit, counting *atomic.Bool) {
	const wholeScreen = 1000
	tracker, buf := rig.NewTracker(), make([]byte, 8<<10)
	readsBall := h == looks || h == points || h == taps
	var last, ballSeen time.Time
	for {
		n, err := frames.Read(buf)
		if err != nil {
			return
		}
		// A ball that was moving, and not to the centre spot or off the court, owed us this frame.
		now, row := time.Now(), int(tracker.Y)
		inFlight := !readsBall || last.Sub(ballSeen) < 40*time.Millisecond && tracker.X > 3 && tracker.X < 77 && (tracker.X < 39 || tracker.X > 41)
		if readsBall && tracker.Feed(buf[:n]) {
			ballSeen = now
			switch {
			case n > wholeScreen || int(tracker.Y) == row:
			case h == points:
				_, _ = keys.Write(tracker.Chase())
			case h == taps && int(tracker.Y) < row:
				_, _ = io.WriteString(keys, "w")
			case h == taps:
				_, _ = io.WriteString(keys, "s")
			}
		}
		if counting.Load() {
			v.frames++
			if inFlight {
				v.gaps = append(v.gaps, now.Sub(last))
				v.playBytes += n
			}
		}
		last = now
	}
}

//go:build !race

package server

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pong/tools/rig"
)

// tally counts the balls that came to the scripts' paddles.
type tally struct{ returned, missed atomic.Int64 }

func (t *tally) balls() int64  { return t.returned.Load() + t.missed.Load() }
func (t *tally) rate() float64 { return float64(t.returned.Load()) / float64(t.balls()) }

// chase keeps the pointer level with the ball as the screen shows it. With a short
// paddle that is enough on a fast link, and too late on a slow one.
func (t *tally) chase(remote rig.Remote) {
	const near, away = 6, 14
	tracker, buf, arriving := rig.NewTracker(), make([]byte, 1<<15), false
	for {
		n, err := remote.Frames.Read(buf)
		if err != nil {
			return
		}
		if !tracker.Feed(buf[:n]) {
			continue
		}
		_, _ = remote.Keys.Write(tracker.Chase())
		switch {
		case tracker.X < near:
			arriving = true
		case arriving && tracker.X > 39: // it has jumped to the centre spot
			arriving = false
			t.missed.Add(1)
		case arriving && tracker.X > away:
			arriving = false
			t.returned.Add(1)
		}
	}
}

// The race detector would slow the game more than the link under test does.
func TestScriptPlaysAsWellAt100msOnlyWithCompensation(t *testing.T) {
	const scripts, balls = 24, 250
	var fast, compensated, uncompensated tally
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	for _, c := range []struct {
		*tally
		roundTrip, lead time.Duration
	}{
		{&fast, 0, DefaultLimits().MaxLead},
		{&compensated, 100 * time.Millisecond, DefaultLimits().MaxLead},
		{&uncompensated, 100 * time.Millisecond, 0},
	} {
		f := start(t, func(s *Server) { s.Limits.MaxLead = c.lead })
		login := f.as("script")
		login.Address = rig.NewProxy(t, f.address, c.roundTrip, c.roundTrip/5).Address
		account := fingerprint(login.Key.PublicKey())
		must(f.Players.Register(account, "script", 1))
		if err := f.Players.Profile(account).SaveSettings(map[string]string{"paddle_size": "0.5", "win_score": "99", "cpu_level": "hard", "effects": "off"}); err != nil {
			t.Fatal(err)
		}
		var joining sync.WaitGroup
		for range scripts {
			joining.Go(func() {
				remote := must(login.Play(80, 24, "cpu"))
				t.Cleanup(func() { _ = remote.Client.Close() })
				playing.Go(func() { c.chase(remote) })
			})
		}
		joining.Wait()
	}
	for quota := int64(balls / 2); quota <= balls; quota += balls / 2 {
		if !rig.Poll(func() bool { return min(fast.balls(), compensated.balls(), uncompensated.balls()) >= quota }) {
			t.Fatal("too few balls were played")
		}
	}
	t.Logf("returned %.0f%% at 0 ms; at 100 ms, %.0f%% with compensation and %.0f%% without", 100*fast.rate(), 100*compensated.rate(), 100*uncompensated.rate())
	if compensated.rate() < 0.9*fast.rate() || uncompensated.rate() >= 0.9*fast.rate() {
		t.Error("want at least 90% of the returns at 0 ms, and under 90% without compensation")
	}
}

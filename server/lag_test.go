//go:build !race

package server

import (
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

// returnRate plays a script against the CPU over a link with the given round trip.
func returnRate(t *testing.T, roundTrip, maxLead time.Duration) float64 {
	const balls = 150
	var count tally
	simulate(t, func(t *testing.T, f *fixture) {
		login := f.as("script")
		login.Network = f.network.WithLink(roundTrip, roundTrip/5)
		account := fingerprint(login.Key.PublicKey())
		must(f.Players.Register(account, "script", 1))
		changes := map[string]string{"paddle_size": "0.5", "win_score": "99", "cpu_level": "hard", "effects": "off"}
		if err := f.Players.Profile(account).SaveSettings(changes); err != nil {
			t.Fatal(err)
		}
		remote := must(login.Play(80, 24, "cpu"))
		defer remote.Client.Close()
		go count.chase(remote)
		for start := time.Now(); count.balls() < balls; time.Sleep(time.Second) {
			if time.Since(start) > 14*time.Minute {
				t.Fatalf("only %d balls were played", count.balls())
			}
		}
	}, func(s *Server) {
		s.Limits.MaxLead = maxLead
		s.Seed = func() uint64 { return 1 }
	})
	return count.rate()
}

func TestScriptPlaysAsWellAt100msOnlyWithCompensation(t *testing.T) {
	const slow = 100 * time.Millisecond
	fast := returnRate(t, 0, DefaultLimits().MaxLead)
	compensated := returnRate(t, slow, DefaultLimits().MaxLead)
	uncompensated := returnRate(t, slow, 0)
	t.Logf("returned %.0f%% at 0 ms; at 100 ms, %.0f%% with compensation and %.0f%% without", 100*fast, 100*compensated, 100*uncompensated)
	if compensated < 0.9*fast || uncompensated >= 0.9*fast {
		t.Error("want at least 90% of the returns at 0 ms, and under 90% without compensation")
	}
}

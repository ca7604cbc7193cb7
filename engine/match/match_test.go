package match

import (
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pong/engine"
	"pong/engine/cpu"
)

func config(mode engine.Mode, people int) Config {
	setup := NewSetup(mode, engine.Standard())
	setup.Level = cpu.Hard
	return setup.Config(5, make([]string, people)...)
}

func TestGameIsTheSameHoweverStepsFallIntoFrames(t *testing.T) {
	for _, mode := range engine.Modes() {
		play := func(grouping uint64) engine.State {
			g := newGame(config(mode, 1))
			people, _ := g.config.Sides()
			keys := rand.New(rand.NewPCG(1, 1))
			frames := rand.New(rand.NewPCG(grouping, 1))
			for g.state.Phase != engine.Over {
				var o orders
				o.inputs[people[0]].Move = float64(keys.IntN(3) - 1)
				g.applyOrders(&o)
				for left := engine.Second / 4; left > 0; {
					steps := 1 + frames.N(left)
					g.advance(steps)
					left -= steps
				}
			}
			return g.state
		}
		for grouping := range uint64(10) {
			if play(grouping) != play(99) {
				t.Errorf("%s: grouping %d gives another game", mode, grouping)
			}
		}
	}
}

func TestMatchWithoutAClockEndsAsOneWithIt(t *testing.T) {
	mixed := func() Config {
		c := config(engine.Classic, 0)
		c.Seats[engine.Left].Controller = cpu.New(engine.Left, cpu.Easy.Style(), 1, c.Seed)
		return c
	}
	outcome := Run(mixed())
	synctest.Test(t, func(t *testing.T) {
		m := Start(mixed())
		<-m.Done()
		if m.Frame().Snapshot != outcome.Final || outcome.Winner != engine.Right {
			t.Errorf("by the clock: %+v\nwithout: %+v", m.Frame(), outcome)
		}
	})
}

func TestClockKeepsPaceAndDoesNotRaceAfterAStall(t *testing.T) {
	for _, rate := range []time.Duration{5, 15, 60, 1000} {
		c, total := clock{}, engine.Ticks(0)
		for i := range 200 * rate {
			total += c.due(time.Time{}.Add((i + 1) * time.Second / rate))
		}
		if total != 200*engine.Second {
			t.Errorf("%d frames a second: %d steps in 200 s", rate, total)
		}
		if steps := c.due(time.Time{}.Add(time.Hour)); steps != frameTicks {
			t.Errorf("%d steps after a stall", steps)
		}
	}
}

func TestSixtyFramesASecondAndNoneWhileHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := Start(config(engine.Classic, 0))
		defer m.Stop()
		var frames atomic.Int32
		m.Watch(nil, func() time.Duration {
			frames.Add(1)
			return 0
		})
		synctest.Sleep(2 * time.Second)
		if n := frames.Load(); n != 120 || m.Frame().Tick != 2*engine.Second {
			t.Errorf("%d frames and %d steps in 2 s", n, m.Frame().Tick)
		}
		m.Hold(true)
		synctest.Wait()
		frames.Store(0)
		synctest.Sleep(time.Hour)
		if frames.Load() != 0 {
			t.Errorf("%d frames while held", frames.Load())
		}
		m.Hold(false)
		synctest.Sleep(time.Second)
		if m.Frame().Tick != 3*engine.Second {
			t.Errorf("at step %d after 3 s of play", m.Frame().Tick)
		}
	})
}

func TestInputShowsBeforeTheNextFrameWithoutSpeedingTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := Start(config(engine.Classic, 1))
		defer m.Stop()
		m.Steer(engine.Left, engine.Input{Move: 1})
		synctest.Wait()
		if m.Frame().Paddles[engine.Left].Pos <= 0 {
			t.Error("the paddle waited for the clock")
		}
		for i := range 1000 {
			m.Steer(engine.Left, engine.Input{Move: float64(i % 2)})
			synctest.Sleep(time.Millisecond)
		}
		if tick := m.Frame().Tick; tick > engine.Second+headStart {
			t.Errorf("%d steps in a second of frantic input", tick)
		}
	})
}

func TestLeadShowsTheFutureButNeverAPoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := Start(config(engine.Classic, 2))
		const lead = 150 * time.Millisecond
		synctest.Sleep(time.Second)
		if ahead := m.FrameAhead(lead).Tick - m.Frame().Tick; ahead != 36 {
			t.Errorf("%d steps ahead", ahead)
		}
		for m.Frame().Phase != engine.Over {
			synctest.Sleep(time.Second / 60)
			seen, truth := m.FrameAhead(lead), m.Frame()
			if seen.Score(engine.Left) != truth.Score(engine.Left) || seen.Score(engine.Right) != truth.Score(engine.Right) {
				t.Fatalf("shown a score that the game does not have, at step %d", truth.Tick)
			}
		}
	})
}

func TestFinishRunsOnceBeforeTheResultIsShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, outcomes := config(engine.Classic, 2), make(chan Outcome)
		c.Finish = func(o Outcome) { outcomes <- o }
		m := Start(c)
		synctest.Sleep(time.Second)
		m.Forfeit(engine.Left)
		synctest.Sleep(time.Second)
		if m.Frame().Phase != engine.Serve {
			t.Error("the result was shown before Finish returned")
		}
		m.Forfeit(engine.Right)
		o := <-outcomes
		<-m.Done()
		if last := o.Replay.At(o.Replay.Length()); o.Winner != engine.Right || last.Phase != engine.Over {
			t.Errorf("winner %v; the replay ends in phase %v", o.Winner, last.Phase)
		}
	})
}

func TestFirstToForfeitLosesAndAPartyEndsWithItsPeople(t *testing.T) {
	for mode, want := range map[engine.Mode]engine.Side{engine.Classic: engine.Left, engine.Party: engine.Bottom} {
		c, winner := config(mode, 2), engine.Nobody
		c.Conceded[engine.Top] = 1
		c.Finish = func(o Outcome) { winner = o.Winner }
		newGame(c).applyOrders(&orders{forfeits: [engine.Sides]engine.Side{engine.Right, engine.Left}, forfeitCount: 2})
		if winner != want {
			t.Errorf("%s: %v won", mode, winner)
		}
	}
}

func TestPanicEndsOnlyTheMatchAndShowsInItsFrame(t *testing.T) {
	c := config(engine.Classic, 2)
	c.Finish = func(Outcome) { panic("boom") }
	m := Start(c)
	m.Forfeit(engine.Left)
	<-m.Done()
	if err := m.Frame().Err; err == nil || !strings.Contains(err.Error(), "boom") {
		t.Errorf("watcher got %v", err)
	}
}

func TestMatchKeepsItsSpeedWhenItsWatchersWantFewerFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := Start(NewSetup(engine.Classic, engine.Standard()).Config(1))
		defer m.Stop()
		var frames atomic.Int64
		for _, wanted := range []time.Duration{time.Second / 10, time.Second / 20} {
			m.Watch(nil, func() time.Duration {
				frames.Add(1)
				return wanted
			})
		}
		synctest.Sleep(2*time.Second + time.Second/60)
		if n := frames.Load() / 2; n != 41 || m.Frame().Tick != 2*engine.Second+frameTicks {
			t.Errorf("%d frames and %d steps in 2 s", n, m.Frame().Tick)
		}
	})
}

package lobby

import (
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/store"
)

type fakeLink struct{ dead bool }

func (*fakeLink) RoundTrip() time.Duration { return 0 }
func (l *fakeLink) Probe() bool            { return !l.dead }

type saved struct {
	winner engine.Side
	rated  bool
}

type fixture struct {
	*Lobby
	*testing.T
	savedMu sync.Mutex
	saved   []saved
}

// scenario runs on a fake clock, on which pass takes no real time.
func scenario(t *testing.T, play func(*fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{T: t}
		f.Lobby = New(func(o match.Outcome, _ []store.Entry, rated bool) ([]store.Rating, error) {
			f.savedMu.Lock()
			defer f.savedMu.Unlock()
			f.saved = append(f.saved, saved{o.Winner, rated})
			return nil, nil
		}, func() uint64 { return 1 }, slog.New(slog.DiscardHandler))
		defer f.Close()
		play(f)
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (f *fixture) enter(name string) *Visitor {
	return f.Enter(Identity{Account: name, Token: name, Name: name}, &fakeLink{}, func() {})
}

func (f *fixture) annAgainst(other string) (a, b *Visitor) {
	a, b = f.enter("ann"), f.enter(other)
	a.Quick()
	b.Quick()
	return a, b
}

func (f *fixture) expectSaved(want ...saved) {
	f.Helper()
	synctest.Wait()
	f.savedMu.Lock()
	defer f.savedMu.Unlock()
	if !slices.Equal(f.saved, want) {
		f.Fatalf("saved %+v, want %+v", f.saved, want)
	}
}

func TestLeavingForfeitsOnce(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		ann.Leave()
		pass(time.Minute)
		bob.Leave()
		f.expectSaved(saved{engine.Right, true})
		if len(f.rooms) != 0 {
			f.Error("the room is still open")
		}
	})
}

func TestGuestsAndOneKeyTwiceAreUnrated(t *testing.T) {
	for _, other := range []string{"", "ann"} {
		scenario(t, func(f *fixture) {
			_, second := f.annAgainst(other)
			second.Leave()
			f.expectSaved(saved{engine.Left, false})
		})
	}
}

func TestSeatIsHeldForThirtySecondsInAll(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		m := bob.Table().Match
		ann.Drop()
		pass(20 * time.Second)
		if stranger := f.enter("eve"); stranger.Table() != nil || m.Frame().Tick != 0 {
			f.Fatal("the seat was not held")
		}
		ann = f.enter("ann")
		if pass(resumeDelay + time.Second); ann.Table().Side != engine.Left || m.Frame().Tick == 0 {
			f.Fatal("the match did not go on")
		}
		ann.Drop()
		pass(6 * time.Second)
		f.expectSaved()
		pass(2 * time.Second)
		f.expectSaved(saved{engine.Right, true})
	})
}

func TestOnlyADeadLinkLosesItsSeatToANewOne(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, _ := f.annAgainst("bob")
		if f.enter("ann").Table() != nil {
			f.Error("a second window took a live seat")
		}
		ann.link.(*fakeLink).dead = true
		if f.enter("ann").Table() == nil || ann.Table() != nil {
			f.Error("the seat stayed with the dead link")
		}
	})
}

func TestRematchNeedsBothAndAnAbandonedPlayerRequeues(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		first := ann.Table().Match
		<-first.Done()
		if ann.Rematch(); ann.Table().Match != first {
			f.Fatal("one player started a rematch")
		}
		if bob.Rematch(); ann.Table().Match == first {
			f.Fatal("no rematch")
		}
		bob.Leave()
		cat := f.enter("cat")
		cat.Quick()
		pass(time.Second)
		if ann.Rematch(); cat.Table().Match == nil || cat.Table().Match != ann.Table().Match {
			f.Error("the two who were waiting did not meet")
		}
	})
}

func TestPrivateRoomSeatsThenWatchersWhoPlayNext(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob, cat := f.enter("ann"), f.enter("bob"), f.enter("cat")
		ann.Open(Standard(engine.Classic))
		if bob.Join("?????") == nil || bob.Join(ann.Table().Code) != nil || cat.Join(ann.Table().Code) != nil {
			f.Fatal("codes were not told apart")
		}
		if cat.Table().Side != engine.Nobody || len(f.Live()) != 0 {
			f.Fatal("the third should watch, unlisted")
		}
		bob.Leave()
		f.expectSaved(saved{engine.Left, true})
		if ann.Rematch(); cat.Table().Side != engine.Right {
			f.Error("the watcher did not get the free seat")
		}
		cat.Leave()
		f.expectSaved(saved{engine.Left, true}, saved{engine.Left, false})
	})
}

func TestPartyGoesOnWithoutALeaver(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.enter("ann"), f.enter("bob")
		ann.Open(Standard(engine.Party))
		if err := bob.Join(ann.Table().Code); err != nil || bob.Table().Match != nil {
			f.Fatal("a party of two should wait to be begun")
		}
		ann.Begin()
		bob.Leave()
		pass(2 * time.Second)
		f.expectSaved()
		if <-ann.Table().Match.Done(); len(f.saved) != 1 {
			f.Errorf("saved %+v", f.saved)
		}
	})
}

func TestShutdownCountsForNobody(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, _ := f.annAgainst("bob")
		f.Close()
		ann.Leave()
		f.expectSaved()
	})
}

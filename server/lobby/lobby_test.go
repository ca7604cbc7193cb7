package lobby

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/store"
)

type fakeLink struct{}

func (fakeLink) RoundTrip() time.Duration { return 0 }

type saved struct {
	winner engine.Side
	stakes store.Stakes
}

type fixture struct {
	*Lobby
	*testing.T
	whileSaving chan func() // for the next save to run
	savedMu     sync.Mutex
	saved       []saved
	history     []store.Played
}

// scenario runs on a fake clock, on which pass takes no real time.
func scenario(t *testing.T, play func(*fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{T: t, whileSaving: make(chan func(), 1)}
		f.Lobby = New(func(o match.Outcome, m store.Match) ([]store.Rating, error) {
			if len(f.whileSaving) > 0 {
				(<-f.whileSaving)()
			}
			f.savedMu.Lock()
			defer f.savedMu.Unlock()
			f.saved = append(f.saved, saved{o.Winner, m.Stakes})
			if m.Public != nil {
				f.history = append(f.history, *m.Public)
			}
			return nil, nil
		}, func() uint64 { return 1 }, slog.New(slog.DiscardHandler))
		defer f.Close()
		play(f)
	})
}

func playPoints(v *Visitor, points int) {
	for m := v.Table().Match; ; synctest.Sleep(time.Second / 10) {
		if frame := m.Frame(); frame.Score(engine.Left)+frame.Score(engine.Right) >= points {
			return
		}
	}
}

func (f *fixture) enter(name string) *Visitor {
	return f.Enter(Identity{Account: name, Token: name, Name: name, HasKey: name != ""}, fakeLink{}, func() {})
}

func (f *fixture) annAgainst(other string) (a, b *Visitor) {
	a = f.enter("ann")
	b = f.enter(other)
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
		playPoints(ann, 2)
		ann.Leave()
		synctest.Sleep(time.Minute)
		bob.Leave()
		f.expectSaved(saved{engine.Right, store.Rated})
		if len(f.rooms) != 0 {
			f.Error("the room is still open")
		}
	})
}

func TestWhatAMatchCountsFor(t *testing.T) {
	for name, c := range map[string]struct {
		other string
		play  func(f *fixture, ann, other *Visitor)
		want  store.Stakes
	}{
		"a forfeit at 0-0":   {"bob", leaveAfter(0), store.Unrated},
		"a forfeit at 1-0":   {"bob", leaveAfter(1), store.Unrated},
		"a later forfeit":    {"bob", leaveAfter(2), store.Rated},
		"a guest's forfeit":  {"", leaveAfter(2), store.Unrated},
		"both stand still":   {"bob", playOut(), store.Rated},
		"one stands still":   {"bob", playOut(engine.Left), store.Rated},
		"both play":          {"bob", playOut(engine.Left, engine.Right), store.Contested},
		"one never returns":  {"bob", dropAfterTwoPoints(false), store.Rated},
		"neither comes back": {"bob", dropAfterTwoPoints(true), store.Unrated},
	} {
		scenario(t, func(f *fixture) {
			ann, other := f.annAgainst(c.other)
			m := ann.Table().Match
			c.play(f, ann, other)
			<-m.Done()
			if len(f.saved) != 1 || f.saved[0].stakes != c.want {
				f.Errorf("%s: saved %+v, want stakes %d", name, f.saved, c.want)
			}
		})
	}
}

func leaveAfter(points int) func(*fixture, *Visitor, *Visitor) {
	return func(_ *fixture, ann, other *Visitor) {
		playPoints(ann, points)
		other.Leave()
	}
}

func playOut(moving ...engine.Side) func(*fixture, *Visitor, *Visitor) {
	return func(_ *fixture, ann, _ *Visitor) {
		for _, side := range moving {
			ann.Table().Match.Steer(side, engine.Input{Move: 1})
		}
	}
}

func dropAfterTwoPoints(both bool) func(*fixture, *Visitor, *Visitor) {
	return func(_ *fixture, ann, other *Visitor) {
		playPoints(ann, 2)
		other.Drop()
		synctest.Sleep(time.Second)
		if both {
			ann.Drop()
		}
	}
}

func TestOneKeyIsNotPairedWithItselfAndPlaysOneRatedMatchAtATime(t *testing.T) {
	scenario(t, func(f *fixture) {
		first, second := f.annAgainst("ann")
		if first.Table().Match != nil || second.Table().Match != nil {
			f.Fatal("a key was paired with itself")
		}
		bob, cat := f.enter("bob"), f.enter("cat")
		bob.Quick()
		cat.Quick()
		playPoints(cat, 2)
		cat.Leave()
		f.expectSaved(saved{engine.Left, store.Unrated})
		bob.Leave()
		f.expectSaved(saved{engine.Left, store.Unrated}, saved{engine.Left, store.Rated})
	})
}

func TestTwoHundredThrowawayKeysLiftNobodyPast1300(t *testing.T) {
	players, err := store.OpenPlayers(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer players.Close()
	scenario(t, func(f *fixture) {
		f.record = func(_ match.Outcome, m store.Match) ([]store.Rating, error) { return players.Record(m) }
		enter := func(name string) *Visitor {
			if _, err := players.Register(name, name, 1000); err != nil {
				f.Fatal(err)
			}
			v := f.enter(name)
			v.Quick()
			return v
		}
		for i := range 200 {
			farmer, throwaway := enter("farmer"), enter(fmt.Sprint("key", i))
			m := farmer.Table().Match
			if i%10 > 0 {
				playPoints(farmer, i%3)
				throwaway.Leave()
			}
			<-m.Done()
			farmer.Drop()
			throwaway.Drop()
		}
	})
	if best := players.Board(store.Ladder, "")[0]; best.Name != "farmer" || best.Rating > 1300 || best.Wins < 50 {
		t.Errorf("the top of the ladder is %+v", best)
	}
}

func TestWinnerWhoLeavesDuringTheSaveHasWon(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		watcher := f.enter("cat")
		_ = watcher.Join(ann.Table().Code)
		loser := ann
		f.whileSaving <- func() {
			if state := watcher.Table().State; state != Saving {
				f.Errorf("the room is in state %d", state)
			}
			winner := bob
			if frame := watcher.Table().Match.Frame(); frame.Score(engine.Left) > frame.Score(engine.Right) {
				winner = ann
				loser = bob
			}
			winner.Leave()
		}
		<-ann.Table().Match.Done()
		if table := loser.Table(); table.State != Done || table.Seats[0].Forfeited || table.Seats[1].Forfeited {
			f.Errorf("the loser sees %+v", table)
		}
	})
}

func TestCrashedMatchEndsAndItsPlayersCanPlayAgain(t *testing.T) {
	scenario(t, func(f *fixture) {
		f.whileSaving <- func() { panic("boom") }
		ann, bob := f.annAgainst("bob")
		crashed := ann.Table().Match
		<-crashed.Done()
		synctest.Wait()
		if ann.Table().State != Failed {
			f.Fatalf("the room is in state %d", ann.Table().State)
		}
		ann.Rematch()
		bob.Rematch()
		if table := ann.Table(); table.State != Playing || table.Match == crashed {
			f.Errorf("after a rematch: %+v", table)
		}
	})
}

// lockCheck is a log that finds out whether the lobby's lock can be taken while a line is written.
type lockCheck struct {
	lobby *Lobby
	lines atomic.Int32
}

func (c *lockCheck) Write(p []byte) (int, error) {
	c.lobby.Online()
	c.lines.Add(1)
	return len(p), nil
}

func TestNothingLogsUnderTheLock(t *testing.T) {
	scenario(t, func(f *fixture) {
		check := &lockCheck{lobby: f.Lobby}
		f.log = slog.New(slog.NewTextHandler(check, nil))
		ann, _ := f.annAgainst("bob")
		<-ann.Table().Match.Done()
		if check.lines.Load() != 2 {
			f.Errorf("%d lines", check.lines.Load())
		}
	})
}

func TestSeatIsHeldForThirtySecondsInAll(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		m := bob.Table().Match
		ann.Drop()
		synctest.Sleep(20 * time.Second)
		if stranger := f.enter("eve"); stranger.Table() != nil || m.Frame().Tick != 0 {
			f.Fatal("the seat was not held")
		}
		ann = f.enter("ann")
		synctest.Sleep(resumeDelay + time.Second)
		if ann.Table().Side != engine.Left || m.Frame().Tick == 0 {
			f.Fatal("the match did not go on")
		}
		ann.Drop()
		synctest.Sleep(6 * time.Second)
		f.expectSaved()
		synctest.Sleep(2 * time.Second)
		f.expectSaved(saved{engine.Right, store.Unrated})
	})
}

func TestSecondWindowIsOfferedNothingWhileTheFirstPlays(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, _ := f.annAgainst("bob")
		second := f.enter("ann")
		if second.Table() != nil || second.Offer().Kind != NoOffer {
			f.Error("a live seat was taken or offered")
		}
		ann.SetSilent(true)
		offer := second.Offer()
		ann.SetSilent(false)
		second.Answer(offer, true)
		if offer.Kind != HeldSeat || second.Table() != nil || ann.Table().Side != engine.Left {
			f.Errorf("the offer %+v outlasted the silence", offer)
		}
	})
}

func TestRematchNeedsBothAndAnAbandonedPlayerRequeues(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob := f.annAgainst("bob")
		first := ann.Table().Match
		<-first.Done()
		ann.Rematch()
		if ann.Table().Match != first {
			f.Fatal("one player started a rematch")
		}
		bob.Rematch()
		if ann.Table().Match == first {
			f.Fatal("no rematch")
		}
		bob.Leave()
		cat := f.enter("cat")
		cat.Quick()
		synctest.Sleep(time.Second)
		ann.Rematch()
		if cat.Table().Match == nil || cat.Table().Match != ann.Table().Match {
			f.Error("the two who were waiting did not meet")
		}
	})
}

func TestPrivateRoomSeatsThenWatchersWhoAreAskedToPlayNext(t *testing.T) {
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
		synctest.Wait()
		ann.Rematch()
		if cat.Table().Side != engine.Nobody || cat.Offer().Kind != FreeSeat {
			f.Fatalf("the watcher was not asked first: %+v", cat.Table())
		}
		cat.Answer(cat.Offer(), true)
		if cat.Table().Side != engine.Right || cat.Table().State != Playing {
			f.Error("the watcher did not get the free seat")
		}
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
		synctest.Sleep(2 * time.Second)
		f.expectSaved()
		<-ann.Table().Match.Done()
		if len(f.saved) != 1 {
			f.Errorf("saved %+v", f.saved)
		}
	})
}

func TestShutdownCountsForNobody(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, _ := f.annAgainst("bob")
		playPoints(ann, 2)
		f.Close()
		ann.Leave()
		f.expectSaved()
	})
}

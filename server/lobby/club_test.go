package lobby

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"pong/engine"
	"pong/store"
)

var toOne = FirstTo(engine.Classic, 1)

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// knockout starts one in which a player's rating falls with their number.
func (f *fixture) knockout(entrants int) (players []*Visitor, bracket func() *Bracket) {
	id := 0
	for i := range entrants {
		v := f.enter(fmt.Sprint("p", i))
		players = append(players, v)
		if i == 0 {
			id, _ = v.OpenKnockout(toOne, 2000)
		} else {
			f.must(v.SignUp(id, 2000-i))
		}
	}
	f.must(players[0].StartKnockout())
	return players, func() *Bracket {
		synctest.Sleep(time.Second)
		return f.News().Bracket(id)
	}
}

func TestKnockoutOfAnySizeHasByesForTheBestAndOneChampion(t *testing.T) {
	for entrants := FewestEntrants; entrants <= MostEntrants; entrants++ {
		scenario(t, func(f *fixture) {
			players, bracket := f.knockout(entrants)
			first := bracket().Rounds[0]
			if best := first[0].Players[0]; best.ID != "p0" {
				f.Fatalf("the first seed is %+v", best)
			}
			for _, tie := range first {
				if isBye := tie.Players[0].Seed <= 2*len(first)-entrants; isBye != (tie.Decision == Bye) {
					f.Fatalf("%d entrants: %+v", entrants, tie)
				}
			}
			for bracket().Stage != Finished {
				for _, v := range players {
					v.Answer(v.Offer(), true)
				}
			}
			if last := f.history[len(f.history)-1]; len(f.saved) != entrants-1 || last.Knockout != entrants || last.Winner.Name != bracket().Champion().Name {
				f.Errorf("%d entrants played %d matches, the last being %+v", entrants, len(f.saved), last)
			}
		})
	}
}

func TestBestTwoSeedsMeetInTheFinalWhenNobodyComes(t *testing.T) {
	scenario(t, func(f *fixture) {
		_, bracket := f.knockout(13)
		synctest.Sleep(4 * DefaultWalkoverTime)
		if final := bracket().Rounds[3][0]; final.Players[0].Seed != 1 || final.Players[1].Seed != 2 || f.history != nil {
			f.Errorf("%+v, and the history is %+v", final, f.history)
		}
	})
}

func TestWalkoverGoesToWhoeverIsReadyAndAPlaceOutlastsAConnection(t *testing.T) {
	scenario(t, func(f *fixture) {
		players, bracket := f.knockout(4)
		players[3].Ready()
		players[2].Ready()
		players[2].Drop()
		players[1].Ready()
		if players[1].Table() != nil {
			f.Fatal("a match began with someone who has gone")
		}
		back := f.enter("p2")
		back.Answer(back.Offer(), true)
		if table := back.Table(); table == nil || table.Title != "Semi-final" {
			f.Fatalf("the table is %+v", table)
		}
		synctest.Sleep(DefaultWalkoverTime)
		if tie := bracket().Rounds[0][0]; tie.Decision != Walkover || tie.Players[tie.Winner].ID != "p3" {
			f.Errorf("%+v", tie)
		}
	})
}

func TestTieWaitsForSomeoneWhoIsInAMatchAndAFinalWalkoverIsRecorded(t *testing.T) {
	scenario(t, func(f *fixture) {
		f.WalkoverTime = 10 * time.Second
		players, bracket := f.knockout(3)
		players[1].Quick()
		f.enter("bob").Quick()
		players[2].Ready()
		<-players[1].Table().Match.Done()
		synctest.Sleep(4 * time.Second)
		players[1].Ready()
		synctest.Sleep(time.Minute)
		if last := f.history[len(f.history)-1]; bracket().Rounds[0][1].Decision != Played || last.Knockout != 3 || !last.Forfeit {
			f.Errorf("%+v, and the history is %+v", bracket().Rounds, f.history)
		}
	})
}

func TestNextInLineCanStartAKnockoutOrPlayWhenOthersGo(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, bob, cat, dan := f.enter("ann"), f.enter("bob"), f.enter("cat"), f.enter("dan")
		id, _ := ann.OpenKnockout(toOne, 0)
		ann.OpenWinnerStays(toOne)
		for _, v := range []*Visitor{bob, cat, dan} {
			f.must(errors.Join(v.SignUp(id, 0), v.Join(ann.Table().Code)))
			v.JoinLine()
		}
		bob.Leave()
		ann.Leave()
		ann.Drop()
		synctest.Sleep(time.Second / 10)
		if table := dan.Table(); table == nil || table.Side != engine.Right {
			f.Errorf("the table is %+v", table)
		}
		f.must(bob.StartKnockout())
	})
}

func TestNobodyIsPulledOutOfAMatch(t *testing.T) {
	scenario(t, func(f *fixture) {
		players, _ := f.knockout(4)
		busy, cat := players[0], f.enter("cat")
		busy.Ready()
		busy.Quick()
		f.enter("bob").Quick()
		m := busy.Table().Match
		players[3].Ready()
		busy.Answer(busy.Offer(), true)
		busy.Answer(busy.Offer(), false)
		if busy.Challenge("cat", toOne) == nil {
			f.Fatal("a challenge was made from a match")
		}
		f.must(cat.Challenge("p0", toOne))
		busy.Answer(busy.Offer(), true)
		if busy.Table().Match != m || busy.Offer().Kind != Challenged {
			f.Fatalf("the table is %+v, and the offer %+v", busy.Table(), busy.Offer())
		}
		<-m.Done()
		busy.Answer(busy.Offer(), true)
		if table := cat.Table(); table.Match == nil || table.Seats[1].Name != "p0" {
			f.Errorf("the challenger's table is %+v", table)
		}
	})
}

func TestEveryWayThatAChallengeEndsIsToldToTheOtherSide(t *testing.T) {
	for want, end := range map[string]func(ann, bob *Visitor){
		"Declined by bob":            func(_, bob *Visitor) { bob.Answer(bob.Offer(), false) },
		"It is off, as bob has left": func(_, bob *Visitor) { bob.Drop() },
		"No answer from bob":         func(_, _ *Visitor) { synctest.Sleep(challengeTime) },
		"":                           func(ann, _ *Visitor) { ann.Drop() },
	} {
		scenario(t, func(f *fixture) {
			ann, bob := f.enter("ann"), f.enter("bob")
			f.must(ann.Challenge("bob", toOne))
			if err := f.enter("cat").Join(ann.Table().Code); !errors.Is(err, ErrNoRoom) {
				f.Errorf("a stranger who tried the seat got %v", err)
			}
			end(ann, bob)
			if got := strings.Join(ann.TakeNotices(), ""); got != want || ann.Table() != nil || bob.Offer().Kind != NoOffer || len(f.rooms) > 0 {
				f.Errorf("%q: told %q, with an offer of %+v", want, got, bob.Offer())
			}
		})
	}
}

func TestWinnerStaysOnAndTheLoserGoesToTheBackOfTheLine(t *testing.T) {
	scenario(t, func(f *fixture) {
		people := map[string]*Visitor{"ann": f.enter("ann")}
		people["ann"].OpenWinnerStays(toOne)
		for _, name := range []string{"bob", "cat", "eve", "dan"} {
			v := f.enter(name)
			people[name] = v
			f.must(v.Join(people["ann"].Table().Code))
			v.Answer(v.Offer(), name != "eve")
		}
		line := []string{"cat", "dan"}
		for played := range 5 {
			table := people["eve"].Table()
			if strings.Join(table.Line, " ") != strings.Join(line, " ") || table.Side != engine.Nobody {
				f.Fatalf("the line is %v, want %v", table.Line, line)
			}
			<-table.Match.Done()
			winner := f.saved[played].winner
			people[table.Seats[winner].Name].Rematch()
			if seats := people["eve"].Table().Seats; seats[0].Name != table.Seats[winner].Name || seats[1].Name != line[0] {
				f.Fatalf("the seats are %+v", seats)
			}
			line = append(line[1:], table.Seats[winner.Opposite()].Name)
		}
		if f.history != nil || len(f.News().Live) > 0 {
			f.Error("a private room was made public")
		}
	})
}

func TestWinnerWhoHasWalkedAwayDoesNotHoldUpTheLine(t *testing.T) {
	scenario(t, func(f *fixture) {
		people := map[string]*Visitor{"ann": f.enter("ann"), "bob": f.enter("bob"), "cat": f.enter("cat")}
		people["ann"].OpenWinnerStays(toOne)
		code := people["ann"].Table().Code
		f.must(people["bob"].Join(code))
		first := people["ann"].Table()
		<-first.Match.Done()
		winner, loser := first.Seats[f.saved[0].winner].Name, first.Seats[f.saved[0].winner.Opposite()].Name
		synctest.Sleep(2 * lineWait) // Nobody is waiting yet.
		f.must(people["cat"].Join(code))
		people["cat"].JoinLine()
		synctest.Sleep(lineWait - time.Second)
		if table := people[winner].Table(); table.Match != first.Match || table.Side == engine.Nobody {
			f.Fatal("the winner was given no time")
		}
		synctest.Sleep(time.Second)
		table := people[winner].Table()
		if table.State != Playing || table.Side != engine.Nobody || table.Seats[0].Name != "cat" || table.Seats[1].Name != loser {
			f.Errorf("the winner sees %+v", table)
		}
	})
}

func TestANewcomerIsInTheFirstNewsThatTheyRead(t *testing.T) {
	scenario(t, func(f *fixture) {
		f.enter("ann")
		synctest.Sleep(turnTime / 2)
		f.enter("bob")
		if people := f.News().People; len(people) != 2 {
			f.Errorf("the news has %v", people)
		}
	})
}

func TestOneArrivalWakesAThousandScreensAFewAtATimeAndThenNone(t *testing.T) {
	scenario(t, func(f *fixture) {
		var wakes atomic.Int64
		for i := range 1000 {
			f.Enter(Identity{Name: fmt.Sprint(i)}, fakeLink{}, func() { wakes.Add(1) }).FollowNews(true)
		}
		synctest.Sleep(time.Minute)
		wakes.Store(0)
		f.enter("ann")
		synctest.Sleep(turnTime / 2)
		if wakes.Load() != readersPerTurn {
			f.Errorf("%d woke at once", wakes.Load())
		}
		synctest.Sleep(time.Hour)
		if wakes.Load() != 1000 || len(f.News().People) != 1001 {
			f.Errorf("%d wakes in all", wakes.Load())
		}
	})
}

func TestChatIsPlainLimitedAndTakenBackOnABan(t *testing.T) {
	scenario(t, func(f *fixture) {
		ann, shared := f.enter("ann"), rate.NewLimiter(rate.Inf, 0)
		for range 5 {
			f.must(ann.Tell("hi\x1b[2J\u202e"+strings.Repeat("x", 500), shared))
		}
		if err := f.enter("ann").Tell("more", shared); !errors.Is(err, ErrTooFast) {
			f.Errorf("a sixth line, from another window, got %v", err)
		}
		if text := f.Chat()[0].Text; !strings.HasPrefix(text, "hi[2Jx") || len(text) != ChatWidth {
			f.Errorf("%q", text)
		}
		for i := range 200 {
			f.must(f.enter(fmt.Sprint(i%2*i)).Tell("hello", rate.NewLimiter(rate.Inf, 0)))
			synctest.Sleep(2 * time.Second)
		}
		f.Forget("0")
		if len(f.Chat()) != keptLines/2 {
			f.Errorf("%d lines are left", len(f.Chat()))
		}
	})
}

func TestOnlyClassicMatchesOfSomeLengthAreRated(t *testing.T) {
	if !IsRated(FirstTo(engine.Classic, 5)) || IsRated(FirstTo(engine.Classic, 3)) || IsRated(FirstTo(engine.Arcade, 7)) {
		t.Error("the wrong ones are")
	}
	scenario(t, func(f *fixture) {
		ann, bob := f.enter("ann"), f.enter("bob")
		f.must(ann.Challenge("bob", FirstTo(engine.Classic, 11)))
		f.must(bob.Challenge("ann", FirstTo(engine.Classic, 11)))
		<-ann.Table().Match.Done()
		if f.saved[0].stakes != store.Rated || f.history[0].Winner.Score != 11 {
			f.Errorf("%+v, %+v", f.saved, f.history)
		}
	})
}

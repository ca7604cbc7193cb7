package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/engine/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func outcome() match.Outcome {
	rules := engine.Classic.Rules(engine.Standard())
	recorder := replay.NewRecorder(replay.NewHeader(&rules, [4]string{}))
	recorder.Add(engine.New(rules, 1).Snapshot)
	return match.Outcome{Replay: must(recorder.Replay())}
}

func versus(points, against int) Result {
	return Result{Mode: engine.Classic, People: 1, Level: cpu.Hard, Won: points > against, For: points, Against: against}
}

func local(dir string) *Profile { return OpenLocal(dir, func(string) {}).Profile }

func TestRecordsSumUpResults(t *testing.T) {
	rs := newRecords()
	var streaks []bool
	for _, r := range []Result{versus(7, 1), versus(7, 6), versus(2, 7), versus(7, 0)} {
		streaks = append(streaks, rs.add(r).Streak)
	}
	if rs.AgainstCPU[engine.Classic][cpu.Hard] != (Tally{3, 1}) || rs.Streak != 1 || rs.BestStreak != 2 ||
		!slices.Equal(rs.Form, []int{6, 1, -5, 7}) || !slices.Equal(streaks, []bool{false, true, false, false}) {
		t.Errorf("%+v, new best streaks %v", rs, streaks)
	}
	var ranks []int
	for _, seconds := range []float64{5, 9, 7, 7, 20, 21, 22, 23, 24, 25, 1, 6} {
		ranks = append(ranks, rs.add(Result{Mode: engine.Solo, Seconds: seconds, Daily: "2027-01-02"}).SoloRank)
	}
	if !slices.Equal(ranks, []int{1, 1, 2, 3, 1, 1, 1, 1, 1, 1, 0, 10}) || len(rs.Solo) != 10 || rs.Daily.Tries != 12 || rs.Daily.Seconds != 25 {
		t.Errorf("ranks %v, daily %+v", ranks, rs.Daily)
	}
}

func TestGamesEndingAtOnceAreAllKept(t *testing.T) {
	dir := t.TempDir()
	var games sync.WaitGroup
	for range 8 {
		games.Go(func() {
			l := OpenLocal(dir, func(notice string) { t.Error(notice) })
			defer l.Close()
			if _, err := l.Add(versus(7, 0), outcome(), 0); err != nil && !errors.Is(err, ErrDelayed) {
				t.Error(err)
			}
		})
	}
	games.Wait()
	if got := must(local(dir).Records()).Games; got != 8 {
		t.Errorf("%d games", got)
	}
}

func TestLatestFiftyReplaysAndMarkedOnesAreKept(t *testing.T) {
	p := local(t.TempDir())
	for i := range 53 {
		if added := must(p.Add(versus(7, 0), outcome(), 0)); i == 1 {
			check(t, p.Keep(added.Replay, true))
		}
	}
	for id, want := range map[uint64]error{1: ErrNoReplay, 2: nil, 3: ErrNoReplay, 4: nil, 53: nil} {
		if _, err := p.Replay(id); !errors.Is(err, want) {
			t.Errorf("replay %d: %v", id, err)
		}
	}
	if list := must(p.Recordings()); len(list) != 51 || list[0].ID != 53 {
		t.Errorf("%d listed", len(list))
	}
}

func TestNewerStoreIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	p, path := local(dir), filepath.Join(dir, "records.db")
	check(t, p.db.update(func(t tx) error { return t.bucket(metaBucket).Put([]byte(versionKey), []byte("3")) }))
	before := must(os.ReadFile(path))
	if _, err := p.Add(versus(7, 0), outcome(), 0); err == nil || !strings.Contains(err.Error(), "newer pong") {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file changed")
	}
}

func TestLatestUnfinishedMatchesAreKeptAndAContinuedOneIsReplaced(t *testing.T) {
	p := local(t.TempDir())
	at := func(id uint64, score int) Unfinished {
		return Unfinished{ID: id, Setup: match.NewSetup(engine.Classic, engine.Standard()), Conceded: [engine.Sides]int{score}}
	}
	for id := range uint64(7) {
		check(t, p.SaveUnfinished(at(id+1, 0)))
	}
	check(t, p.SaveUnfinished(at(4, 9)))
	must(p.Add(versus(7, 0), outcome(), 6))
	if got, want := must(p.Unfinished()), []Unfinished{at(4, 9), at(7, 0), at(5, 0), at(3, 0)}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

// counting is a database that counts its commits.
type counting struct {
	database
	commits int
}

func (c *counting) update(work func(tx) error) error {
	c.commits++
	return c.database.update(work)
}

func TestContinuedMatchIsCountedOnceInOneTransaction(t *testing.T) {
	p := local(t.TempDir())
	check(t, p.SaveUnfinished(Unfinished{}))
	match := must(p.Unfinished())[0]
	db := &counting{database: p.db}
	p.db = db
	must(p.Add(versus(7, 0), outcome(), match.ID))
	if db.commits != 1 {
		t.Errorf("%d commits", db.commits)
	}
	if _, err := p.Add(versus(7, 0), outcome(), match.ID); !errors.Is(err, ErrAlreadyCounted) {
		t.Errorf("the second window got %v", err)
	}
	check(t, p.SaveUnfinished(match))
	if games, left := must(p.Records()).Games, must(p.Unfinished()); games != 1 || len(left) != 0 {
		t.Errorf("%d games, and %+v to continue", games, left)
	}
}

func TestEachDateOfTheDailyIsKept(t *testing.T) {
	rs := newRecords()
	for _, date := range []string{"2027-01-04", "2027-01-05", "2027-01-04"} {
		rs.add(Result{Mode: engine.Solo, Seconds: 5, Daily: date})
	}
	if rs.Dailies["2027-01-04"].Tries != 2 || rs.Daily != (Daily{Date: "2027-01-05", Tries: 1, Seconds: 5}) {
		t.Errorf("%+v, latest %+v", rs.Dailies, rs.Daily)
	}
}

func TestOnlyStandardGamesMakeRecords(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*match.Outcome)
		ranked bool
	}{
		"standard":     {func(*match.Outcome) {}, true},
		"to 3":         {func(o *match.Outcome) { o.Tuning.WinScore = 3 }, true},
		"to 2":         {func(o *match.Outcome) { o.Tuning.WinScore = 2 }, false},
		"slow ball":    {func(o *match.Outcome) { o.Tuning.BallSpeed = 0.25 }, false},
		"long paddles": {func(o *match.Outcome) { o.Tuning.PaddleSize = 2 }, false},
		"slow CPU":     {func(o *match.Outcome) { o.CPUSpeed = 0.25 }, false},
	} {
		o := match.Outcome{Mode: engine.Classic, Tuning: engine.Standard(), People: 1, Level: cpu.Expert, CPUSpeed: 1}
		o.Final.LongestRally = 9
		c.change(&o)
		o.Rules = o.Mode.Rules(o.Tuning)
		rs := newRecords()
		rs.add(NewResult(o, engine.Left))
		made := []bool{rs.Streak > 0, rs.LongestRally > 0, len(rs.AgainstCPU) > 0}
		if rs.Games != 1 || slices.Contains(made, !c.ranked) {
			t.Errorf("%s: %+v", name, rs)
		}
	}
}

func TestBusyFileIsTriedAgainInOrder(t *testing.T) {
	l := OpenLocal(t.TempDir(), func(notice string) { t.Error(notice) })
	must(l.Add(versus(7, 1), outcome(), 0))
	other := must(openFile(l.path(), false, 0))
	for against := 2; against <= 3; against++ {
		if _, err := l.Add(versus(7, against), outcome(), 0); !errors.Is(err, ErrDelayed) {
			t.Errorf("got %v", err)
		}
	}
	check(t, other.Close())
	l.Close()
	if form := must(l.Records()).Form; !slices.Equal(form, []int{6, 5, 4}) {
		t.Errorf("form %v", form)
	}
}

func TestStopWaitsUntilTheFileIsUnlocked(t *testing.T) {
	l := OpenLocal(t.TempDir(), func(string) {})
	var stopping sync.WaitGroup
	check(t, l.update(func(tx) error {
		stopping.Go(func() {
			l.WhileUnlocked(func() {
				if db, err := openFile(l.path(), false, time.Nanosecond); err != nil || db.Close() != nil {
					t.Errorf("stopped with the file locked: %v", err)
				}
			})
		})
		runtime.Gosched()
		return nil
	}))
	stopping.Wait()
}

func BenchmarkAmong100000Results(b *testing.B) {
	p := local(b.TempDir())
	check(b, p.change(func(t tx, state *player) error {
		t.bucket(resultsBucket).FillPercent = 1
		for id := range uint64(100_000) {
			state.Records.add(versus(7, 0))
			check(b, t.putJSON(resultsBucket, resultKey(id+1), versus(7, 0)))
		}
		return nil
	}))
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			must(p.Records())
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			must(p.Add(versus(7, 0), outcome(), 0))
		}
	})
}

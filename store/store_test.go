package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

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
	return Result{Setup: match.Setup{Mode: engine.Classic, People: 1, Level: cpu.Hard}, Won: points > against, For: points, Against: against}
}

func local(dir string) *Profile { return Local(dir, func(string) {}) }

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
		ranks = append(ranks, rs.add(Result{Setup: match.Setup{Mode: engine.Solo}, Seconds: seconds, Daily: "2027-01-02"}).SoloRank)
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
			if _, err := local(dir).Add(versus(7, 0), outcome()); err != nil {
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
		if added := must(p.Add(versus(7, 0), outcome())); i == 1 {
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

func TestDamagedStoreIsSetAsideWhole(t *testing.T) {
	page := os.Getpagesize()
	for name, damage := range map[string]func([]byte) []byte{
		"text":      func([]byte) []byte { return []byte("not a database") },
		"truncated": func(b []byte) []byte { return b[:2*page+100] },
		"scrambled": func(b []byte) []byte {
			_, _ = rand.NewChaCha8([32]byte{}).Read(b[2*page:])
			return b
		},
		"bad value": func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(`{"records"`), []byte(`!"records"`)) },
	} {
		dir, notice := t.TempDir(), ""
		p, path := Local(dir, func(text string) { notice = text }), filepath.Join(dir, "records.db")
		must(p.Add(versus(7, 0), outcome()))
		damaged := damage(must(os.ReadFile(path)))
		check(t, os.WriteFile(path, damaged, 0o600))

		must(p.Add(versus(0, 7), outcome()))
		aside := must(filepath.Glob(path + ".damaged-*"))
		if len(aside) != 1 || !bytes.Equal(must(os.ReadFile(aside[0])), damaged) || !strings.Contains(notice, aside[0]) {
			t.Errorf("%s: set aside as %v, with the notice %q", name, aside, notice)
		}
		if got := must(p.Records()); got.Games != 1 || got.Form[0] != -7 {
			t.Errorf("%s: the new store has %+v", name, got)
		}
	}
}

func TestNewerStoreIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	p, path := local(dir), filepath.Join(dir, "records.db")
	check(t, p.db.update(func(t tx) error { return t.put(metaBucket, []byte("version"), formatVersion+1) }))
	before := must(os.ReadFile(path))
	if _, err := p.Add(versus(7, 0), outcome()); err == nil || !strings.Contains(err.Error(), "newer pong") {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file changed")
	}
}

func openPlayers(t *testing.T) *Players {
	t.Helper()
	ps := must(OpenPlayers(t.TempDir()))
	t.Cleanup(func() { check(t, ps.Close()) })
	return ps
}

func TestNobodyElseCanTakeAName(t *testing.T) {
	ps := openPlayers(t)
	if first, second := must(ps.Register("a", "Ann", 2)), must(ps.Register("b", "ann", 2)); first != "Ann" || second != "player2" {
		t.Errorf("registered as %q and %q", first, second)
	}
	for _, lookalike := range []string{"ANN", "A nn", "Ａｎｎ", "Änn", "Ann\u200d", "Ann\u3164", "guest-1", "CPU", "..."} {
		if err := ps.Rename("b", lookalike); !errors.Is(err, ErrNameTaken) {
			t.Errorf("%q: %v", lookalike, err)
		}
	}
	check(t, ps.Rename("a", "Anna"))
	check(t, ps.Rename("b", "Ann"))
	if _, err := ps.Register("c", "third", 2); !errors.Is(err, ErrFull) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestRatedMatchesMoveEloAndHeadToHead(t *testing.T) {
	ps := openPlayers(t)
	must(ps.Register("a", "ann", 9))
	must(ps.Register("b", "bob", 9))
	entries := []Entry{{"a", versus(3, 7)}, {"b", versus(7, 3)}}
	must(ps.Record(entries, true))
	must(ps.Record(entries, false))
	if got, want := must(ps.Record(entries, true)), []Rating{{1169, -15, Tally{0, 2}}, {1231, 15, Tally{2, 0}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("ratings %+v", got)
	}
	if got, want := must(ps.Leaderboard(10)), []Standing{{"bob", 1231, Tally{2, 0}}, {"ann", 1169, Tally{0, 2}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("leaderboard %+v", got)
	}
}

func TestLatestUnfinishedMatchesAreKeptAndAContinuedOneIsReplaced(t *testing.T) {
	p := local(t.TempDir())
	at := func(score int) *Unfinished { return &Unfinished{Conceded: [engine.Sides]int{score}} }
	for score := range 7 {
		check(t, p.ReplaceUnfinished(nil, at(score)))
	}
	check(t, p.ReplaceUnfinished(at(3), at(9)))
	check(t, p.ReplaceUnfinished(at(5), nil))
	if got, want := must(p.Unfinished()), []Unfinished{*at(9), *at(6), *at(4), *at(2)}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFormat1SamplesStillOpenWhole(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	p := local(dir)
	r, replays := must(p.Records()), must(p.Recordings())
	if r.Games != 2 || r.AgainstCPU[engine.Classic][cpu.Hard].Wins != 1 || r.Solo[0].Seconds != 90.5 || r.Daily.Tries != 1 ||
		!replays[1].Kept || len(must(p.Replay(1)).Rallies) != 1 || must(p.Unfinished())[0].Conceded[engine.Right] != 5 {
		t.Errorf("records %+v, replays %+v", r, replays)
	}

	ps := must(OpenPlayers(dir))
	defer ps.Close()
	rating := must(ps.Record([]Entry{{"a", versus(7, 0)}, {"b", versus(0, 7)}}, true))[0]
	if rating != (Rating{1231, 15, Tally{2, 0}}) || len(must(ps.Leaderboard(9))) != 2 ||
		must(ps.Profile("a").Settings())["theme"] != "space" || !errors.Is(ps.Rename("b", "left"), ErrNameTaken) {
		t.Errorf("rating %+v", rating)
	}
}

func BenchmarkRecordsAmong100000Results(b *testing.B) {
	p := local(b.TempDir())
	check(b, p.change(func(t tx, state *player) error {
		for id := range uint64(100_000) {
			state.Records.add(versus(7, 0))
			check(b, t.put(resultsBucket, resultKey(id+1), versus(7, 0)))
		}
		return nil
	}))
	for b.Loop() {
		must(p.Records())
	}
}

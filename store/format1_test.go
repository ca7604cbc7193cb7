package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"testing"

	bolt "go.etcd.io/bbolt"

	"pong/engine"
	"pong/engine/cpu"
)

func format1(t testing.TB) (dir string) {
	t.Helper()
	dir = t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	return dir
}

func TestFormat1RecordsAreTheSameBeforeAndAfterMigration(t *testing.T) {
	l := OpenLocal(format1(t), func(notice string) { t.Error(notice) })
	before := must(l.read())
	r := before.Records
	if r.Games != 2 || r.AgainstCPU[engine.Classic][cpu.Hard].Wins != 1 || r.Solo[0].Seconds != 90.5 || r.Dailies[r.Daily.Date].Tries != 1 ||
		!before.Replays[0].Kept || before.Unfinished[0].Conceded[engine.Right] != 5 || before.Unfinished[0].ID == 0 {
		t.Errorf("read %+v", before)
	}
	replayBefore := must(l.Replay(1))

	check(t, l.update(func(migrated tx) error {
		if migrated.version != formatVersion {
			t.Errorf("format %d", migrated.version)
		}
		return nil
	}))
	if after := must(l.read()); !reflect.DeepEqual(after, before) || !reflect.DeepEqual(must(l.Replay(1)), replayBefore) {
		t.Errorf("after migration: %+v", after)
	}
	must(l.Add(versus(7, 0), outcome(), before.Unfinished[0].ID))
	if left := must(l.Unfinished()); len(left) != len(before.Unfinished)-1 {
		t.Errorf("still to continue: %+v", left)
	}
}

func TestFormat1LadderKeepsItsRatingsAndEvenNamesThatNowClash(t *testing.T) {
	dir := format1(t)
	db := must(openFile(serverPath(dir), false, 0))
	check(t, db.Update(func(old *bolt.Tx) error {
		// It has a Cyrillic е, which format 1 allowed.
		lookalike := must(json.Marshal(player{Records: newRecords(), Name: "l\u0435ft", Rating: 1500, Rated: Tally{9, 1}}))
		return old.Bucket([]byte(playersBucket)).Put([]byte("c"), lookalike)
	}))
	check(t, db.Close())

	ps := openPlayers(t, dir)
	rating := must(ps.Record(Match{Entries: []Entry{{"a", versus(7, 0)}, {"b", versus(0, 7)}}, Stakes: Rated}))[0]
	board := ps.Board(Ladder, "")
	if rating != (Rating{1231, 15, Tally{2, 0}, false}) || len(board) != 3 || standings(board[:1]) != "l\u0435ft 1500 {9 1}; " {
		t.Errorf("rating %+v, leaderboard %+v", rating, board)
	}
	if _, err := ps.Rename("b", "left"); !errors.Is(err, ErrNameTaken) || must(ps.Profile("a").Settings())["theme"] != "space" {
		t.Errorf("renaming gave %v", err)
	}
}

func TestChangedKeyInFormat1IsNoticedAndTheResultsRebuildTheSummary(t *testing.T) {
	notice := ""
	l := OpenLocal(format1(t), func(text string) { notice = text })
	want := must(l.Records())
	file := must(os.ReadFile(l.path()))
	check(t, os.WriteFile(l.path(), bytes.ReplaceAll(file, []byte(`local{`), []byte(`mocal{`)), 0o600))
	if got := must(l.Records()); notice == "" || !reflect.DeepEqual(got, want) {
		t.Errorf("notice %q, records %+v, want %+v", notice, got, want)
	}
}

// bbolt writes a commit's pages and then its header, so a kill leaves some of the pages under the old header.
func TestMigrationSurvivesAKillAtAnyPage(t *testing.T) {
	l := OpenLocal(format1(t), func(notice string) { t.Error(notice) })
	want, old := must(l.read()), must(os.ReadFile(l.path()))
	check(t, l.update(func(tx) error { return nil }))
	migrated := must(os.ReadFile(l.path()))

	const page = 4096 // in the sample
	for written := 2 * page; written <= len(migrated); written += page {
		killed := make([]byte, len(migrated))
		copy(killed, old)
		copy(killed[2*page:], migrated[2*page:written])
		check(t, os.WriteFile(l.path(), killed, 0o600))
		check(t, l.update(func(tx) error { return nil }))
		if got := must(l.read()); !reflect.DeepEqual(got, want) {
			t.Fatalf("killed after %d bytes: %+v", written, got)
		}
	}
}

func BenchmarkMigrate100000Results(b *testing.B) {
	result := versus(7, 0)
	for b.Loop() {
		b.StopTimer()
		l := OpenLocal(format1(b), func(notice string) { b.Error(notice) })
		db := must(openFile(l.path(), false, 0))
		check(b, db.Update(func(old *bolt.Tx) (err error) {
			for result.ID = 3; result.ID <= 100_000 && err == nil; result.ID++ {
				err = old.Bucket([]byte(resultsBucket)).Put(resultKey(result.ID), must(json.Marshal(result)))
			}
			return err
		}))
		check(b, db.Close())
		b.StartTimer()
		check(b, l.update(func(tx) error { return nil }))
	}
}

package store

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
)

const sampleGames = 60 // enough for the results to need a branch page

// sample returns a healthy store whose second replay is marked to be kept.
func sample(t testing.TB) []byte {
	t.Helper()
	dir := t.TempDir()
	p := local(dir)
	for i := range sampleGames {
		must(p.Add(versus(7, i%7), outcome(), 0))
		if i == 1 {
			check(t, p.Keep(2, true))
		}
	}
	return must(os.ReadFile(filepath.Join(dir, "records.db")))
}

func readerOf(file []byte) *pageReader {
	return newPageReader(bytes.NewReader(file), int64(len(file)))
}

// pagesOf returns the file's free list, its root and the root of its results.
func pagesOf(file []byte) (freeList, root, results []byte) {
	h, buckets := readerOf(file).buckets()
	at := func(id uint64) []byte { return file[id*h.pageSize:][:h.pageSize] }
	return at(h.freeList), at(h.root), at(native.Uint64(buckets[resultsBucket].value))
}

func replacing(old, replacement string) func([]byte) []byte {
	return func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(old), []byte(replacement)) }
}

func TestDamageIsSaidAndWhatStillReadsIsCarriedOver(t *testing.T) {
	healthy, page := sample(t), os.Getpagesize()
	for name, c := range map[string]struct {
		damage  func([]byte) []byte
		carried bool
	}{
		"text":  {func([]byte) []byte { return []byte("not a database") }, false},
		"empty": {func([]byte) []byte { return nil }, false},
		"scrambled": {func(b []byte) []byte {
			_, _ = rand.NewChaCha8([32]byte{}).Read(b[2*page:])
			return b
		}, false},
		"cut short":      {func(b []byte) []byte { return b[:2*page+100] }, false},
		"broken JSON":    {replacing(`{"records"`, `!"records"`), true},
		"changed digit":  {replacing(`"games":60`, `"games":61`), true},
		"changed key":    {replacing(`local{"records"`, `locam{"records"`), true},
		"changed bucket": {replacing("players", "playerr"), true},
		"first header": {func(b []byte) []byte {
			clear(b[:page])
			return b
		}, true},
		"second header": {func(b []byte) []byte {
			clear(b[page : 2*page])
			return b
		}, true},
		"free list": {func(b []byte) []byte {
			freeList, _, _ := pagesOf(b)
			clear(freeList)
			return b
		}, true},
		"root page": {func(b []byte) []byte {
			_, root, _ := pagesOf(b)
			clear(root)
			return b
		}, true},
		"branch that points at itself": {func(b []byte) []byte {
			_, _, results := pagesOf(b)
			for i := range int(native.Uint16(results[10:])) {
				copy(results[pageHeaderSize+i*elementSize+8:], results[:8])
			}
			return b
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			notice := ""
			l := OpenLocal(t.TempDir(), func(text string) { notice = text })
			damaged := c.damage(bytes.Clone(healthy))
			check(t, os.WriteFile(l.path(), damaged, 0o600))

			must(l.Add(versus(0, 7), outcome(), 0))
			aside := must(filepath.Glob(l.path() + ".damaged-*"))
			if len(aside) != 1 || !bytes.Equal(must(os.ReadFile(aside[0])), damaged) || !strings.Contains(notice, aside[0]) {
				t.Fatalf("set aside as %v, with the notice %q", aside, notice)
			}
			want := Tally{Losses: 1}
			if c.carried {
				want.Wins = sampleGames
				must(l.Replay(2))
			}
			if got := must(l.Records()); got.Games != want.Wins+1 || got.AgainstCPU["classic"]["hard"] != want {
				t.Errorf("the new store has %+v", got)
			}
		})
	}
}

// failing is a disk that fails from its nth read on.
type failing struct {
	io.ReaderAt
	readsLeft int
}

func (f *failing) ReadAt(p []byte, offset int64) (int, error) {
	f.readsLeft--
	if f.readsLeft < 0 {
		return 0, syscall.EIO
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestFailedReadIsNeverDamage(t *testing.T) {
	healthy := sample(t)
	for reads := 0; ; reads++ {
		disk := &failing{bytes.NewReader(healthy), reads}
		err := inspect(newPageReader(disk, int64(len(healthy))), allBuckets())
		if err == nil && reads > 5 {
			return
		}
		if !errors.Is(err, syscall.EIO) {
			t.Fatalf("failing after %d reads: %v", reads, err)
		}
	}
}

func TestOurOwnPanicIsNeverDamage(t *testing.T) {
	l := OpenLocal(t.TempDir(), func(notice string) { t.Error(notice) })
	must(l.Add(versus(7, 0), outcome(), 0))
	err := l.update(func(tx) error { panic("boom") })
	if games := must(l.Records()).Games; err == nil || !strings.Contains(err.Error(), "boom") || games != 1 {
		t.Errorf("got %v, and then %d games", err, games)
	}
}

func TestEveryFlippedBitIsNoticedOrHarmless(t *testing.T) {
	healthy, rng := sample(t), rand.New(rand.NewPCG(1, 1))
	l := OpenLocal(t.TempDir(), func(string) {})
	read := func(file []byte) (player, error) {
		check(t, os.WriteFile(l.path(), file, 0o600))
		return l.read()
	}
	want := must(read(healthy))
	for range 1500 {
		file := bytes.Clone(healthy)
		// The start of a page is its structure, which checksums do not cover.
		at := rng.IntN(len(file)/4096)*4096 + rng.IntN([]int{32, 256, 4096}[rng.IntN(3)])
		file[at] ^= 1 << rng.IntN(8)
		if inspect(readerOf(file), allBuckets()) != nil {
			continue
		}
		if got, err := read(file); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("byte %d passed inspection, and then: %v", at, err)
		}
	}
}

func TestDamagedServerStoreIsRefusedUntilRepaired(t *testing.T) {
	for name, c := range map[string]struct {
		damage func([]byte) []byte
		ann    string
	}{
		"empty":         {func([]byte) []byte { return nil }, ""},
		"changed digit": {replacing(`"bob","rating":1200`, `"bob","rating":1900`), "ann"},
	} {
		dir := t.TempDir()
		ps := must(OpenPlayers(dir))
		must(ps.Register("a", "ann", 9))
		must(ps.Register("b", "bob", 9))
		check(t, ps.Close())
		damaged := c.damage(must(os.ReadFile(serverPath(dir))))
		check(t, os.WriteFile(serverPath(dir), damaged, 0o600))

		_, err := OpenPlayers(dir)
		if _, named := errors.AsType[*DamageError](err); !named || !bytes.Equal(must(os.ReadFile(serverPath(dir))), damaged) {
			t.Fatalf("%s: got %v", name, err)
		}
		must(RepairPlayers(dir))
		if got := openPlayers(t, dir).Card("a").Name; got != c.ann {
			t.Errorf("%s: ann is %q", name, got)
		}
	}
}

func FuzzInspect(f *testing.F) {
	healthy := sample(f)
	f.Add(uint16(2), uint8(16), []byte{0xff})
	f.Fuzz(func(t *testing.T, page uint16, offset uint8, patch []byte) {
		file := bytes.Clone(healthy)
		copy(file[(int(page)*4096+int(offset))%len(file):], patch)
		_ = inspect(readerOf(file), allBuckets())
		var found remains
		check(t, found.gather(readerOf(file)))
		if len(found.results) > sampleGames {
			t.Errorf("found %d results", len(found.results))
		}
	})
}

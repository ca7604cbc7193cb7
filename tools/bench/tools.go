//go:build linux

package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
	"pong/engine/replay"
	"pong/store"
)

// record plays CPUs for about the given time.
func (b *bench) record(length time.Duration) (*replay.Replay, error) {
	setup := match.NewSetup(engine.Arcade, engine.Tuning{BallSpeed: 1, PaddleSize: 1, WinScore: 99})
	setup.Level = cpu.Expert
	config := setup.Config(b.seed)
	recorder := replay.NewRecorder(replay.NewHeader(&setup.Rules, config.Names()))
	config.Observe = func(s *engine.State) {
		if s.Tick%replay.Interval == 0 && s.Tick.Duration() <= length {
			recorder.Add(s.Snapshot)
		}
	}
	match.Run(config)
	return recorder.Replay()
}

// fillStore adds 60 games as the game would, then results up to 100,000 in one transaction.
func fillStore(dir string, r *replay.Replay) error {
	outcome := match.Outcome{Setup: match.NewSetup(engine.Arcade, engine.Standard()), Replay: r}
	outcome.People = 1
	result := store.NewResult(outcome, engine.Left)
	for range 60 {
		if _, err := store.OpenLocal(dir, func(string) {}).Add(result, outcome, 0); err != nil {
			return err
		}
	}
	db, err := bolt.Open(filepath.Join(dir, "records.db"), 0o600, nil)
	if err != nil {
		return err
	}
	return errors.Join(db.Update(func(tx *bolt.Tx) error {
		value, err := json.Marshal(result)
		for id := uint64(61); id <= 100_000 && err == nil; id++ {
			key := binary.BigEndian.AppendUint64(nil, id)
			checksum := crc32.ChecksumIEEE(slices.Concat(key, value))
			err = tx.Bucket([]byte("results")).Put(key, binary.BigEndian.AppendUint32(slices.Clip(value), checksum))
		}
		return err
	}), db.Close())
}

// tools times what is not play: records, replays, exports and pong while.
func (b *bench) tools() error {
	table("", "time", "")
	for _, length := range []time.Duration{30 * time.Minute, 3 * time.Minute} {
		r, err := b.record(length)
		if err != nil {
			return err
		}
		if err := b.replays(r, length <= 3*time.Minute); err != nil {
			return err
		}
	}

	dir := filepath.Join(b.dir, "large")
	r, err := b.record(3 * time.Minute)
	if err == nil {
		err = fillStore(dir, r)
	}
	if err != nil {
		return err
	}
	var starts, screens []time.Duration
	for range 9 {
		c, err := b.start(b.pong+" --data-dir "+dir, size{80, 24})
		if err != nil {
			return err
		}
		starts = append(starts, c.await(c.started, "Tour"))
		screens = append(screens, c.await(c.press("kkk\r"), "Progress"))
		c.stop()
	}
	fmt.Printf("| start, with 100,000 results | %s | |\n| Records screen, with 100,000 results | %s | |\n", percentile(starts, 0.5), percentile(screens, 0.5))
	if err := b.timeCommand("`pong stats`, with 100,000 results", "stats --data-dir "+dir, ""); err != nil {
		return err
	}

	if err := b.timeCommand("1,000 headless matches of `hard` and `expert`", fmt.Sprint("match hard expert --headless --games 1000 --seed ", b.seed), ""); err != nil {
		return err
	}
	if err := b.tell(); err != nil {
		return err
	}

	c, err := b.start(b.pong+" while -- sh -c 'yes a line of output | head -c 1G'", size{80, 24})
	if err != nil {
		return err
	}
	defer c.stop()
	took := c.await(c.started, "PASSED")
	fmt.Printf("| `pong while`, 1 GiB of output | %.1f s | %d KiB of memory |\n", took.Seconds(), residentKiB(c.cmd.Process.Pid))
	return nil
}

func (b *bench) tell() error {
	game, err := b.start(b.pong+" demo", size{80, 24})
	if err != nil {
		return err
	}
	defer game.stop()
	game.await(game.started, "pause")
	var took []time.Duration
	for i := range 21 {
		start := time.Now()
		if err := b.shell(fmt.Sprint(b.pong, " tell working step ", i)).Run(); err != nil {
			return err
		}
		took = append(took, time.Since(start))
	}
	fmt.Printf("| `pong tell`, with a game running | %s | slowest of 21: %s |\n", percentile(took, 0.5), percentile(took, 1))
	return nil
}

func (b *bench) replays(r *replay.Replay, export bool) error {
	file, err := r.Encode()
	path := filepath.Join(b.dir, "match.pongreplay")
	if err := errors.Join(err, os.WriteFile(path, file, 0o600)); err != nil {
		return err
	}
	c, err := b.start(b.pong+" replay "+path, size{200, 60})
	if err != nil {
		return err
	}
	opened := c.await(c.started, "seek")
	c.await(c.press(" "), "paused")
	var seeks []time.Duration
	for i := range 21 {
		time.Sleep(20 * time.Millisecond)
		seeks = append(seeks, c.await(c.press(fmt.Sprintf("\x1b[<0;%d;59M", 12+i*67%170)), "\x1b["))
	}
	c.stop()
	length := r.Length().Duration().Round(time.Minute).Minutes()
	fmt.Printf("| open a replay of %v minutes at 200x60 | %s | %d KB |\n| seek in it | %s | |\n",
		length, percentile([]time.Duration{opened}, 0), len(file)/1000, percentile(seeks, 0.5))
	for _, extension := range []string{".cast", ".gif"} {
		if out := path + extension; export && err == nil {
			err = b.timeCommand("export it as "+extension, "replay "+path+" --export "+out, out)
		}
	}
	return err
}

func (b *bench) timeCommand(name, args, written string) error {
	start := time.Now()
	if output, err := b.shell(b.pong + " " + args).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	fmt.Printf("| %s | %s |", name, percentile([]time.Duration{time.Since(start)}, 0))
	if info, err := os.Stat(written); err == nil {
		fmt.Printf(" %d KB", info.Size()/1000)
	}
	fmt.Println(" |")
	return nil
}

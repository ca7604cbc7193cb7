package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"

	bolt "go.etcd.io/bbolt"
)

// Format 1 has no checksums, keeps only the latest daily challenge, and stores two
// indexes that format 2 builds in memory. It is read as it is, and migrated by the first write.

const (
	format1Names  = "names"
	format1Ladder = "ladder"
)

// checkFormat1 finds a changed key among the players, which there is no checksum to show.
func (r *pageReader) checkFormat1(buckets map[string]entry, players map[string]bool, whole bool) {
	named := 0
	r.walkBucket(buckets[format1Names], func(e entry) {
		named++
		if !players[string(e.value)] {
			r.note("the player named %.40q is missing", e.key)
		}
	})
	if named == 0 && len(players) > 0 && !players[localID] {
		r.note("the player %q is missing", localID)
	}
	if whole {
		r.walkBucket(buckets[format1Ladder], func(entry) {})
	}
}

// upgradeFromFormat1 fills in what format 1 did not store.
func (p *player) upgradeFromFormat1() {
	if latest := p.Records.Daily; latest.Date != "" {
		p.Records.Dailies[latest.Date] = latest
	}
	p.Proven = p.Rated.Wins > 0
	for i, u := range p.Unfinished {
		// Two games that read the same store must arrive at the same ID.
		hash := fnv.New64a()
		fmt.Fprint(hash, u.Mode, u.Tuning, u.People, u.Level, u.CPUSpeed, u.Conceded)
		p.Unfinished[i].ID = hash.Sum64()
	}
}

// migrate is part of one transaction, so a kill leaves either format whole.
func migrate(boltTx *bolt.Tx) (tx, error) {
	before := tx{bolt: boltTx, version: 1}
	after := tx{bolt: boltTx, version: formatVersion}
	everyResult := newRecords()
	for _, name := range []string{resultsBucket, replaysBucket, playersBucket} {
		err := before.rewrite(name, func(key, value []byte) ([]byte, error) {
			switch name {
			case resultsBucket:
				var result Result
				err := json.Unmarshal(value, &result)
				everyResult.addDaily(result)
				return value, err
			case playersBucket:
				return migratePlayer(before, string(key), everyResult.Dailies)
			}
			return value, nil
		})
		if err != nil {
			return after, err
		}
	}
	if before.bucket(playersBucket).Get([]byte(localID)) != nil {
		if err := after.bucket(playersBucket).SetSequence(1); err != nil {
			return after, err
		}
	}
	return after, errors.Join(boltTx.DeleteBucket([]byte(format1Names)), boltTx.DeleteBucket([]byte(format1Ladder)), after.putVersion())
}

func migratePlayer(before tx, id string, dailies map[string]Daily) ([]byte, error) {
	state, err := before.player(id)
	if err != nil {
		return nil, err
	}
	for _, daily := range dailies {
		state.Records.setDaily(daily)
	}
	return json.Marshal(state)
}

// rewrite stores each of a bucket's values again, as convert returns it, with a checksum.
func (t tx) rewrite(bucket string, convert func(key, value []byte) ([]byte, error)) error {
	var converted []entry // A bucket must not change while it is being walked.
	err := t.bucket(bucket).ForEach(func(key, value []byte) error {
		value, err := convert(key, value)
		converted = append(converted, entry{key: bytes.Clone(key), value: value})
		return err
	})
	if err != nil {
		return err
	}
	for _, e := range converted {
		if err := t.put(bucket, e.key, e.value); err != nil {
			return err
		}
	}
	return nil
}

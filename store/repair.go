package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"pong/internal/userfile"
)

// remains is all that still reads in a damaged store.
type remains struct {
	players map[string]player
	results map[uint64]Result
	stored  map[uint64][]byte // the results as they were written, which on a server is with other keys
	replays map[uint64][]byte
}

// repair replaces a damaged store with one that holds all that still reads, and keeps a
// copy of the damaged one. It returns what to tell the user, or "" if there was no damage.
// Given the remains, prepare may adjust them, and describes what is carried over.
func repair(path string, prepare func(*remains) string) (notice string, err error) {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return "", err
	}
	defer unlock()
	// Another pong may have repaired it while we waited for the lock.
	db, err := openInspected(path, lockWait, allBuckets())
	if err == nil {
		return "", db.Close()
	}
	damage, isDamaged := errors.AsType[*DamageError](err)
	if !isDamaged {
		return "", err
	}

	var found remains
	if err := readPages(path, found.gather); err != nil {
		return "", err
	}
	carried := prepare(&found)
	aside := path + ".damaged-" + time.Now().Format("20060102-150405.000000")
	if err := copyFile(path, aside); err != nil {
		return "", fmt.Errorf("%w, and cannot be set aside: %w", damage, err)
	}
	if err := writeStore(path, found.write); err != nil {
		_ = os.Remove(aside)
		return "", fmt.Errorf("%w, and cannot be rebuilt: %w", damage, err)
	}
	return fmt.Sprintf("the records were damaged (%s). Carried over: %s. The damaged file is set aside as %s", damage.What, carried, aside), nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return userfile.Replace(to, userfile.Private, func(draft *os.File) error {
		_, err := io.Copy(draft, source)
		return err
	})
}

func (found *remains) gather(r *pageReader) error {
	*found = remains{players: map[string]player{}, results: map[uint64]Result{}, stored: map[uint64][]byte{}, replays: map[uint64][]byte{}}
	_, buckets := r.buckets()
	r.walkBucket(buckets[playersBucket], func(e entry) {
		value, version := salvage(playersBucket, e)
		if state, err := decodePlayer(value, version); err == nil && value != nil {
			found.players[string(e.key)] = state
		}
	})
	// Results and replays do not change in any way that matters once written, so any copy on any page will do.
	r.sweep(func(e entry) {
		if value, _ := salvage(replaysBucket, e); value != nil {
			found.replays[binary.BigEndian.Uint64(e.key)] = value
		}
		var result Result
		if value, _ := salvage(resultsBucket, e); json.Unmarshal(value, &result) == nil {
			found.results[result.ID] = result
			found.stored[result.ID] = value
		}
	})
	return r.readErr
}

// salvage returns an entry's value and its format, or nil if it is no sound entry of that
// bucket. It goes by the entry alone, as the store's version may be among the damage.
func salvage(bucket string, e entry) (value []byte, version int) {
	value, intact := withoutChecksum(e.key, e.value)
	version = formatVersion
	if !intact {
		value = e.value
		version = 1
	}
	if !isWellFormed(bucket, e.key, value) {
		return nil, 0
	}
	return value, version
}

// prepareLocal makes the local player agree with the results and replays that were found.
func (found *remains) prepareLocal() string {
	state, readable := found.players[localID]
	if !readable {
		state = found.rebuildPlayer()
	}
	state.Replays = slices.DeleteFunc(state.Replays, func(r Recording) bool { return found.replays[r.ID] == nil })
	// With the newest header lost, the player is one commit behind the results.
	for _, id := range slices.Sorted(maps.Keys(found.results)) {
		if id > state.Records.lastID() {
			state.Records.add(found.results[id])
			state.Records.setLastID(id)
			if found.replays[id] != nil {
				state.Replays = append(state.Replays, Recording{Result: found.results[id]})
			}
		}
	}
	maps.DeleteFunc(found.replays, func(id uint64, _ []byte) bool { return state.recordingIndex(id) < 0 })
	found.players = map[string]player{localID: state}
	return fmt.Sprintf("%d results and %d replays", len(found.results), len(found.replays))
}

// rebuildPlayer sums up the results again. Which replays were marked is lost, so all are kept.
func (found *remains) rebuildPlayer() player {
	state := newPlayer()
	lastID := uint64(0)
	for _, id := range slices.Sorted(maps.Keys(found.results)) {
		state.Records.add(found.results[id])
		lastID = id
	}
	for _, id := range slices.Sorted(maps.Keys(found.replays)) {
		result := found.results[id]
		result.ID = id
		state.Replays = append(state.Replays, Recording{Result: result, Kept: true})
		lastID = max(lastID, id)
	}
	state.Records.setLastID(lastID)
	return state
}

func (found *remains) write(t tx) error {
	err := t.bucket(playersBucket).SetSequence(uint64(len(found.players)))
	// bbolt takes quadratic time over keys that come out of order in one transaction.
	for _, id := range slices.Sorted(maps.Keys(found.players)) {
		err = errors.Join(err, t.putJSON(playersBucket, []byte(id), found.players[id]))
	}
	for _, id := range slices.Sorted(maps.Keys(found.results)) {
		err = errors.Join(err, t.put(resultsBucket, resultKey(id), found.stored[id]))
	}
	for _, id := range slices.Sorted(maps.Keys(found.replays)) {
		err = errors.Join(err, t.put(replaysBucket, resultKey(id), found.replays[id]))
	}
	return err
}

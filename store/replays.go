package store

import (
	"bytes"
	"errors"
	"slices"

	"pong/engine/replay"
)

const recentReplays = 50

// ErrNoReplay means that the replay asked for is not stored.
var ErrNoReplay = errors.New("no replay is stored: finish a game first")

// Recording is a stored replay, listed by its result.
type Recording struct {
	Result
	Kept bool `json:"kept,omitempty"` // for good, and not only while it is among the latest
}

func (p *player) recordingIndex(id uint64) int {
	return slices.IndexFunc(p.Replays, func(r Recording) bool { return r.ID == id })
}

// addReplay stores a result's replay, and deletes those that it pushes out of the latest.
func (t tx) addReplay(state *player, r Result, recorded *replay.Replay) error {
	file, err := recorded.Encode()
	if err != nil {
		return err
	}
	var kept []Recording
	for _, old := range state.Replays {
		if old.Kept || old.ID+recentReplays > r.ID {
			kept = append(kept, old)
		} else if err := t.bucket(replaysBucket).Delete(resultKey(old.ID)); err != nil {
			return err
		}
	}
	kept = append(kept, Recording{Result: r})
	state.Replays = kept
	return t.put(replaysBucket, resultKey(r.ID), file)
}

// Recordings lists the stored replays, newest first.
func (p *Profile) Recordings() ([]Recording, error) {
	state, err := p.read()
	slices.Reverse(state.Replays)
	return state.Replays, err
}

// Replay loads the replay of the result with the given ID.
func (p *Profile) Replay(id uint64) (loaded *replay.Replay, err error) {
	err = p.db.view(func(t tx) error {
		file, err := t.get(replaysBucket, resultKey(id))
		if err != nil {
			return err
		}
		if file == nil {
			return ErrNoReplay
		}
		loaded, err = replay.Read(bytes.NewReader(file))
		return err
	}, replaysBucket)
	return loaded, err
}

// Keep marks a replay to be kept for good, or takes the mark off.
func (p *Profile) Keep(id uint64, keep bool) error {
	return p.change(func(_ tx, state *player) error {
		i := state.recordingIndex(id)
		if i < 0 {
			return ErrNoReplay
		}
		state.Replays[i].Kept = keep
		return nil
	})
}

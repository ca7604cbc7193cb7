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

func (t tx) addReplay(state *player, r Result, file []byte) error {
	err := t.bucket(replaysBucket).Put(resultKey(r.ID), file)
	state.Replays = slices.DeleteFunc(append(state.Replays, Recording{Result: r}), func(old Recording) bool {
		expired := !old.Kept && old.ID+recentReplays <= r.ID
		if expired {
			err = errors.Join(err, t.bucket(replaysBucket).Delete(resultKey(old.ID)))
		}
		return expired
	})
	return err
}

// Recordings lists the stored replays, newest first.
func (p *Profile) Recordings() ([]Recording, error) {
	state, err := p.read()
	slices.Reverse(state.Replays)
	return state.Replays, err
}

// Replay loads the replay of the result with the given ID.
func (p *Profile) Replay(id uint64) (*replay.Replay, error) {
	var file []byte
	err := p.db.view(func(t tx) error {
		if file = bytes.Clone(t.raw(replaysBucket, resultKey(id))); file == nil {
			return ErrNoReplay
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return replay.Read(bytes.NewReader(file))
}

// Keep marks a replay to be kept for good, or takes the mark off.
func (p *Profile) Keep(id uint64, keep bool) error {
	return p.change(func(_ tx, state *player) error {
		i := slices.IndexFunc(state.Replays, func(r Recording) bool { return r.ID == id })
		if i < 0 {
			return ErrNoReplay
		}
		state.Replays[i].Kept = keep
		return nil
	})
}

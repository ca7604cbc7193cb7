package store

import (
	"encoding/binary"
	"errors"
	"maps"

	"pong/engine/match"
)

// Profile is what is stored for one player: the person at this machine, or one SSH key on a server.
type Profile struct {
	db database
	id string
	// A local player's every result and latest replays are kept. A visitor has
	// only the summary, which bounds what they can make a server store.
	local bool
}

// player is a profile's one value in the players bucket.
type player struct {
	Records    Records           `json:"records"`
	Unfinished []Unfinished      `json:"unfinished,omitempty"` // newest first
	Replays    []Recording       `json:"replays,omitempty"`    // oldest first
	Settings   map[string]string `json:"settings,omitempty"`
	Name       string            `json:"name,omitempty"`
	Rating     float64           `json:"rating,omitempty"`
	Rated      Tally             `json:"rated,omitzero"`
	Rivals     []rival           `json:"rivals,omitempty"` // most recently played first
}

func (t tx) player(id string) (player, error) {
	p := player{Records: newRecords()}
	_, err := t.get(playersBucket, []byte(id), &p)
	return p, err
}

func (p *Profile) read() (state player, err error) {
	err = p.db.view(func(t tx) error {
		state, err = t.player(p.id)
		return err
	})
	return state, err
}

func (p *Profile) change(change func(tx, *player) error) error {
	return p.db.update(func(t tx) error { return t.change(p.id, change) })
}

func (t tx) change(id string, change func(tx, *player) error) error {
	state, err := t.player(id)
	if err == nil {
		err = change(t, &state)
	}
	if err != nil {
		return err
	}
	return t.put(playersBucket, []byte(id), state)
}

// KeepsReplays reports whether finished games can be watched again later.
func (p *Profile) KeepsReplays() bool { return p.local }

// Records returns the summary of the player's results.
func (p *Profile) Records() (Records, error) {
	state, err := p.read()
	return state.Records, err
}

// Added is what came of saving a result.
type Added struct {
	Bests
	Daily  Daily
	Replay uint64 // the ID of its replay, or 0 if none was stored
}

// Add saves a finished game as the given result, with its replay where those are kept.
func (p *Profile) Add(r Result, o match.Outcome) (added Added, err error) {
	var file []byte
	if p.local {
		if file, err = o.Replay.Encode(); err != nil {
			return added, err
		}
	}
	err = p.change(func(t tx, state *player) error {
		r.ID = uint64(state.Records.Games) + 1
		added = Added{Bests: state.Records.add(r), Daily: state.Records.Daily}
		if !p.local {
			return nil
		}
		added.Replay = r.ID
		// The screens need only the summary. The result itself is kept because a summary cannot be unpicked.
		return errors.Join(t.put(resultsBucket, resultKey(r.ID), r), t.addReplay(state, r, file))
	})
	return added, err
}

func resultKey(id uint64) []byte { return binary.BigEndian.AppendUint64(nil, id) }

// Settings returns the settings that the player has changed, by name.
func (p *Profile) Settings() (map[string]string, error) {
	state, err := p.read()
	return state.Settings, err
}

// SaveSettings adds to the settings that the player has changed.
func (p *Profile) SaveSettings(changes map[string]string) error {
	return p.change(func(_ tx, state *player) error {
		if state.Settings == nil {
			state.Settings = map[string]string{}
		}
		maps.Copy(state.Settings, changes)
		return nil
	})
}

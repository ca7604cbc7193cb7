package store

import (
	"encoding/json"
	"errors"
	"maps"
	"sync"

	"pong/engine/match"
)

// Kind says whose a profile is, and so how much is kept for them.
type Kind uint8

// The kinds of profile.
const (
	// OnThisMachine keeps every result and the latest replays.
	OnThisMachine Kind = iota
	// OnServer keeps only the summary, which bounds what a visitor can make a server store.
	OnServer
	// OfGuest keeps the summary for one visit, in memory.
	OfGuest
)

// Profile is what is stored for one player: the person at this machine, or one SSH key on a server.
type Profile struct {
	db   database
	id   string
	kind Kind
}

// Guest returns an empty profile that is never written to a disk.
func Guest() *Profile { return &Profile{db: &visit{}, kind: OfGuest} }

// visit is a guest's database, which holds only their own player.
type visit struct {
	mu     sync.Mutex
	player []byte
}

func (v *visit) view(work func(tx) error, _ ...string) error { return v.update(work) }

func (v *visit) update(work func(tx) error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return work(tx{guest: &v.player})
}

// Kind returns whose profile this is.
func (p *Profile) Kind() Kind { return p.kind }

// player is a profile's one value in the players bucket.
type player struct {
	Records    Records           `json:"records"`
	Unfinished []Unfinished      `json:"unfinished,omitempty"` // newest first
	Finished   []uint64          `json:"finished,omitempty"`   // the IDs of those lately played to their end
	Replays    []Recording       `json:"replays,omitempty"`    // oldest first
	Settings   map[string]string `json:"settings,omitempty"`
	Name       string            `json:"name,omitempty"`
	Rating     float64           `json:"rating,omitempty"`
	Rated      Tally             `json:"rated,omitzero"`
	Proven     bool              `json:"proven,omitempty"`  // has won a Contested match
	Rivals     []rival           `json:"rivals,omitempty"`  // most recently played first
	Ratings    []int             `json:"ratings,omitempty"` // after each of the latest rated matches
	Muted      []string          `json:"muted,omitempty"`
	Banned     bool              `json:"banned,omitempty"`
	LinkedKeys int               `json:"linked_keys,omitempty"` // how many other keys open this account
	LinkedTo   string            `json:"linked_to,omitempty"`   // the account that this key opens in place of its own
	BannedWith string            `json:"banned_with,omitempty"` // in the entry for a banned network
}

func newPlayer() player { return player{Records: newRecords()} }

func decodePlayer(value []byte, version int) (player, error) {
	state := newPlayer()
	if err := json.Unmarshal(value, &state); err != nil {
		return state, err
	}
	if version == 1 {
		state.upgradeFromFormat1()
	}
	return state, nil
}

func (t tx) player(id string) (player, error) {
	value, err := t.get(playersBucket, []byte(id))
	if value == nil {
		return newPlayer(), err
	}
	return decodePlayer(value, t.version)
}

func (t tx) changePlayer(id string, change func(*player) error) error {
	state, err := t.player(id)
	if err != nil {
		return err
	}
	if err := change(&state); err != nil {
		return err
	}
	if id != localID {
		state.Records.forgetOldDailies()
	}
	if t.changes != nil {
		*t.changes = append(*t.changes, changedPlayer{id, &state})
	}
	return t.putJSON(playersBucket, []byte(id), state)
}

func (p *Profile) read() (state player, err error) {
	err = p.db.view(func(t tx) error {
		state, err = t.player(p.id)
		return err
	})
	return state, err
}

func (p *Profile) change(change func(tx, *player) error) error {
	return p.db.update(func(t tx) error {
		return t.changePlayer(p.id, func(state *player) error { return change(t, state) })
	})
}

// Records returns the summary of the player's results.
func (p *Profile) Records() (Records, error) {
	state, err := p.read()
	return state.Records, err
}

// Added is what came of saving a result.
type Added struct {
	Bests
	Daily  Daily  // how the challenge has gone, if the game was one
	Bout   Bout   // against the opponent, if it was on the tour
	Replay uint64 // the ID of its replay, or 0 if none was stored
}

// Add saves a finished game as the given result, with its replay where those are kept. If the
// game took up an unfinished match, continued is that match's ID, and otherwise 0.
func (p *Profile) Add(r Result, o match.Outcome, continued uint64) (Added, error) {
	var added Added
	err := p.change(func(t tx, state *player) error {
		if err := state.finish(continued); err != nil {
			return err
		}
		r.ID = state.Records.lastID() + 1
		added.Bests = state.Records.add(r)
		added.Daily = state.Records.Dailies[r.Daily]
		added.Bout = state.Records.Tour.Opponents[r.Character]
		if p.kind != OnThisMachine {
			return nil
		}
		added.Replay = r.ID
		// The screens need only the summary. The results are what rebuilds it after damage.
		t.bucket(resultsBucket).FillPercent = 1 // They only ever come at the end.
		return errors.Join(t.putJSON(resultsBucket, resultKey(r.ID), r), t.addReplay(state, r, o.Replay))
	})
	if err != nil {
		return Added{}, err
	}
	return added, nil
}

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

// Latest returns up to count of the newest results, oldest first. A server keeps none.
func (p *Profile) Latest(count int) (results []Result, err error) {
	state, err := p.read()
	if err != nil || p.kind != OnThisMachine {
		return nil, err
	}
	err = p.db.view(func(t tx) error {
		last := int(state.Records.lastID())
		for id := max(1, last-count+1); id <= last; id++ {
			value, err := t.get(resultsBucket, resultKey(uint64(id)))
			if err != nil {
				return err
			}
			if value == nil { // It was lost to damage that has since been repaired.
				continue
			}
			var r Result
			if err := json.Unmarshal(value, &r); err != nil {
				return err
			}
			results = append(results, r)
		}
		return nil
	})
	return results, err
}

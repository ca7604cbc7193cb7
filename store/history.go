package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"pong/engine"
	"pong/engine/replay"
)

// This file is a server's history: its latest public matches and champions, and some of their replays.

const (
	keptMatches   = 1000
	keptChampions = 200
	// keptReplayBytes holds the replays of all of keptMatches, at their usual length.
	keptReplayBytes = 32 << 20
)

// BannedName stands in for the name of a player who is banned.
const BannedName = "(banned)"

// Played is a public match on a server. Its JSON starts as a Result's does, which is how a repair knows it.
type Played struct {
	ID       uint64      `json:"id"`
	Played   time.Time   `json:"played"`
	Mode     engine.Mode `json:"mode"`
	Winner   Entrant     `json:"winner"`
	Loser    Entrant     `json:"loser"`
	Rated    bool        `json:"rated"`
	Forfeit  bool        `json:"forfeit"`            // Nobody played to the score.
	Knockout int         `json:"knockout,omitempty"` // For a final, it is how many entered.
	// ReplayBytes is 0 if no replay is kept.
	ReplayBytes int `json:"replay_bytes"`
}

// Entrant is one side of a match that was played.
type Entrant struct {
	Account string `json:"account,omitempty"`
	Name    string `json:"name"`
	Score   int    `json:"score"`
}

// History returns the public matches that are kept, oldest first. The list never changes. It does not wait for a disk.
func (ps *Players) History() []Played {
	ps.index.mu.Lock()
	defer ps.index.mu.Unlock()
	return ps.index.history
}

// AsOfNow returns the match with its players under the names that they have now. A banned one has none.
func (ps *Players) AsOfNow(match Played) Played {
	for _, side := range []*Entrant{&match.Winner, &match.Loser} {
		side.Name = cmp.Or(ps.Card(side.Account).Name, side.Name)
		if ps.Card(ps.AccountOf(side.Account)).IsBanned {
			side.Name = BannedName
		}
		side.Account = ""
	}
	return match
}

// Replay loads the replay of a match in the history, with the names that AsOfNow gives.
func (ps *Players) Replay(id uint64) (*replay.Replay, error) {
	history := ps.History()
	i := slices.IndexFunc(history, func(match Played) bool { return match.ID == id })
	if i < 0 {
		return nil, ErrNoReplay
	}
	recorded, err := ps.Profile("").Replay(id)
	if err != nil {
		return nil, err
	}
	now, rules, end := ps.AsOfNow(history[i]), recorded.Rules(), recorded.At(recorded.Length())
	if winner, _ := end.Winner(&rules); winner.Upright() {
		recorded.Names[winner] = now.Winner.Name
		recorded.Names[winner.Opposite()] = now.Loser.Name
	}
	return recorded, nil
}

func (t tx) readHistory() (history []Played, err error) {
	err = t.bucket(resultsBucket).ForEach(func(key, _ []byte) error {
		value, err := t.get(resultsBucket, key)
		if err != nil {
			return err
		}
		history = append(history, Played{})
		return json.Unmarshal(value, &history[len(history)-1])
	})
	return history, err
}

// addToHistory returns the history with the match at its end, and without whatever that pushes out.
func (t tx) addToHistory(history []Played, match Played, file []byte) ([]Played, error) {
	match.ID = 1
	if len(history) > 0 {
		match.ID = history[len(history)-1].ID + 1
	}
	match.ReplayBytes = len(file)
	if file != nil {
		if err := t.put(replaysBucket, resultKey(match.ID), file); err != nil {
			return nil, err
		}
	}
	if err := t.putJSON(resultsBucket, resultKey(match.ID), match); err != nil {
		return nil, err
	}
	return t.trimHistory(append(slices.Clip(history), match))
}

// trimHistory counts finals apart from other matches, so that a busy day costs no champion their place or their replay.
func (t tx) trimHistory(history []Played) (kept []Played, err error) {
	type allowance struct{ matches, bytes int }
	ordinary, finals := allowance{keptMatches, keptReplayBytes}, allowance{keptChampions, keptReplayBytes / 4}
	for _, match := range slices.Backward(history) {
		left := &ordinary
		if match.Knockout > 0 {
			left = &finals
		}
		left.matches--
		left.bytes -= match.ReplayBytes
		key := resultKey(match.ID)
		if match.ReplayBytes > 0 && (left.bytes < 0 || left.matches < 0) {
			match.ReplayBytes = 0
			err = errors.Join(err, t.bucket(replaysBucket).Delete(key), t.putJSON(resultsBucket, key, match))
		}
		if left.matches < 0 {
			err = errors.Join(err, t.bucket(resultsBucket).Delete(key))
		} else {
			kept = append(kept, match)
		}
	}
	slices.Reverse(kept)
	return kept, err
}

package store

import (
	"math"
	"slices"

	"pong/engine/replay"
	"pong/internal/recent"
)

const (
	// StartRating is a new player's.
	StartRating = 1200
	eloK        = 32
	maxRivals   = 50
	keptRatings = 60
	// Keys cost nothing, so wins over keys that have never won a real match lift nobody above this.
	unprovenCeiling = 1300
)

// Stakes is what a result on a server counts for. The lobby decides it.
type Stakes uint8

// The stakes.
const (
	Unrated   Stakes = iota
	Rated            // It moves both ratings.
	Contested        // It is also a real match, played to its end, so it proves the winner.
)

// rival is a head-to-head record as it is stored.
type rival struct {
	ID string `json:"id"`
	Tally
}

// Entry is one player's result in a match on a server.
type Entry struct {
	Player string
	Result Result
}

// Rating is where a rated match left a player.
type Rating struct {
	Rating, Change int
	HeadToHead     Tally
	Capped         bool // The win was worth less, because the loser is not yet proven.
}

// Match is all that there is to save of one match on a server.
type Match struct {
	Entries []Entry
	Stakes  Stakes
	Public  *Played        // nil unless it goes into the history
	Replay  *replay.Replay // It is kept for a public match that is rated or a final.
}

// Record saves one match for all its registered players, in one transaction.
// A rated match has two entries, and returns their new ratings in the same order.
func (ps *Players) Record(m Match) (ratings []Rating, err error) {
	if len(m.Entries) == 0 && m.Public == nil {
		return nil, nil
	}
	var file []byte
	if m.Public != nil && m.Replay != nil && (m.Stakes != Unrated || m.Public.Knockout > 0) {
		file, err = m.Replay.Encode()
		if err != nil {
			return nil, err
		}
	}
	err = ps.update(func(t tx) error {
		ratings, err = t.addEntries(m.Entries, m.Stakes)
		if err != nil || m.Public == nil {
			return err
		}
		history, err := t.addToHistory(ps.History(), *m.Public, file)
		t.bolt.OnCommit(func() {
			ps.index.mu.Lock()
			defer ps.index.mu.Unlock()
			ps.index.history = history
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return ratings, nil
}

func (t tx) addEntries(entries []Entry, stakes Stakes) (ratings []Rating, err error) {
	before := make([]player, len(entries))
	for i, e := range entries {
		before[i], err = t.player(e.Player)
		if err != nil {
			return nil, err
		}
	}
	for i, e := range entries {
		err := t.changePlayer(e.Player, func(state *player) error {
			state.Records.add(e.Result)
			if stakes != Unrated {
				ratings = append(ratings, state.rate(e.Result.Won, entries[1-i].Player, &before[1-i]))
				state.Proven = state.Proven || stakes == Contested && e.Result.Won
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return ratings, nil
}

func (p *player) rate(won bool, opponentID string, opponent *player) Rating {
	old := p.Rating
	expected := 1 / (1 + math.Pow(10, (opponent.Rating-old)/400))
	if won {
		p.Rating += eloK * (1 - expected)
	} else {
		p.Rating -= eloK * expected
	}
	ceiling := max(old, unprovenCeiling)
	capped := !opponent.Proven && p.Rating > ceiling
	if capped {
		p.Rating = ceiling
	}
	p.Rated = p.Rated.with(won)
	p.Ratings = recent.Append(p.Ratings, round(p.Rating), keptRatings)
	return Rating{Rating: round(p.Rating), Change: round(p.Rating) - round(old), HeadToHead: p.addRival(opponentID, won), Capped: capped}
}

// addRival counts a match against an opponent, and moves them to the front of the list.
func (p *player) addRival(id string, won bool) Tally {
	record := rival{ID: id}
	if i := slices.IndexFunc(p.Rivals, func(r rival) bool { return r.ID == id }); i >= 0 {
		record = p.Rivals[i]
		p.Rivals = slices.Delete(p.Rivals, i, i+1)
	}
	record.Tally = record.with(won)
	p.Rivals = slices.Insert(p.Rivals, 0, record)
	p.Rivals = p.Rivals[:min(len(p.Rivals), maxRivals)]
	return record.Tally
}

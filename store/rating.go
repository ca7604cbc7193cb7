package store

import (
	"math"
	"slices"
)

const (
	startRating = 1200
	eloK        = 32
	maxRivals   = 50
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

// rival is a head-to-head record.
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

// Record saves one match for all its registered players, in one transaction.
// A rated match has two entries, and returns their new ratings in the same order.
func (ps *Players) Record(entries []Entry, stakes Stakes) (ratings []Rating, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	ps.changeMu.Lock()
	defer ps.changeMu.Unlock()
	before := make([]player, len(entries))
	after := make([]*player, len(entries))
	err = ps.update(func(t tx) error {
		for i, e := range entries {
			before[i], err = t.player(e.Player)
			if err != nil {
				return err
			}
		}
		for i, e := range entries {
			err := t.changePlayer(e.Player, func(state *player) error {
				after[i] = state
				state.Records.add(e.Result)
				if stakes != Unrated {
					ratings = append(ratings, state.rate(e.Result.Won, entries[1-i].Player, &before[1-i]))
					state.Proven = state.Proven || stakes == Contested && e.Result.Won
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, e := range entries {
		ps.ladder.place(e.Player, after[i])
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

package store

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

const (
	startRating = 1200
	eloK        = 32
	maxRivals   = 50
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
}

// Standing is a line of the leaderboard.
type Standing struct {
	Name   string
	Rating int
	Tally
}

// Record saves one match for all its registered players, in one transaction.
// A rated match has two entries, and returns their new ratings in the same order.
func (ps *Players) Record(entries []Entry, rated bool) (ratings []Rating, err error) {
	err = ps.update(func(t tx) error {
		var before []float64
		for _, e := range entries {
			state, err := t.player(e.Player)
			if err != nil {
				return err
			}
			before = append(before, state.Rating)
		}
		for i, e := range entries {
			err := t.change(e.Player, func(t tx, state *player) error {
				if state.Records.add(e.Result); !rated {
					return nil
				}
				rating, err := t.rate(e, state, entries[1-i].Player, before[1-i])
				ratings = append(ratings, rating)
				return err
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
	return ratings, nil
}

func (t tx) rate(e Entry, state *player, opponent string, opponentRating float64) (Rating, error) {
	old, score := state.Rating, 0.0
	if e.Result.Won {
		score = 1
	}
	expected := 1 / (1 + math.Pow(10, (opponentRating-old)/400))
	state.Rating += eloK * (score - expected)
	state.Rated = state.Rated.with(e.Result.Won)

	record := rival{ID: opponent}
	if i := slices.IndexFunc(state.Rivals, func(r rival) bool { return r.ID == opponent }); i >= 0 {
		record = state.Rivals[i]
		state.Rivals = slices.Delete(state.Rivals, i, i+1)
	}
	record.Tally = record.with(e.Result.Won)
	state.Rivals = slices.Insert(state.Rivals[:min(len(state.Rivals), maxRivals-1)], 0, record)

	ladder := t.bucket(ladderBucket)
	return Rating{Rating: round(state.Rating), Change: round(state.Rating) - round(old), HeadToHead: record.Tally},
		errors.Join(ladder.Delete(ladderKey(old, e.Player)), ladder.Put(ladderKey(state.Rating, e.Player), []byte(e.Player)))
}

// ladderKey sorts the highest rating first.
func ladderKey(rating float64, id string) []byte {
	return append(binary.BigEndian.AppendUint64(nil, uint64(1<<40-int64(rating*1000))), id...)
}

func round(rating float64) int { return int(math.Round(rating)) }

// Leaderboard returns the best of the players who have played a rated match.
func (ps *Players) Leaderboard(most int) (standings []Standing, err error) {
	err = ps.view(func(t tx) error {
		cursor := t.bucket(ladderBucket).Cursor()
		for key, id := cursor.First(); key != nil && len(standings) < most; key, id = cursor.Next() {
			state, err := t.player(string(id))
			if err != nil {
				return err
			}
			standings = append(standings, Standing{state.Name, round(state.Rating), state.Rated})
		}
		return nil
	})
	return standings, err
}

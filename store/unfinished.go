package store

import (
	"errors"
	"math/rand/v2"
	"slices"

	"pong/engine"
	"pong/engine/match"
	"pong/internal/recent"
)

const (
	// keptUnfinished is more than one, so that a few points played during a build do not cost a match left on purpose.
	keptUnfinished = 5
	// keptFinished is more matches than anyone continues while another window stays open on one of them.
	keptFinished = 50
)

// ErrAlreadyCounted means that a continued match was also open in another window, which finished it first.
var ErrAlreadyCounted = errors.New("another window has already finished this match")

// Unfinished is a match that was left and can be continued.
type Unfinished struct {
	ID uint64 `json:"id"` // 0 until it is first stored
	match.Setup
	Conceded [engine.Sides]int `json:"conceded"`
}

// Unfinished returns the matches that the player can continue, newest first.
func (p *Profile) Unfinished() ([]Unfinished, error) {
	state, err := p.read()
	for i, u := range state.Unfinished {
		state.Unfinished[i].Setup = u.WithRules()
	}
	return state.Unfinished, err
}

// SaveUnfinished stores a match that was left, in place of any with the same ID.
func (p *Profile) SaveUnfinished(left Unfinished) error {
	for left.ID == 0 {
		left.ID = rand.Uint64()
	}
	return p.change(func(_ tx, state *player) error {
		if slices.Contains(state.Finished, left.ID) {
			return nil
		}
		state.forgetUnfinished(left.ID)
		state.Unfinished = slices.Insert(state.Unfinished, 0, left)
		state.Unfinished = state.Unfinished[:min(len(state.Unfinished), keptUnfinished)]
		return nil
	})
}

// finish takes a continued match off the list, and refuses to do so twice.
func (p *player) finish(id uint64) error {
	if id == 0 {
		return nil
	}
	if slices.Contains(p.Finished, id) {
		return ErrAlreadyCounted
	}
	p.forgetUnfinished(id)
	p.Finished = recent.Append(p.Finished, id, keptFinished)
	return nil
}

func (p *player) forgetUnfinished(id uint64) {
	p.Unfinished = slices.DeleteFunc(p.Unfinished, func(u Unfinished) bool { return u.ID == id })
}

package store

import (
	"slices"

	"pong/engine"
	"pong/engine/match"
)

// keptUnfinished is more than one, so that a few points played during a build do not cost a match left on purpose.
const keptUnfinished = 5

// Unfinished is a match that was left and can be continued.
type Unfinished struct {
	match.Setup
	Conceded [engine.Sides]int `json:"conceded"`
}

// Unfinished returns the matches that the player can continue, newest first.
func (p *Profile) Unfinished() ([]Unfinished, error) {
	state, err := p.read()
	return state.Unfinished, err
}

// ReplaceUnfinished forgets the match that was continued and stores the one that was left. Either may be nil.
func (p *Profile) ReplaceUnfinished(continued, left *Unfinished) error {
	return p.change(func(_ tx, state *player) error {
		kept := slices.DeleteFunc(state.Unfinished, func(u Unfinished) bool {
			return continued != nil && u == *continued || left != nil && u == *left
		})
		if left != nil {
			kept = slices.Insert(kept, 0, *left)
		}
		state.Unfinished = kept[:min(len(kept), keptUnfinished)]
		return nil
	})
}

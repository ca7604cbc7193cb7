package store

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// Standing is a line of the leaderboard.
type Standing struct {
	Name   string
	Rating int
	Tally
}

// ladder is the players who have played a rated match.
type ladder struct {
	mu    sync.Mutex
	rungs map[string]rung
	order []rung // best first; nil when it must be sorted again
}

type rung struct {
	Standing
	id          string
	exactRating float64
}

func (l *ladder) place(id string, state *player) {
	if state.Rated == (Tally{}) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.rungs == nil {
		l.rungs = map[string]rung{}
	}
	l.rungs[id] = rung{Standing{state.Name, round(state.Rating), state.Rated}, id, state.Rating}
	l.order = nil
}

// Leaderboard returns the best of the players who have played a rated match.
func (ps *Players) Leaderboard(most int) (standings []Standing) {
	l := &ps.ladder
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.order == nil {
		l.order = slices.SortedFunc(maps.Values(l.rungs), func(a, b rung) int {
			return cmp.Or(cmp.Compare(b.exactRating, a.exactRating), strings.Compare(a.id, b.id))
		})
	}
	for _, r := range l.order[:min(most, len(l.order))] {
		standings = append(standings, r.Standing)
	}
	return standings
}

func round(rating float64) int { return int(math.Round(rating)) }

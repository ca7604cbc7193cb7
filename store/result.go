package store

import (
	"time"

	"pong/engine"
	"pong/engine/daily"
	"pong/engine/match"
	"pong/engine/tour"
)

// Result is one finished game, from one player's side.
type Result struct {
	ID     uint64    `json:"id"`
	Played time.Time `json:"played"`
	match.Setup
	Opponent string     `json:"opponent,omitempty"` // a person's name, over SSH
	Daily    string     `json:"daily,omitempty"`    // the date of the challenge, if it was one
	Run      daily.Run  `json:"run,omitzero"`       // at that challenge
	OnTour   bool       `json:"on_tour,omitempty"`  // and not a free match against the Character
	Stars    tour.Stars `json:"star_bits,omitempty"`
	// Exhibition names the players of a match that is kept only for its replay.
	Exhibition   string  `json:"exhibition,omitempty"`
	Won          bool    `json:"won"`
	For          int     `json:"for"`
	Against      int     `json:"against"`
	LongestRally int     `json:"longest_rally"`
	Seconds      float64 `json:"seconds"` // with the ball in play
	// Unranked marks a game that is counted, but makes no best, streak or win by level.
	// It is stored, so that a change to the rule takes no record away from anyone.
	Unranked bool `json:"unranked,omitempty"`
}

// NewResult returns a match's outcome as the given side saw it.
func NewResult(o match.Outcome, side engine.Side) Result {
	r := Result{
		Played:       time.Now().Truncate(time.Second),
		Setup:        o.Setup,
		Won:          o.Winner == o.Rules.Captain(side),
		For:          o.Final.Score(side),
		Against:      o.Final.Paddles[side].Conceded,
		LongestRally: o.Final.LongestRally,
		Seconds:      o.Final.InPlay.Tenths(),
		Unranked:     o.IsCustom() || o.Rules.Court != nil,
	}
	switch rules := o.Rules; rules.Scoring {
	case engine.Lives: // The score is the lives left, against the most that another side has.
		r.For = rules.Lives - o.Final.Paddles[side].Conceded
		r.Against = 0
		for _, other := range rules.Seats() {
			if rules.Captain(other) != rules.Captain(side) {
				r.Against = max(r.Against, rules.Lives-o.Final.Paddles[other].Conceded)
			}
		}
	case engine.Survival: // The time that the serve takes to fall is nobody's achievement.
		r.Unranked = r.Unranked || r.LongestRally == 0
	case engine.Points, engine.Clearing:
	}
	return r
}

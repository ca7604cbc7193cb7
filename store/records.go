package store

import (
	"slices"
	"time"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
)

const (
	topTen     = 10
	formLength = 30
)

// Result is one finished game, from one player's side.
type Result struct {
	ID     uint64    `json:"id"`
	Played time.Time `json:"played"`
	match.Setup
	Opponent     string  `json:"opponent,omitempty"` // a person's name, over SSH
	Daily        string  `json:"daily,omitempty"`    // the date of the challenge, if it was one
	Won          bool    `json:"won"`
	For          int     `json:"for"`
	Against      int     `json:"against"`
	LongestRally int     `json:"longest_rally"`
	Seconds      float64 `json:"seconds"` // with the ball in play
}

// NewResult returns a match's outcome as the given side saw it.
func NewResult(o match.Outcome, side engine.Side) Result {
	r := Result{
		Played: time.Now().Truncate(time.Second), Setup: o.Setup, Won: o.Winner == side,
		For: o.Final.Score(side), Against: o.Final.Paddles[side].Conceded,
		LongestRally: o.Final.LongestRally, Seconds: o.Final.InPlay.Tenths(),
	}
	if rules := o.Rules(); rules.Scoring == engine.Lives { // lives left, against the most that another side has
		r.For, r.Against = rules.Lives-r.Against, 0
		for other := range engine.Sides {
			if other != side {
				r.Against = max(r.Against, rules.Lives-o.Final.Paddles[other].Conceded)
			}
		}
	}
	return r
}

// Custom reports whether the game was played with a changed ball or paddle.
func (r Result) Custom() bool { return r.Tuning.BallSpeed != 1 || r.Tuning.PaddleSize != 1 }

// Tally is wins and losses.
type Tally struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
}

func (t Tally) with(won bool) Tally {
	if won {
		t.Wins++
	} else {
		t.Losses++
	}
	return t
}

// Daily is how the latest daily challenge has gone.
type Daily struct {
	Date    string  `json:"date"`
	Tries   int     `json:"tries"`
	Seconds float64 `json:"seconds"` // of the best try
	Returns int     `json:"returns"`
}

// Records sums up a player's results. It is updated with each one, so reading
// it takes the same time after a hundred thousand games as after one.
type Records struct {
	Games        int                                 `json:"games"`
	AgainstCPU   map[engine.Mode]map[cpu.Level]Tally `json:"against_cpu"`
	Streak       int                                 `json:"streak"` // wins in a row
	BestStreak   int                                 `json:"best_streak"`
	LongestRally int                                 `json:"longest_rally"`
	Solo         []Result                            `json:"solo_top_ten"`
	Form         []int                               `json:"form"` // the latest winning (or, below zero, losing) margins, oldest first
	Daily        Daily                               `json:"daily"`
}

func newRecords() Records {
	return Records{AgainstCPU: map[engine.Mode]map[cpu.Level]Tally{}, Solo: []Result{}, Form: []int{}}
}

// Bests says which records a result broke.
type Bests struct {
	Rally    bool
	Streak   bool
	SoloRank int // its place in the top ten, or 0
}

func (rs *Records) add(r Result) (bests Bests) {
	rs.Games++
	bests.Rally = r.LongestRally > rs.LongestRally
	rs.LongestRally = max(rs.LongestRally, r.LongestRally)
	switch {
	case r.Mode == engine.Solo:
		bests.SoloRank = rs.addSolo(r)
	case r.People == 1 || r.Opponent != "": // not two at one keyboard, where neither is "you"
		bests.Streak = rs.addMatch(r)
	}
	return bests
}

func (rs *Records) addSolo(r Result) (rank int) {
	if r.Daily != "" {
		if rs.Daily.Date != r.Daily {
			rs.Daily = Daily{Date: r.Daily}
		}
		if rs.Daily.Tries++; r.Seconds > rs.Daily.Seconds {
			rs.Daily.Seconds, rs.Daily.Returns = r.Seconds, r.LongestRally
		}
	}
	for rank < len(rs.Solo) && rs.Solo[rank].Seconds >= r.Seconds {
		rank++
	}
	if rank == topTen {
		return 0
	}
	rs.Solo = slices.Insert(rs.Solo, rank, r)
	rs.Solo = rs.Solo[:min(len(rs.Solo), topTen)]
	return rank + 1
}

func (rs *Records) addMatch(r Result) (bestStreak bool) {
	if r.Opponent == "" {
		if rs.AgainstCPU[r.Mode] == nil {
			rs.AgainstCPU[r.Mode] = map[cpu.Level]Tally{}
		}
		rs.AgainstCPU[r.Mode][r.Level] = rs.AgainstCPU[r.Mode][r.Level].with(r.Won)
	}
	margin := min(r.For-r.Against, -1) // a party can be lost with no lives between the losers
	if rs.Streak++; r.Won {
		margin = r.For - r.Against
	} else {
		rs.Streak = 0
	}
	rs.Form = append(rs.Form[max(0, len(rs.Form)-formLength+1):], margin)
	bestStreak = rs.Streak > max(rs.BestStreak, 1)
	rs.BestStreak = max(rs.BestStreak, rs.Streak)
	return bestStreak
}

package store

import (
	"slices"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/tour"
	"pong/internal/recent"
)

const (
	topTen     = 10
	formLength = 30
)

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

// Records sums up a player's results. It is updated with each one, so reading
// it takes the same time after a hundred thousand games as after one.
type Records struct {
	Games        int                                 `json:"games"`
	Exhibitions  int                                 `json:"exhibitions,omitempty"` // They have numbers among the games, and count for nothing.
	AgainstCPU   map[engine.Mode]map[cpu.Level]Tally `json:"against_cpu"`
	Streak       int                                 `json:"streak"` // wins in a row
	BestStreak   int                                 `json:"best_streak"`
	LongestRally int                                 `json:"longest_rally"`
	Solo         []Result                            `json:"solo_top_ten"`
	Form         []int                               `json:"form"`    // the latest winning (or, below zero, losing) margins, oldest first
	Daily        Daily                               `json:"daily"`   // of the latest date played
	Dailies      map[string]Daily                    `json:"dailies"` // by date
	Tour         Tour                                `json:"tour"`
}

func newRecords() Records {
	return Records{
		AgainstCPU: map[engine.Mode]map[cpu.Level]Tally{}, Solo: []Result{}, Form: []int{}, Dailies: map[string]Daily{},
		Tour: Tour{Opponents: map[string]Bout{}},
	}
}

// lastID returns that of the latest result.
func (rs *Records) lastID() uint64 { return uint64(rs.Games + rs.Exhibitions) }

// setLastID counts any results that were lost as games.
func (rs *Records) setLastID(id uint64) { rs.Games = int(id) - rs.Exhibitions }

// Bests says which records a result broke.
type Bests struct {
	Rally    bool
	Streak   bool
	SoloRank int // its place in the top ten, or 0

	DailyBest bool       // It beat an earlier try.
	Stars     tour.Stars // those that are new
}

func (rs *Records) add(r Result) (bests Bests) {
	if r.Exhibition != "" {
		rs.Exhibitions++
		return bests
	}
	rs.Games++
	bests.DailyBest = rs.addDaily(r)
	if r.OnTour {
		bests.Stars = rs.Tour.add(r)
	}
	isSolo := r.Mode == engine.Solo
	// With two at one keyboard, neither of them is "you".
	isOwnMatch := r.Mode.HasOpponent() && (r.People == 1 || r.Opponent != "")
	if isOwnMatch {
		rs.addForm(r)
	}
	if r.Unranked {
		return bests
	}
	bests.Rally = r.LongestRally > rs.LongestRally
	rs.LongestRally = max(rs.LongestRally, r.LongestRally)
	if isSolo {
		bests.SoloRank = rs.addSolo(r)
	}
	if isOwnMatch {
		bests.Streak = rs.addMatch(r)
	}
	return bests
}

func (rs *Records) addForm(r Result) {
	margin := r.For - r.Against
	if !r.Won {
		margin = min(margin, -1) // A party can be lost with no lives between the losers.
	} else {
		margin = max(margin, 1) // A partner can win it alone.
	}
	rs.Form = recent.Append(rs.Form, margin, formLength)
}

// addSolo returns the result's place in the top ten, or 0.
func (rs *Records) addSolo(r Result) (rank int) {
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

func (rs *Records) addMatch(r Result) (isBestStreak bool) {
	if r.Opponent == "" {
		if rs.AgainstCPU[r.Mode] == nil {
			rs.AgainstCPU[r.Mode] = map[cpu.Level]Tally{}
		}
		rs.AgainstCPU[r.Mode][r.Level] = rs.AgainstCPU[r.Mode][r.Level].with(r.Won)
	}
	if !r.Won {
		rs.Streak = 0
		return false
	}
	rs.Streak++
	isBestStreak = rs.Streak > max(rs.BestStreak, 1)
	rs.BestStreak = max(rs.BestStreak, rs.Streak)
	return isBestStreak
}

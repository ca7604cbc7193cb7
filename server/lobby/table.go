package lobby

import (
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
	"pong/store"
)

// Table is a room as one visitor sees it. It never changes: a new one takes its place.
type Table struct {
	Code     string
	Kind     Kind
	Title    string // of a knockout's round, or the name of whoever is challenged
	Mode     engine.Mode
	Capacity int
	State    State
	Seats    []Seat
	Side     engine.Side  // the visitor's own, or Nobody for a watcher
	Match    *match.Match // nil while Waiting
	ResumeAt time.Time    // when play goes on, after someone's return
	Knockout int          // its ID, for a Tie
	Watchers int
	Chat     Chat

	WinnerStays bool
	Line        []string // the names of the watchers who have asked for a seat
	Result
}

// Result is what a room that is Done knows beyond the score.
type Result struct {
	Replay     *replay.Replay
	Unsaved    bool
	WhyUnrated string
}

// Seat is one player at a table.
type Seat struct {
	Name      string
	ID        string // of the person
	Side      engine.Side
	Link      Link      // nil once their connection has ended
	AwayUntil time.Time // when their held seat is forfeit
	Gone      bool
	Forfeited bool
	Won       bool
	Ready     bool // for a rematch
	Said      string
	SaidAt    time.Time
	Rating    *store.Rating // after a rated match
}

// Messages returns all that one player can say to another.
func Messages() []string { return []string{"good luck", "nice shot", "oops", "good game"} }

func (r *room) title() string {
	switch {
	case r.tie != nil:
		return r.tie.title()
	case r.challenged != nil:
		return r.challenged.name()
	}
	return ""
}

// publish gives everyone in the room a new Table.
func (r *room) publish() {
	table := Table{
		Code: r.code, Kind: r.kind, Title: r.title(), Mode: r.setup.Mode, Capacity: r.capacity(), State: r.state,
		Side: engine.Nobody, Match: r.match, ResumeAt: r.resumeAt, Result: r.result,
		Watchers: len(r.watchers), Chat: r.chat, WinnerStays: r.winnerStays,
	}
	if r.tie != nil {
		table.Knockout = r.tie.knockout.id
	}
	for _, v := range r.watchers {
		if v.wantsSeat {
			table.Line = append(table.Line, v.who.Name)
		}
	}
	for _, s := range r.seats {
		s.Side = r.sideOf(s)
		table.Seats = append(table.Seats, s.Seat)
	}
	// Offers go first, so that a session which sees the new table does not find a stale offer beside it.
	r.refreshOffers()
	for _, v := range r.watchers {
		v.show(&table)
	}
	for _, s := range r.seats {
		if s.visitor != nil {
			own := table
			own.Side = s.Side
			s.visitor.show(&own)
		}
	}
}

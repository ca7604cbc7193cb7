package lobby

import (
	"slices"
	"time"

	"pong/engine"
)

// Bracket is a knockout as anyone can see it. It never changes: a new one takes its place.
type Bracket struct {
	ID        int
	Mode      engine.Mode
	Length    int
	Stage     Stage
	StartsBy  time.Time
	Organiser string // the ID of whoever can start it
	Entrants  []Entrant
	Rounds    [][]Pairing
}

// Pairing is one tie of a Bracket.
type Pairing struct {
	Players  [2]Entrant // A player who is not known yet, or a bye, has no ID.
	Ready    [2]bool
	Deadline time.Time // zero unless it waits for its players
	Code     string    // of its room, while it is being played
	Decision Decision
	Winner   int
	Score    [2]int
}

func (k *knockout) bracket() *Bracket {
	b := &Bracket{ID: k.id, Mode: k.setup.Mode, Length: k.setup.Rules.Lives, Stage: k.stage, StartsBy: k.startsBy, Organiser: k.organiser()}
	for _, e := range k.entrants {
		b.Entrants = append(b.Entrants, *e)
	}
	for _, round := range k.rounds {
		var pairings []Pairing
		for _, t := range round {
			pairings = append(pairings, t.pairing())
		}
		b.Rounds = append(b.Rounds, pairings)
	}
	return b
}

func (t *tie) pairing() Pairing {
	p := Pairing{Decision: t.decision, Winner: t.winner, Score: t.score}
	for slot, e := range t.players {
		if e != nil {
			p.Players[slot] = *e
		}
		p.Ready[slot] = t.isDue() && t.ready[slot] != nil
	}
	if t.isDue() {
		p.Deadline = t.deadline
	}
	if t.room != nil {
		p.Code = t.room.code
	}
	return p
}

// Champion returns the winner of a bracket that is Finished.
func (b *Bracket) Champion() Entrant {
	final := b.Rounds[len(b.Rounds)-1][0]
	return final.Players[final.Winner]
}

// IsIn reports whether a person is still in the knockout.
func (b *Bracket) IsIn(id string) bool {
	return b.Stage != Finished && slices.ContainsFunc(b.Entrants, func(e Entrant) bool { return e.ID == id && !e.IsOut })
}

// Due returns the tie that waits for a person, if one does, and whether they are ready for it.
func (b *Bracket) Due(id string) (due *Pairing, isReady bool) {
	for _, round := range b.Rounds {
		for i := range round {
			for slot, player := range round[i].Players {
				if player.ID == id && !round[i].Deadline.IsZero() {
					return &round[i], round[i].Ready[slot]
				}
			}
		}
	}
	return nil, false
}

// Bracket returns the knockout with an ID, or nil.
func (n *News) Bracket(id int) *Bracket {
	if i := slices.IndexFunc(n.Knockouts, func(b *Bracket) bool { return b.ID == id }); i >= 0 {
		return n.Knockouts[i]
	}
	return nil
}

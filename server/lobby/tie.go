package lobby

import (
	"fmt"
	"slices"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/store"
)

// mostExtensions keeps a player from holding up a knockout with one match after another.
const mostExtensions = 8

// Decision is how a tie was decided.
type Decision uint8

// The decisions.
const (
	Undecided Decision = iota
	Played
	Walkover // The loser did not come, or left.
	Bye
)

// tie is one pairing of a knockout. Its methods need the lobby's lock.
type tie struct {
	knockout     *knockout
	round, place int
	players      [2]*Entrant // nil until they are known

	serial   int // It changes each time that the players are called.
	deadline time.Time
	ready    [2]*Visitor
	room     *room // nil unless it is being played

	decision Decision
	winner   int
	score    [2]int
}

func (t *tie) isFinal() bool { return t.round == len(t.knockout.rounds)-1 }
func (t *tie) title() string { return roundName(t.round, len(t.knockout.rounds)) }

// roundName returns the name of one round, from 0, of so many.
func roundName(round, rounds int) string {
	if names := []string{"Final", "Semi-final", "Quarter-final"}; rounds-round <= len(names) {
		return names[rounds-round-1]
	}
	return fmt.Sprint("Last ", 1<<(rounds-round))
}

// isDue reports whether it waits for its players to be ready.
func (t *tie) isDue() bool { return t.serial != 0 && t.room == nil && t.decision == Undecided }

// slotOf returns 0 or 1, or -1 for someone who is not in the tie.
func (t *tie) slotOf(id string) int {
	return slices.IndexFunc(t.players[:], func(e *Entrant) bool { return e != nil && e.ID == id })
}

func (t *tie) isReady(p *person) bool        { return t.ready[t.slotOf(p.id)] != nil }
func (t *tie) opponentOf(p *person) *Entrant { return t.players[1-t.slotOf(p.id)] }

func (k *knockout) dueTie(id string) *tie {
	for _, round := range k.rounds {
		for _, t := range round {
			if t.isDue() && t.slotOf(id) >= 0 {
				return t
			}
		}
	}
	return nil
}

func (p *person) dueTie() *tie {
	if k := p.knockout(); k != nil {
		return k.dueTie(p.id)
	}
	return nil
}

// call asks both players to be ready, and starts the wait for a walkover.
func (t *tie) call() {
	l := t.knockout.lobby
	t.room = nil
	if out := slices.IndexFunc(t.players[:], func(e *Entrant) bool { return e.IsOut }); out >= 0 {
		t.decide(1-out, Walkover)
		return
	}
	t.serial = l.nextSerial()
	t.ready = [2]*Visitor{}
	t.wait(l.WalkoverTime, mostExtensions)
}

// wait ends in a walkover, unless a player has only just finished another match, or is still in one.
func (t *tie) wait(length time.Duration, extensions int) {
	l, serial := t.knockout.lobby, t.serial
	t.deadline = time.Now().Add(length)
	l.after(length, func() {
		isHeldUp := func(e *Entrant) bool {
			p := l.people[e.ID]
			return p != nil && !t.isReady(p) && p.hasPlayedSince(time.Now().Add(-l.WalkoverTime/2))
		}
		switch {
		case t.serial != serial || !t.isDue() || l.closed:
		case extensions > 0 && slices.ContainsFunc(t.players[:], isHeldUp):
			t.wait(l.WalkoverTime/2, extensions-1)
		default:
			t.decide(t.moreDeserving(), Walkover)
		}
	})
	t.refresh()
}

func (p *person) hasPlayedSince(when time.Time) bool {
	return p.playedAt.After(when) || slices.ContainsFunc(p.visitors, (*Visitor).isInMatch)
}

// moreDeserving picks a player who is ready over one who is only connected, and either over one who is not. Between equals, the better seed.
func (t *tie) moreDeserving() (slot int) {
	isHere := func(slot int) bool { return t.knockout.lobby.people[t.players[slot].ID] != nil }
	switch {
	case t.ready[0] != nil:
		return 0
	case t.ready[1] != nil, isHere(1) && !isHere(0):
		return 1
	case isHere(0) == isHere(1) && t.players[1].Seed < t.players[0].Seed:
		return 1
	}
	return 0
}

func (t *tie) refresh() {
	l := t.knockout.lobby
	for _, e := range t.players {
		if e != nil && l.people[e.ID] != nil {
			l.people[e.ID].refreshOffers()
		}
	}
	l.announce()
}

// Ready says that the visitor's next match in a knockout may start, and take them from whatever they are doing alone.
func (v *Visitor) Ready() { v.lobby.locked(v.setReady) }

func (v *Visitor) setReady() {
	t := v.person.dueTie()
	if t == nil || v.isInMatch() {
		return
	}
	t.ready[t.slotOf(v.who.ID)] = v
	if players := t.ready; players[0] != nil && players[1] != nil {
		r := v.lobby.newRoom(Tie, t.knockout.setup)
		r.tie = t
		t.room = r
		for _, player := range players {
			player.leave()
		}
		r.enter(players[0], true)
		r.admit(players[1])
	}
	t.refresh()
}

// withdraw takes back the readiness of a session that has ended.
func (t *tie) withdraw(v *Visitor) {
	if slot := slices.Index(t.ready[:], v); slot >= 0 {
		t.ready[slot] = nil
		t.refresh()
	}
}

// withdrawReadiness is for a person who has begun some other match, which a tie must not pull them out of.
func (p *person) withdrawReadiness() {
	if t := p.dueTie(); t != nil && t.isReady(p) {
		t.withdraw(t.ready[t.slotOf(p.id)])
	}
}

// finish follows the saving of the tie's match.
func (t *tie) finish(o match.Outcome) {
	t.score = [2]int{o.Final.Score(engine.Left), o.Final.Score(engine.Right)}
	if o.Forfeited[o.Winner.Opposite()] {
		t.decide(int(o.Winner), Walkover)
	} else {
		t.decide(int(o.Winner), Played)
	}
}

func (t *tie) decide(winner int, decision Decision) {
	k, l := t.knockout, t.knockout.lobby
	wasPlayed := t.room != nil
	k.hasHadAMatch = k.hasHadAMatch || decision == Played
	t.room = nil
	t.winner = winner
	t.decision = decision
	champion, loser := t.players[winner], t.players[1-winner]
	if loser != nil {
		loser.IsOut = true
	}
	if decision == Walkover && !wasPlayed {
		l.notify(champion.ID, "You are through, as "+loser.Name+" did not play")
		l.notify(loser.ID, "You are out of the knockout: "+champion.Name+" has a walkover")
	}
	t.refresh()
	if t.isFinal() {
		k.stage = Finished
		l.after(resultStays, k.remove)
		if !wasPlayed && k.hasHadAMatch {
			k.recordWalkover(*champion, *loser)
		}
		return
	}
	next := k.rounds[t.round+1][t.place/2]
	next.players[t.place%2] = champion
	if next.players[0] != nil && next.players[1] != nil {
		next.call()
	}
}

// recordWalkover puts a champion who had no final to play into the history.
func (k *knockout) recordWalkover(champion, loser Entrant) {
	l := k.lobby
	if l.closed {
		return
	}
	final := store.Played{
		Played: time.Now().Truncate(time.Second), Mode: k.setup.Mode, Forfeit: true, Knockout: len(k.entrants),
		Winner: store.Entrant{Account: champion.ID, Name: champion.Name}, Loser: store.Entrant{Account: loser.ID, Name: loser.Name},
	}
	l.matches.Go(func() {
		if _, err := l.record(match.Outcome{}, store.Match{Public: &final}); err != nil {
			l.log.Error("cannot save a champion", "name", champion.Name, "error", err)
		}
		l.locked(l.announce)
	})
}

package lobby

import (
	"slices"
	"strings"

	"pong/engine/match"
	"pong/store"
)

// startMatch takes a room from Waiting to Playing. The CPU plays any seat that is empty.
func (r *room) startMatch() {
	l := r.lobby
	if l.closed {
		return
	}
	l.dequeue(r)
	var players []Identity
	for _, s := range r.seats {
		s.reset()
		players = append(players, s.who)
	}
	names := namesOf(players)
	config := r.setup.Config(l.seed(), names...)
	config.Finish = func(o match.Outcome) { r.finish(o, players) }

	m := match.Start(config)
	r.state = Playing
	r.round = l.nextSerial()
	r.match = m
	r.result = Result{}
	r.terms = r.agreeTerms()
	for _, s := range r.seats {
		if s.visitor.silent {
			r.holdForSilence(s)
		}
	}
	l.matches.Go(func() { r.supervise(m, names) })
}

// supervise runs without the lock for as long as a match does, and takes the room to Failed if it crashes.
func (r *room) supervise(m *match.Match, names []string) {
	l := r.lobby
	defer l.logPanic()
	l.log.Info("match started", "mode", m.Setup().Mode, "players", names)
	<-m.Done()
	err := m.Frame().Err
	if err == nil {
		return
	}
	l.locked(func() {
		if r.match == m {
			r.endMatch(Failed)
			r.settle()
		}
	})
	l.log.Error("match failed", "players", names, "error", err)
}

// finish runs once, without the lock, on the match's goroutine, which shows nobody the
// result until it returns. It takes the room through Saving to Done.
func (r *room) finish(o match.Outcome, players []Identity) {
	l := r.lobby
	result := Result{Replay: o.Replay}
	var stakes store.Stakes
	l.locked(func() {
		stakes, result.WhyUnrated = r.terms.stakes(o)
		r.endMatch(Saving)
		r.settle()
	})

	ratings, err := l.record(o, entries(o, players), stakes)
	result.Unsaved = err != nil
	l.locked(func() {
		r.result = result
		for i, s := range r.seats {
			s.Forfeited = o.Forfeited[r.sideOf(s)]
			if i < len(ratings) {
				s.Rating = &ratings[i]
			}
		}
		r.endMatch(Done)
		r.settle()
	})

	names := namesOf(players)
	if err != nil {
		l.log.Error("cannot save a result", "players", names, "error", err)
	}
	l.log.Info("match ended", "players", names, "winner", o.Replay.Names[o.Winner], "rated", stakes != store.Unrated)
}

// endMatch moves to a state in which there is no match left to hold a seat for.
func (r *room) endMatch(next State) {
	r.state = next
	if next.IsOver() {
		r.releaseAccounts()
	}
	for _, s := range r.seats {
		r.endHold(s)
		if s.visitor == nil {
			r.vacate(s)
		}
	}
}

func (r *room) stopMatch() {
	if r.match != nil {
		r.match.Stop()
	}
	for _, s := range r.seats {
		r.endHold(s)
	}
}

// entries returns the result of each player who has an account. A key that plays itself has neither won nor lost.
func entries(o match.Outcome, players []Identity) (entries []store.Entry) {
	for i, player := range players {
		others := slices.Delete(slices.Clone(players), i, i+1)
		playsItself := slices.ContainsFunc(others, func(other Identity) bool { return other.Account == player.Account })
		if player.Account == "" || playsItself {
			continue
		}
		result := store.NewResult(o, o.Rules.Seats()[i])
		result.Opponent = strings.Join(namesOf(others), ", ")
		entries = append(entries, store.Entry{Player: player.Account, Result: result})
	}
	return entries
}

func namesOf(players []Identity) (names []string) {
	for _, player := range players {
		names = append(names, player.Name)
	}
	return names
}

package lobby

import (
	"slices"
	"strings"
	"time"

	"pong/engine"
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
		s.visitor.person.withdrawReadiness()
		players = append(players, s.who)
	}
	names := namesOf(players)
	config := r.setup.Config(l.seed(), names...)
	for i, player := range players {
		if side := r.setup.Rules.Seats()[i]; player.isBot() {
			config.Seats[side].Controller = player.Bot(side)
		}
	}
	config.Finish = func(o match.Outcome) { r.finish(o, players) }
	config.Observe = func(s *engine.State) {
		if s.Phase == engine.Point && s.PhaseAt == s.Tick { // The lobby shows the score.
			l.locked(l.announce)
		}
	}

	m := match.Start(config)
	r.state = Playing
	r.round = l.nextSerial()
	r.match = m
	r.result = Result{}
	r.eligibility = r.checkEligibility()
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
			if r.tie != nil {
				r.tie.call()
			}
		}
	})
	l.log.Error("match failed", "players", names, "error", err)
}

// finish runs once, without the lock, on the match's goroutine, which shows nobody the
// result until it returns. It takes the room through Saving to Done.
func (r *room) finish(o match.Outcome, players []Identity) {
	l := r.lobby
	result := Result{Replay: o.Replay}
	saved := store.Match{Entries: entries(o, players), Replay: o.Replay}
	l.locked(func() {
		saved.Stakes, result.WhyUnrated = r.eligibility.stakes(o)
		saved.Public = r.publicRecord(o, players, saved.Stakes)
		r.endMatch(Saving)
		r.settle()
	})

	ratings, err := l.record(o, saved)
	result.Unsaved = err != nil
	l.locked(func() {
		r.result = result
		for i, s := range r.seats {
			s.Forfeited = o.Forfeited[r.sideOf(s)]
			s.Won = o.Winner == r.sideOf(s)
			if i < len(ratings) {
				s.Rating = &ratings[i]
			}
		}
		r.endMatch(Done)
		r.settle()
		if r.tie != nil {
			r.tie.finish(o)
		}
	})

	names := namesOf(players)
	if err != nil {
		l.log.Error("cannot save a result", "players", names, "error", err)
	}
	l.log.Info("match ended", "players", names, "winner", o.Replay.Names[o.Winner], "rated", saved.Stakes != store.Unrated)
}

// publicRecord returns what goes into the server's history, which for a private room is nothing.
// Bots play all day, and would push everyone else out of it.
func (r *room) publicRecord(o match.Outcome, players []Identity, stakes store.Stakes) *store.Played {
	if r.kind == Private || r.kind == BetweenBots {
		return nil
	}
	entrant := func(side engine.Side) store.Entrant {
		return store.Entrant{Account: players[side].Account, Name: players[side].Name, Score: o.Final.Score(side)}
	}
	loser := o.Winner.Opposite()
	played := &store.Played{
		Played: time.Now().Truncate(time.Second), Mode: o.Mode, Winner: entrant(o.Winner), Loser: entrant(loser),
		Rated: stakes != store.Unrated, Forfeit: o.Forfeited[loser],
	}
	if r.tie != nil && r.tie.isFinal() {
		played.Knockout = len(r.tie.knockout.entrants)
	}
	return played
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
		} else {
			s.visitor.person.playedAt = time.Now()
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
		result.Unranked = result.Unranked || slices.ContainsFunc(players, Identity.isBot)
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

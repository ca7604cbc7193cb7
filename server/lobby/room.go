package lobby

import (
	"slices"
	"strings"
	"time"

	"pong/engine"
	"pong/engine/match"
	"pong/engine/replay"
	"pong/store"
)

// room is some seats, their match, and whoever is watching. Its methods need the lobby's lock.
type room struct {
	lobby  *Lobby
	code   string
	order  int
	public bool
	setup  match.Setup

	seats    []*seat
	watchers []*Visitor

	match    *match.Match
	decided  bool
	drafted  bool // a watcher was given a seat without asking, so no rating is at stake
	replay   *replay.Replay
	unsaved  bool
	resumeAt time.Time
}

func (r *room) capacity() int {
	rules := r.setup.Rules()
	return len(rules.Seats())
}

func (r *room) playing() bool { return r.match != nil && !r.decided }

func (r *room) names() (names []string) {
	for _, s := range r.seats {
		names = append(names, s.Name)
	}
	return names
}

func (r *room) seatOf(v *Visitor) *seat {
	if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.visitor == v }); i >= 0 {
		return r.seats[i]
	}
	return nil
}

func (r *room) admit(v *Visitor) {
	v.room = r
	r.watchers = append(r.watchers, v)
	r.settle()
}

// settle moves the room on after any change, and tells everyone in it.
func (r *room) settle() {
	present := func(s *seat) bool { return !s.Gone }
	if r.decided && slices.ContainsFunc(r.seats, present) && !slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.Gone && !s.Ready }) {
		r.nextMatch()
	}
	if r.match == nil {
		r.fillSeats()
		if len(r.seats) == r.capacity() {
			r.start()
		}
	}
	if r.match != nil {
		away := slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.AwayUntil.IsZero() })
		r.match.Hold(!r.decided && (away || time.Now().Before(r.resumeAt)))
	}
	if !slices.ContainsFunc(r.seats, present) {
		r.close()
	}
	r.publish()
	r.lobby.announce()
}

// nextMatch clears the table once everyone left at it wants to play again.
func (r *room) nextMatch() {
	r.stop()
	r.match, r.decided = nil, false
	short := slices.ContainsFunc(r.seats, func(s *seat) bool { return s.Gone })
	if r.public && short {
		r.requeue()
		return
	}
	r.drafted = len(r.watchers) > 0 && short
	// A party that began with CPUs in it need not wait to fill up this time either.
	if r.fillSeats(); r.capacity() > 2 && len(r.seats) > 1 {
		r.start()
	}
}

// requeue finds new opponents for the players of a quick match, as its watchers never asked to play.
func (r *room) requeue() {
	seats := r.seats
	r.seats = nil
	r.close()
	for _, s := range seats {
		if s.visitor != nil {
			r.lobby.enqueue(s.visitor)
		}
	}
}

func (r *room) fillSeats() {
	r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool { return s.Gone })
	for len(r.seats) < r.capacity() && len(r.watchers) > 0 {
		s := &seat{}
		s.take(r.watchers[0])
		r.seats, r.watchers = append(r.seats, s), r.watchers[1:]
	}
}

func (r *room) start() {
	l := r.lobby
	if l.closed {
		return
	}
	if l.queue == r {
		l.queue = nil
	}
	config := match.Config{Setup: r.setup, Seed: l.seed(), Names: [engine.Sides]string{"CPU", "CPU", "CPU", "CPU"}}
	config.People = len(r.seats)
	var accounts []string
	for side, s := range r.seats {
		s.take(s.visitor)
		s.Seat, s.grace = Seat{Name: s.Name, Link: s.Link}, SeatHold
		config.Names[side], accounts = s.Name, append(accounts, s.who.Account)
	}
	rated := !r.drafted && r.setup.Mode == engine.Classic && r.setup.Tuning == engine.Standard() &&
		!slices.Contains(accounts, "") && accounts[0] != accounts[1]
	config.Finish = func(o match.Outcome) { r.finish(o, config.Names, accounts, rated) }

	m := match.Start(config)
	r.match, r.replay, r.unsaved = m, nil, false
	l.matches.Go(func() { <-m.Done() })
	l.log.Info("match started", "mode", r.setup.Mode, "players", r.names(), "rated", rated)
}

// finish runs once, on the match's goroutine, which shows nobody the result until it returns.
func (r *room) finish(o match.Outcome, names [engine.Sides]string, accounts []string, rated bool) {
	var entries []store.Entry
	for side, account := range accounts {
		// A key that plays itself has neither won nor lost.
		if account != "" && slices.Index(accounts, account) == side && !slices.Contains(accounts[side+1:], account) {
			result := store.NewResult(o, engine.Side(side))
			result.Opponent = strings.Join(slices.Delete(slices.Clone(names[:len(accounts)]), side, side+1), ", ")
			entries = append(entries, store.Entry{Player: account, Result: result})
		}
	}
	l := r.lobby
	ratings, err := l.record(o, entries, rated)
	if err != nil {
		l.log.Error("cannot save a result", "error", err)
	}
	l.log.Info("match ended", "players", names[:len(accounts)], "winner", names[o.Winner])

	l.mu.Lock()
	defer l.mu.Unlock()
	r.decided, r.replay, r.unsaved = true, o.Replay, err != nil
	for side, s := range r.seats {
		if side < len(ratings) {
			s.Rating = &ratings[side]
		}
		if s.visitor == nil {
			s.vacate()
		}
	}
	r.settle()
}

func (r *room) stop() {
	if r.match != nil {
		r.match.Stop()
	}
	for _, s := range r.seats {
		s.stopWaiting()
	}
}

func (r *room) close() {
	r.stop()
	if r.lobby.rooms[r.code] == r {
		delete(r.lobby.rooms, r.code)
	}
	if r.lobby.queue == r {
		r.lobby.queue = nil
	}
	for _, v := range r.watchers {
		v.room = nil
		v.show(nil)
	}
	r.watchers = nil
}

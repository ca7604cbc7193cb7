package lobby

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"pong/engine"
	"pong/engine/cpu"
	"pong/engine/match"
)

// Identity is who a visitor is.
type Identity struct {
	Account string // whose results are saved; empty for a guest
	Token   string // what a held seat is claimed with
	Name    string
}

// Link is a visitor's connection. Its methods are called from any goroutine.
type Link interface {
	RoundTrip() time.Duration
	// Probe checks that the far end still answers, and closes the link if not.
	Probe() (alive bool)
}

// Visitor is one connection's presence in the lobby.
type Visitor struct {
	lobby   *Lobby
	link    Link
	wake    func()
	table   atomic.Pointer[Table]
	guesses *rate.Limiter

	// Guarded by the lobby's lock.
	who  Identity
	room *room
}

// Enter adds a visitor, who goes straight back to their seat if one is held for them.
// The lobby calls wake, which must not block, when there is something new to see.
func (l *Lobby) Enter(who Identity, link Link, wake func()) *Visitor {
	v := &Visitor{lobby: l, who: who, link: link, wake: wake, guesses: rate.NewLimiter(1, 5)}
	// Someone back on a new link may have an old one that nobody yet knows is dead.
	for _, old := range l.playingAs(who) {
		if !old.link.Probe() {
			old.Drop()
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.visitors[v] = struct{}{}
	l.announce()
	for _, r := range l.rooms {
		for _, s := range r.seats {
			if !s.AwayUntil.IsZero() && s.who.Token == who.Token {
				r.regain(s, v)
				return v
			}
		}
	}
	return v
}

func (l *Lobby) playingAs(who Identity) (visitors []*Visitor) {
	const most = 2 // each costs a round trip
	l.mu.Lock()
	defer l.mu.Unlock()
	for v := range l.visitors {
		if v.who.Token == who.Token && v.room != nil && v.room.playing() && v.room.seatOf(v) != nil && len(visitors) < most {
			visitors = append(visitors, v)
		}
	}
	return visitors
}

// Lobby returns the lobby that the visitor is in.
func (v *Visitor) Lobby() *Lobby { return v.lobby }

// Table returns the visitor's room as it is now, or nil. It takes no lock.
func (v *Visitor) Table() *Table { return v.table.Load() }

func (v *Visitor) show(t *Table) {
	v.table.Store(t)
	v.wake()
}

// Name returns the name that others see.
func (v *Visitor) Name() (name string) {
	v.locked(func() { name = v.who.Name })
	return name
}

func (v *Visitor) locked(do func()) {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	do()
}

// Standard returns the setup of a server's matches in the given mode.
func Standard(mode engine.Mode) match.Setup {
	return match.Setup{Mode: mode, Tuning: engine.Standard(), Level: cpu.Normal, CPUSpeed: 1}
}

// Quick plays whoever is waiting, or else waits for the next to come.
func (v *Visitor) Quick() {
	v.locked(func() {
		v.leave()
		v.lobby.enqueue(v)
	})
}

func (l *Lobby) enqueue(v *Visitor) {
	if l.queue == nil {
		l.queue = l.newRoom(Standard(engine.Classic))
		l.queue.public = true
	}
	l.queue.admit(v)
}

// Open makes a private room and sits down in it.
func (v *Visitor) Open(setup match.Setup) {
	v.locked(func() {
		v.leave()
		v.lobby.newRoom(setup).admit(v)
	})
}

// Join takes a free seat in the room with the given code, or else watches it.
func (v *Visitor) Join(code string) (err error) {
	v.locked(func() {
		switch r := v.lobby.rooms[strings.ToUpper(strings.TrimSpace(code))]; {
		case !v.guesses.Allow():
			err = errors.New("too many codes: wait a moment")
		case r == nil:
			err = errors.New("no room has that code")
		case r != v.room:
			v.leave()
			r.admit(v)
		}
	})
	return err
}

// seated runs do if the visitor has a seat, and settles the room if that changed anything.
func (v *Visitor) seated(do func(*room, *seat) (changed bool)) {
	v.locked(func() {
		if r := v.room; r != nil && r.seatOf(v) != nil && do(r, r.seatOf(v)) {
			r.settle()
		}
	})
}

// Begin starts a party without waiting for it to fill: the CPU takes the empty seats.
func (v *Visitor) Begin() {
	v.seated(func(r *room, _ *seat) bool {
		waiting := r.match == nil && r.capacity() > 2
		if waiting {
			r.start()
		}
		return waiting
	})
}

// Rematch asks to play again. The match starts when all who are left have asked.
func (v *Visitor) Rematch() {
	v.seated(func(r *room, s *seat) bool {
		news := r.decided && !s.Ready
		s.Ready = r.decided
		return news
	})
}

// Say shows one of the Messages to the room, at most once a second.
func (v *Visitor) Say(message int) {
	v.seated(func(_ *room, s *seat) bool {
		allowed := time.Since(s.SaidAt) >= time.Second
		if allowed {
			s.Said, s.SaidAt = Messages()[message], time.Now()
		}
		return allowed
	})
}

// Leave leaves the room, forfeiting any match.
func (v *Visitor) Leave() { v.locked(v.leave) }

func (v *Visitor) leave() { v.depart((*room).forfeit) }

// Drop removes a visitor whose connection has ended. A seat in a match is held for them.
func (v *Visitor) Drop() {
	v.locked(func() {
		delete(v.lobby.visitors, v)
		v.lobby.announce()
		v.depart(func(r *room, s *seat) {
			if r.inPlay(s) {
				r.hold(s)
			} else {
				s.vacate()
			}
		})
	})
}

func (v *Visitor) depart(giveUp func(*room, *seat)) {
	r := v.room
	if r == nil {
		return
	}
	v.room = nil
	v.show(nil)
	if s := r.seatOf(v); s != nil {
		giveUp(r, s)
	}
	r.watchers = slices.DeleteFunc(r.watchers, func(other *Visitor) bool { return other == v })
	r.settle()
}

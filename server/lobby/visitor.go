package lobby

import (
	"cmp"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"pong/engine"
	"pong/engine/match"
)

// The reasons that a visitor cannot enter a room.
var (
	ErrNoRoom         = errors.New("no room has that code")
	ErrTooManyGuesses = errors.New("too many codes: wait a moment")
)

// Identity is who a visitor is.
type Identity struct {
	Account string // whose results are saved; empty for a guest
	Token   string // what a held seat is claimed with; an account's is the account
	Name    string
	HasKey  bool // The token is a proven key, so it is theirs alone.
	// ID tells people apart. Enter sets it to the account, or for a guest to the name that they came with.
	ID string

	IsScreen bool   // It only ever watches, and is not among the people.
	Network  string // that they are connected from
	// Bot is nil for a person. For a program, it returns what plays its seat in one match.
	Bot func(engine.Side) match.Controller
	// Dismiss ends their session, with a reason. It must not block.
	Dismiss func(error)
}

// Link is a visitor's connection. It is called from any goroutine.
type Link interface{ RoundTrip() time.Duration }

// Visitor is one session's presence in the lobby.
type Visitor struct {
	lobby      *Lobby
	link       Link
	wake       func()
	table      atomic.Pointer[Table]
	offer      atomic.Pointer[Offer]
	hasNotices atomic.Bool

	// The lobby's lock guards the rest.
	who            Identity
	person         *person
	room           *room
	isPlayingAlone bool
	notices        []string
	wantsSeat      bool
	declined       []int // the serials of offers
	silent         bool
	occupiedUntil  time.Time
}

// Enter adds a visitor. One who has proven their key goes straight back to a seat that
// their dropped connection left. The lobby calls wake, which must not block, when there is
// something new to see.
func (l *Lobby) Enter(who Identity, link Link, wake func()) *Visitor {
	who.ID = cmp.Or(who.Account, who.Name)
	v := &Visitor{lobby: l, who: who, link: link, wake: wake}
	v.offer.Store(&Offer{})
	l.locked(func() {
		l.visitors[who.Token] = append(l.visitors[who.Token], v)
		l.arrive(v)
		l.announceArrival()
		if r, s := v.heldSeat(); s != nil && s.visitor == nil && who.HasKey && !who.IsScreen {
			r.reclaim(s, v)
		}
		v.refreshOffer()
	})
	return v
}

// Lobby returns the lobby that the visitor is in.
func (v *Visitor) Lobby() *Lobby { return v.lobby }

// Table returns the visitor's room as it is now, or nil. It takes no lock.
func (v *Visitor) Table() *Table { return v.table.Load() }

func (v *Visitor) show(next *Table) {
	if v.table.Swap(next).occupies() {
		v.occupiedUntil = time.Now()
	}
	v.wake()
}

// occupies reports whether someone at this table has a reason to sit and press nothing.
func (t *Table) occupies() bool {
	return t != nil && (t.State.IsLive() || t.State == Waiting && t.Kind == Quick)
}

// LastOccupied returns when the visitor was last at a live match, in the queue or in a knockout. A screen always is.
func (v *Visitor) LastOccupied() (when time.Time) {
	v.lobby.locked(func() {
		when = v.occupiedUntil
		if v.Table().occupies() || v.who.IsScreen || v.person.knockout() != nil {
			when = time.Now()
		}
	})
	return when
}

// ID returns what tells the visitor from other people.
func (v *Visitor) ID() string { return v.who.ID }

// Name returns the name that others see.
func (v *Visitor) Name() (name string) {
	v.lobby.locked(func() { name = v.who.Name })
	return name
}

// Standard returns the setup of a server's matches in the given mode.
func Standard(mode engine.Mode) match.Setup { return match.NewSetup(mode, engine.Standard()) }

// FirstTo returns the setup of a server's matches of a given length.
func FirstTo(mode engine.Mode, points int) match.Setup {
	tuning := engine.Standard()
	tuning.WinScore = points
	return match.NewSetup(mode, tuning)
}

// isInMatch reports whether leaving their room would forfeit.
func (v *Visitor) isInMatch() bool {
	return v.room != nil && v.room.state.IsLive() && v.room.seatOf(v) != nil
}

// Quick plays whoever is waiting, or else waits for the next to come.
func (v *Visitor) Quick() {
	v.lobby.locked(func() {
		v.leave()
		v.lobby.enqueue(v)
	})
}

// Open makes a private room and sits down in it.
func (v *Visitor) Open(setup match.Setup) { v.open(setup, false) }

// OpenWinnerStays is Open for a room whose watchers line up to play the winner.
func (v *Visitor) OpenWinnerStays(setup match.Setup) { v.open(setup, true) }

func (v *Visitor) open(setup match.Setup, winnerStays bool) {
	v.lobby.locked(func() {
		v.leave()
		r := v.lobby.newRoom(Private, setup)
		r.winnerStays = winnerStays
		r.admit(v)
	})
}

// Join takes a free seat in the room with the given code, or else watches it.
func (v *Visitor) Join(code string) (err error) {
	v.lobby.locked(func() {
		switch r := v.lobby.rooms[strings.ToUpper(strings.TrimSpace(code))]; {
		case r == nil, r.kind != Private && r.state == Waiting:
			err = ErrNoRoom
		case r == v.room:
		default:
			v.leave()
			r.admit(v)
		}
	})
	return err
}

// Guess is Join for a code that the visitor typed. A wrong one is charged to guesses,
// which outlasts their connection.
func (v *Visitor) Guess(code string, guesses *rate.Limiter) error {
	if guesses.Tokens() < 1 {
		return ErrTooManyGuesses
	}
	err := v.Join(code)
	if err != nil {
		guesses.Reserve()
	}
	return err
}

// changeSeat runs change if the visitor has a seat, and settles the room if that changed anything.
func (v *Visitor) changeSeat(change func(*room, *seat) (changed bool)) {
	v.lobby.locked(func() {
		if r := v.room; r != nil && r.seatOf(v) != nil && change(r, r.seatOf(v)) {
			r.settle()
		}
	})
}

// Begin starts a party without waiting for it to fill: the CPU takes the empty seats.
func (v *Visitor) Begin() {
	v.changeSeat(func(r *room, _ *seat) bool {
		if r.state != Waiting || r.capacity() <= 2 {
			return false
		}
		r.startMatch()
		return true
	})
}

// Rematch asks to play again. The match starts when all who are left have asked.
func (v *Visitor) Rematch() {
	v.changeSeat(func(r *room, s *seat) bool {
		if !r.state.IsOver() || s.Ready || r.kind == Tie {
			return false
		}
		s.Ready = true
		return true
	})
}

// Say shows one of the Messages to the room, at most once a second.
func (v *Visitor) Say(message int) {
	v.changeSeat(func(_ *room, s *seat) bool {
		if time.Since(s.SaidAt) < time.Second {
			return false
		}
		s.Said = Messages()[message]
		s.SaidAt = time.Now()
		return true
	})
}

// SetSilent tells the lobby that the visitor's link has stopped answering, or answers again.
// Their match is held meanwhile.
func (v *Visitor) SetSilent(silent bool) {
	v.lobby.locked(func() { v.silent = silent })
	v.changeSeat(func(r *room, s *seat) bool {
		if silent {
			r.holdForSilence(s)
		} else if s.isHeld() {
			r.resume(s)
		}
		return true
	})
}

// Leave leaves the room, forfeiting any match.
func (v *Visitor) Leave() { v.lobby.locked(v.leave) }

func (v *Visitor) leave() { v.leaveRoom((*room).forfeit) }

// Drop removes a visitor whose session has ended. A seat in a match is held for them.
func (v *Visitor) Drop() {
	l := v.lobby
	l.locked(func() {
		token := v.who.Token
		l.visitors[token] = without(l.visitors[token], v)
		if len(l.visitors[token]) == 0 {
			delete(l.visitors, token)
		}
		v.leaveRoom((*room).holdForReturn)
		l.remove(v)
		l.announce()
	})
}

func (v *Visitor) leaveRoom(giveUpSeat func(*room, *seat)) {
	r := v.room
	if r == nil {
		return
	}
	if s := r.seatOf(v); s != nil {
		giveUpSeat(r, s)
	}
	r.watchers = without(r.watchers, v)
	v.exitRoom()
	r.settle()
}

// exitRoom is the visitor's own half of leaving a room.
func (v *Visitor) exitRoom() {
	v.room = nil
	v.wantsSeat = false
	v.refreshOffer()
	v.show(nil)
}

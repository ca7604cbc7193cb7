// Package lobby brings people together: the queue, rooms, live matches and held seats.
// It knows neither SSH nor drawing. One lock guards it all, and is never held while
// waiting for anything, a log included.
package lobby

import (
	"cmp"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"pong/engine/match"
	"pong/store"
)

// Recorder saves a finished match. For a rated one, it returns the entries' new ratings.
type Recorder func(o match.Outcome, entries []store.Entry, stakes store.Stakes) ([]store.Rating, error)

// Lobby is everyone who is connected, and their rooms.
type Lobby struct {
	record  Recorder
	seed    func() uint64
	log     *slog.Logger
	matches sync.WaitGroup

	mu           sync.Mutex
	visitors     map[string][]*Visitor // by token
	online       int
	rooms        map[string]*room // by code
	queue        []*room          // quick matches that wait for a second player, oldest first
	heldSeats    map[*seat]*room
	inRatedMatch map[string]*room // by account
	lastSerial   int
	newsDue      bool
	closed       bool
}

// New returns an empty lobby.
func New(record Recorder, seed func() uint64, log *slog.Logger) *Lobby {
	return &Lobby{
		record: record, seed: seed, log: log,
		visitors:     map[string][]*Visitor{},
		rooms:        map[string]*room{},
		heldSeats:    map[*seat]*room{},
		inRatedMatch: map[string]*room{},
	}
}

// Close abandons the matches in progress, which then count for nobody, and waits for results being saved.
func (l *Lobby) Close() {
	l.locked(func() {
		l.closed = true
		for _, r := range l.rooms {
			r.stopMatch()
		}
	})
	l.matches.Wait()
}

// Rename changes the name that an account goes by, on all its connections, from their next match on.
func (l *Lobby) Rename(account, name string) {
	l.locked(func() {
		for _, v := range l.visitors[account] {
			v.who.Name = name
		}
	})
}

// Listing is a public match that can be watched.
type Listing struct {
	Code   string
	Names  []string
	Match  *match.Match
	serial int
}

// Live lists the public matches, oldest first.
func (l *Lobby) Live() (live []Listing) {
	l.locked(func() {
		for _, r := range l.rooms {
			if r.public && r.state.IsLive() {
				live = append(live, Listing{Code: r.code, Names: r.names(), Match: r.match, serial: r.round})
			}
		}
	})
	slices.SortFunc(live, func(a, b Listing) int { return cmp.Compare(a.serial, b.serial) })
	return live
}

// Counts returns how many people are connected, and whether one of them is waiting for a quick match.
func (l *Lobby) Counts() (online int, waiting bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.online, len(l.queue) > 0
}

// nextSerial returns a number that is higher than all before it.
func (l *Lobby) nextSerial() int {
	l.lastSerial++
	return l.lastSerial
}

// announce wakes those who are in no room, at most once a second however busy the server is.
func (l *Lobby) announce() {
	if l.newsDue {
		return
	}
	l.newsDue = true
	l.after(time.Second, func() {
		l.newsDue = false
		for _, sameToken := range l.visitors {
			for _, v := range sameToken {
				if v.room == nil {
					v.wake()
				}
			}
		}
	})
}

func (l *Lobby) locked(do func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	do()
}

// after runs do later, under the lock.
func (l *Lobby) after(d time.Duration, do func()) *time.Timer {
	return time.AfterFunc(d, func() {
		defer l.logPanic()
		l.locked(do)
	})
}

// logPanic, when deferred, keeps a bug in one room from ending the server.
func (l *Lobby) logPanic() {
	if cause := recover(); cause != nil {
		l.log.Error("panic in the lobby", "cause", cause, "stack", string(debug.Stack()))
	}
}

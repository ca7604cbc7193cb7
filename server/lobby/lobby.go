// Package lobby brings people together: the queue, rooms, live matches and held seats.
// It knows neither SSH nor drawing. One lock guards it all, and is never held while waiting.
package lobby

import (
	"cmp"
	"crypto/rand"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"pong/engine/match"
	"pong/store"
)

// SeatHold is how long a match waits for a player who has dropped out. It is a total
// for the match, or dropping out would be a way to pause at will.
const SeatHold = 30 * time.Second

// Recorder saves a finished match. For a rated one, it returns the entries' new ratings.
type Recorder func(o match.Outcome, entries []store.Entry, rated bool) ([]store.Rating, error)

// Lobby is everyone who is connected, and their rooms.
type Lobby struct {
	record  Recorder
	seed    func() uint64
	log     *slog.Logger
	matches sync.WaitGroup

	mu       sync.Mutex
	visitors map[*Visitor]struct{}
	rooms    map[string]*room // by code
	queue    *room            // the quick match that is waiting for a second player
	opened   int              // rooms so far
	newsDue  bool
	closed   bool
}

// New returns an empty lobby.
func New(record Recorder, seed func() uint64, log *slog.Logger) *Lobby {
	return &Lobby{record: record, seed: seed, log: log, visitors: map[*Visitor]struct{}{}, rooms: map[string]*room{}}
}

// Close abandons the matches in progress, which then count for nobody, and waits for results being saved.
func (l *Lobby) Close() {
	l.mu.Lock()
	l.closed = true
	for _, r := range l.rooms {
		r.stop()
	}
	l.mu.Unlock()
	l.matches.Wait()
}

// Rename changes the name that an account goes by, on all its connections, from their next match on.
func (l *Lobby) Rename(account, name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for v := range l.visitors {
		if v.who.Account == account {
			v.who.Name = name
		}
	}
}

// Listing is a public match that can be watched.
type Listing struct {
	Code  string
	Names []string
	Match *match.Match
	order int
}

// Live lists the public matches, oldest first.
func (l *Lobby) Live() []Listing {
	l.mu.Lock()
	defer l.mu.Unlock()
	var live []Listing
	for _, r := range l.rooms {
		if r.public && r.playing() {
			live = append(live, Listing{Code: r.code, Names: r.names(), Match: r.match, order: r.order})
		}
	}
	slices.SortFunc(live, func(a, b Listing) int { return cmp.Compare(a.order, b.order) })
	return live
}

// Counts returns how many people are connected, and whether one of them is waiting for a quick match.
func (l *Lobby) Counts() (online int, waiting bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.visitors), l.queue != nil
}

func (l *Lobby) newRoom(setup match.Setup) *room {
	l.opened++
	r := &room{lobby: l, setup: setup, order: l.opened}
	for r.code == "" || l.rooms[r.code] != nil {
		r.code = rand.Text()[:5] // base 32: no 0, 1 or 8 to take for a letter
	}
	l.rooms[r.code] = r
	return r
}

// announce wakes those who are in no room, at most once a second however busy the server is.
func (l *Lobby) announce() {
	if l.newsDue {
		return
	}
	l.newsDue = true
	l.after(time.Second, func() {
		l.newsDue = false
		for v := range l.visitors {
			if v.room == nil {
				v.wake()
			}
		}
	})
}

// after runs do later, under the lock.
func (l *Lobby) after(d time.Duration, do func()) *time.Timer {
	return time.AfterFunc(d, func() {
		defer func() {
			if cause := recover(); cause != nil {
				l.log.Error("panic in the lobby", "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		l.mu.Lock()
		defer l.mu.Unlock()
		do()
	})
}

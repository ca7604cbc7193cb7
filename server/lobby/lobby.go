// Package lobby brings people together: the queue, rooms, challenges, knockouts, chat and held seats.
// It knows neither SSH nor drawing. One lock guards it all, and is never held while
// waiting for anything, a log included.
package lobby

import (
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"pong/engine/match"
	"pong/store"
)

// Recorder saves a finished match. For a rated one, it returns the entries' new ratings.
type Recorder func(match.Outcome, store.Match) ([]store.Rating, error)

// Lobby is everyone who is connected, and their rooms.
type Lobby struct {
	// WalkoverTime is how long a knockout waits for a player. Set it before anyone enters.
	WalkoverTime time.Duration

	record  Recorder
	seed    func() uint64
	log     *slog.Logger
	matches sync.WaitGroup
	news    atomic.Pointer[News]
	chat    atomic.Pointer[Chat]

	mu            sync.Mutex
	visitors      map[string][]*Visitor // by token
	people        map[string]*person    // by ID
	online        int
	rooms         map[string]*room // by code
	queue         []*room          // quick matches that wait for a second player, oldest first
	knockouts     []*knockout      // oldest first
	heldSeats     map[*seat]*room
	inRatedMatch  map[string]*room // by account
	readers       readers
	isPairingBots bool
	lastSerial    int
	closed        bool
}

// New returns an empty lobby.
func New(record Recorder, seed func() uint64, log *slog.Logger) *Lobby {
	l := &Lobby{
		WalkoverTime: DefaultWalkoverTime, record: record, seed: seed, log: log,
		visitors:     map[string][]*Visitor{},
		people:       map[string]*person{},
		rooms:        map[string]*room{},
		heldSeats:    map[*seat]*room{},
		inRatedMatch: map[string]*room{},
	}
	l.news.Store(&News{})
	l.chat.Store(&Chat{})
	return l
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

// nextSerial returns a number that is higher than all before it.
func (l *Lobby) nextSerial() int {
	l.lastSerial++
	return l.lastSerial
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

// without removes an item from a list, in place.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

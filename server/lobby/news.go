package lobby

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pong/engine/match"
)

// A change is told to a few readers at a time, so that one arrival does not redraw every screen at once.
// In a lobby of up to readersPerTurn, that is everyone; in one of a thousand, it takes five seconds.
const (
	turnTime       = 100 * time.Millisecond
	readersPerTurn = 20
)

// News is the lobby as anyone can see it. It never changes: a new one takes its place.
type News struct {
	People    []Person  // by name
	Live      []Listing // oldest first
	Knockouts []*Bracket
	IsQueue   bool // Someone is waiting for a quick match.
}

// Person is someone who is connected.
type Person struct {
	ID       string
	Name     string
	Activity Activity
	Code     string // of their match, if it can be watched
}

// Listing is a public match that can be watched.
type Listing struct {
	Code   string
	Title  string // of a knockout's round
	Names  []string
	IDs    []string
	Match  *match.Match
	serial int
}

// News returns the lobby as it was at most turnTime ago. It takes no lock.
func (l *Lobby) News() *News { return l.news.Load() }

// Online returns how many sessions there are.
func (l *Lobby) Online() (online int) {
	l.locked(func() { online = l.online })
	return online
}

// readers is the visitors who are looking at the news, in the order that they will next be woken.
type readers struct {
	line      []*Visitor
	behind    int // how many at the front have not been woken since the last change
	isStale   bool
	isTurning bool
}

func (r *readers) remove(v *Visitor) {
	r.line = without(r.line, v)
}

// FollowNews says whether the visitor wants to be woken when the news or the lobby's chat changes.
func (v *Visitor) FollowNews(follow bool) {
	v.lobby.locked(func() {
		readers := &v.lobby.readers
		readers.remove(v)
		if follow {
			readers.line = slices.Insert(readers.line, 0, v)
			readers.behind++
		}
	})
}

// announce costs next to nothing, so any change can call it.
func (l *Lobby) announce() {
	l.readers.isStale = true
	if !l.readers.isTurning {
		l.readers.isTurning = true
		l.after(0, l.takeTurn)
	}
}

// publishNews is for a change that its maker must find in the news at once.
func (l *Lobby) publishNews() {
	l.news.Store(l.gatherNews())
	l.announce()
}

// announceArrival puts a newcomer on their own first screen, or the list would move as they point at it.
// A crowd waits for the next turn, as gathering it for each arrival would cost too much.
func (l *Lobby) announceArrival() {
	if len(l.people) <= readersPerTurn {
		l.publishNews()
	} else {
		l.announce()
	}
}

func (l *Lobby) takeTurn() {
	r := &l.readers
	if r.isStale {
		r.isStale = false
		r.behind = len(r.line)
		l.news.Store(l.gatherNews())
	} else if r.behind == 0 {
		r.isTurning = false
		return
	}
	woken := min(r.behind, readersPerTurn, len(r.line))
	for _, v := range r.line[:woken] {
		v.wake()
	}
	r.line = append(r.line[woken:], r.line[:woken]...)
	r.behind = min(r.behind, len(r.line)) - woken
	r.isTurning = !l.closed
	if r.isTurning {
		l.after(turnTime, l.takeTurn)
	}
}

func (l *Lobby) gatherNews() *News {
	news := &News{IsQueue: len(l.queue) > 0, People: make([]Person, 0, len(l.people))}
	for _, p := range l.people {
		person := Person{ID: p.id, Name: p.name()}
		var r *room
		person.Activity, r = p.activity()
		if r != nil && r.kind != Private {
			person.Code = r.code
		}
		news.People = append(news.People, person)
	}
	slices.SortFunc(news.People, func(a, b Person) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.ID, b.ID))
	})
	news.Live = l.live()
	for _, k := range l.knockouts {
		news.Knockouts = append(news.Knockouts, k.bracket())
	}
	return news
}

// Live lists the public matches as they are at this moment.
func (l *Lobby) Live() (live []Listing) {
	l.locked(func() { live = l.live() })
	return live
}

func (l *Lobby) live() (live []Listing) {
	for _, r := range l.rooms {
		if r.kind == Private || !r.state.IsLive() {
			continue
		}
		listing := Listing{Code: r.code, Title: r.title(), Names: r.names(), Match: r.match, serial: r.round}
		for _, s := range r.seats {
			listing.IDs = append(listing.IDs, s.ID)
		}
		live = append(live, listing)
	}
	slices.SortFunc(live, func(a, b Listing) int { return cmp.Compare(a.serial, b.serial) })
	return live
}

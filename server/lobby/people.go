package lobby

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"pong/internal/recent"
	"pong/store"
)

// ErrTooFast is the answer to someone who is past the limit for chat or for challenges.
var ErrTooFast = errors.New("not so fast: wait a moment")

// person is everyone who is connected under one ID. Its methods need the lobby's lock.
type person struct {
	lobby      *Lobby
	id         string
	visitors   []*Visitor
	challenges []*room // that wait for their answer, oldest first

	playedAt time.Time // when their latest match in a room ended

	lines, invitations *rate.Limiter
}

// Activity is what a person is doing.
type Activity string

// The activities.
const (
	Idle     Activity = "free"
	Watching Activity = "watching"
	Queueing Activity = "waiting"
	InAMatch Activity = "playing"
)

func (p *person) name() string { return p.visitors[0].who.Name }

func (l *Lobby) arrive(v *Visitor) {
	p := l.people[v.who.ID]
	if p == nil || v.who.IsScreen {
		p = &person{lobby: l, id: v.who.ID, lines: rate.NewLimiter(rate.Every(2*time.Second), 5), invitations: rate.NewLimiter(rate.Every(10*time.Second), 5)}
	}
	p.visitors = append(p.visitors, v)
	v.person = p
	if !v.who.IsScreen {
		l.people[p.id] = p
	}
	l.online++
	if v.who.isBot() {
		l.keepBotsPlaying()
	}
}

func (l *Lobby) remove(v *Visitor) {
	p := v.person
	if len(p.visitors) == 1 {
		for len(p.challenges) > 0 {
			p.challenges[0].callOff("It is off, as " + v.who.Name + " has left")
		}
		if l.people[p.id] == p {
			delete(l.people, p.id)
		}
	}
	p.visitors = without(p.visitors, v)
	l.online--
	l.readers.remove(v)
	if t := p.dueTie(); t != nil {
		t.withdraw(v)
	}
}

// activity returns that of the person's busiest window, and the room that it is in.
func (p *person) activity() (busiest Activity, r *room) {
	busiest = Idle
	for _, v := range p.visitors {
		isSeated := v.room != nil && v.room.seatOf(v) != nil
		switch {
		case v.isInMatch():
			return InAMatch, v.room
		case isSeated && v.room.state == Waiting:
			busiest = Queueing
		case v.isPlayingAlone:
			busiest = InAMatch
		case v.room != nil && !isSeated && busiest == Idle:
			busiest = Watching
		}
	}
	return busiest, nil
}

func (p *person) refreshOffers() {
	for _, v := range p.visitors {
		v.refreshOffer()
	}
}

// SetPlayingAlone tells the lobby whether the visitor is in a match that has no room.
func (v *Visitor) SetPlayingAlone(isPlaying bool) {
	v.lobby.locked(func() {
		v.isPlayingAlone = isPlaying
		v.lobby.announce()
	})
}

func (v *Visitor) notify(text string) {
	const mostNotices = 5
	v.notices = recent.Append(v.notices, text, mostNotices)
	v.hasNotices.Store(true)
	v.wake()
}

// TakeNotices returns what the lobby has to tell the visitor. It takes no lock unless there is something.
func (v *Visitor) TakeNotices() (notices []string) {
	if v.hasNotices.Swap(false) {
		v.lobby.locked(func() { notices, v.notices = v.notices, nil })
	}
	return notices
}

// Rename changes the name that a person goes by, from their next match on.
func (l *Lobby) Rename(id, name string) { l.locked(func() { l.rename(id, name) }) }

func (l *Lobby) rename(id, name string) {
	if p := l.people[id]; p != nil {
		for _, v := range p.visitors {
			v.who.Name = name
			if r := v.room; r != nil && r.state == Waiting && r.seatOf(v) != nil {
				r.seatOf(v).reset()
				r.publish()
			}
		}
	}
	for _, k := range l.knockouts {
		if e := k.entrant(id); e != nil {
			e.Name = name
		}
	}
	l.changeChat(func(line *ChatLine) (keep bool) {
		if line.From == id {
			line.Name = name
		}
		return true
	})
}

// TakeName is for a hosted game, whose names are not stored. It refuses one that looks like another person's here.
func (v *Visitor) TakeName(wish string) error {
	name, err := store.CleanName(wish)
	v.lobby.locked(func() {
		for _, p := range v.lobby.people {
			if err == nil && p != v.person && store.LookAlike(name, p.name()) {
				err = store.ErrNameTaken
			}
		}
		if err == nil {
			v.lobby.rename(v.who.ID, name)
		}
	})
	return err
}

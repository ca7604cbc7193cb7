package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"pong/engine/match"
)

// The limits of a knockout.
const (
	FewestEntrants      = 3
	MostEntrants        = 32
	DefaultWalkoverTime = 2 * time.Minute

	signUpTime    = 15 * time.Minute
	mostKnockouts = 8
	// resultStays is how long a finished bracket can still be seen.
	resultStays = 10 * time.Minute
)

// The reasons that something cannot be done with a knockout.
var (
	ErrNeedsKey     = errors.New("a knockout keeps your place by your SSH key, so connect with one")
	ErrAlreadyIn    = errors.New("you are already in a knockout")
	ErrTooMany      = errors.New("eight knockouts are already going on")
	ErrSignUpClosed = errors.New("that knockout is full, or has begun")
	ErrTooFew       = errors.New("a knockout needs three players")
	ErrNotOrganiser = errors.New("only the first who signed up and is still here can start it")
)

// Stage is how far a knockout has come.
type Stage uint8

// The stages.
const (
	SigningUp Stage = iota
	UnderWay
	Finished
)

// knockout is one tournament. Its methods need the lobby's lock.
type knockout struct {
	lobby        *Lobby
	id           int
	setup        match.Setup
	stage        Stage
	startsBy     time.Time
	entrants     []*Entrant // in the order that they came, and then that of their seeds
	rounds       [][]*tie
	hasHadAMatch bool // Without one, there is no title to record.
}

// Entrant is a player in a knockout. They are known by their account, so their place outlasts a connection.
type Entrant struct {
	ID     string
	Name   string
	Rating int
	Seed   int // from 1, once it has begun
	IsOut  bool
}

func (k *knockout) entrant(id string) *Entrant {
	if i := slices.IndexFunc(k.entrants, func(e *Entrant) bool { return e.ID == id }); i >= 0 {
		return k.entrants[i]
	}
	return nil
}

// organiser returns the ID of the first entrant who is connected.
func (k *knockout) organiser() string {
	for _, e := range k.entrants {
		if k.lobby.people[e.ID] != nil {
			return e.ID
		}
	}
	return ""
}

// knockout returns the one that the person is still in, or nil.
func (p *person) knockout() *knockout {
	for _, k := range p.lobby.knockouts {
		if e := k.entrant(p.id); e != nil && !e.IsOut && k.stage != Finished {
			return k
		}
	}
	return nil
}

func (v *Visitor) mayEnterKnockout() error {
	switch {
	case v.who.Account == "":
		return ErrNeedsKey
	case v.person.knockout() != nil:
		return ErrAlreadyIn
	}
	return nil
}

// OpenKnockout starts the sign-up for a new one, with the visitor as its first entrant, and returns its ID.
func (v *Visitor) OpenKnockout(setup match.Setup, rating int) (id int, err error) {
	l := v.lobby
	l.locked(func() {
		err = v.mayEnterKnockout()
		if err == nil && len(l.knockouts) == mostKnockouts {
			if i := slices.IndexFunc(l.knockouts, func(k *knockout) bool { return k.stage == Finished }); i >= 0 {
				l.knockouts[i].remove()
			} else {
				err = ErrTooMany
			}
		}
		if err == nil && !v.person.invitations.Allow() {
			err = ErrTooFast
		}
		if err != nil {
			return
		}
		k := &knockout{lobby: l, id: l.nextSerial(), setup: setup, startsBy: time.Now().Add(signUpTime)}
		k.entrants = []*Entrant{{ID: v.who.ID, Name: v.who.Name, Rating: rating}}
		l.knockouts = append(l.knockouts, k)
		l.after(signUpTime, k.closeSignUp)
		l.publishNews()
		id = k.id
	})
	return id, err
}

// SignUp enters the visitor for a knockout.
func (v *Visitor) SignUp(id, rating int) (err error) {
	l := v.lobby
	l.locked(func() {
		i := slices.IndexFunc(l.knockouts, func(k *knockout) bool { return k.id == id })
		if i < 0 || l.knockouts[i].stage != SigningUp || len(l.knockouts[i].entrants) == MostEntrants {
			err = ErrSignUpClosed
			return
		}
		err = v.mayEnterKnockout()
		if err == nil {
			l.knockouts[i].entrants = append(l.knockouts[i].entrants, &Entrant{ID: v.who.ID, Name: v.who.Name, Rating: rating})
			l.announce()
		}
	})
	return err
}

// StartKnockout closes the sign-up of the visitor's knockout, and draws it.
func (v *Visitor) StartKnockout() (err error) {
	v.lobby.locked(func() {
		switch k := v.person.knockout(); {
		case k == nil || k.stage != SigningUp:
			err = ErrSignUpClosed
		case k.organiser() != v.who.ID:
			err = ErrNotOrganiser
		case len(k.entrants) < FewestEntrants:
			err = ErrTooFew
		default:
			k.draw()
		}
	})
	return err
}

// Withdraw takes the visitor out of their knockout. Once it has begun, that is a walkover.
func (v *Visitor) Withdraw() {
	v.lobby.locked(func() {
		if k := v.person.knockout(); k != nil {
			k.withdraw(k.entrant(v.who.ID))
		}
	})
}

func (k *knockout) withdraw(e *Entrant) {
	k.lobby.announce()
	if k.stage == SigningUp {
		k.entrants = without(k.entrants, e)
		if len(k.entrants) == 0 {
			k.remove()
		}
		return
	}
	due := k.dueTie(e.ID)
	e.IsOut = true
	if due != nil {
		due.call()
	}
}

func (k *knockout) closeSignUp() {
	switch {
	case k.stage != SigningUp:
	case len(k.entrants) >= FewestEntrants:
		k.draw()
	default:
		for _, e := range k.entrants {
			k.lobby.notify(e.ID, "The knockout is off: too few signed up")
		}
		k.remove()
	}
}

func (k *knockout) remove() {
	k.stage = Finished
	k.lobby.knockouts = without(k.lobby.knockouts, k)
	k.lobby.announce()
}

// draw seeds the entrants so that the best two can meet only in the final, and the best have the byes.
func (k *knockout) draw() {
	k.stage = UnderWay
	slices.SortStableFunc(k.entrants, func(a, b *Entrant) int { return cmp.Compare(b.Rating, a.Rating) })
	for i, e := range k.entrants {
		e.Seed = i + 1
	}
	order := seedOrder(len(k.entrants))
	for ties := len(order) / 2; ties > 0; ties /= 2 {
		var round []*tie
		for place := range ties {
			round = append(round, &tie{knockout: k, round: len(k.rounds), place: place})
		}
		k.rounds = append(k.rounds, round)
	}
	for slot, seed := range order {
		if seed < len(k.entrants) {
			k.rounds[0][slot/2].players[slot%2] = k.entrants[seed]
		}
	}
	for _, t := range k.rounds[0] {
		if t.players[1] == nil {
			t.decide(0, Bye)
		} else {
			t.call()
		}
	}
}

// seedOrder returns the seeds, from 0, down the first column of a bracket that has room for so many.
func seedOrder(entrants int) []int {
	order := []int{0}
	for len(order) < entrants {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	return order
}

func (l *Lobby) notify(id, text string) {
	if p := l.people[id]; p != nil {
		for _, v := range p.visitors {
			v.notify(text)
		}
	}
}

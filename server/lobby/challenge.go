package lobby

import (
	"errors"
	"slices"
	"time"

	"pong/engine/match"
)

const (
	// challengeTime outlasts any match that the other person may be in.
	challengeTime  = 10 * time.Minute
	mostChallenges = 5 // that wait for one person
)

// The reasons that a challenge cannot be made.
var (
	ErrNotHere     = errors.New("they are no longer here")
	ErrYourself    = errors.New("you cannot challenge yourself")
	ErrInDemand    = errors.New("five challenges are already waiting for them")
	ErrStillToPlay = errors.New("finish your match first")
)

// Challenge opens a room for two, and asks a person to take its other seat. If they have challenged the visitor, that is accepted.
func (v *Visitor) Challenge(id string, setup match.Setup) (err error) {
	l := v.lobby
	l.locked(func() {
		target := l.people[id]
		if target != nil && target.visitors[0].who.isBot() {
			setup = BotSetup()
		}
		theirs := slices.IndexFunc(v.person.challenges, func(r *room) bool { return r.seats[0].ID == id && r.setup == setup })
		switch {
		case target == nil:
			err = ErrNotHere
		case target == v.person:
			err = ErrYourself
		case v.isInMatch():
			err = ErrStillToPlay
		case theirs >= 0:
			v.person.challenges[theirs].answerChallenge(v, true)
		case len(target.challenges) >= mostChallenges:
			err = ErrInDemand
		case !v.person.invitations.Allow():
			err = ErrTooFast
		default:
			v.challenge(target, setup)
		}
	})
	return err
}

func (v *Visitor) challenge(target *person, setup match.Setup) {
	v.leave()
	r := v.lobby.newRoom(Challenge, setup)
	r.challenged = target
	r.admit(v)
	target.challenges = append(target.challenges, r)
	target.refreshOffers()
	v.lobby.after(challengeTime, func() {
		if r.challenged != nil {
			r.callOff("No answer from " + target.name())
		}
	})
}

func (r *room) answerChallenge(v *Visitor, accept bool) {
	if !accept {
		r.callOff("Declined by " + v.who.Name)
		return
	}
	r.endChallenge()
	v.leave()
	r.admit(v)
}

// callOff sends the challenger back to the lobby, with the reason.
func (r *room) callOff(reason string) {
	challenger := r.seats[0].visitor
	challenger.notify(reason)
	challenger.leave()
}

// endChallenge stops asking, if the room still is.
func (r *room) endChallenge() {
	if target := r.challenged; target != nil {
		r.challenged = nil
		target.challenges = without(target.challenges, r)
		target.refreshOffers()
	}
}

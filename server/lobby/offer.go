package lobby

import (
	"slices"
	"strings"
	"time"

	"pong/engine"
	"pong/internal/recent"
)

// guestSeatInUse is how long a silent guest's seat stays theirs alone. A guest is known only
// by address and user name, which a colleague may share.
const guestSeatInUse = 15 * time.Second

// mostDeclined is more offers than can stand at once.
const mostDeclined = 8

// OfferKind is what sort of seat is on offer.
type OfferKind uint8

// The kinds of offer.
const (
	NoOffer  OfferKind = iota
	HeldSeat           // A match is waiting for a player who may be this visitor.
	FreeSeat           // The room that they are watching has a seat for its next match.
	Line               // In the room that they are watching, they can line up to play the winner.
	Challenged
	TieIsDue // Their next match in a knockout waits for them to be ready.
)

// Offer is a seat that a visitor can have, but is not given without being asked.
type Offer struct {
	Kind    OfferKind
	Players string
	From    string // the ID of a challenger
	Mode    engine.Mode
	Length  int
	serial  int
}

// Offer returns the seat that the visitor should be asked about. It takes no lock.
func (v *Visitor) Offer() Offer { return *v.offer.Load() }

// Answer takes or declines an offer, if it still stands.
func (v *Visitor) Answer(offer Offer, accept bool) {
	v.lobby.locked(func() {
		current, r, s := v.findOffer()
		switch {
		case current != offer:
		case accept && v.isInMatch(): // An offer can be seen from a match, but never takes anyone out of one.
		case offer.Kind == Challenged:
			r.answerChallenge(v, accept)
		case !accept:
			v.declined = recent.Append(v.declined, offer.serial, mostDeclined)
		case offer.Kind == TieIsDue:
			v.setReady()
		case offer.Kind == HeldSeat:
			if v.room != r {
				v.leave()
			}
			r.reclaim(s, v)
		case offer.Kind == FreeSeat, offer.Kind == Line:
			r.volunteer(v)
			r.settle()
		}
		v.refreshOffer()
	})
}

func (v *Visitor) hasDeclined(serial int) bool { return slices.Contains(v.declined, serial) }

// findOffer returns the most pressing. It also returns its room, and for a HeldSeat the seat.
func (v *Visitor) findOffer() (Offer, *room, *seat) {
	if v.who.IsScreen {
		return Offer{}, nil, nil
	}
	if r, s := v.heldSeat(); s != nil && !v.isInMatch() {
		return Offer{Kind: HeldSeat, Players: strings.Join(r.names(), " v "), serial: s.hold.serial}, r, s
	}
	if t := v.person.dueTie(); t != nil && !t.isReady(v.person) && !v.hasDeclined(t.serial) {
		return Offer{Kind: TieIsDue, Players: t.title() + " against " + t.opponentOf(v.person).Name, serial: t.serial}, nil, nil
	}
	if len(v.person.challenges) > 0 {
		r := v.person.challenges[0]
		from := r.seats[0].who
		return Offer{Kind: Challenged, Players: from.Name, From: from.ID, Mode: r.setup.Mode, Length: r.setup.Rules.Lives, serial: r.round}, r, nil
	}
	switch r := v.room; {
	case r == nil || r.seatOf(v) != nil || v.wantsSeat:
	case r.hasFreeSeat() && !v.hasDeclined(r.round):
		return Offer{Kind: FreeSeat, serial: r.round}, r, nil
	case r.winnerStays && !v.hasDeclined(r.opened):
		return Offer{Kind: Line, serial: r.opened}, r, nil
	}
	return Offer{}, nil, nil
}

// heldSeat returns the seat that was most lately held for someone with the visitor's token.
func (v *Visitor) heldSeat() (r *room, latest *seat) {
	for s, itsRoom := range v.lobby.heldSeats {
		stillInUse := s.visitor != nil && !s.who.HasKey && time.Since(s.hold.since) < guestSeatInUse
		if s.who.Token != v.who.Token || stillInUse || v.hasDeclined(s.hold.serial) {
			continue
		}
		if latest == nil || s.hold.serial > latest.hold.serial {
			r = itsRoom
			latest = s
		}
	}
	return r, latest
}

func (v *Visitor) refreshOffer() {
	if offer, _, _ := v.findOffer(); offer != v.Offer() {
		v.offer.Store(&offer)
		v.wake()
	}
}

// refreshOffers covers everyone to whom this room could offer a seat.
func (r *room) refreshOffers() {
	for _, v := range r.watchers {
		v.refreshOffer()
	}
	for _, s := range r.seats {
		for _, v := range r.lobby.visitors[s.who.Token] {
			v.refreshOffer()
		}
	}
}

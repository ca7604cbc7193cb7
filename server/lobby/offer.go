package lobby

import (
	"strings"
	"time"
)

// guestSeatInUse is how long a silent guest's seat stays theirs alone. A guest is known only
// by address and user name, which a colleague may share.
const guestSeatInUse = 15 * time.Second

// OfferKind is what sort of seat is on offer.
type OfferKind uint8

// The kinds of offer.
const (
	NoOffer  OfferKind = iota
	HeldSeat           // A match is waiting for a player who may be this visitor.
	FreeSeat           // The room that they are watching has a seat for its next match.
)

// Offer is a seat that a visitor can have, but is not given without being asked.
type Offer struct {
	Kind    OfferKind
	Players string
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
		case !accept:
			v.declined = offer.serial
		case offer.Kind == HeldSeat:
			if v.room != r {
				v.leave()
			}
			r.reclaim(s, v)
		case offer.Kind == FreeSeat:
			v.wantsSeat = true
			r.settle()
		}
		v.refreshOffer()
	})
}

// findOffer also returns the room, and for a HeldSeat the seat.
func (v *Visitor) findOffer() (Offer, *room, *seat) {
	var own *seat
	if v.room != nil {
		own = v.room.seatOf(v)
	}
	if own != nil && v.room.state.IsLive() {
		return Offer{}, nil, nil
	}
	if r, s := v.heldSeat(); s != nil {
		return Offer{HeldSeat, strings.Join(r.names(), " v "), s.hold.serial}, r, s
	}
	if r := v.room; r != nil && own == nil && r.hasFreeSeat() && !v.wantsSeat && v.declined != r.round {
		return Offer{Kind: FreeSeat, serial: r.round}, r, nil
	}
	return Offer{}, nil, nil
}

// heldSeat returns the seat that was most lately held for someone with the visitor's token.
func (v *Visitor) heldSeat() (r *room, latest *seat) {
	for s, itsRoom := range v.lobby.heldSeats {
		stillInUse := s.visitor != nil && !s.who.HasKey && time.Since(s.hold.since) < guestSeatInUse
		if s.who.Token != v.who.Token || stillInUse || s.hold.serial == v.declined {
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

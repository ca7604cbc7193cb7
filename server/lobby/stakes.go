package lobby

import (
	"pong/engine"
	"pong/engine/match"
	"pong/store"
)

// This file is the one place that decides whether a result is rated.

// pointsBeforeForfeit keeps a key that joins and leaves from being worth anything to its opponent.
const pointsBeforeForfeit = 2

// eligibility is what a room knows about its match that the outcome does not say.
type eligibility struct {
	eligible  bool // It is a match that IsRated, or one of bots, between two different keys.
	overlaps  bool // One of the keys was already in a rated match when it began.
	abandoned bool // When one player forfeited, nobody else was there.
}

// IsRated reports whether a match of this kind, between two keys, can move their ratings.
func IsRated(setup match.Setup) bool {
	const shortest = 5
	return setup.Rules.Lives >= shortest && setup == FirstTo(engine.Classic, setup.Rules.Lives)
}

// checkEligibility runs as a match starts. If the match can be rated, its accounts are in no other rated one until releaseAccounts.
func (r *room) checkEligibility() eligibility {
	if !IsRated(r.setup) && r.kind != BetweenBots {
		return eligibility{}
	}
	left := r.seats[engine.Left].who.Account
	right := r.seats[engine.Right].who.Account
	if left == "" || right == "" || left == right {
		return eligibility{}
	}
	inRatedMatch := r.lobby.inRatedMatch
	if inRatedMatch[left] != nil || inRatedMatch[right] != nil {
		return eligibility{eligible: true, overlaps: true}
	}
	inRatedMatch[left] = r
	inRatedMatch[right] = r
	return eligibility{eligible: true}
}

func (r *room) releaseAccounts() {
	for _, s := range r.seats {
		if r.lobby.inRatedMatch[s.who.Account] == r {
			delete(r.lobby.inRatedMatch, s.who.Account)
		}
	}
}

// stakes says what a result counts for, and why not more if its players had reason to expect that.
func (e eligibility) stakes(o match.Outcome) (stakes store.Stakes, whyUnrated string) {
	forfeited := o.Forfeited[engine.Left] || o.Forfeited[engine.Right]
	switch {
	case !e.eligible:
		return store.Unrated, ""
	case e.overlaps:
		return store.Unrated, "a player was in another rated match"
	case forfeited && e.abandoned:
		return store.Unrated, "both players were away"
	case forfeited && o.PointsPlayed < pointsBeforeForfeit:
		return store.Unrated, "it ended before two points were played"
	case forfeited || !o.Moved[engine.Left] || !o.Moved[engine.Right]:
		return store.Rated, ""
	}
	return store.Contested, ""
}

// Package tour has the tour as data: four cups, their opponents and courts, and the goals that earn stars.
package tour

import (
	"math/bits"
	"strings"

	"pong/engine"
	"pong/engine/cpu"
)

// Cup is four opponents, of whom the last is the boss. It adds one idea to the game.
type Cup struct {
	Name        string
	Lesson      string // in at most 38 cells
	Smash, Spin bool
}

// PerCup is the number of opponents in a cup.
const PerCup = 4

// Opponent is one character, with all that it takes to play them.
type Opponent struct {
	Name     string
	Says     string // before a match
	Beaten   string // after losing one
	Hint     string // at its weakness, after the player's second loss
	Portrait Portrait
	Court    *engine.Court
	Style    cpu.Style
	Goals    [2]Goal
	// ExtraLength is added to its paddle.
	ExtraLength float64
}

// Portrait is rows of pixels. A dot is clear, # is the opponent's colour, o is white, * is gold and + is red.
type Portrait [8]string

// Opponents returns all of them, in the order that they are played.
func Opponents() []Opponent { return opponents[:] }

// Cups returns all of them, in order.
func Cups() []Cup { return cups[:] }

// Find returns the opponent with an ID, or nil.
func Find(id string) *Opponent {
	for i := range opponents {
		if opponents[i].ID() == id {
			return &opponents[i]
		}
	}
	return nil
}

// ID is the name as records store it and commands take it.
func (o *Opponent) ID() string { return strings.ToLower(o.Name) }

// Place returns where it comes in the tour, from 0.
func (o *Opponent) Place() (place int) {
	for opponents[place].Name != o.Name {
		place++
	}
	return place
}

// Cup returns the cup that it belongs to.
func (o *Opponent) Cup() *Cup { return &cups[o.Place()/PerCup] }

// IsBoss reports whether it ends its cup.
func (o *Opponent) IsBoss() bool { return o.Place()%PerCup == PerCup-1 }

// Tuning returns that of a match on the tour, which is short.
func Tuning() engine.Tuning {
	tuning := engine.Standard()
	tuning.WinScore = 5
	return tuning
}

// Rules returns those of a match on its court.
func (o *Opponent) Rules(tuning engine.Tuning) engine.Rules {
	rules := engine.Classic.Rules(tuning)
	rules.Court = o.Court
	rules.Smash = o.Cup().Smash
	rules.Spin = o.Cup().Spin
	return rules
}

// Stars has a bit for the win, and then one for each goal.
type Stars uint8

// StarsPerMatch is the most that one opponent gives.
const StarsPerMatch = 3

// AllStars is the most that the whole tour gives.
const AllStars = StarsPerMatch * len(opponents)

// Has reports whether a star, counted from 0, is among them.
func (s Stars) Has(star int) bool { return s>>star&1 == 1 }

// Count returns how many there are.
func (s Stars) Count() int { return bits.OnesCount8(uint8(s)) }

// Stars returns what a match has earned. A goal counts only in a match that is won.
func (o *Opponent) Stars(won bool, feats *Feats) (stars Stars) {
	if !won {
		return 0
	}
	stars = 1
	for i, goal := range o.Goals {
		if goal.IsMet(feats) {
			stars |= 2 << i
		}
	}
	return stars
}

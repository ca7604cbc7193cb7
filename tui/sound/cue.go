// Package sound turns what happens in a match into blips, which it computes and plays.
package sound

import (
	"math"

	"pong/engine"
)

// Kind is what a cue is for.
type Kind uint8

// The kinds of cue.
const (
	Paddle Kind = iota
	Wall
	Smash
	Point
	Win
	Loss
)

// Cue is one thing to hear.
type Cue struct {
	Kind  Kind
	Rally int     // The pitch rises with it.
	Pan   float64 // from -1 on the left to 1 on the right
}

// Between returns what has happened from one snapshot to the next, for someone who plays a side, or Nobody.
func Between(before, now *engine.Snapshot, rules *engine.Rules, me engine.Side) (cues []Cue) {
	add := func(kind Kind, at engine.Vec) {
		cues = append(cues, Cue{kind, now.Rally, max(-1, min(1, 2*at.X/rules.Width))})
	}
	switch {
	case now.Phase == engine.Over && before.Phase != engine.Over:
		if winner, _ := now.Winner(rules); winner == engine.Nobody || me != engine.Nobody && winner != rules.Captain(me) {
			add(Loss, engine.Vec{})
		} else {
			add(Win, engine.Vec{})
		}
	case now.Phase == engine.Point && before.Phase == engine.Rally:
		add(Point, now.Miss.Pos)
	case now.Phase != engine.Rally || before.Phase != engine.Rally:
	case now.Rally > before.Rally:
		for side := range engine.Sides {
			if now.Paddles[side].Returns <= before.Paddles[side].Returns {
				continue
			}
			kind := Paddle
			if before.Paddles[side].Armed {
				kind = Smash
			}
			add(kind, side.Join(now.Paddles[side].Pos, rules.Face(side)))
		}
	case now.Touch != before.Touch:
		add(Wall, now.Balls[0].Pos)
	default:
		for i := range now.Balls {
			if hasBounced(&before.Balls[i], &now.Balls[i]) {
				add(Wall, now.Balls[i].Pos)
			}
		}
	}
	return cues
}

// hasBounced tells a bounce from a curve by how suddenly the ball has turned.
func hasBounced(before, now *engine.Ball) bool {
	const sudden = 0.1 // heights a second
	turned := func(a, b float64) bool { return a*b < 0 && math.Abs(a-b) > sudden }
	return before.Live && now.Live && (turned(before.Vel.X, now.Vel.X) || turned(before.Vel.Y, now.Vel.Y))
}

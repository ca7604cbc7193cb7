package court

import (
	"fmt"
	"math"
	"strconv"

	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/font"
)

// This file lists the large words and numbers on the court.

const scoreHeight, scoreY = 0.25, -0.32

func (r *Renderer) addWords(text string, at engine.Vec, height float64, ink canvas.Ink) *Shape {
	r.add(Shape{Kind: Words, Side: engine.Nobody, Text: text, Pos: at, Length: height, Ink: ink})
	return &r.shapes[len(r.shapes)-1]
}

func (r *Renderer) addScores(s *engine.Snapshot, detail Detail) {
	if r.Rules.Scoring == engine.Survival {
		r.addWords(Clock(s.InPlay), engine.Vec{Y: scoreY}, scoreHeight, canvas.Score(r.Rules.Seats()[0]))
	}
	if broken, of := s.Cleared(&r.Rules); r.Rules.Scoring == engine.Clearing && s.Phase != engine.Serve {
		r.addWords(strconv.Itoa(of-broken), engine.Vec{Y: 0.2}, scoreHeight, canvas.Score(r.Rules.Seats()[0]))
	}
	if !isLeftAgainstRight(&r.Rules) {
		return
	}
	fromNet, fade := 0.075, 0.0
	if r.Rules.Court == nil {
		r.add(Shape{Kind: Net, Ink: canvas.Line})
	} else { // The middle is for its things, and the score must not be taken for one.
		fromNet = 0.4
		fade = 0.375
	}
	for _, side := range []engine.Side{engine.Left, engine.Right} {
		score := r.addWords(strconv.Itoa(s.Score(side)), side.Join(scoreY, fromNet), scoreHeight, canvas.Score(side))
		score.Side = side
		score.Fade = fade
		// With the ball out of play, the number that has just changed can shine.
		if s.Phase >= engine.Point && s.Miss.Side == side.Opposite() {
			score.Bright = true
			score.Fade = 0
			score.Ink = canvas.Paddle(side)
		}
		if name := r.Players[side].Name; detail.Roomy && font.Width(name) > 0 && r.Rules.Court == nil {
			r.addWords(name, side.Join(-0.12, fromNet), 0.075, canvas.Score(side)).Side = side
		}
	}
}

// Clock writes a time in play as in "1:05".
func Clock(t engine.Ticks) string {
	seconds := int(t / engine.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// addServe shows where the ball will go, when, and whose paddle is whose.
func (r *Renderer) addServe(s *engine.Snapshot, detail Detail) {
	ball := &s.Balls[0]
	heading := ball.Vel.Scale(1 / max(ball.Vel.Len(), 1e-6))
	for i := range 4 {
		r.add(Shape{Kind: Spark, Pos: ball.Pos.Add(heading.Scale(0.09 + 0.055*float64(i))), Radius: sparkRadius, Ink: canvas.Accent})
	}

	// The count goes where neither the score nor the ball's line can be.
	place := engine.Vec{Y: 0.2}
	if r.Rules.HasFlatPaddle() && heading.Y > 0.7 {
		place.Y = -0.24
	} else if r.Rules.ServeFromPaddle {
		place.Y = 0
	}
	if r.Rules.ServeFromPaddle && r.Rules.Court != nil {
		place = engine.Vec{X: math.Copysign(0.3, -ball.Pos.X-heading.X), Y: 0.22}
	}
	waited := max(0, min(s.Tick-s.PhaseAt, engine.ServeTime-1))
	count := 3 - 3*waited/engine.ServeTime
	r.addWords(strconv.Itoa(int(count)), place, 0.14, canvas.Accent).Bright = true
	if isMatchPoint(s, &r.Rules) {
		height := 0.0 // It is in the terminal's own letters, as large ones would crowd a small court.
		if detail.Roomy {
			height = 0.11
		}
		r.addWords("MATCH POINT", engine.Vec{Y: place.Y + 0.18}, height, canvas.Accent).Bright = true
	}

	for side := range engine.Sides {
		if r.Players[side].Mine && s.Standing(&r.Rules, side) {
			r.add(Shape{Kind: YouAreHere, Side: side, Pos: r.paddleFace(s, side), Ink: canvas.Name(r.Rules.Captain(side))})
		}
	}
}

// addCallout names a smash, or every tenth return. It is faint, as the ball is in play.
func (r *Renderer) addCallout(s *engine.Snapshot, last hit) {
	const lasts = 3 * engine.Second / 4
	text := ""
	switch {
	case last.age >= lasts:
		return
	case last.isSmash:
		text = "SMASH!"
	case s.Rally%longRally == 0:
		text = "RALLY " + strconv.Itoa(s.Rally)
	default:
		return
	}
	height := 0.14 + 0.03*float64(heat(s))
	r.addWords(text, engine.Vec{Y: 0.3}, height, canvas.Accent).Fade = 0.5 + 0.3*inSteps(last.age, lasts, 2)
}

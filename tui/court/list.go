package court

import (
	"strconv"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

const (
	flashTime    = engine.Second / 12
	announceTime = 3 * engine.Second / 2
)

// Detail is how much a painter wants to be given.
type Detail struct {
	Effects   config.Effects
	FineTrail bool // The ball is large enough for a mark in every frame, and for marks that fade.
}

// Shapes lists what is on the court, from the bottom layer up. The list is good until the next call.
func (r *Renderer) Shapes(s *engine.Snapshot, detail Detail) []Shape {
	r.shapes = r.shapes[:0]
	r.add(Shape{Kind: Stars})
	r.addEdges(s)
	if !r.Bare {
		r.addScores(s)
		r.addPowerUps(s)
		r.addServe(s)
	}
	if s.Phase == engine.Rally && detail.Effects != config.NoEffects {
		r.addTrail(s, detail.FineTrail)
	}
	if s.Phase == engine.Point && detail.Effects == config.FullEffects {
		r.addBurst(s)
	}
	r.addPaddles(s, detail.Effects)
	for i := range s.Balls {
		if ball := &s.Balls[i]; ball.Live {
			r.add(Shape{Kind: Ball, Pos: ball.Pos, Radius: r.Rules.BallRadius, Ink: canvas.Ball})
		}
	}
	return r.shapes
}

func (r *Renderer) add(shape Shape) { r.shapes = append(r.shapes, shape) }

func (r *Renderer) addEdges(s *engine.Snapshot) {
	for side := range engine.Sides {
		switch {
		case s.Standing(&r.Rules, side):
			r.add(Shape{Kind: Goal, Side: side, Ink: canvas.Score(side)})
		case r.Rules.Goals[side] && r.Rules.Scoring == engine.Points: // The loser of a match of two keeps their goal.
		default:
			r.add(Shape{Kind: Wall, Side: side, Ink: canvas.Line})
		}
	}
}

func (r *Renderer) addScores(s *engine.Snapshot) {
	switch {
	case r.Rules.Scoring == engine.Survival:
		r.add(Shape{Kind: Clock, Text: strconv.Itoa(int(s.InPlay / engine.Second)), Ink: canvas.Score(r.Rules.Seats()[0])})
	case isLeftAgainstRight(&r.Rules):
		r.add(Shape{Kind: Net, Ink: canvas.Line})
		for _, side := range []engine.Side{engine.Left, engine.Right} {
			score := Shape{Kind: Score, Side: side, Text: strconv.Itoa(s.Score(side)), Ink: canvas.Score(side)}
			// With the ball out of play, the number that has just changed can shine.
			if s.Phase >= engine.Point && s.Miss.Side != side {
				score.Bright = true
				score.Ink = canvas.Paddle(side)
			}
			r.add(score)
		}
	}
}

// isLeftAgainstRight reports whether the match is one of points across a net. Any other shows lives or time beside the court.
func isLeftAgainstRight(rules *engine.Rules) bool {
	return rules.Scoring == engine.Points && !rules.HasFlatPaddle()
}

// Power-ups are known by a word, which needs neither colour nor a legend.
func powerName(power engine.Power) string {
	return [engine.Powers]string{"GROW", "SHRINK", "MULTI", "SHIELD", "SLOW"}[power]
}

func powerInk(power engine.Power) canvas.Ink {
	return [engine.Powers]canvas.Ink{canvas.Good, canvas.Bad, canvas.Accent, canvas.Text, canvas.Name(engine.Left)}[power]
}

func (r *Renderer) addPowerUps(s *engine.Snapshot) {
	switch pickup := &s.Pickup; {
	case pickup.Waiting:
		// It is as large as the patch that the ball must cross, less the ball itself.
		radius := engine.PickupRadius - r.Rules.BallRadius
		r.add(Shape{Kind: Pickup, Pos: pickup.Pos, Radius: radius, Text: powerName(pickup.Power), Ink: powerInk(pickup.Power)})
	case pickup.Taken && s.Tick-pickup.Since < announceTime:
		r.add(Shape{Kind: Label, Pos: pickup.Pos, Text: pointing(pickup.Taker, powerName(pickup.Power)+"!"), Ink: canvas.Name(pickup.Taker)})
	}
	for side := range engine.Sides {
		if s.Paddles[side].Powers[engine.Shield] > 0 {
			r.add(Shape{Kind: Shield, Side: side, Ink: canvas.Paddle(side)})
		}
	}
}

// pointing returns text with an arrow toward a side.
func pointing(side engine.Side, text string) string {
	if side == engine.Right {
		return text + " ▸"
	}
	return [engine.Sides]string{engine.Left: "◂ ", engine.Top: "▲ ", engine.Bottom: "▼ "}[side] + text
}

// addServe shows where the ball will go, when, and whose paddle is whose.
func (r *Renderer) addServe(s *engine.Snapshot) {
	if s.Phase != engine.Serve {
		return
	}
	ball := &s.Balls[0]
	heading := ball.Vel.Scale(1 / max(ball.Vel.Len(), 1e-6))
	for i := range 4 {
		r.add(Shape{Kind: Spark, Pos: ball.Pos.Add(heading.Scale(0.09 + 0.055*float64(i))), Ink: canvas.Accent})
	}

	// The count goes where neither the score nor the ball's line can be.
	place := engine.Vec{Y: 0.24}
	if r.Rules.HasFlatPaddle() && heading.Y > 0.7 {
		place.Y = -0.24
	} else if r.Rules.ServeFromPaddle {
		place.Y = 0
	}
	waited := max(0, min(s.Tick-s.PhaseAt, engine.ServeTime-1))
	count := 3 - 3*waited/engine.ServeTime
	r.add(Shape{Kind: Countdown, Pos: place, Text: strconv.Itoa(int(count)), Bright: isMatchPoint(s, &r.Rules), Ink: canvas.Accent})

	for side := range engine.Sides {
		if r.Players[side].Mine && s.Standing(&r.Rules, side) {
			r.add(Shape{Kind: YouAreHere, Side: side, Pos: r.paddleFace(s, side), Ink: canvas.Name(side)})
		}
	}
}

// isMatchPoint reports whether the next miss could end a match that is under way.
func isMatchPoint(s *engine.Snapshot, rules *engine.Rules) bool {
	standing, hasLastLife := 0, false
	for side := range engine.Sides {
		if s.Standing(rules, side) {
			standing++
			hasLastLife = hasLastLife || s.Paddles[side].Conceded == rules.Lives-1
		}
	}
	return standing == 2 && hasLastLife
}

func (r *Renderer) paddleFace(s *engine.Snapshot, side engine.Side) engine.Vec {
	return side.Join(s.Paddles[side].Pos, r.Rules.Face(side))
}

func (r *Renderer) addPaddles(s *engine.Snapshot, effects config.Effects) {
	for side := range engine.Sides {
		// The loser of a match of two keeps a paddle. In a party it has become a wall.
		isWall := !r.Rules.Goals[side] || r.Rules.Scoring == engine.Lives && !s.Standing(&r.Rules, side)
		if isWall {
			continue
		}
		paddle := &s.Paddles[side]
		shape := Shape{Kind: Paddle, Side: side, Pos: r.paddleFace(s, side), Length: paddle.Length, Ink: canvas.Paddle(side)}
		switch {
		case effects == config.FullEffects && paddle.Returns > 0 && s.Tick-paddle.HitAt < flashTime:
			shape.Ink = canvas.Ball
			shape.Bright = true
		case paddle.Armed:
			shape.Ink = canvas.Accent
			shape.Bright = true
		}
		r.add(shape)
	}
}

package court

import (
	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

const flashTime = engine.Second / 12

// Detail is how much a painter wants to be given.
type Detail struct {
	Effects   config.Effects
	FineTrail bool // The ball is large enough for a mark in every frame.
	Roomy     bool // There is room for names in large letters, and for the final score above a dialog.
	HasIcons  bool
}

// addScenery lists what lies under the moving things. It reads no more of a snapshot than its standings hold.
func (r *Renderer) addScenery(s *engine.Snapshot, detail Detail) {
	r.add(Shape{Kind: Stars})
	r.addEdges(s, detail.Effects)
	if !r.Bare && s.Phase != engine.Over {
		r.addScores(s, detail)
	}
}

// addMoving lists the rest of what is on the court, from the bottom layer up.
func (r *Renderer) addMoving(s *engine.Snapshot, detail Detail) {
	switch {
	case r.Bare:
		r.addThings(s, detail.Effects)
	case s.Phase == engine.Over:
		r.addFinale(s, detail)
	default:
		r.addThings(s, detail.Effects)
		r.addPowerUps(s, detail)
		if s.Phase == engine.Serve {
			r.addServe(s, detail)
		}
	}
	if s.Phase == engine.Rally && detail.Effects != config.NoEffects {
		r.addRallyEffects(s, detail)
	}
	if s.Phase == engine.Point && s.Miss.Side != engine.Nobody && detail.Effects == config.FullEffects {
		r.addBurst(s)
	}
	r.addPaddles(s, detail.Effects)
	for i := range s.Balls {
		if ball := &s.Balls[i]; ball.Live {
			r.add(Shape{Kind: Ball, Pos: ball.Pos, Radius: r.Rules.BallRadius, Ink: canvas.Ball})
		}
	}
}

func (r *Renderer) add(shape Shape) { r.shapes = append(r.shapes, shape) }

// addRallyEffects adds the trail, which is all that calm has, and then the rest.
func (r *Renderer) addRallyEffects(s *engine.Snapshot, detail Detail) {
	last, wasHit := latestHit(s)
	isFull := detail.Effects == config.FullEffects
	if isFull && wasHit && !r.Bare {
		r.addCallout(s, last)
	}
	r.addTrail(s, detail.FineTrail)
	sinceTurn := last.age
	if s.Touch.At > 0 {
		sinceTurn = max(0, min(sinceTurn, s.Tick-s.Touch.At))
	}
	for i := range s.Balls {
		if ball := &s.Balls[i]; ball.Live {
			r.addStreak(s, ball, sinceTurn)
			if isFull {
				r.addWallFlash(s, ball, sinceTurn)
			}
		}
	}
	if isFull && wasHit {
		r.addRipple(s, last)
	}
}

// addEdges lights the walls for match point, and warms them through a long rally.
func (r *Renderer) addEdges(s *engine.Snapshot, effects config.Effects) {
	wall := Shape{Kind: Wall, Ink: canvas.Line}
	switch {
	case effects != config.FullEffects || s.Phase > engine.Rally || r.Bare:
	case isMatchPoint(s, &r.Rules):
		wall.Ink = canvas.Bad
		wall.Fade = 0.375
	case heat(s) > 0:
		wall.Ink = canvas.Accent
		wall.Fade = 0.875 - 0.25*float64(heat(s))
	}
	for side := range engine.Sides {
		switch {
		case s.Standing(&r.Rules, side):
			r.add(Shape{Kind: Goal, Side: side, Ink: canvas.Score(r.Rules.Captain(side))})
		case r.Rules.Goals[side] && r.Rules.Scoring == engine.Points: // The loser of a match of two keeps their goal.
		default:
			wall.Side = side
			r.add(wall)
		}
	}
}

// isLeftAgainstRight reports whether the match is one of points across a net. Any other shows lives or time beside the court.
func isLeftAgainstRight(rules *engine.Rules) bool {
	return rules.Scoring == engine.Points && !rules.HasFlatPaddle()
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
		shape := Shape{Kind: Paddle, Side: side, Pos: r.paddleFace(s, side), Length: paddle.Length, Ink: canvas.Paddle(r.Rules.Captain(side))}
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

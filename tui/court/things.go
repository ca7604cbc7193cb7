package court

import (
	"math"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
)

// This file lists the things on a court.

const touchTime = engine.Second / 4

func (r *Renderer) addThings(s *engine.Snapshot, effects config.Effects) {
	things, present := r.Rules.Things(), s.Present(&r.Rules)
	for i := range things {
		if thing := &things[i]; thing.Kind == engine.Field {
			r.addWind(thing, s.Tick, effects)
		}
	}
	for i := range things {
		thing := &things[i]
		age := s.Tick - s.Touch.At
		wasTouched := effects == config.FullEffects && s.Touch.At > 0 && s.Touch.Thing == i && age >= 0 && age < touchTime
		if present.Has(i) && thing.Kind != engine.Field {
			shape := r.shapeOf(thing, s.Tick)
			shape.Bright = wasTouched && age < flashTime
			r.add(shape)
		}
		if wasTouched {
			r.addTouch(thing, s, age)
		}
	}
}

// thingInk returns a colour that neither player has, where there is one.
func (r *Renderer) thingInk(thing *engine.Thing) canvas.Ink {
	switch thing.Kind {
	case engine.Bumper:
		return canvas.Paddle(engine.Top)
	case engine.Brick: // Neighbours differ, so that each brick can be told from the next.
		column, row := math.Floor(thing.Pos.X/(2*thing.Half.X)+0.25), math.Floor(math.Abs(thing.Pos.Y)/(2*thing.Half.Y)+0.25)
		return [2]canvas.Ink{canvas.Bad, canvas.Accent}[int(math.Abs(column+row))%2]
	case engine.Portal:
		return canvas.Good
	case engine.Target:
		return canvas.Bad
	default:
		return canvas.Muted
	}
}

func (r *Renderer) shapeOf(thing *engine.Thing, now engine.Ticks) Shape {
	kinds := [engine.Kinds]Kind{engine.Bumper: Bumper, engine.Brick: Brick, engine.Gate: Gate, engine.Portal: Portal, engine.Target: Target}
	return Shape{Kind: kinds[thing.Kind], Pos: thing.At(now), Half: thing.Half, Ink: r.thingInk(thing)}
}

// addTouch shows what a touch did: a ring where the ball struck or came out, or the pieces of what it broke.
func (r *Renderer) addTouch(thing *engine.Thing, s *engine.Snapshot, age engine.Ticks) {
	const pieces = 8
	ink, progress := r.thingInk(thing), inSteps(age, touchTime, 3)
	ring := Shape{Kind: Ripple, Pos: thing.Pos, Radius: thing.Half.X + 0.025 + 0.06*progress, Ink: ink, Fade: 0.3 + 0.6*progress}
	switch {
	case thing.Kind.Breaks():
		for i := range pieces {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + noise(int(s.Touch.At), i)) / pieces)
			at := thing.Pos.Add(engine.Vec{X: cos, Y: sin}.Scale(0.04 + 0.14*easeOut(float64(age)/float64(touchTime))))
			r.add(Shape{Kind: Spark, Pos: at, Radius: 1.3 * sparkRadius, Ink: ink, Fade: progress / 2})
		}
	case thing.Kind == engine.Portal:
		ring.Pos = thing.Exit
		r.add(ring)
	case thing.Kind == engine.Bumper:
		r.add(ring)
	}
}

// addWind fills a field with marks that drift the way that it pulls. They move in steps, as each step costs bytes.
func (r *Renderer) addWind(field *engine.Thing, now engine.Ticks, effects config.Effects) {
	const apart, steps, stepTime = 0.2, 4, engine.Second / 5
	side := r.Rules.Seats()[0]
	halfAlong, halfOut := side.Split(field.Half)
	halfOut = math.Abs(halfOut)
	blow := side.Join(math.Copysign(1, field.Pull), 0)
	lanes := max(1, round(2*halfOut/0.11))
	for lane := range lanes {
		step := 2 * lane
		if effects == config.FullEffects {
			step += int(now / stepTime)
		}
		start := field.Pos.Add(side.Join(0, halfOut*(float64(2*lane+1)/float64(lanes)-1)))
		for along := apart*(float64(step%steps)+0.5)/steps - halfAlong; along < halfAlong; along += apart {
			r.add(Shape{Kind: Wind, Pos: start.Add(blow.Scale(along)), Back: blow.Scale(-0.09), Ink: canvas.Name(engine.Left), Fade: 0.125})
		}
	}
}

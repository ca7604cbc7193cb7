package court

import (
	"math"

	"pong/engine"
	"pong/tui/canvas"
)

// This file works out from one snapshot what the ball has just struck, and lists what shows it.

const (
	longRally   = 10
	sparkRadius = 0.008
)

// heat is how far a rally has built: 0 at first, 1 once it is long, and 2 at twice that.
func heat(s *engine.Snapshot) int { return min(2, s.Rally/longRally) }

// hit is the latest return of the rally.
type hit struct {
	side    engine.Side
	age     engine.Ticks
	isSmash bool
}

func latestHit(s *engine.Snapshot) (last hit, found bool) {
	last.age = s.Tick - s.PhaseAt
	for side := range engine.Sides {
		if age := s.Tick - s.Paddles[side].HitAt; s.Rally > 0 && s.Paddles[side].Returns > 0 && age >= 0 && age < last.age {
			last = hit{side, age, s.Balls[0].Smashed || s.Balls[1].Smashed}
			found = true
		}
	}
	return last, found
}

// latestBounce follows a ball back to the wall that it has come from, if that was since the given time ago.
func (r *Renderer) latestBounce(s *engine.Snapshot, ball *engine.Ball, since engine.Ticks) (wall engine.Side, age engine.Ticks) {
	wall = engine.Nobody
	for side := range engine.Sides {
		_, out := side.Split(ball.Pos)
		_, speed := side.Split(ball.Vel)
		if s.Standing(&r.Rules, side) || speed > -0.01 {
			continue
		}
		_, edge := r.Rules.Extent(side)
		if ago := engine.Ticks((edge - r.Rules.BallRadius - out) / -speed * float64(engine.Second)); ago < since {
			wall = side
			since = max(0, ago)
		}
	}
	return wall, since
}

func whereItWas(ball *engine.Ball, ago engine.Ticks) engine.Vec {
	return ball.Pos.Sub(ball.Vel.Scale(float64(ago) / float64(engine.Second)))
}

func (r *Renderer) addWallFlash(s *engine.Snapshot, ball *engine.Ball, sinceHit engine.Ticks) {
	const lasts = engine.Second / 5
	wall, age := r.latestBounce(s, ball, sinceHit)
	if wall == engine.Nobody || age >= lasts {
		return
	}
	along, _ := wall.Split(whereItWas(ball, age))
	_, edge := r.Rules.Extent(wall)
	const grid = 50 // The place is worked out afresh for each frame, and must not wander.
	r.add(Shape{Kind: WallFlash, Side: wall, Pos: wall.Join(math.Round(along*grid)/grid, edge), Length: 0.14, Ink: canvas.Ball, Fade: 0.2 + inSteps(age, lasts, 2)})
}

// addRipple spreads a ring from a return. It is wider in a long rally, and a smash throws sparks too.
func (r *Renderer) addRipple(s *engine.Snapshot, last hit) {
	lasts, widest, ink := engine.Second/5, 0.09+0.04*float64(heat(s)), canvas.Paddle(r.Rules.Captain(last.side))
	if last.isSmash {
		lasts = engine.Second / 3
		widest = 0.3
		ink = canvas.Accent
	}
	if last.age >= lasts {
		return
	}
	if r.hitAt != s.Tick-last.age { // The paddle moves on, and the ring stays.
		r.hitAt = s.Tick - last.age
		r.hitPlace = r.paddleFace(s, last.side)
	}
	const steps = 3
	age := inSteps(last.age, lasts, steps)
	r.add(Shape{Kind: Ripple, Pos: r.hitPlace, Radius: widest * (0.5 + 0.75*age), Ink: ink, Fade: 0.4 + 0.6*age})
	if last.isSmash {
		r.addSparks(last.side, r.hitPlace, spray{count: 7, reach: 0.4, seed: int(r.hitAt), progress: float64(last.age) / float64(lasts)})
	}
}

// addBurst throws sparks back into the court from where the ball left it, and more after a long rally or the last point.
func (r *Renderer) addBurst(s *engine.Snapshot) {
	size := heat(s)
	if _, decided := s.Winner(&r.Rules); decided {
		size = 3
	}
	side := s.Miss.Side
	along, _ := side.Split(s.Miss.Pos)
	_, edge := r.Rules.Extent(side)
	progress := float64(s.Tick-s.PhaseAt) / float64(engine.PointTime)
	r.addSparks(side, side.Join(along, edge), spray{count: 20 + 8*size, reach: 0.4 + 0.15*float64(size), seed: int(s.PhaseAt), progress: progress})
}

type spray struct {
	count, seed     int
	reach, progress float64
}

func (r *Renderer) addSparks(side engine.Side, from engine.Vec, spray spray) {
	for i := range spray.count {
		seed := spray.seed + i
		age := spray.progress / (0.55 + 0.45*noise(seed, 1))
		if age >= 1 {
			continue
		}
		distance := spray.reach * (0.2 + 0.8*noise(seed, 2)) * easeOut(age)
		sin, cos := math.Sincos((noise(seed, 3) - 0.5) * math.Pi * 0.95)
		spark := Shape{Kind: Spark, Pos: from.Add(side.Join(sin*distance, -cos*distance)), Radius: sparkRadius, Ink: canvas.Paddle(r.Rules.Captain(side))}
		if i%3 == 0 {
			spark.Ink = canvas.Accent
		}
		if age > 0.7 {
			spark.Fade = 0.5
		}
		r.add(spark)
	}
}

// inSteps returns the share of a time that has passed, rounded down to one of a few steps, so that an effect costs few frames.
func inSteps(age, lasts, steps engine.Ticks) float64 {
	return float64(age*steps/lasts) / float64(steps)
}

func easeOut(share float64) float64 { return 1 - (1-share)*(1-share) }

// noise returns a fixed, random-looking number from 0 up to 1 for each pair. The constants only stir the bits.
func noise(a, b int) float64 {
	h := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>31) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(h>>11) / (1 << 53)
}

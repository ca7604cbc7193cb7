package court

import (
	"pong/engine"
	"pong/tui/canvas"
)

const trailTime = engine.Second / 6

// trail is where the balls have lately been. A mark stays where it was left, so it
// costs a terminal two changes however many frames it lasts.
type trail struct {
	marks  [trailTime / 4]mark // a ring, with one for each frame at most
	oldest int
	latest engine.Ticks
}

type mark struct {
	at    engine.Ticks
	inks  [engine.MaxBalls]canvas.Ink // Background for a ball that was not in play
	balls [engine.MaxBalls]engine.Vec
}

func (t *trail) leaveMark(s *engine.Snapshot, every engine.Ticks) {
	if s.Tick/every != t.latest/every {
		m := mark{at: s.Tick}
		for i := range s.Balls {
			if ball := &s.Balls[i]; ball.Live {
				m.inks[i] = trailInk(s, ball)
				m.balls[i] = ball.Pos
			}
		}
		t.marks[t.oldest] = m
		t.oldest = (t.oldest + 1) % len(t.marks)
		t.latest = s.Tick
	}
}

// trailInk warms as the rally builds.
func trailInk(s *engine.Snapshot, ball *engine.Ball) canvas.Ink {
	if ball.Smashed || heat(s) > 0 {
		return canvas.Accent
	}
	return canvas.Trail
}

func (r *Renderer) addTrail(s *engine.Snapshot, fine bool) {
	every, lasts, steps := engine.Second/12, engine.Second/4, engine.Ticks(2)
	if fine {
		every = engine.Second / 60
		lasts = trailTime
		steps = 5
	}
	r.trail.leaveMark(s, every)
	for i := range r.trail.marks {
		m := &r.trail.marks[(r.trail.oldest+i)%len(r.trail.marks)]
		age := s.Tick - m.at
		if age < 0 || age >= lasts || m.at < s.PhaseAt {
			continue
		}
		faded := inSteps(age, lasts, steps)
		for i, ink := range m.inks {
			if ink != canvas.Background {
				r.add(Shape{Kind: Trail, Pos: m.balls[i], Radius: r.Rules.BallRadius * 0.7 * (1 - 0.7*faded), Ink: ink, Fade: faded})
			}
		}
	}
}

func (r *Renderer) addStreak(s *engine.Snapshot, ball *engine.Ball, sinceHit engine.Ticks) {
	length := 0.24
	if ball.Smashed || heat(s) > 0 {
		length = 0.36
	}
	_, straightFor := r.latestBounce(s, ball, sinceHit)
	r.add(Shape{Kind: Streak, Pos: ball.Pos, Back: whereItWas(ball, straightFor).Sub(ball.Pos), Length: length, Ink: trailInk(s, ball)})
}

package court

import (
	"math"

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
	balls [engine.MaxBalls]engine.Ball
}

func (t *trail) leaveMark(s *engine.Snapshot, every engine.Ticks) {
	if s.Tick/every != t.latest/every {
		t.marks[t.oldest] = mark{s.Tick, s.Balls}
		t.oldest = (t.oldest + 1) % len(t.marks)
		t.latest = s.Tick
	}
}

func (r *Renderer) addTrail(s *engine.Snapshot, fine bool) {
	every := engine.Second / 20
	if fine {
		every = engine.Second / 60
	}
	r.trail.leaveMark(s, every)
	for i := range r.trail.marks {
		m := &r.trail.marks[(r.trail.oldest+i)%len(r.trail.marks)]
		age := float64(s.Tick-m.at) / float64(trailTime)
		if age < 0 || age >= 1 || m.at < s.PhaseAt {
			continue
		}
		for _, ball := range m.balls {
			ink := canvas.Trail
			switch {
			case !ball.Live:
				continue
			case ball.Smashed:
				ink = canvas.Accent
			case age > 0.55 && fine:
				ink = canvas.Faint
			}
			r.add(Shape{Kind: Trail, Pos: ball.Pos, Radius: r.Rules.BallRadius * 0.7 * (1 - 0.8*age), Ink: ink})
		}
	}
}

// addBurst throws sparks back into the court from where the ball left it.
func (r *Renderer) addBurst(s *engine.Snapshot) {
	const sparks = 22
	side := s.Miss.Side
	progress := float64(s.Tick-s.PhaseAt) / float64(engine.PointTime)
	along, _ := side.Split(s.Miss.Pos)
	_, edge := r.Rules.Extent(side)
	for i := range sparks {
		seed := int(s.PhaseAt) + i
		age := progress / (0.55 + 0.45*noise(seed, 1))
		if age >= 1 {
			continue
		}
		distance := (0.08 + 0.32*noise(seed, 2)) * (1 - (1-age)*(1-age))
		sin, cos := math.Sincos((noise(seed, 3) - 0.5) * math.Pi * 0.95)
		ink := canvas.Paddle(side)
		switch {
		case age > 0.7:
			ink = canvas.Score(side)
		case i%3 == 0:
			ink = canvas.Accent
		}
		r.add(Shape{Kind: Spark, Pos: side.Join(along+sin*distance, edge-cos*distance), Ink: ink})
	}
}

// noise returns a fixed, random-looking number from 0 up to 1 for each pair. The constants only stir the bits.
func noise(a, b int) float64 {
	h := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>31) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(h>>11) / (1 << 53)
}

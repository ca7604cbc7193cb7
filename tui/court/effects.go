package court

import (
	"math"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

const trailTime = engine.Second / 6

// trail is where the balls have lately been. A mark stays where it was left, so it
// costs a terminal two changes however many frames it lasts.
type trail struct {
	marks  [trailTime / 4]mark
	next   int
	latest engine.Ticks
}

type mark struct {
	at    engine.Ticks
	balls [engine.MaxBalls]engine.Ball
}

func (t *trail) follow(s *engine.Snapshot, every engine.Ticks) {
	if s.Tick/every != t.latest/every {
		t.marks[t.next] = mark{s.Tick, s.Balls}
		t.next, t.latest = (t.next+1)%len(t.marks), s.Tick
	}
}

func (p *picture) effects() {
	if p.Phase == engine.Rally && p.settings.Effects != config.NoEffects {
		p.drawTrail()
	}
	if p.Phase == engine.Point && p.settings.Effects == config.FullEffects {
		p.burst()
	}
}

func (p *picture) drawTrail() {
	size, every := p.ballSize(), engine.Second/60
	if size < 4 {
		every = engine.Second / 20
	}
	p.trail.follow(p.Snapshot, every)
	for i := range p.trail.marks {
		m := &p.trail.marks[(p.trail.next+i)%len(p.trail.marks)] // oldest first
		age := float64(p.Tick-m.at) / float64(trailTime)
		if age < 0 || age >= 1 || m.at < p.PhaseAt {
			continue
		}
		for _, b := range m.balls {
			ink := canvas.Trail
			switch {
			case !b.Live:
				continue
			case b.Smashed:
				ink = canvas.Accent
			case age > 0.55 && size >= 4:
				ink = canvas.Faint
			}
			p.speck(b.Pos, max(1, round(float64(size)*0.7*(1-age*0.8))), ink)
		}
	}
}

// burst throws sparks back into the court from where the ball left it.
func (p *picture) burst() {
	const sparks = 22
	side, progress := p.Miss.Side, float64(p.age())/float64(engine.PointTime)
	along, _ := side.Split(p.Miss.Pos)
	_, edge := p.Rules.Extent(side)
	for i := range sparks {
		throw := func(n int) float64 { return noise(int(p.PhaseAt)+i, n) }
		life := progress / (0.55 + 0.45*throw(1))
		if life >= 1 {
			continue
		}
		distance := (0.08 + 0.32*throw(2)) * (1 - (1-life)*(1-life))
		sin, cos := math.Sincos((throw(3) - 0.5) * math.Pi * 0.95)
		ink := canvas.Paddle(side)
		switch {
		case life > 0.7:
			ink = canvas.Score(side)
		case i%3 == 0:
			ink = canvas.Accent
		}
		p.speck(side.Join(along+sin*distance, edge-cos*distance), max(1, p.ballSize()/3), ink)
	}
}

// speck draws something that must not be taken for the ball: without shades to tell them apart, a mere dot.
func (p *picture) speck(at engine.Vec, size int, ink canvas.Ink) {
	if p.c.Palette.Shades && p.c.Charset != terminal.ASCII && p.ballSize() > 1 {
		square := p.layout.square(at, size)
		square.X = float64(round(square.X))
		p.disc(square, ink)
	} else if x, y := p.layout.cell(at); p.layout.field.Contains(x, y) {
		p.c.Fill(canvas.Rect{X: x, Y: y, W: 1, H: 1}, '·', canvas.Style{Ink: ink})
	}
}

package court

import (
	"math"

	"pong/tui/canvas"
)

func (p *painter) faded(s *Shape) canvas.Ink {
	return p.canvas.Palette.Blend(canvas.Background, s.Ink, 1-s.Fade)
}

// speck draws something that must not be taken for the ball. Without shades to tell them apart, it is a mere dot.
func (p *painter) speck(s *Shape) {
	if !p.canvas.CanBlend() || p.ballSize() == 1 {
		if x, y := p.layout.cell(s.Pos); p.layout.field.Contains(x, y) && p.canvas.IsBlank(x, y) {
			p.canvas.Put(x, y, '·', canvas.Style{Ink: s.Ink})
		}
		return
	}
	size := max(1, round(float64(p.ballSize())*s.Radius/p.rules.BallRadius))
	square := p.layout.square(s.Pos, size)
	middle := float64(size-1) / 2
	for y := range size {
		for x := range size {
			if math.Hypot(float64(x)-middle, float64(y)-middle) <= float64(size)/2 {
				p.canvas.Tint(p.layout.field, round(square.X)+x, square.Y+y, s.Ink, 1-s.Fade)
			}
		}
	}
}

func (p *painter) ripple(s *Shape) {
	if !p.canvas.CanBlend() {
		return
	}
	centreX, centreY := p.layout.pixel(s.Pos)
	radius := s.Radius * p.layout.scale.Y
	for y := int(centreY - radius - 1); y <= int(centreY+radius+1); y++ {
		for x := int(centreX - radius - 1); x <= int(centreX+radius+1); x++ {
			dx, dy := float64(x)+0.5-centreX, float64(y)+0.5-centreY
			if math.Abs(math.Sqrt(dx*dx+dy*dy)-radius) < 0.5 {
				p.canvas.Tint(p.layout.field, x, y, s.Ink, 1-s.Fade)
			}
		}
	}
}

func (p *painter) wallFlash(s *Shape) {
	if !p.canvas.CanBlend() {
		return
	}
	edge := p.layout.edge(s.Side)
	outward := s.Side.Join(0, 0.5/p.layout.scale.Y)
	half := s.Side.Join(s.Length/2, 0)
	left, top := p.layout.pixel(s.Pos.Sub(half).Add(outward))
	right, bottom := p.layout.pixel(s.Pos.Add(half).Add(outward))
	for y := int(top); y <= int(bottom); y++ {
		for x := int(left); x <= int(right); x++ {
			p.canvas.Tint(edge, x, y, s.Ink, 1-s.Fade)
		}
	}
}

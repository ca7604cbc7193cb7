package court

import (
	"image"
	"math"

	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/sprite"
	"pong/tui/terminal"
)

// This file paints the things on a court. Each kind has a form of its own, so none needs colour to be known.

// flashing returns the shape's ink, or the ball's for the moment after a touch.
func flashing(s *Shape) canvas.Ink {
	if s.Bright {
		return canvas.Ball
	}
	return s.Ink
}

func (p *painter) thing(s *Shape) {
	const fewestPixels = 2.2 // of radius, for a ring to have a hole
	isCoarse := p.canvas.Charset == terminal.ASCII || s.Kind != Bumper && s.Half.Y*p.layout.scale.Y < fewestPixels
	switch {
	case s.Kind == Brick && p.canvas.CanBlend():
		p.canvas.Fill(p.cellsOf(s), ' ', canvas.Style{Paper: p.canvas.Palette.Blend(canvas.Background, s.Ink, 0.75)})
	case s.Kind == Brick:
		p.canvas.Fill(p.cellsOf(s), '▒', canvas.Style{Ink: s.Ink})
	case s.Kind == Gate:
		p.gate(s)
	case isCoarse:
		p.roundInLetters(s)
	default:
		p.roundInPixels(s)
	}
}

// cellsOf returns the cells of the field that a rectangle mostly covers, and at least one.
func (p *painter) cellsOf(s *Shape) canvas.Rect {
	field := p.layout.field
	left, top := p.layout.pixel(s.Pos.Sub(s.Half))
	right, bottom := p.layout.pixel(s.Pos.Add(s.Half))
	const nudge = 1e-6 // Two things that meet must round to the same edge.
	x, y := max(field.X, round(left+nudge)), max(field.Y, round(top/2+nudge))
	cells := canvas.Rect{X: min(x, field.Right()-1), Y: min(y, field.Bottom()-1)}
	cells.W = max(1, min(field.Right(), round(right+nudge))-cells.X)
	cells.H = max(1, min(field.Bottom(), round(bottom/2+nudge))-cells.Y)
	return cells
}

func (p *painter) gate(s *Shape) {
	field, cells := p.layout.field, p.cellsOf(s)
	left, top := p.layout.pixel(s.Pos.Sub(s.Half))
	right, bottom := p.layout.pixel(s.Pos.Add(s.Half))
	switch {
	case p.canvas.Charset == terminal.ASCII:
		p.canvas.Fill(cells, 'H', canvas.Style{Ink: flashing(s)})
	case s.Half.X > s.Half.Y:
		p.canvas.Flat(cells.Y, cells.H, max(left, float64(field.X)), min(right, float64(field.Right())), flashing(s))
	default:
		p.canvas.Upright(cells.X, cells.W, max(top/2, float64(field.Y)), min(bottom/2, float64(field.Bottom())), flashing(s))
	}
}

// roundInPixels draws a bumper as a solid disc, a portal as a ring, and a target as a ring with a spot.
func (p *painter) roundInPixels(s *Shape) {
	centreX, centreY := p.layout.pixel(s.Pos)
	radiusX, radiusY := s.Half.X*p.layout.scale.X, s.Half.Y*p.layout.scale.Y
	rim := 1 - max(0.2, 1.15/radiusY)
	for y := int(centreY - radiusY); y <= int(centreY+radiusY); y++ {
		for x := int(centreX - radiusX); x <= int(centreX+radiusX); x++ {
			out := math.Hypot((float64(x)+0.5-centreX)/radiusX, (float64(y)+0.5-centreY)/radiusY)
			pixel := canvas.Pixels{X: float64(x), Y: y, W: 1, H: 1}
			switch {
			case out > 1:
			case p.canvas.CanBlend() && s.Kind == Target && out < 0.45:
				p.canvas.Tint(p.layout.field, x, y, canvas.Accent, 1)
			case p.canvas.CanBlend() && out > rim:
				p.canvas.Tint(p.layout.field, x, y, flashing(s), 1)
			case p.canvas.CanBlend() && s.Kind != Portal:
				p.canvas.Tint(p.layout.field, x, y, flashing(s), 0.5)
			case out > rim, s.Kind == Bumper, s.Kind == Target && out < 0.35:
				p.canvas.Block(p.layout.field, pixel, flashing(s))
			}
		}
	}
}

// roundInLetters writes each row of a disc between brackets.
func (p *painter) roundInLetters(s *Shape) {
	field, cells := p.layout.field, p.cellsOf(s)
	style := canvas.Style{Ink: flashing(s), Bold: true}
	filling := map[Kind]rune{Bumper: '@', Portal: '~', Target: '+'}[s.Kind]
	centreX, centreY := p.layout.pixel(s.Pos)
	for y := cells.Y; y < cells.Bottom(); y++ {
		down := (float64(2*y+1) - centreY) / (s.Half.Y * p.layout.scale.Y)
		half := max(1.5, s.Half.X*p.layout.scale.X*math.Sqrt(max(0, 1-down*down)))
		left, right := round(centreX-half), round(centreX+half)-1
		for x := max(left, field.X); x <= min(right, field.Right()-1); x++ {
			switch x {
			case left:
				p.canvas.Put(x, y, '(', style)
			case right:
				p.canvas.Put(x, y, ')', style)
			default:
				p.canvas.Put(x, y, filling, style)
			}
		}
	}
}

func (p *painter) wind(s *Shape) {
	arrow := '↓'
	switch {
	case s.Back.Y > 0:
		arrow = '↑'
	case s.Back.X > 0:
		arrow = '←'
	case s.Back.X < 0:
		arrow = '→'
	}
	if x, y := p.layout.cell(s.Pos); p.layout.field.Contains(x, y) && p.canvas.IsBlank(x, y) {
		p.canvas.Put(x, y, arrow, canvas.Style{Ink: p.faded(s)})
	}
}

// size returns the pixels from a shape's centre to its corner. A court may be stretched, and its things with it.
func (p *spritePainter) size(s *Shape) image.Point { return p.point(s.Half).Sub(p.point(engine.Vec{})) }

func (p *spritePainter) thing(s *Shape) {
	lit := *s
	lit.Ink = flashing(s)
	look := p.look(&lit, 0.004, 0.02)
	look.Span = p.size(s)
	place := func(form sprite.Form, opacity, scale float64) {
		part := look
		part.Form = form
		part.Color.A = uint8(255 * opacity)
		part.Span = image.Pt(round(scale*float64(look.Span.X)), round(scale*float64(look.Span.Y)))
		p.canvas.Place(part, sprite.Things, p.point(s.Pos), p.field)
	}
	switch s.Kind {
	case Bumper:
		place(sprite.Oval, 1, 1)
	case Portal:
		place(sprite.Ring, 1, 1)
		place(sprite.Ring, 0.6, 0.68)
		place(sprite.Ring, 0.35, 0.36)
	case Target:
		place(sprite.Ring, 1, 1)
		place(sprite.Oval, 1, 0.35)
	default:
		look.Glow = 0
		place(sprite.Box, 1, 1)
	}
}

func (p *spritePainter) wind(s *Shape) {
	look := p.look(s, 0.004, 0)
	look.Form = sprite.Tail
	look.Span = p.point(s.Back).Sub(p.point(engine.Vec{}))
	p.canvas.Place(look, sprite.Floor, p.point(s.Pos), p.field)
}

package court

import (
	"pong/engine"
	"pong/tui/canvas"
)

// offsetFor returns how far to the left of their place words of a given width begin.
func offsetFor(side engine.Side, width int) int {
	switch side {
	case engine.Left:
		return width
	case engine.Right:
		return 0
	default:
		return width / 2
	}
}

// roomFor returns the most columns that words may take.
func (l *layout) roomFor(words *Shape) int {
	if words.Side != engine.Nobody {
		return l.field.W * 2 / 5
	}
	return l.area.W * 9 / 10
}

func (p *painter) label(at engine.Vec, text string, ink canvas.Ink) {
	p.canvas.Text(p.layout.label(at, canvas.Width(text)), text, canvas.Style{Ink: ink, Bold: true})
}

// bigScale lets words be a little taller than they ask, as scales are few.
func (p *painter) bigScale(s *Shape) int {
	return p.canvas.BigScale(s.Text, p.layout.roomFor(s), int(1.15*s.Length*p.layout.scale.Y))
}

func (p *painter) words(s *Shape) {
	scale := p.bigScale(s)
	if scale == 0 {
		p.smallWords(s)
		return
	}
	cols, rows := canvas.BigSize(s.Text, scale)
	x, y := p.layout.pixel(s.Pos)
	field := p.layout.field
	box := canvas.Rect{X: round(x) - offsetFor(s.Side, cols), W: cols, H: rows}
	box.Y = max(field.Y, min(round((y-float64(rows))/2), field.Bottom()-rows))
	if s.Bright && s.Side == engine.Nobody { // The net would show through it.
		p.canvas.Erase(box)
	}
	p.canvas.Big(box.X, box.Y, s.Text, scale, p.faded(s), !s.Bright)
}

func (p *painter) smallWords(s *Shape) {
	text, style := s.Text, canvas.Style{Ink: s.Ink, Bold: true}
	if s.Bright && len(text) > 2 {
		text = " " + text + " "
		style.Reverse = true
	}
	width := canvas.Width(text)
	row := p.layout.label(s.Pos, width)
	if s.Side != engine.Nobody {
		row.X += width/2 - offsetFor(s.Side, width)
	}
	p.canvas.Text(row, text, style)
}

// pickup is an icon over a word, in a ring if there is room. The smallest court has only the word.
func (p *painter) pickup(s *Shape) {
	const ringFrom = 8 // pixels of radius
	icon := Shape{Side: engine.Nobody, Text: string(s.Icon), Pos: s.Pos, Length: 1.15 * s.Radius, Ink: s.Ink, Bright: true}
	if p.bigScale(&icon) == 0 {
		p.label(s.Pos, "("+s.Text+")", s.Ink)
		return
	}
	p.words(&icon)
	if s.Radius*p.layout.scale.Y >= ringFrom {
		p.ripple(&Shape{Pos: s.Pos, Radius: s.Radius, Ink: s.Ink, Fade: 0.5})
	}
	p.label(s.Pos.Add(engine.Vec{Y: s.Radius + 1/p.layout.scale.Y}), s.Text, s.Ink)
}

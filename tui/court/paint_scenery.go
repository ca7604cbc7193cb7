package court

import (
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// stars never move, and are a fraction of the ball's size and brightness.
func (p *painter) stars() {
	if !p.canvas.Palette.Stars {
		return
	}
	const cellsPerStar = 45
	field := p.layout.field
	for i := range field.W * field.H / cellsPerStar {
		x := field.X + int(noise(i, 1)*float64(field.W))
		y := field.Y + int(noise(i, 2)*float64(field.H))
		ink := canvas.Line
		if i%2 == 0 && p.canvas.Palette.Shades {
			ink = canvas.Muted
		}
		p.canvas.Put(x, y, [...]rune{'·', '.', '·'}[i%3], canvas.Style{Ink: ink})
	}
}

func (p *painter) wall(s *Shape) {
	chars := [engine.Sides]rune{'█', '█', '▄', '▀'}
	ink := p.faded(s)
	switch {
	case p.canvas.Charset == terminal.ASCII:
		chars = [engine.Sides]rune{'|', '|', '=', '='}
	case !p.canvas.Palette.Colors[s.Ink].Valid(): // In the ball's own colour, blocks would outshine it.
		chars = [engine.Sides]rune{'│', '│', '─', '─'}
	case s.Side.Upright() && p.canvas.Palette.Shades: // Some fonts leave gaps between full blocks.
		p.canvas.Fill(p.layout.edge(s.Side), ' ', canvas.Style{Paper: ink})
		return
	}
	p.canvas.Fill(p.layout.edge(s.Side), chars[s.Side], canvas.Style{Ink: ink})
}

// goal is not drawn where the court runs to the edges of the window.
func (p *painter) goal(s *Shape) {
	if p.layout.hasMargins {
		p.canvas.Fill(p.layout.edge(s.Side), [engine.Sides]rune{'┊', '┊', '·', '·'}[s.Side], canvas.Style{Ink: s.Ink})
	}
}

func (p *painter) net(s *Shape) {
	field := p.layout.field
	x, _ := p.layout.pixel(engine.Vec{})
	if !p.canvas.Palette.Shades || p.canvas.Charset != terminal.Unicode {
		p.canvas.Fill(canvas.Rect{X: int(x), Y: field.Y, W: 1, H: field.H}, '┊', canvas.Style{Ink: s.Ink})
		return
	}
	dashRows := max(1, field.H/22)
	width := 1 + field.W/160
	spareRows := field.H % (2 * dashRows)
	for row := spareRows / 2; row < field.H; row += 2 * dashRows {
		top := field.Y + row + dashRows/2
		p.canvas.Block(field, canvas.Pixels{X: x - float64(width)/2, Y: 2 * top, W: width, H: 2 * dashRows}, s.Ink)
	}
}

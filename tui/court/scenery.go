package court

import (
	"strconv"

	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// stars never move and are a fraction of the ball's size and brightness.
func (p *picture) stars() {
	if !p.c.Palette.Stars {
		return
	}
	field := p.layout.field
	for i := range field.W * field.H / 45 {
		star := canvas.Rect{X: field.X + int(noise(i, 1)*float64(field.W)), Y: field.Y + int(noise(i, 2)*float64(field.H)), W: 1, H: 1}
		ink := canvas.Line
		if i%2 == 0 && p.c.Palette.Shades {
			ink = canvas.Muted
		}
		p.c.Fill(star, []rune("·.·")[i%3], canvas.Style{Ink: ink})
	}
}

func (p *picture) walls() {
	field := p.layout.field
	outline := field
	if isSquare(&p.Rules) {
		outline = field.Inset(-1, 0)
	}
	edges := [engine.Sides]canvas.Rect{
		engine.Left:   {X: field.X - 1, Y: field.Y, W: 1, H: field.H},
		engine.Right:  {X: field.Right(), Y: field.Y, W: 1, H: field.H},
		engine.Top:    outline.Row(-1),
		engine.Bottom: outline.Row(field.H),
	}
	solid, open := []rune("██▄▀"), []rune("┊┊··")
	if p.c.Charset == terminal.ASCII {
		solid = []rune("||==")
	} else if !p.c.Palette.Colors[canvas.Line].Valid() { // in the ball's own colour, blocks would outshine it
		solid = []rune("││──")
	}
	for side := range engine.Sides {
		switch style := (canvas.Style{Ink: canvas.Line}); {
		case p.Standing(&p.Rules, side):
			if isSquare(&p.Rules) {
				p.c.Fill(edges[side], open[side], canvas.Style{Ink: canvas.Score(side)})
			}
		case !isSquare(&p.Rules) && side.Upright(): // the loser's goal at the end of a match
		case solid[side] == '█' && p.c.Palette.Shades:
			p.c.Fill(edges[side], ' ', canvas.Style{Paper: canvas.Line})
		default:
			p.c.Fill(edges[side], solid[side], style)
		}
	}
}

func (p *picture) net() {
	if isSquare(&p.Rules) {
		return
	}
	field := p.layout.field
	x, _ := p.layout.pixel(engine.Vec{})
	if !p.c.Palette.Shades || p.c.Charset != terminal.Unicode {
		p.c.Fill(canvas.Rect{X: int(x), Y: field.Y, W: 1, H: field.H}, '┊', canvas.Style{Ink: canvas.Line})
		return
	}
	dash, width := max(1, field.H/22), 1+field.W/160
	for row := field.H % (2 * dash) / 2; row < field.H; row += 2 * dash {
		p.c.Block(field, canvas.Pixels{X: x - float64(width)/2, Y: 2*(field.Y+row) + dash/2*2, W: width, H: 2 * dash}, canvas.Line)
	}
}

// digitScale makes digits about a quarter of the court high.
func (p *picture) digitScale() int { return max(1, (p.layout.field.H+6)/22*2) }

func (p *picture) scores() {
	field, scale := p.layout.field, p.digitScale()
	middle, top := field.X+field.W/2, field.Y+max(scale/2, min(field.H/10, 1))
	switch p.Rules.Scoring {
	case engine.Points:
		for _, side := range []engine.Side{engine.Left, engine.Right} {
			text := strconv.Itoa(p.Score(side))
			width, _ := canvas.BigSize(text, scale)
			x := middle + field.W%2 + 1 + 2*scale
			if side == engine.Left {
				x = middle - 1 - 2*scale - width
			}
			// With the ball out of play, the number that has just changed can shine.
			if p.Phase >= engine.Point && p.Miss.Side != side {
				p.c.Big(x, top, text, scale, canvas.Paddle(side), false)
			} else {
				p.c.Big(x, top, text, scale, canvas.Score(side), true)
			}
		}
	case engine.Survival:
		text := strconv.Itoa(int(p.InPlay / engine.Second))
		width, _ := canvas.BigSize(text, scale)
		p.c.Big(middle-width/2, top, text, scale, canvas.Score(engine.Bottom), true)
	case engine.Lives: // shown beside the names
	}
}

// noise returns a fixed, random-looking number from 0 up to 1 for each pair.
func noise(a, b int) float64 {
	h := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>31) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(h>>11) / (1 << 53)
}

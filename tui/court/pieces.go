package court

import (
	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

const flashTime = engine.Second / 12

func (p *picture) paddles() {
	for side := range engine.Sides {
		// The loser of a match of two keeps a paddle; in a party it has become a wall.
		if p.Standing(&p.Rules, side) || p.Rules.Goals[side] && p.Rules.Scoring != engine.Lives {
			p.paddle(side)
		}
	}
}

func (p *picture) paddle(side engine.Side) {
	paddle, face := &p.Paddles[side], p.Rules.Face(side)
	x0, y0 := p.layout.pixel(side.Join(paddle.Pos-paddle.Length/2, face))
	x1, y1 := p.layout.pixel(side.Join(paddle.Pos+paddle.Length/2, face))
	ink, swell := canvas.Paddle(side), 0
	switch {
	case p.settings.Effects == config.FullEffects && paddle.Returns > 0 && p.Tick-paddle.HitAt < flashTime:
		ink, swell = canvas.Ball, 1 // the swelling shows even without colour
	case paddle.Armed:
		ink, swell = canvas.Accent, 1
	}

	if side.Upright() {
		width := max(1, round(p.Rules.PaddleThickness*p.layout.scale.X))
		if isSquare(&p.Rules) { // as thick as its flat neighbours, which take whole rows
			width += width % 2
		}
		x := round(x0)
		if width += swell; side == engine.Left {
			x -= width
		}
		p.c.Upright(x, width, y0/2, y1/2, ink)
		return
	}
	y, height := round(y0/2), max(1, round(p.Rules.PaddleThickness*p.layout.scale.Y/2))
	if side == engine.Top {
		y -= height
	}
	y = max(p.layout.field.Y, min(y, p.layout.field.Bottom()-height)) // off the names, in the smallest windows
	p.c.Flat(y, height, x0, x1, ink)
}

func (p *picture) ballSize() int { return max(1, round(2*p.Rules.BallRadius*p.layout.scale.Y)) }

// ballText returns the character to draw the ball with, or "" for pixels.
func (p *picture) ballText() string {
	text := p.settings.Ball
	// Only a full Unicode terminal is sure to have anything beyond ASCII.
	if text != config.PixelBall && (len(text) == 1 || p.c.Charset == terminal.Unicode) {
		return text
	}
	if p.c.Charset == terminal.ASCII && p.ballSize() <= 2 {
		return "O"
	}
	return ""
}

func (p *picture) balls() {
	text, size := p.ballText(), p.ballSize()
	for i := range p.Balls {
		switch b := &p.Balls[i]; {
		case !b.Live:
		case text != "":
			p.c.Text(p.layout.label(b.Pos, canvas.Width(text)), text, canvas.Style{Ink: canvas.Ball, Bold: true})
		default:
			p.disc(p.layout.square(b.Pos, size), canvas.Ball)
		}
	}
}

// disc paints a square, with its corners off once it is large enough to look round.
func (p *picture) disc(square canvas.Pixels, ink canvas.Ink) {
	if square.W < 4 {
		p.c.Sprite(p.layout.field, square, ink)
		return
	}
	square.X = float64(round(square.X)) // at this size a whole column is a small step
	for cut, most := 0, (square.W+1)/4; cut <= most; cut++ {
		rows := most - cut
		p.c.Block(p.layout.field, canvas.Pixels{X: square.X + float64(cut), Y: square.Y + rows, W: square.W - 2*cut, H: square.H - 2*rows}, ink)
	}
}

package court

import (
	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// smallestDisc is the fewest pixels across that can look round.
const smallestDisc = 4

// painter turns shapes into cells.
type painter struct {
	canvas   *canvas.Canvas
	layout   *layout
	rules    *engine.Rules
	ballLook string
}

func (p *painter) paint(s *Shape) {
	switch s.Kind {
	case Stars:
		p.stars()
	case Wall:
		p.wall(s)
	case Goal:
		p.goal(s)
	case Net:
		p.net(s)
	case Score, Clock:
		p.score(s)
	case Pickup:
		p.pickup(s)
	case Label:
		p.label(s.Pos, s.Text, s.Ink)
	case Shield:
		p.shield(s)
	case Countdown:
		p.countdown(s)
	case YouAreHere:
		const pixelsAway = 5
		p.label(s.Pos.Sub(s.Side.Join(0, pixelsAway/p.layout.scale.X)), pointing(s.Side, "YOU"), s.Ink)
	case Trail:
		p.speck(s, round(float64(p.ballSize())*s.Radius/p.rules.BallRadius))
	case Spark:
		p.speck(s, p.ballSize()/3)
	case Paddle:
		p.paddle(s)
	case Ball:
		p.ball(s)
	}
}

func (p *painter) label(at engine.Vec, text string, ink canvas.Ink) {
	p.canvas.Text(p.layout.label(at, canvas.Width(text)), text, canvas.Style{Ink: ink, Bold: true})
}

func (p *painter) paddle(s *Shape) {
	half := s.Side.Join(s.Length/2, 0)
	left, top := p.layout.pixel(s.Pos.Sub(half))
	right, bottom := p.layout.pixel(s.Pos.Add(half))
	if s.Side.Upright() {
		width := max(1, round(p.rules.PaddleThickness*p.layout.scale.X))
		if p.rules.HasFlatPaddle() { // Those take whole rows, which are two pixels each, and all should look alike.
			width += width % 2
		}
		if s.Bright { // The swelling shows even without colour.
			width++
		}
		x := round(left)
		if s.Side == engine.Left {
			x -= width
		}
		p.canvas.Upright(x, width, top/2, bottom/2, s.Ink)
		return
	}
	height := max(1, round(p.rules.PaddleThickness*p.layout.scale.Y/2))
	y := round(top / 2)
	if s.Side == engine.Top {
		y -= height
	}
	y = max(p.layout.field.Y, min(y, p.layout.field.Bottom()-height)) // In the smallest windows it would cover a name.
	p.canvas.Flat(y, height, left, right, s.Ink)
}

// ballSize returns how many pixels across the ball is.
func (p *painter) ballSize() int { return max(1, round(2*p.rules.BallRadius*p.layout.scale.Y)) }

func (p *painter) ball(s *Shape) {
	// Only a full Unicode terminal is sure to have anything beyond ASCII.
	canShowLook := len(p.ballLook) == 1 || p.canvas.Charset == terminal.Unicode
	switch {
	case p.ballLook != config.PixelBall && canShowLook:
		p.label(s.Pos, p.ballLook, s.Ink)
	case p.canvas.Charset == terminal.ASCII && p.ballSize() <= 2:
		p.label(s.Pos, "O", s.Ink)
	default:
		p.disc(p.layout.square(s.Pos, p.ballSize()), s.Ink)
	}
}

// speck draws something that must not be taken for the ball. Without shades to tell them apart, it is a mere dot.
func (p *painter) speck(s *Shape, size int) {
	if p.canvas.Palette.Shades && p.canvas.Charset != terminal.ASCII && p.ballSize() > 1 {
		square := p.layout.square(s.Pos, max(1, size))
		square.X = float64(round(square.X))
		p.disc(square, s.Ink)
	} else if x, y := p.layout.cell(s.Pos); p.layout.field.Contains(x, y) {
		p.canvas.Put(x, y, '·', canvas.Style{Ink: s.Ink})
	}
}

// disc paints a square, with its corners off once it is large enough to look round.
func (p *painter) disc(square canvas.Pixels, ink canvas.Ink) {
	if square.W < smallestDisc {
		p.canvas.MovingBlock(p.layout.field, square, ink)
		return
	}
	square.X = float64(round(square.X)) // At this size a whole column is a small step.
	corner := (square.W + 1) / 4
	for cols := range corner + 1 {
		rows := corner - cols
		band := canvas.Pixels{X: square.X + float64(cols), Y: square.Y + rows, W: square.W - 2*cols, H: square.H - 2*rows}
		p.canvas.Block(p.layout.field, band, ink)
	}
}

func (p *painter) pickup(s *Shape) {
	// An odd word is centred in an odd width.
	width := max(len(s.Text)+2, 2*round(s.Radius*p.layout.scale.X)+len(s.Text)%2)
	row := p.layout.label(s.Pos, width)
	rowsAbove := round(s.Radius*p.layout.scale.Y) / 2
	if rowsAbove == 0 {
		p.canvas.Center(row, " "+s.Text+" ", canvas.Style{Ink: s.Ink, Reverse: true})
		return
	}
	filled := rowsAbove > 1
	p.canvas.Border(row.Inset(0, -rowsAbove), s.Ink)
	p.canvas.Fill(row.Inset(rowsAbove, -rowsAbove/3), ' ', canvas.Style{Ink: s.Ink, Reverse: filled})
	p.canvas.Center(row, s.Text, canvas.Style{Ink: s.Ink, Bold: true, Reverse: filled})
}

func (p *painter) shield(s *Shape) {
	halfPixel := 0.5 / p.layout.scale.X
	x, y := p.layout.cell(s.Side.Join(0, p.rules.Face(s.Side)+halfPixel))
	field, style := p.layout.field, canvas.Style{Ink: s.Ink}
	if s.Side.Upright() {
		p.canvas.Fill(canvas.Rect{X: x, Y: field.Y, W: 1, H: field.H}, '│', style)
	} else {
		p.canvas.Fill(field.Row(y-field.Y), '─', style)
	}
}

package court

import (
	"math"

	"pong/config"
	"pong/engine"
	"pong/tui/canvas"
	"pong/tui/terminal"
)

// smallestDisc is the fewest pixels across that can look round.
const smallestDisc = 3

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
	case Words:
		p.words(s)
	case Pickup:
		p.pickup(s)
	case Label:
		p.label(s.Pos, s.Text, s.Ink)
	case Shield:
		p.shield(s)
	case Bumper, Brick, Gate, Portal, Target:
		p.thing(s)
	case Wind:
		p.wind(s)
	case YouAreHere:
		const pixelsAway = 5
		p.label(s.Pos.Sub(s.Side.Join(0, pixelsAway/p.layout.scale.X)), pointing(s.Side, "YOU"), s.Ink)
	case Trail, Spark:
		p.speck(s)
	case Streak: // The Trail shows it.
	case Ripple:
		p.ripple(s)
	case WallFlash:
		p.wallFlash(s)
	case Paddle:
		p.paddle(s)
	case Ball:
		p.ball(s)
	}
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
		p.disc(s.Pos, p.ballSize(), s.Ink)
	}
}

// disc paints the ball as columns, each as tall as a circle is there, to an eighth of a cell where the terminal can.
func (p *painter) disc(at engine.Vec, size int, ink canvas.Ink) {
	square := p.layout.square(at, size)
	if size < smallestDisc {
		p.canvas.MovingBlock(p.layout.field, square, ink)
		return
	}
	field := p.layout.field
	_, middle := p.layout.pixel(at)
	radius := float64(size) / 2
	for column := range size {
		fromCentre := float64(column) + 0.5 - radius
		half := math.Sqrt(radius*radius - fromCentre*fromCentre)
		top := max((middle-half)/2, float64(field.Y))
		bottom := min((middle+half)/2, float64(field.Bottom()))
		if x := round(square.X) + column; x >= field.X && x < field.Right() && top < bottom {
			p.canvas.Upright(x, 1, top, bottom, ink)
		}
	}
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

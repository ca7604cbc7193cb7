package court

import (
	"image"
	"math"

	"pong/config"
	"pong/engine"
	"pong/tui/font"
	"pong/tui/sprite"
)

// spritePainter turns shapes into sprites. It leaves text, and scenery that is made of characters, to the painter of cells.
type spritePainter struct {
	*painter
	unit  float64 // pixels to a court height
	field image.Rectangle
	area  image.Rectangle
}

func newSpritePainter(cells *painter) spritePainter {
	field := cells.canvas.InPixels(cells.layout.field)
	return spritePainter{cells, float64(field.Dy()), field, cells.canvas.InPixels(cells.layout.area)}
}

func (p *spritePainter) paint(s *Shape) {
	const lineRadius = 0.004
	switch s.Kind {
	case Wall:
		along, edge := p.rules.Extent(s.Side)
		p.bar(s, sprite.Floor, s.Side.Join(0, edge), 2*along+4*lineRadius, lineRadius, 0)
	case WallFlash:
		p.bar(s, sprite.Effects, s.Pos, s.Length, lineRadius, 0.025)
	case Shield:
		along, _ := p.rules.Extent(s.Side)
		p.bar(s, sprite.Effects, s.Side.Join(0, p.rules.Face(s.Side)), 2*along, lineRadius/2, 0.015)
	case Bumper, Brick, Gate, Portal, Target:
		p.thing(s)
	case Wind:
		p.wind(s)
	case Paddle:
		p.paddle(s)
	case Net:
		p.net(s)
	case Words:
		p.words(s)
	case Pickup:
		p.pickup(s)
	case Trail:
		if p.ballLook != config.PixelBall { // A character would need a hole cut in the Streak.
			p.painter.paint(s)
		}
	case Streak:
		if p.ballLook == config.PixelBall {
			p.streak(s)
		}
	case Ripple:
		p.ring(s, s.Radius, sprite.Effects)
	case Spark:
		p.canvas.Place(p.look(s, 0.7*s.Radius, 1.5*s.Radius), sprite.Effects, p.point(s.Pos), p.field)
	case Ball:
		if p.ballLook != config.PixelBall {
			p.painter.paint(s)
			return
		}
		p.canvas.Place(p.look(s, s.Radius, 1.6*s.Radius), sprite.Pieces, p.point(s.Pos), p.area)
	case Stars, Goal, Label, YouAreHere:
		p.painter.paint(s)
	}
}

func (p *spritePainter) point(v engine.Vec) image.Point {
	x, y := p.layout.pixel(v)
	return image.Pt(round(x*float64(p.canvas.SpriteCell.X)), round(y*float64(p.canvas.SpriteCell.Y)/2))
}

// look returns a disc in the shape's ink. Its sizes are in court heights.
func (p *spritePainter) look(s *Shape, radius, glow float64) sprite.Look {
	look := sprite.Look{Color: p.canvas.Palette.Light(s.Ink), Radius: max(0.75, radius*p.unit), Glow: glow * p.unit}
	look.Color.A = uint8(255 * (1 - s.Fade))
	return look
}

// bar draws a line along the shape's side, whose inner edge has its middle at a place.
func (p *spritePainter) bar(s *Shape, layer sprite.Layer, middle engine.Vec, length, radius, glow float64) {
	look := p.look(s, radius, glow)
	whole := p.point(s.Side.Join(length, 0)).Sub(p.point(engine.Vec{}))
	ends := round(2 * look.Radius)
	look.Span = image.Pt(max(0, whole.X-ends), max(0, whole.Y-ends))
	outward := s.Side.Join(0, look.Radius)
	p.canvas.Place(look, layer, p.point(middle).Sub(look.Span.Div(2)).Add(image.Pt(round(outward.X), round(outward.Y))), p.area)
}

func (p *spritePainter) paddle(s *Shape) {
	const step = 0.01 // Each length of a growing paddle is another picture.
	glow := 0.022
	if s.Bright {
		glow *= 2
	}
	p.bar(s, sprite.Pieces, s.Pos, math.Round(s.Length/step)*step, p.rules.PaddleThickness/2, glow)
}

func (p *spritePainter) net(s *Shape) {
	const dashes = 12
	look := p.look(s, 0.003, 0)
	look.Span.Y = round(p.unit / dashes / 2)
	for i := range dashes {
		p.canvas.Place(look, sprite.Floor, p.point(engine.Vec{Y: (float64(i)+0.25)/dashes - 0.5}), p.field)
	}
}

func (p *spritePainter) ring(s *Shape, radius float64, layer sprite.Layer) {
	look := p.look(s, 0.004, 0) // A glow would double the bytes of these large pictures.
	look.Form = sprite.Ring
	look.Span = image.Pt(round(radius*p.unit), round(radius*p.unit))
	p.canvas.Place(look, layer, p.point(s.Pos), p.field)
}

// streak uses one picture for each direction, and shows only the part that the ball has really passed through.
func (p *spritePainter) streak(s *Shape) {
	const directions = 48
	head := p.point(s.Pos)
	back := p.point(s.Pos.Add(s.Back)).Sub(head)
	if back == (image.Point{}) {
		return
	}
	far := p.point(s.Pos.Add(s.Back.Scale(1 / s.Back.Len()))).Sub(head) // A short line would give a rough angle.
	turn := math.Round(math.Atan2(float64(far.Y), float64(far.X))/(2*math.Pi)*directions) / directions
	sin, cos := math.Sincos(2 * math.Pi * turn)
	look := p.look(s, 0.9*p.rules.BallRadius, 0.2*p.rules.BallRadius)
	look.Form = sprite.Tail
	look.Span = image.Pt(round(cos*s.Length*p.unit), round(sin*s.Length*p.unit))
	passed := p.field
	if s.Back.Len() < 0.9*s.Length {
		passed = image.Rectangle{head, head.Add(back)}.Canon().Inset(-round(look.Radius + look.Glow)).Intersect(p.field)
	}
	p.canvas.Place(look, sprite.Effects, head, passed)
}

func (p *spritePainter) pickup(s *Shape) {
	p.words(&Shape{Side: engine.Nobody, Text: string(s.Icon), Pos: s.Pos, Length: 0.9 * s.Radius, Ink: s.Ink, Bright: true})
	p.ring(s, s.Radius-p.rules.BallRadius, sprite.Floor)
	p.label(s.Pos.Add(engine.Vec{Y: s.Radius}), s.Text, s.Ink)
}

func (p *spritePainter) words(s *Shape) {
	const smallestPitch = 3
	dots := font.Width(s.Text)
	widest := p.layout.roomFor(s) * p.canvas.SpriteCell.X
	pitch := min(int(s.Length*p.unit/font.Height), widest/max(1, dots))
	if dots == 0 || pitch < smallestPitch {
		p.smallWords(s)
		return
	}
	look := p.look(s, 0, 0)
	look.Form = sprite.Letter
	look.Span = image.Pt(pitch, pitch)
	look.Radius = 0.36 * float64(pitch)
	if s.Bright {
		look.Glow = 0.7 * float64(pitch)
	} else if !p.canvas.Palette.Shades { // The ink is not a dark one, and the ball must stand out against it.
		look.Color.A /= 2
	}
	at := p.point(s.Pos).Sub(image.Pt(offsetFor(s.Side, dots*pitch)-pitch/2, (font.Height-1)*pitch/2))
	if s.Bright && s.Side == engine.Nobody { // The net would show through it.
		p.canvas.Sprites = sprite.Uncover(p.canvas.Sprites, image.Rect(0, 0, (dots-1)*pitch, (font.Height-1)*pitch).Add(at).Inset(-pitch))
	}
	for _, look.Char = range s.Text {
		if look.Char != ' ' {
			p.canvas.Place(look, sprite.Floor, at, p.area)
		}
		at.X += (font.Of(look.Char).Width() + 1) * pitch
	}
}

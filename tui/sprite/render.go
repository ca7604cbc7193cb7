package sprite

import (
	"image"
	"image/color"
	"math"

	"pong/tui/font"
)

// shades is how many steps there are from clear to solid. With no more than these, a PNG has two pixels to a byte.
const shades = 16

// lightOf returns how solid a shade is. The faint ones lie closest together, as a glow has wide bands of those.
func lightOf(shade int) float64 {
	share := float64(shade) / (shades - 1)
	return (share + share*share) / 2
}

// shadeFor undoes lightOf, to the nearest shade.
func shadeFor(light float64) uint8 { return uint8((math.Sqrt(1+8*light)-1)/2*(shades-1) + 0.5) }

// Render computes the picture, within Bounds. Each pixel's shade follows from its distance to the nearest line.
func (l Look) Render() *image.Paletted {
	palette := make(color.Palette, shades)
	for i := range palette {
		shade := l.Color
		shade.A = uint8(math.Round(float64(shade.A) * lightOf(i)))
		palette[i] = shade
	}
	picture := image.NewPaletted(l.Bounds(), palette)
	switch l.Form {
	case Stroke:
		l.stroke(picture, image.Point{}, l.Span)
	case Ring, Oval, Box:
		shade(picture, picture.Rect, func(x, y float64) float64 {
			const filling = 0.5
			outside := l.outside(x, y)
			if outside < 0 && l.Form != Ring {
				return max(filling, l.light(-outside))
			}
			return l.light(math.Abs(outside))
		})
	case Tail:
		shade(picture, picture.Rect, func(x, y float64) float64 {
			distance, along := toSegment(x, y, l.Span)
			return l.light(distance+0.7*along*l.Radius) * (1 - along) * (1 - along)
		})
	case Letter:
		l.letter(picture)
	}
	return picture
}

// outside returns how far a point is outside the line round a Ring, Oval or Box, or less than zero if it is inside.
func (l Look) outside(x, y float64) float64 {
	halfX, halfY := max(1, float64(l.Span.X)), max(1, float64(l.Span.Y))
	if l.Form != Box {
		return (math.Hypot(x/halfX, y/halfY) - 1) * min(halfX, halfY)
	}
	// The line is drawn a little way in, which leaves a gap between two boxes that meet.
	corner := 2 * l.Radius
	x = math.Abs(x) - halfX + 2*l.Radius + corner
	y = math.Abs(y) - halfY + 2*l.Radius + corner
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - corner
}

// light returns how bright a pixel is at a distance from the middle of a line.
func (l Look) light(distance float64) float64 {
	const brightestGlow = 0.42
	outside := distance - l.Radius
	covered := max(0, min(1, 0.5-outside))
	if outside >= l.Glow {
		return covered
	}
	near := min(1, 1-outside/l.Glow)
	return max(covered, brightestGlow*near*near*near)
}

func (l Look) stroke(picture *image.Paletted, from, to image.Point) {
	shade(picture, image.Rectangle{from, to}.Canon().Inset(-l.reach()), func(x, y float64) float64 {
		distance, _ := toSegment(x-float64(from.X), y-float64(from.Y), to.Sub(from))
		return l.light(distance)
	})
}

// letter joins each dot to its neighbours. It goes across a corner only where there is no way round.
func (l Look) letter(picture *image.Paletted) {
	glyph := font.Of(l.Char)
	at := func(col, row int) image.Point { return image.Pt(col*l.Span.X, row*l.Span.Y) }
	for row := range font.Height {
		for col := range glyph.Width() {
			for _, step := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				toCol, toRow := col+step.X, row+step.Y
				hasWayRound := step.X != 0 && step.Y != 0 && (glyph.Has(toCol, row) || glyph.Has(col, toRow))
				if glyph.Has(col, row) && glyph.Has(toCol, toRow) && !hasWayRound {
					l.stroke(picture, at(col, row), at(toCol, toRow))
				}
			}
		}
	}
}

// shade brightens each pixel of an area to the light at its centre.
func shade(picture *image.Paletted, area image.Rectangle, light func(x, y float64) float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()]
		for i := range row {
			row[i] = max(row[i], shadeFor(light(float64(area.Min.X+i)+0.5, float64(y)+0.5)))
		}
	}
}

// toSegment returns a point's distance from the line between the origin and end, and how far along it the nearest point is.
func toSegment(x, y float64, end image.Point) (distance, along float64) {
	endX, endY := float64(end.X), float64(end.Y)
	along = max(0, min(1, (x*endX+y*endY)/max(1, endX*endX+endY*endY)))
	x -= along * endX
	y -= along * endY
	return math.Sqrt(x*x + y*y), along
}

// Package sprite computes small pictures of one colour each, for a terminal that can move them by the pixel and for GIFs.
package sprite

import (
	"image"
	"image/color"
	"math"
	"slices"

	"pong/tui/font"
)

// Form is the kind of picture.
type Form uint8

// The forms. Each is drawn around an origin.
const (
	Stroke Form = iota // a line with round ends, from the origin to Span; with no Span, a disc
	Ring               // an ellipse whose radii are Span
	Oval               // a Ring with a faint filling
	Box                // a rectangle with round corners, from -Span to Span, filled as an Oval is
	Tail               // a stroke that thins and fades toward Span
	Letter             // Char, with its first dot at the origin and its dots Span apart
)

// Look is all that a picture is computed from, so equal looks can share one. Lengths are in pixels.
type Look struct {
	Form   Form
	Color  color.NRGBA
	Span   image.Point
	Char   rune
	Radius float64 // half the thickness of the line
	Glow   float64 // how far light spreads beyond it
}

// Layer says which sprites cover which. All cover the text, so a canvas cuts holes in them for it.
type Layer int8

// The layers, from the bottom up.
const (
	Floor Layer = iota
	Things
	Effects
	Pieces
	Layers // the number of layers
)

// Placed is a picture on the screen.
type Placed struct {
	Look
	Layer  Layer
	Origin image.Point
	Shown  image.Rectangle // the part of the screen in which it is seen
}

// Bounds returns the picture's extent around its origin.
func (l Look) Bounds() image.Rectangle {
	core := image.Rectangle{Max: l.Span}.Canon()
	switch l.Form {
	case Ring, Oval, Box:
		core.Min = l.Span.Mul(-1)
	case Letter:
		core.Max = image.Pt((font.Of(l.Char).Width()-1)*l.Span.X, (font.Height-1)*l.Span.Y)
	case Stroke, Tail:
	}
	return core.Inset(-l.reach())
}

func (l Look) reach() int { return int(math.Ceil(l.Radius+l.Glow)) + 1 }

// Uncover returns the sprites with a part of the screen cut out of them, which may leave one in several pieces.
func Uncover(sprites []Placed, hole image.Rectangle) (left []Placed) {
	if !slices.ContainsFunc(sprites, func(s Placed) bool { return s.Shown.Overlaps(hole) }) {
		return sprites
	}
	for _, s := range sprites {
		whole, cut := s.Shown, s.Shown.Intersect(hole)
		if cut.Empty() {
			left = append(left, s)
			continue
		}
		for _, piece := range []image.Rectangle{
			image.Rect(whole.Min.X, whole.Min.Y, whole.Max.X, cut.Min.Y),
			image.Rect(whole.Min.X, cut.Max.Y, whole.Max.X, whole.Max.Y),
			image.Rect(whole.Min.X, cut.Min.Y, cut.Min.X, cut.Max.Y),
			image.Rect(cut.Max.X, cut.Min.Y, whole.Max.X, cut.Max.Y),
		} {
			if !piece.Empty() {
				s.Shown = piece
				left = append(left, s)
			}
		}
	}
	return left
}

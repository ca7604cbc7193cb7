package export

import (
	"image"
	"image/color"
	"slices"

	"pong/tui/canvas"
	"pong/tui/sprite"
)

// unchanged is the transparent colour.
const unchanged = 255

// picture lays a canvas's sprites and text over each other as a terminal would, in a GIF's 255 colours.
type picture struct {
	canvas *canvas.Canvas
	text   *image.Paletted // Its indexes are inks.
	shown  *image.Paletted
	change *image.Paletted // what differs from the last frame, and otherwise unchanged

	sprites  []sprite.Placed // those of the last frame
	rendered map[sprite.Look]*image.Paletted
	nearest  map[color.RGBA]uint8
	dirty    []image.Rectangle
}

func newPicture(c *canvas.Canvas) *picture {
	bounds, palette := image.Rect(0, 0, c.W*cellWidth, c.H*cellHeight), shadesOf(&c.Palette)
	p := &picture{
		canvas: c, text: image.NewPaletted(bounds, nil), shown: image.NewPaletted(bounds, palette), change: image.NewPaletted(bounds, palette),
		rendered: map[sprite.Look]*image.Paletted{}, nearest: map[color.RGBA]uint8{},
	}
	fill(p.shown, bounds, unchanged)
	return p
}

// shadesOf returns steps from the background to each of a theme's colours, which is what edges and glows are made of.
func shadesOf(theme *canvas.Palette) color.Palette {
	back := theme.RGB(canvas.Background)
	var inks []color.RGBA
	for ink := canvas.Text; ink < canvas.Inks; ink++ {
		if !slices.Contains(inks, theme.RGB(ink)) {
			inks = append(inks, theme.RGB(ink))
		}
	}
	palette := color.Palette{back}
	steps := (unchanged - 1) / len(inks)
	for _, ink := range inks {
		for step := range steps {
			palette = append(palette, over(back, color.NRGBA{ink.R, ink.G, ink.B, uint8(255 * (step + 1) / steps)}))
		}
	}
	for len(palette) < unchanged {
		palette = append(palette, back)
	}
	return append(palette, color.Transparent)
}

func over(under color.RGBA, top color.NRGBA) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(255-int(top.A)) + int(b)*int(top.A)) / 255) }
	return color.RGBA{mix(under.R, top.R), mix(under.G, top.G), mix(under.B, top.B), 255}
}

// next returns the part of the canvas's frame that differs from the last.
func (p *picture) next() *image.Paletted {
	for _, area := range p.dirty {
		fill(p.change, area, unchanged)
	}
	isFirst := p.sprites == nil
	p.dirty = p.dirty[:0]
	p.canvas.Changes(func(x, y int, text string, style canvas.Style) {
		p.dirty = append(p.dirty, drawCell(p.text, x, y, text, style))
	})
	now := p.canvas.Sprites
	for _, placed := range slices.Concat(p.sprites, now) {
		if !slices.Contains(p.sprites, placed) || !slices.Contains(now, placed) {
			p.dirty = append(p.dirty, placed.Shown)
		}
	}
	p.sprites = append([]sprite.Placed{}, now...)
	if isFirst {
		p.dirty = append(p.dirty[:0], p.shown.Rect)
	}

	var changed image.Rectangle
	for _, area := range p.dirty {
		p.compose(area)
		changed = changed.Union(area)
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return p.change.SubImage(changed).(*image.Paletted)
}

func (p *picture) compose(area image.Rectangle) {
	back := p.canvas.Palette.RGB(canvas.Background)
	pixels := slices.Repeat([]color.RGBA{back}, area.Dx()*area.Dy())
	offset := func(x, y int) int { return (y-area.Min.Y)*area.Dx() + x - area.Min.X }
	for layer := range sprite.Layers {
		for _, placed := range p.sprites {
			part := placed.Shown.Intersect(area)
			if placed.Layer != layer || part.Empty() {
				continue
			}
			source := p.render(placed.Look)
			for y := part.Min.Y; y < part.Max.Y; y++ {
				for x := part.Min.X; x < part.Max.X; x++ {
					if shade := source.ColorIndexAt(x-placed.Origin.X, y-placed.Origin.Y); shade != 0 {
						pixels[offset(x, y)] = over(pixels[offset(x, y)], source.Palette[shade].(color.NRGBA))
					}
				}
			}
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at, index := p.shown.PixOffset(x, y), uint8(0)
			if ink := canvas.Ink(p.text.Pix[at]); ink != canvas.Background {
				index = p.indexOf(p.canvas.Palette.RGB(ink))
			} else if pixel := pixels[offset(x, y)]; pixel != back {
				index = p.indexOf(pixel)
			}
			if p.shown.Pix[at] != index {
				p.shown.Pix[at] = index
				p.change.Pix[at] = index
			}
		}
	}
}

func (p *picture) render(look sprite.Look) *image.Paletted {
	if p.rendered[look] == nil {
		p.rendered[look] = look.Render()
	}
	return p.rendered[look]
}

func (p *picture) indexOf(c color.RGBA) uint8 {
	index, known := p.nearest[c]
	if !known {
		index = uint8(p.shown.Palette[:unchanged].Index(c))
		p.nearest[c] = index
	}
	return index
}

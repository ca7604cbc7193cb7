package canvas

import (
	"image/color"
	"math"

	"github.com/gdamore/tcell/v2"

	"pong/tui/terminal"
)

type rgb [3]float64 // each from 0 to 255

// RGB returns an ink's colour for a picture, taking the terminal for an xterm that is white on black.
func (p *Palette) RGB(ink Ink) color.RGBA {
	c := toRGB(p.Colors[ink])
	if !p.Colors[ink].Valid() && ink != Background {
		c = xterm(7)
	}
	if p.dim[ink] {
		c = c.mix(toRGB(p.Colors[Background]), 0.5)
	}
	return color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}
}

// readable returns the terminal's nearest colour that has the given contrast with back.
func readable(want, back tcell.Color, depth terminal.Depth, contrast float64) tcell.Color {
	if !back.Valid() {
		// The background is the user's own. Among eight colours a near miss can vanish on it.
		return nearest(want, depth, func(c rgb) bool {
			return depth > terminal.Colors8 || min(c.contrast(xterm(0)), c.contrast(xterm(15))) >= shapeContrast
		})
	}
	ground := toRGB(back)
	stands := func(c rgb) bool { return c.contrast(ground) >= contrast }
	extreme := rgb{255, 255, 255}
	if (rgb{}).contrast(ground) > extreme.contrast(ground) {
		extreme = rgb{}
	}
	if !want.Valid() {
		want = extreme.color()
	}
	for share, start := 0.1, toRGB(want); !stands(toRGB(want)) && share < 1.05; share += 0.1 {
		want = start.mix(extreme, min(share, 1)).color()
	}
	return nearest(want, depth, stands)
}

// nearest returns the closest acceptable colour that the terminal has.
func nearest(want tcell.Color, depth terminal.Depth, acceptable func(rgb) bool) tcell.Color {
	if depth == terminal.NoColor || !want.Valid() {
		return tcell.ColorDefault
	}
	if !want.IsRGB() && int(want&0xff) < int(depth) {
		return want
	}
	// The first sixteen are whatever the user has made them, so use them only when there are no others.
	target, first, count := toRGB(want), 16, 256
	if depth <= terminal.Colors16 {
		target, first, count = target.saturated(), 0, int(depth)
	}
	best, least := first, math.Inf(1)
	for index := first; index < count; index++ {
		if distance := target.distance(xterm(index)); distance < least && acceptable(xterm(index)) {
			best, least = index, distance
		}
	}
	if depth == terminal.TrueColor && least > 0 {
		return want
	}
	return tcell.PaletteColor(best)
}

// xterm returns the usual value of one of the 256 indexed colours.
func xterm(index int) rgb {
	switch {
	case index < 16:
		return hex([16]int32{
			0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
			0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
		}[index])
	case index < 232:
		levels, cube := [6]float64{0, 95, 135, 175, 215, 255}, index-16
		return rgb{levels[cube/36], levels[cube/6%6], levels[cube%6]}
	}
	grey := float64(8 + 10*(index-232))
	return rgb{grey, grey, grey}
}

func hex(value int32) rgb {
	return rgb{float64(value >> 16 & 0xff), float64(value >> 8 & 0xff), float64(value & 0xff)}
}

func toRGB(c tcell.Color) rgb {
	if c.IsRGB() {
		return hex(c.Hex())
	}
	return xterm(int(c & 0xff))
}

func (c rgb) color() tcell.Color {
	return tcell.NewRGBColor(int32(math.Round(c[0])), int32(math.Round(c[1])), int32(math.Round(c[2])))
}

func (c rgb) mix(other rgb, share float64) rgb {
	for i := range c {
		c[i] += (other[i] - c[i]) * share
	}
	return c
}

// saturated pushes a tint to its pure hue, or else pastels would all come out as white among sixteen colours.
func (c rgb) saturated() rgb {
	low, high := min(c[0], c[1], c[2]), max(c[0], c[1], c[2])
	if high-low < 58 {
		return c
	}
	for i := range c {
		c[i] = 255 * math.Sqrt((c[i]-low)/(high-low))
	}
	return c
}

func (c rgb) distance(other rgb) float64 {
	r, g, b := c[0]-other[0], c[1]-other[1], c[2]-other[2]
	// The second term minds a change of hue more than one of lightness, or dark tints would all turn grey.
	return 3*r*r + 4*g*g + 2*b*b + 4*((r-g)*(r-g)+(g-b)*(g-b)+(b-r)*(b-r))
}

func (c rgb) contrast(other rgb) float64 {
	a, b := c.luminance()+0.05, other.luminance()+0.05
	return max(a, b) / min(a, b)
}

func (c rgb) luminance() (sum float64) {
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		if v := c[i] / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

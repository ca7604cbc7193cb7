package canvas

import (
	"math"

	"github.com/gdamore/tcell/v2"

	"pong/tui/terminal"
)

// gamut is the colours that one terminal has.
type gamut struct {
	depth   terminal.Depth
	console bool // its first sixteen are a VGA card's, and not xterm's
}

// readable returns the nearest colour that has the given contrast with back.
func (g gamut) readable(want, back tcell.Color, contrast float64) tcell.Color {
	black, white := rgb{}, rgb{255, 255, 255}
	if !back.Valid() {
		// The background is the user's own. Among eight colours a near miss can vanish on it.
		return g.nearest(want, func(c rgb) bool {
			return g.depth > terminal.Colors8 || min(c.contrast(black), c.contrast(white)) >= shapeContrast
		})
	}
	background := g.rgb(back)
	isReadable := func(c rgb) bool { return c.contrast(background) >= contrast }
	extreme := white
	if black.contrast(background) > white.contrast(background) {
		extreme = black
	}
	if !want.Valid() {
		want = extreme.color()
	}
	start := g.rgb(want)
	for share := 0.1; !isReadable(g.rgb(want)) && share < 1.05; share += 0.1 {
		want = start.mix(extreme, min(share, 1)).color()
	}
	return g.nearest(want, isReadable)
}

// background returns the nearest colour that can be a background.
func (g gamut) background(want tcell.Color) tcell.Color {
	if g.console {
		g.depth = min(g.depth, terminal.Colors8)
	}
	return g.nearest(want, anyColor)
}

func (g gamut) nearest(want tcell.Color, acceptable func(rgb) bool) tcell.Color {
	if g.depth == terminal.NoColor || !want.Valid() {
		return tcell.ColorDefault
	}
	if !want.IsRGB() && indexOf(want) < int(g.depth) {
		return want
	}
	best, distance := g.closestIndex(g.rgb(want), anyColor)
	if !acceptable(g.indexed(best)) { // Judging every candidate is slow enough to delay the first frame, and seldom needed.
		best, distance = g.closestIndex(g.rgb(want), acceptable)
	}
	if g.depth == terminal.TrueColor && distance > 0 {
		return want
	}
	return tcell.PaletteColor(best)
}

func (g gamut) closestIndex(target rgb, acceptable func(rgb) bool) (best int, least float64) {
	// The first sixteen are whatever the user has made them, so use them only when there are no others.
	first, count := 16, 256
	if g.depth <= terminal.Colors16 {
		target = target.saturated()
		first = 0
		count = int(g.depth)
	}
	best = first
	least = math.Inf(1)
	for index := first; index < count; index++ {
		// xterm's sixteen are the pure hues that their names mean, whatever this terminal shows for them.
		if distance := target.distance(gamut{}.indexed(index)); distance < least && acceptable(g.indexed(index)) {
			best = index
			least = distance
		}
	}
	return best, least
}

func anyColor(rgb) bool { return true }

func indexOf(c tcell.Color) int { return int(c & 0xff) }

func (g gamut) rgb(c tcell.Color) rgb {
	if c.IsRGB() {
		return hex(c.Hex())
	}
	return g.indexed(indexOf(c))
}

// indexed returns the usual value of one of the 256 indexed colours.
func (g gamut) indexed(index int) rgb {
	switch {
	case index < 16 && g.console:
		return hex([16]int32{
			0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa,
			0x555555, 0xff5555, 0x55ff55, 0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
		}[index])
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

package canvas

import (
	"math"

	"github.com/gdamore/tcell/v2"

	"pong/tui/terminal"
)

// blendSteps is how finely inks mix. Each step that a thing fades by costs a terminal another write.
const blendSteps = 8

// recipe is one ink laid thinly over another.
type recipe struct {
	under, over Ink
	steps       uint8
}

// blend is an ink beyond Inks, made when it is first needed.
type blend struct {
	recipe
	color tcell.Color
}

// CanBlend reports whether the terminal has the colours and characters for Tint.
func (c *Canvas) CanBlend() bool { return c.Palette.Shades && c.Charset != terminal.ASCII }

// Blend returns the ink that comes of laying over on under, with a strength from 0 to 1.
func (p *Palette) Blend(under, over Ink, strength float64) Ink {
	if under >= Inks { // Blends of blends would soon use up the inks.
		under = p.blends[under-Inks].under
	}
	steps := math.Round(strength * blendSteps)
	if steps <= 0 {
		return under
	}
	if steps >= blendSteps || !p.Shades || over >= Inks {
		return over
	}
	wanted := recipe{under, over, uint8(steps)}
	for i := range p.blends {
		if p.blends[i].recipe == wanted {
			return Inks + Ink(i)
		}
	}
	if int(Inks)+len(p.blends) > math.MaxUint8 {
		return over
	}
	mixed := p.gamut.rgb(p.Colors[under]).mix(p.gamut.rgb(p.Colors[over]), steps/blendSteps)
	p.blends = append(p.blends, blend{wanted, p.gamut.background(mixed.color())})
	return Inks + Ink(len(p.blends)-1)
}

func (p *Palette) color(ink Ink) tcell.Color {
	if ink >= Inks {
		return p.blends[ink-Inks].color
	}
	return p.Colors[ink]
}

// halvesOf returns the inks of a cell's upper and lower pixels, if it is made of those.
func halvesOf(cell Cell) (inks [2]Ink, ok bool) {
	ink, paper := cell.Ink, cell.Paper
	if cell.Reverse {
		ink, paper = paper, ink
	}
	switch cell.glyph {
	case blank, ' ':
		return [2]Ink{paper, paper}, true
	case '▀':
		return [2]Ink{ink, paper}, true
	case '▄':
		return [2]Ink{paper, ink}, true
	case '█':
		return [2]Ink{ink, ink}, true
	}
	return [2]Ink{paper, paper}, false
}

// Tint lays an ink thinly over one pixel within clip. Text and finer blocks stay as they are.
func (c *Canvas) Tint(clip Rect, x, pixelY int, ink Ink, strength float64) {
	y := pixelY >> 1
	if !clip.Contains(x, y) || !c.Contains(x, y) {
		return
	}
	inks, ok := halvesOf(c.cells[y*c.W+x])
	if !ok {
		return
	}
	inks[pixelY&1] = c.Palette.Blend(inks[pixelY&1], ink, strength)
	switch top, bottom := inks[0], inks[1]; top {
	case bottom:
		c.set(x, y, Cell{blank, Style{Paper: top}})
	case Background: // This keeps the terminal's background colour as it is, which saves bytes.
		c.set(x, y, Cell{'▄', Style{Ink: bottom}})
	default:
		c.set(x, y, Cell{'▀', Style{Ink: top, Paper: bottom}})
	}
}

// paperAt returns what shows around a thing that covers only the upper or the lower part of a cell.
func (c *Canvas) paperAt(x, y int, uncoveredHalf int) Ink {
	if !c.Contains(x, y) || !c.CanBlend() {
		return Background
	}
	inks, _ := halvesOf(c.cells[y*c.W+x])
	return inks[uncoveredHalf]
}

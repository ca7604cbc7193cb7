package canvas

import (
	"math"
	"slices"

	"pong/tui/terminal"
)

// quadrants lists the block characters by the corners that they fill:
// bit 0 is the top left, then top right, bottom left and bottom right.
func quadrants() *[16]glyph {
	return &[16]glyph{blank, '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'}
}

// corners returns the corners that a block character fills, and none for any other.
func (g glyph) corners() int { return max(0, slices.Index(quadrants()[:], g)) }

func (g glyph) isBlock() bool { return g >= '▀' && g <= '▟' }

const (
	topHalf, bottomHalf = 0b0011, 0b1100
	leftHalf, rightHalf = 0b0101, 0b1010
	allCorners          = 0b1111
)

// Pixels is a rectangle in square pixels: one to a column, two to a row.
// X may fall between columns, where the terminal can show that.
type Pixels struct {
	X       float64
	Y, W, H int
}

// Block paints pixels within clip. Whole cells are painted as spaces in reverse,
// since some fonts leave gaps around a full block. The Linux console's leaves none.
func (c *Canvas) Block(clip Rect, p Pixels, ink Ink) { c.paint(clip, p, ink, true) }

// MovingBlock is Block for something small and fast. It keeps to block characters, which
// saves switching in and out of reverse on every frame.
func (c *Canvas) MovingBlock(clip Rect, p Pixels, ink Ink) { c.paint(clip, p, ink, false) }

func (c *Canvas) paint(clip Rect, p Pixels, ink Ink, seamless bool) {
	left := 2 * int(math.Round(p.X)) // in half columns
	if c.Charset == terminal.Unicode {
		left = int(math.Round(2 * p.X))
	}
	right := min(left+2*p.W, 2*clip.Right(), 2*c.W)
	left = max(left, 2*clip.X, 0)
	top := max(p.Y, 2*clip.Y, 0)
	bottom := min(p.Y+p.H, 2*clip.Bottom(), 2*c.H)
	if left >= right || top >= bottom {
		return
	}
	for y := top / 2; 2*y < bottom; y++ {
		rows := halves(y, top, bottom, topHalf, bottomHalf)
		for x := left / 2; 2*x < right; x++ {
			c.paintCell(x, y, rows&halves(x, left, right, leftHalf, rightHalf), ink, seamless)
		}
	}
}

// halves returns which halves of a cell lie between from and to, both counted in halves.
func halves(cell, from, to, first, second int) (corners int) {
	if 2*cell >= from {
		corners |= first
	}
	if 2*cell+1 < to {
		corners |= second
	}
	return corners
}

// paintCell adds corners to a cell, keeping what it can of the blocks already there. A cell has only two colours.
func (c *Canvas) paintCell(x, y, corners int, ink Ink, seamless bool) {
	style := Style{Ink: ink}
	if old := c.cells[y*c.W+x]; old != (Cell{}) && corners != allCorners {
		had := old.glyph.corners()
		if old.Reverse {
			had ^= allCorners
		}
		switch {
		case old.Ink == ink:
			corners |= had
			style.Paper = old.Paper
		case had|corners == allCorners:
			style.Paper = old.Ink
		case old.glyph == blank && !old.Reverse:
			style.Paper = old.Paper
		}
	}
	cell := Cell{quadrants()[corners], style}
	switch {
	case c.Charset == terminal.ASCII:
		cell = Cell{c.showable(rune(cell.glyph)), Style{Ink: ink}}
	case corners == allCorners && seamless && c.Charset == terminal.Unicode:
		cell = Cell{blank, Style{Ink: ink, Reverse: true}}
	}
	c.set(x, y, cell)
}

// solid paints whole cells.
func (c *Canvas) solid(r Rect, ink Ink) {
	if c.Charset == terminal.Unicode {
		c.Fill(r, 0, Style{Ink: ink, Reverse: true})
	} else {
		c.Fill(r, '█', Style{Ink: ink})
	}
}

// Upright paints a bar of whole columns from row top to row bottom, to an eighth of a cell where the terminal can.
func (c *Canvas) Upright(x, width int, top, bottom float64, ink Ink) {
	if c.Charset != terminal.Unicode {
		c.Block(c.Rect, Pixels{float64(x), int(math.Round(2 * top)), width, int(math.Round(2 * (bottom - top)))}, ink)
		return
	}
	eighths(top, bottom, func(y, before, after int) {
		switch r := (Rect{x, y, width, 1}); {
		case before > 0:
			c.Fill(r, '█'-rune(before), Style{Ink: ink, Paper: c.paperAt(x, y, 0)})
		case after > 0: // There are no upper eighths, so this takes a lower one in reverse.
			c.Fill(r, '▁'+rune(after-1), Style{Ink: ink, Paper: c.paperAt(x, y, 1), Reverse: true})
		default:
			c.solid(r, ink)
		}
	})
}

// Flat paints a bar of whole rows from column left to column right, as Upright does.
func (c *Canvas) Flat(y, height int, left, right float64, ink Ink) {
	if c.Charset != terminal.Unicode {
		c.Block(c.Rect, Pixels{left, 2 * y, int(math.Round(right - left)), 2 * height}, ink)
		return
	}
	eighths(left, right, func(x, before, after int) {
		switch r := (Rect{x, y, 1, height}); {
		case after > 0:
			c.Fill(r, '█'+rune(after), Style{Ink: ink})
		case before > 0:
			c.Fill(r, '█'+rune(8-before), Style{Ink: ink, Reverse: true})
		default:
			c.solid(r, ink)
		}
	})
}

// eighths visits the cells that a span touches, with the eighths left empty at
// each end of the cell. The span's length is rounded once, so that it does not wobble.
func eighths(from, to float64, visit func(cell, before, after int)) {
	start := max(0, int(math.Round(8*from)))
	end := start + int(math.Round(8*(to-from)))
	for cell := start / 8; 8*cell < end; cell++ {
		visit(cell, max(0, start-8*cell), max(0, 8*cell+8-end))
	}
}

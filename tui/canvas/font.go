package canvas

import (
	"strings"

	"pong/tui/terminal"
)

// BigSize returns the cells that Big takes.
func BigSize(text string, scale int) (cols, rows int) {
	return (4*len(text) - 1) * scale, (5*scale + 1) / 2
}

// Big writes digits, or the letters of the game's name, three dots by five. Each dot
// is scale pixels square; scale is 1 or even. Faint text is there to be played over.
func (c *Canvas) Big(x, y int, text string, scale int, ink Ink, faint bool) {
	const chars = "0123456789PONG"
	font := [5]string{
		"### .#. ### ### #.# ### ### ### ### ### ### ### ### ###",
		"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.# #..",
		"#.# .#. ### ### ### ### ### ..# ### ### ### #.# #.# #.#",
		"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.. #.# #.# #.#",
		"### ### ### ### ..# ### ### ..# ### ### #.. ### #.# ###",
	}
	// With no dark shade of the ink to use, a pattern has to do, and that takes whole cells.
	patterned := faint && (!c.Palette.Shades || c.Charset == terminal.ASCII)
	if scale == 1 && (patterned || c.Charset == terminal.ASCII) {
		cols, _ := BigSize(text, scale)
		c.Center(Rect{x, y, cols, 1}, text, Style{Ink: ink, Bold: true})
		return
	}
	for i, char := range text {
		offset := 4 * strings.IndexRune(chars, char)
		for dot := range 15 {
			left, top := x+(4*i+dot%3)*scale, 2*y+dot/3*scale
			switch {
			case font[dot/3][offset+dot%3] != '#':
			case patterned:
				c.Fill(Rect{left, top / 2, scale, scale / 2}, '░', Style{Ink: ink})
			default:
				c.Block(c.Rect, Pixels{float64(left), top, scale, scale}, ink)
			}
		}
	}
}

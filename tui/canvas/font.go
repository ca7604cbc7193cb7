package canvas

import (
	"pong/engine"
	"pong/tui/font"
	"pong/tui/terminal"
)

// BigSize returns the cells that Big takes. The columns are 0 if the font lacks a character.
func BigSize(text string, scale int) (cols, rows int) {
	return font.Width(text) * scale, (font.Height*scale + 1) / 2
}

// BigScale returns the largest scale, which is 1 or even, at which text fits a size in pixels. It is 0 if none does.
func (c *Canvas) BigScale(text string, width, height int) int {
	dots := font.Width(text)
	if dots == 0 {
		return 0
	}
	scale := min(width/dots, height/font.Height)
	if scale == 1 && c.Charset != terminal.ASCII {
		return 1
	}
	return max(0, scale-scale%2)
}

// Big writes in the large font. Each dot is scale pixels square. Faint text is there to be played over.
func (c *Canvas) Big(x, y int, text string, scale int, ink Ink, faint bool) {
	// With no dark shade of the ink to use, a pattern has to do, and that takes whole cells.
	patterned := faint && (!c.Palette.Shades || c.Charset == terminal.ASCII)
	if scale == 1 && patterned {
		cols, _ := BigSize(text, scale)
		c.Center(Rect{x, y + 1, cols, 1}, text, Style{Ink: ink, Bold: true})
		return
	}
	for _, char := range text {
		glyph := font.Of(char)
		c.dots(x, y, glyph, scale, ink, patterned)
		x += (glyph.Width() + 1) * scale
	}
}

// Logo writes the game's name, centred on the top of an area, in the four players' colours.
func (c *Canvas) Logo(area Rect, scale int) {
	const width = 20
	x := area.X + (area.W-width*scale)/2
	for side, letter := range [engine.Sides]font.Glyph{
		{"####", "#..#", "####", "#...", "#..."},
		{"####", "#..#", "#..#", "#..#", "####"},
		{"#...#", "##..#", "#.#.#", "#..##", "#...#"},
		{"####", "#...", "#.##", "#..#", "####"},
	} {
		c.dots(x, area.Y, letter, scale, Paddle(engine.Side(side)), false)
		x += (letter.Width() + 1) * scale
	}
}

func (c *Canvas) dots(x, y int, glyph font.Glyph, scale int, ink Ink, patterned bool) {
	for row, dots := range glyph {
		for col := range len(dots) {
			switch left, top := x+col*scale, 2*y+row*scale; {
			case dots[col] != '#':
			case patterned:
				c.Fill(Rect{left, top / 2, scale, scale / 2}, '░', Style{Ink: ink})
			case scale == 1:
				c.Block(c.Rect, Pixels{float64(left), top, 1, 1}, ink)
			default:
				c.solid(Rect{left, top / 2, scale, scale / 2}, ink)
			}
		}
	}
}

package canvas

import (
	"pong/engine"
	"pong/tui/terminal"
)

// BigSize returns the cells that Big takes.
func BigSize(text string, scale int) (cols, rows int) {
	return (4*len(text) - 1) * scale, (5*scale + 1) / 2
}

// Big writes digits, three dots by five. Each dot is scale pixels square; scale is
// 1 or even. Faint digits are there to be played over.
func (c *Canvas) Big(x, y int, digits string, scale int, ink Ink, faint bool) {
	font := [5]string{
		"### .#. ### ### #.# ### ### ### ### ###",
		"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
		"#.# .#. ### ### ### ### ### ..# ### ###",
		"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
		"### ### ### ### ..# ### ### ..# ### ###",
	}
	// With no dark shade of the ink to use, a pattern has to do, and that takes whole cells.
	patterned := faint && (!c.Palette.Shades || c.Charset == terminal.ASCII)
	if scale == 1 && (patterned || c.Charset == terminal.ASCII) {
		cols, _ := BigSize(digits, scale)
		c.Center(Rect{x, y, cols, 1}, digits, Style{Ink: ink, Bold: true})
		return
	}
	for i, digit := range digits {
		var dots [5]string
		for row := range dots {
			dots[row] = font[row][4*(digit-'0'):][:3]
		}
		c.dots(x+4*i*scale, y, dots, scale, ink, patterned)
	}
}

// Logo writes the game's name, centred on the top of an area, in the four players' colours.
func (c *Canvas) Logo(area Rect, scale int) {
	const width = 20
	x := area.X + (area.W-width*scale)/2
	for side, letter := range [engine.Sides][5]string{
		{"####", "#..#", "####", "#...", "#..."},
		{"####", "#..#", "#..#", "#..#", "####"},
		{"#...#", "##..#", "#.#.#", "#..##", "#...#"},
		{"####", "#...", "#.##", "#..#", "####"},
	} {
		c.dots(x, area.Y, letter, scale, Paddle(engine.Side(side)), false)
		x += (len(letter[0]) + 1) * scale
	}
}

func (c *Canvas) dots(x, y int, rows [5]string, scale int, ink Ink, patterned bool) {
	for row, dots := range rows {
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

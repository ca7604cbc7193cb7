package canvas

import (
	"pong/internal/plain"
	"pong/tui/terminal"
)

// place is a cell's column and row. It is kept small, as a frame lists many.
type place struct{ x, y int16 }

func (c *Canvas) indexOf(p place) int { return int(p.y)*c.W + int(p.x) }

type change struct {
	place
	was, now Cell
}

// needsSending leaves out the right half of a wide character, which comes with the left.
func needsSending(was, now Cell) bool { return now != was && now.glyph != wideTail }

// diff lists, row by row, the cells that differ from the last frame's.
func (c *Canvas) diff() []change {
	if !c.isWhole {
		return c.diffTouched()
	}
	for at, now := range c.cells {
		if was := c.before[at]; needsSending(was, now) {
			c.changes = append(c.changes, change{place{int16(at % c.W), int16(at / c.W)}, was, now})
		}
	}
	return c.changes
}

// Changes calls put for each cell that differs from the last frame, or at first from a blank one.
func (c *Canvas) Changes(put func(x, y int, text string, style Style)) {
	for _, ch := range c.diff() {
		put(int(ch.x), int(ch.y), c.text(ch.now.glyph), ch.now.Style)
	}
	c.endFrame()
}

// Show sends what has changed. If blocks spill on this terminal, it also wipes the cells beside one that has gone.
func (c *Canvas) Show(out terminal.Output, blocksSpill bool) error {
	if !c.cleared {
		out.Clear(terminal.Size{Cols: c.W, Rows: c.H}, c.Palette.Colors[Background])
		c.cleared = true
	}
	if stage, ok := out.(terminal.Stage); ok {
		stage.Place(c.Sprites, c.SpriteCell)
	}
	changes := c.diff()
	c.order(changes)
	for _, ch := range changes {
		x, y := int(ch.x), int(ch.y)
		c.put(out, x, y)
		if !blocksSpill || !ch.was.glyph.isBlock() {
			continue
		}
		for _, beside := range [2]int{x - 1, x + 1} {
			if c.IsBlank(beside, y) {
				out.Put(beside, y, " ", 1, c.Palette.style(Style{}))
			}
		}
	}
	c.endFrame() // The write may wait for a slow link.
	return out.Show()
}

// put sends a cell. Many terminals draw the parts of an emoji such as 👍🏽 side by side, so it then sends again what those would cover.
func (c *Canvas) put(out terminal.Output, x, y int) {
	for end := x + 1; x < min(end, c.W); {
		cell, width := c.cells[y*c.W+x], c.widthAt(x, y)
		out.Put(x, y, c.text(cell.glyph), width, c.Palette.style(cell.Style))
		if cell.glyph <= firstCluster {
			end = max(end, x+plain.WidthOfParts(c.text(cell.glyph)))
		}
		x += width
	}
}

func (c *Canvas) widthAt(x, y int) int {
	if c.isTail(x+1, y) {
		return 2
	}
	return 1
}

func (c *Canvas) text(g glyph) string {
	switch {
	case g == blank:
		return " "
	case g <= firstCluster:
		return c.clusters[firstCluster-g]
	case g.isBlock(): // Nearly every frame is made of these, and a conversion would allocate.
		const blocks, size = "▀▁▂▃▄▅▆▇█▉▊▋▌▍▎▏▐░▒▓▔▕▖▗▘▙▚▛▜▝▞▟", len("▀")
		return blocks[size*int(g-'▀'):][:size]
	}
	return string(g)
}

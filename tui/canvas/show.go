package canvas

import (
	"cmp"
	"slices"

	"pong/tui/terminal"
)

// mostRegrouped is more changes than moving things make at 80x24. Beyond it, row order is as short and quicker.
const mostRegrouped = 96

type change struct {
	at       int32
	was, now Cell
}

// ink tells which thing the change belongs to: the one that has come, or else the one that has gone.
func (ch change) ink() Ink {
	if ch.now == (Cell{}) {
		return ch.was.Ink
	}
	return ch.now.Ink
}

// needsSending leaves out the right half of a wide character, which comes with the left.
func (ch change) needsSending() bool { return ch.now != ch.was && ch.now.glyph != wideTail }

// diff lists, row by row, the cells that differ from the last frame's.
func (c *Canvas) diff() []change {
	if !c.isWhole {
		return c.diffTouched()
	}
	for at, now := range c.cells {
		if ch := (change{int32(at), c.before[at], now}); ch.needsSending() {
			c.changes = append(c.changes, ch)
		}
	}
	return c.changes
}

func (c *Canvas) placeOf(ch change) (x, y int) { return int(ch.at) % c.W, int(ch.at) / c.W }

// Changes calls put for each cell that differs from the last frame, or at first from a blank one.
func (c *Canvas) Changes(put func(x, y int, text string, style Style)) {
	for _, ch := range c.diff() {
		x, y := c.placeOf(ch)
		put(x, y, c.text(ch.now.glyph), ch.now.Style)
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
	c.groupByInk(changes)
	for _, ch := range changes {
		x, y := c.placeOf(ch)
		out.Put(x, y, c.text(ch.now.glyph), c.widthAt(x, y), c.Palette.style(ch.now.Style))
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

// groupByInk saves on colours and cursor moves, which are most of a frame's bytes. It orders
// the changes to draw one thing at a time, beginning with the one that the last frame ended on.
func (c *Canvas) groupByInk(changes []change) {
	if len(changes) == 0 || len(changes) > mostRegrouped {
		return
	}
	turn := func(ch change) Ink { return ch.ink() - c.lastInk } // It wraps round.
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(turn(a), turn(b)) })
	c.lastInk = changes[len(changes)-1].ink()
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

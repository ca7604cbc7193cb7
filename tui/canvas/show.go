package canvas

import (
	"cmp"
	"slices"

	"pong/tui/terminal"
)

const (
	// stride is how many cells are compared at once, as plain memory, in search of a change.
	stride = 16
	// mostRegrouped is more changes than moving things make at 80x24. Beyond it, row order is as short and quicker.
	mostRegrouped = 96
)

type change struct {
	x, y     int32
	was, now Cell
}

// ink tells which thing the change belongs to: the one that has come, or else the one that has gone.
func (ch change) ink() Ink {
	if ch.now == (Cell{}) {
		return ch.was.Ink
	}
	return ch.now.Ink
}

// diff lists, row by row, the cells that differ from the last time it was called.
func (c *Canvas) diff() []change {
	c.changes = c.changes[:0]
	for start := 0; start < len(c.cells); start += stride {
		cells, shown := (*[stride]Cell)(c.cells[start:]), (*[stride]Cell)(c.shown[start:])
		if *cells == *shown {
			continue
		}
		for i, cell := range cells {
			if at := start + i; cell != shown[i] && cell.glyph != wideTail {
				c.changes = append(c.changes, change{int32(at % c.W), int32(at / c.W), shown[i], cell})
			}
		}
		*shown = *cells
	}
	return c.changes
}

// Changes calls put for each cell that differs from the last frame, or at first from a blank one.
func (c *Canvas) Changes(put func(x, y int, text string, style Style)) {
	for _, ch := range c.diff() {
		put(int(ch.x), int(ch.y), c.text(ch.now.glyph), ch.now.Style)
	}
}

// Show sends the frame to a terminal.
func (c *Canvas) Show(d *terminal.Display) error {
	if !c.washed {
		d.Wash(c.Palette.Colors[Background])
		c.washed = true
	}
	changes := c.diff()
	// Colours and cursor moves are most of a frame's bytes. So draw one thing at a
	// time, and begin with the one that the last frame ended on.
	if len(changes) > 0 && len(changes) <= mostRegrouped {
		slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.ink()-c.lastInk, b.ink()-c.lastInk) })
		c.lastInk = changes[len(changes)-1].ink()
	}
	for _, ch := range changes {
		x, y := int(ch.x), int(ch.y)
		d.Put(x, y, c.text(ch.now.glyph), c.Palette.style(ch.now.Style))
		if !d.Overhangs || !ch.was.glyph.isBlock() {
			continue
		}
		for _, beside := range [2]int{x - 1, x + 1} {
			if c.Contains(beside, y) && c.cells[y*c.W+beside] == (Cell{}) {
				d.Put(beside, y, " ", c.Palette.style(Style{}))
			}
		}
	}
	return d.Show()
}

func (c *Canvas) text(g glyph) string {
	switch {
	case g == blank:
		return " "
	case g <= firstCluster:
		return c.clusters[firstCluster-g]
	}
	return string(g)
}

package canvas

import (
	"cmp"
	"slices"
)

// movingLayer lets a frame be the last one with only its moving things drawn again. In a rally
// those take a few dozen cells, and a server cannot afford to draw the other two thousand.
type movingLayer struct {
	isOpen  bool
	area    Rect // It is zero if the last frame had no such layer, or had something drawn over it.
	covered []coveredCell
}

// coveredCell is what a cell held before a moving thing was drawn on it.
type coveredCell struct {
	place
	was Cell
}

// BeginMoving says that what is drawn until EndMoving may differ in the next frame, though nothing else does.
func (c *Canvas) BeginMoving() {
	c.moving.isOpen = true
	c.moving.covered = c.moving.covered[:0]
}

// EndMoving takes the area that the moving things keep within.
func (c *Canvas) EndMoving(area Rect) {
	c.moving.isOpen = false
	c.moving.area = area
}

// ClearMoving is Clear for the moving things alone. If it reports false, it has done nothing, and the frame must be drawn whole.
func (c *Canvas) ClearMoving() bool {
	if c.moving.area == (Rect{}) || c.HasSprites() {
		return false
	}
	c.beginFrame()
	c.isWhole = false
	for _, cell := range slices.Backward(c.moving.covered) {
		c.touch(cell.place)
		c.cells[c.indexOf(cell.place)] = cell.was
	}
	return true
}

// write is the only way that a cell is drawn on.
func (c *Canvas) write(x, y int, cell Cell) {
	where := place{int16(x), int16(y)}
	at := c.indexOf(where)
	if c.moving.isOpen {
		c.touch(where)
		c.moving.covered = append(c.moving.covered, coveredCell{where, c.cells[at]})
	} else if c.moving.area.Contains(x, y) {
		c.moving.area = Rect{}
	}
	c.cells[at] = cell
}

// touch notes what the terminal shows in a cell, before a frame that is not whole first changes it.
func (c *Canvas) touch(where place) {
	if at := c.indexOf(where); !c.isWhole && !c.isTouched[at] {
		c.isTouched[at] = true
		c.changes = append(c.changes, change{place: where, was: c.cells[at]})
	}
}

// diffTouched is diff for a frame that is not whole.
func (c *Canvas) diffTouched() []change {
	changes := c.changes[:0]
	for _, ch := range c.changes {
		at := c.indexOf(ch.place)
		c.isTouched[at] = false
		ch.now = c.cells[at]
		if needsSending(ch.was, ch.now) {
			changes = append(changes, ch)
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(c.indexOf(a.place), c.indexOf(b.place)) })
	return changes
}

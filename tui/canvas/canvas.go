// Package canvas is a grid of cells that is drawn afresh for each frame, in inks
// that a Palette turns into one terminal's colours. Only what changed is sent on.
package canvas

import (
	"image"
	"slices"
	"sync"

	"pong/tui/sprite"
	"pong/tui/terminal"
)

// Style is how a cell's character is drawn.
type Style struct {
	Ink     Ink
	Paper   Ink
	Bold    bool
	Reverse bool
}

// Cell is one character place. The zero Cell is blank. It is kept to eight
// bytes with no padding, as a server clears and hashes a screen of them for every frame.
type Cell struct {
	glyph glyph
	Style
}

// glyph is a rune, or one of the special values.
type glyph int32

const (
	blank    glyph = 0
	wideTail glyph = -1 // the right half of a wide character
	// Below this are places in Canvas.clusters, for characters of several runes.
	firstCluster glyph = -2
)

const mostClusters = 512

// Canvas is a screen's cells, and those of the frame before.
type Canvas struct {
	Rect
	Charset terminal.Charset
	Palette Palette
	// SpriteCell is a cell's size in the sprites' pixels, or zero if there are to be none.
	SpriteCell image.Point
	Sprites    []sprite.Placed

	*draft   // nil between frames
	shown    []run
	hashes   []uint64 // of each run that is shown
	clusters []string

	cleared bool
	lastInk Ink
}

// runLength is how many cells are compared at once, in search of a change.
const runLength = 32

type run [runLength]Cell

// draft is a frame that is being drawn. Canvases take turns with a few of these, which so stay in the
// processor's cache. A thousand grids would not, and fetching one would cost more than drawing on it.
type draft struct {
	cells   []Cell
	changes []change
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// Reset sets the size and look, and starts again from a blank screen.
func (c *Canvas) Reset(size terminal.Size, charset terminal.Charset, palette Palette) {
	c.Rect = Rect{W: size.Cols, H: size.Rows}
	c.Charset = charset
	c.Palette = palette
	runs := c.W*c.H/runLength + 1 // There is always a spare cell after the last.
	c.shown = make([]run, runs)
	c.hashes = slices.Repeat([]uint64{hashOf(new(run))}, runs)
	c.clusters = nil
	c.cleared = false
}

// Clear starts a frame, which Show or Changes ends.
func (c *Canvas) Clear() {
	if len(c.clusters) > mostClusters { // Years of passing names must not add up.
		c.Reset(terminal.Size{Cols: c.W, Rows: c.H}, c.Charset, c.Palette)
	}
	if c.draft == nil {
		c.draft = drafts.Get().(*draft)
	}
	size := len(c.shown) * runLength
	c.cells = slices.Grow(c.cells[:0], size)[:size]
	clear(c.cells)
	c.Sprites = c.Sprites[:0]
}

// Fill draws one narrow character all over a rectangle.
func (c *Canvas) Fill(r Rect, char rune, style Style) {
	cell := Cell{c.showable(char), style}
	left, right := max(r.X, 0), min(r.Right(), c.W)
	for y := max(r.Y, 0); y < min(r.Bottom(), c.H) && left < right; y++ {
		c.set(left, y, cell) // Only the two ends can cut a wide character.
		c.set(right-1, y, cell)
		row := c.cells[y*c.W+left : y*c.W+right]
		for x := range row {
			row[x] = cell
		}
	}
}

// Put draws one narrow character.
func (c *Canvas) Put(x, y int, char rune, style Style) { c.Fill(Rect{x, y, 1, 1}, char, style) }

// IsBlank reports whether nothing has been drawn in a cell.
func (c *Canvas) IsBlank(x, y int) bool { return c.Contains(x, y) && c.cells[y*c.W+x] == Cell{} }

// Erase blanks a rectangle, of sprites too.
func (c *Canvas) Erase(r Rect) {
	c.Fill(r, 0, Style{})
	c.uncover(r)
}

// Box erases a rectangle and draws its border.
func (c *Canvas) Box(r Rect, ink Ink) {
	c.Erase(r)
	c.Border(r, ink)
}

// Border draws a line round the inside of a rectangle.
func (c *Canvas) Border(r Rect, ink Ink) {
	style := Style{Ink: ink}
	right, bottom := r.Right()-1, r.Bottom()-1
	c.Fill(Rect{r.X, r.Y, 1, r.H}, '│', style)
	c.Fill(Rect{right, r.Y, 1, r.H}, '│', style)
	c.Fill(r.Row(0), '─', style)
	c.Fill(r.Row(r.H-1), '─', style)
	c.Put(r.X, r.Y, '╭', style)
	c.Put(right, r.Y, '╮', style)
	c.Put(r.X, bottom, '╰', style)
	c.Put(right, bottom, '╯', style)
}

// set writes a cell that is on the canvas. Covering half of a wide character blanks its other half.
func (c *Canvas) set(x, y int, cell Cell) {
	i := y*c.W + x
	if c.cells[i].glyph == wideTail {
		c.cells[i-1] = Cell{}
	} else if x+1 < c.W && c.cells[i+1].glyph == wideTail {
		c.cells[i+1] = Cell{}
	}
	c.cells[i] = cell
}

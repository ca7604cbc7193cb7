// Package canvas is a grid of cells, in inks that a Palette turns into one terminal's colours.
// A frame draws it afresh, or draws only what moves. Either way, only what changed is sent on.
package canvas

import (
	"image"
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
// bytes with no padding, so that a screen of them is small and quick to compare.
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

// Canvas is a screen's cells.
type Canvas struct {
	Rect
	Charset terminal.Charset
	Palette Palette
	// SpriteCell is a cell's size in the sprites' pixels, or zero if there are to be none.
	SpriteCell image.Point
	Sprites    []sprite.Placed

	*draft   // nil between frames
	cells    []Cell
	moving   movingLayer
	clusters []string

	cleared bool
	pen     pen
}

// draft is what it takes to find a frame's changes. Canvases take turns with a few of these, which so stay in the processor's cache.
type draft struct {
	isWhole   bool
	before    []Cell // of a whole frame
	isTouched []bool // in any other
	changes   []change
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// Reset sets the size and look, and starts again from a blank screen.
func (c *Canvas) Reset(size terminal.Size, charset terminal.Charset, palette Palette) {
	c.Rect = Rect{W: size.Cols, H: size.Rows}
	c.Charset = charset
	c.Palette = palette
	c.cells = make([]Cell, c.W*c.H)
	c.moving = movingLayer{}
	c.clusters = nil
	c.cleared = false
}

// Clear starts a frame, which Show or Changes ends.
func (c *Canvas) Clear() {
	if len(c.clusters) > mostClusters { // Years of passing names must not add up.
		c.Reset(terminal.Size{Cols: c.W, Rows: c.H}, c.Charset, c.Palette)
	}
	c.beginFrame()
	c.isWhole = true
	c.before = append(c.before[:0], c.cells...)
	clear(c.cells)
	c.moving.area = Rect{}
	c.Sprites = c.Sprites[:0]
}

func (c *Canvas) beginFrame() {
	c.draft = drafts.Get().(*draft)
	c.changes = c.changes[:0]
	if len(c.isTouched) < len(c.cells) {
		c.isTouched = make([]bool, len(c.cells))
	}
}

func (c *Canvas) endFrame() {
	drafts.Put(c.draft)
	c.draft = nil
}

// Fill draws one narrow character all over a rectangle.
func (c *Canvas) Fill(r Rect, char rune, style Style) {
	cell := Cell{c.showable(char), style}
	for y := max(r.Y, 0); y < min(r.Bottom(), c.H); y++ {
		for x := max(r.X, 0); x < min(r.Right(), c.W); x++ {
			c.set(x, y, cell)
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
	if c.isTail(x, y) {
		c.write(x-1, y, Cell{})
	} else if c.isTail(x+1, y) {
		c.write(x+1, y, Cell{})
	}
	c.write(x, y, cell)
}

func (c *Canvas) isTail(x, y int) bool { return x < c.W && c.cells[y*c.W+x].glyph == wideTail }

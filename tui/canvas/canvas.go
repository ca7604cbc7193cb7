// Package canvas is a grid of cells that is drawn afresh for each frame, in inks
// that a Palette turns into one terminal's colours. Only what changed is sent on.
package canvas

import (
	"pong/tui/terminal"
)

// Rect is a rectangle of cells.
type Rect struct{ X, Y, W, H int }

// Right returns the first column past the rectangle.
func (r Rect) Right() int { return r.X + r.W }

// Bottom returns the first row past the rectangle.
func (r Rect) Bottom() int { return r.Y + r.H }

// Contains reports whether the cell is in the rectangle.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom() }

// Centered returns a rectangle of the given size, or as much as fits, in the middle of r.
func (r Rect) Centered(w, h int) Rect {
	w, h = min(w, r.W), min(h, r.H)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// Inset returns r without the given number of columns on each side and rows above and below.
func (r Rect) Inset(cols, rows int) Rect {
	return Rect{r.X + cols, r.Y + rows, r.W - 2*cols, r.H - 2*rows}
}

// Row returns one row of r, counted from its top.
func (r Rect) Row(i int) Rect { return Rect{r.X, r.Y + i, r.W, 1} }

// Style is how a cell's character is drawn.
type Style struct {
	Ink     Ink
	Paper   Ink
	Bold    bool
	Reverse bool
}

// Cell is one character place. The zero Cell is blank. It is kept to eight
// bytes, as a server clears and compares a screen of them for every frame.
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

	cells, shown []Cell
	clusters     []string

	washed  bool
	changes []change
	lastInk Ink
}

// Reset sets the size and look, and starts again from a blank screen.
func (c *Canvas) Reset(size terminal.Size, charset terminal.Charset, palette Palette) {
	c.Rect, c.Charset, c.Palette = Rect{W: size.Cols, H: size.Rows}, charset, palette
	c.cells = make([]Cell, (c.W*c.H/stride+1)*stride)
	c.shown = make([]Cell, len(c.cells))
	c.clusters, c.washed = nil, false
}

// Clear starts a frame.
func (c *Canvas) Clear() {
	if len(c.clusters) > mostClusters { // years of passing names must not add up
		c.Reset(terminal.Size{Cols: c.W, Rows: c.H}, c.Charset, c.Palette)
	}
	clear(c.cells)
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

// Erase blanks a rectangle.
func (c *Canvas) Erase(r Rect) { c.Fill(r, 0, Style{}) }

// Box erases a rectangle and draws its border.
func (c *Canvas) Box(r Rect, ink Ink) {
	c.Erase(r)
	c.Border(r, ink)
}

// Border draws a line round the inside of a rectangle.
func (c *Canvas) Border(r Rect, ink Ink) {
	style := Style{Ink: ink}
	for far := range 2 {
		c.Fill(Rect{r.X + far*(r.W-1), r.Y, 1, r.H}, '│', style)
		c.Fill(r.Row(far*(r.H-1)), '─', style)
	}
	for i, corner := range []rune("╭╮╰╯") {
		c.Fill(Rect{r.X + i%2*(r.W-1), r.Y + i/2*(r.H-1), 1, 1}, corner, style)
	}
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

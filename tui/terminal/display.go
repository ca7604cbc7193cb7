package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// Size is a window's size in cells.
type Size struct{ Cols, Rows int }

// Display is the output half of a terminal: changed cells in, the fewest bytes out.
//
// tcell keeps 193 bytes for each cell of its screen and scans them all for every
// frame, which would be half of a server's work. So its screen is a short strip,
// locked but for the cells just put, which is moved to each place that has changed.
type Display struct {
	// Overhangs is set for a terminal where a block character may spill a pixel into
	// the next cell, and leave it there until that cell is drawn again.
	Overhangs bool

	to     io.Writer
	size   Size
	wire   *wire
	screen tcell.Screen
	put    []int // the strip's unlocked cells
}

// NewDisplay returns a display with no size yet. It changes this process's environment.
func NewDisplay(to io.Writer) (*Display, error) {
	d := &Display{to: to, wire: &wire{stopped: make(chan struct{})}}
	var err error
	if d.screen, err = newScreen(d.wire); err != nil {
		return nil, err
	}
	d.screen.LockRegion(0, 0, stripLength, 1, true)
	return d, nil
}

// Close ends tcell's goroutines.
func (d *Display) Close() { d.screen.Fini() }

// Size returns the size last given to Restart.
func (d *Display) Size() Size { return d.size }

// Restart clears the screen at the next Show, and takes on a new size.
func (d *Display) Restart(size Size) {
	d.size, d.wire.cols = size, size.Cols
	d.wire.out.resetPen()
	d.wire.out.raw(clearAll)
}

// Wash paints every cell blank. It uses spaces, as not every terminal clears in the current colour.
func (d *Display) Wash(background tcell.Color) {
	d.wire.out.want = pen{bg: background}
	blankRow := []byte("\x1b[1;1H" + strings.Repeat(" ", d.size.Cols))
	for row := range d.size.Rows {
		d.wire.out.rewrite(blankRow, point{y: row}, d.size.Cols)
	}
}

// Put draws one cell at the next Show. It is cheapest to go from left to right.
func (d *Display) Put(x, y int, text string, style tcell.Style) {
	// The strip's last cell is left for the right half of a wide character.
	if origin := d.wire.origin; y != origin.y || x < origin.x || x >= origin.x+stripLength-1 {
		d.showStrip()
		// It never hangs over the edge, where tcell must know not to step past a wide character.
		d.wire.origin = point{max(0, min(x-1, d.size.Cols-stripLength)), y}
	}
	x -= d.wire.origin.x
	d.screen.LockRegion(x, 0, 1, 1, false)
	d.screen.Put(x, 0, text, style)
	d.put = append(d.put, x)
}

func (d *Display) showStrip() {
	if len(d.put) == 0 {
		return
	}
	d.screen.Show()
	for _, x := range d.put {
		if _, _, width := d.screen.Get(x, 0); width > 1 { // it would hide its neighbour at the next place
			d.screen.Put(x, 0, " ", tcell.StyleDefault)
		}
		d.screen.LockRegion(x, 0, 1, 1, true)
	}
	d.put = d.put[:0]
}

// Show sends all that has been put in one write, or nothing.
func (d *Display) Show() error {
	d.showStrip()
	out := &d.wire.out
	if len(out.buf) == 0 {
		return nil
	}
	_, err := d.to.Write(out.buf)
	out.buf = out.buf[:0]
	if err != nil {
		return fmt.Errorf("%w: %w", ErrGone, err)
	}
	return nil
}

package terminal

import (
	"fmt"
	"io"

	"github.com/gdamore/tcell/v2"
)

// Size is a window's size in cells.
type Size struct{ Cols, Rows int }

// Display is the output half of a terminal: cells in, the fewest bytes out.
type Display struct {
	to     io.Writer
	wire   *wire
	screen tcell.Screen
	dirty  bool
}

// NewDisplay returns a display with no size yet. It changes this process's environment.
func NewDisplay(to io.Writer) (*Display, error) {
	d := &Display{to: to, wire: &wire{stopped: make(chan struct{})}}
	var err error
	d.screen, err = newScreen(d.wire)
	return d, err
}

// Close ends tcell's goroutines.
func (d *Display) Close() { d.screen.Fini() }

// Size returns the size last given to Restart.
func (d *Display) Size() Size { return d.wire.size }

// Restart clears the screen at the next Show. Every cell must then be Put again.
func (d *Display) Restart(size Size) {
	d.wire.size = size
	d.wire.out.resetPen()
	d.wire.out.raw(clearAll)
	d.screen.SetSize(size.Cols, size.Rows)
	for d.screen.HasPendingEvent() { // its news of resizes, which would fill its queue
		d.screen.PollEvent()
	}
}

// Put sets one cell for the next Show.
func (d *Display) Put(x, y int, text string, style tcell.Style) {
	d.screen.Put(x, y, text, style)
	d.dirty = true
}

// Repaint makes the next Show draw a cell although it has not changed.
func (d *Display) Repaint(x, y int) { d.screen.LockRegion(x, y, 1, 1, false) }

// Show sends all that has changed in one write, or nothing.
func (d *Display) Show() error {
	if d.dirty { // tcell scans every cell, changed or not
		d.screen.Show()
		d.dirty = false
	}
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

package terminal

import (
	"fmt"
	"io"

	"github.com/gdamore/tcell/v2"
)

// Size is a window's size in cells.
type Size struct{ Cols, Rows int }

// Style is how a cell is drawn. Its colours are ones that the terminal has.
type Style struct {
	Fg, Bg             tcell.Color
	Bold, Dim, Reverse bool
}

// Output is somewhere to draw frames.
type Output interface {
	// Clear starts again from a blank screen of the given size.
	Clear(size Size, background tcell.Color)
	// Put draws one character, which is one or two cells wide, even if the cell already shows it.
	Put(x, y int, text string, width int, style Style)
	// Show sends all that has been drawn in one write. If nothing has, it writes nothing.
	Show() error
}

// driver is how one terminal uses tcell. There are two: screenDriver, a real tcell.Screen,
// for local play, and directDriver, which uses only tcell's parser, for SSH.
type driver interface {
	Output
	// Send queues control sequences of our own for the next Show.
	Send(sequences string)
	// parse gives filtered input to tcell's parser. It is the only method that other goroutines call.
	parse(input []byte)
	close()
}

// newDriver makes a driver that writes to a device, and passes each event that tcell parses to parsed.
type newDriver func(device io.Writer, parsed func(tcell.Event)) (driver, error)

// writeFrame sends a frame that is not empty.
func writeFrame(to io.Writer, frame []byte) error {
	if len(frame) == 0 {
		return nil
	}
	if _, err := to.Write(frame); err != nil {
		return fmt.Errorf("%w: %w", ErrGone, err)
	}
	return nil
}

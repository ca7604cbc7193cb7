package terminal

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// Writer turns cells into as few bytes as it can, for SSH and for casts. It remembers
// where the terminal's cursor is and what style it has, from one frame to the next.
type Writer struct {
	to         io.Writer
	frame      []byte
	cols       int
	hasCleared bool // in this frame

	style       Style
	cursor      point
	knowsCursor bool
}

type point struct{ x, y int }

// NewWriter returns a writer whose first frame must start with Clear.
func NewWriter(to io.Writer) *Writer { return &Writer{to: to} }

// Send queues control sequences, after which the cursor may be anywhere.
func (w *Writer) Send(sequences string) {
	w.frame = append(w.frame, sequences...)
	w.knowsCursor = false
}

// Clear paints the background with spaces, as not every terminal clears in the current colour.
func (w *Writer) Clear(size Size, background tcell.Color) {
	w.Send(resetStyle + clearAll)
	w.style = Style{Bg: background}
	w.frame = appendStyleChange(w.frame, Style{}, w.style)
	w.cols = size.Cols
	w.hasCleared = true
	if background == tcell.ColorDefault {
		return
	}
	row := strings.Repeat(" ", size.Cols)
	for y := range size.Rows {
		w.moveTo(point{0, y})
		w.frame = append(w.frame, row...)
	}
}

// Put is cheapest from left to right.
func (w *Writer) Put(x, y int, text string, width int, style Style) {
	w.moveTo(point{x, y})
	if text == " " && !style.Reverse { // Only its background shows, so the rest can stay as it is.
		style.Fg = w.style.Fg
		style.Bold = w.style.Bold
		style.Dim = w.style.Dim
	}
	w.frame = appendStyleChange(w.frame, w.style, style)
	w.style = style
	if width == 2 && x+width < w.cols { // A terminal that draws it narrow would leave the right half as it was.
		w.frame = append(w.frame, "  \b\b"...)
	}
	w.frame = append(w.frame, text...)
	w.cursor.x++
	// Terminals disagree on where the cursor is after the last column.
	w.knowsCursor = w.cursor.x < w.cols && isSurelyNarrow(text)
}

// isSurelyNarrow reports whether every terminal gives text one cell: it is ASCII, a line or a block.
func isSurelyNarrow(text string) bool {
	char, size := utf8.DecodeRuneInString(text)
	return size == len(text) && (char <= '~' || char >= '─' && char <= '▟')
}

// Show sends the frame.
func (w *Writer) Show() error {
	err := writeFrame(w.to, w.frame)
	w.frame = w.frame[:0]
	if w.hasCleared { // The frames that follow need a fraction of the room.
		w.frame = nil
		w.hasCleared = false
	}
	return err
}

// moveTo takes the cursor somewhere by steps or by a jump, whichever is shorter.
func (w *Writer) moveTo(to point) {
	if w.knowsCursor && w.cursor == to {
		return
	}
	var jumpSpace, stepSpace [24]byte
	move := append(jumpSpace[:0], "\x1b["...)
	move = strconv.AppendInt(move, int64(to.y+1), 10)
	move = append(move, ';')
	move = strconv.AppendInt(move, int64(to.x+1), 10)
	move = append(move, 'H')
	if w.knowsCursor {
		// A vertical tab is a line feed that no tty driver adds a carriage return to.
		steps := appendSteps(stepSpace[:0], to.y-w.cursor.y, "\v", 'B')
		steps = appendSteps(steps, w.cursor.y-to.y, "\x1bM", 'A')
		steps = appendSteps(steps, to.x-w.cursor.x, "\x1b[C", 'C')
		steps = appendSteps(steps, w.cursor.x-to.x, "\b", 'D')
		if len(steps) < len(move) {
			move = steps
		}
	}
	w.frame = append(w.frame, move...)
	w.cursor = to
}

// appendSteps moves count cells one way, by repeating a single step or with one counted sequence.
func appendSteps(out []byte, count int, step string, final byte) []byte {
	if count*len(step) > len("\x1b[9A") {
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64(count), 10)
		return append(out, final)
	}
	for range count {
		out = append(out, step...)
	}
	return out
}

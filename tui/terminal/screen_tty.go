package terminal

import (
	"bytes"
	"io"

	"github.com/gdamore/tcell/v2"
)

// screenTty is the tty that tcell's screen is given. It stands between tcell and the real one:
//
//   - tcell reads only what the filter has passed. Invalid UTF-8 would make it spin, and a
//     sequence without an end would use up the memory.
//   - Its writes are gathered. A frame is then one write, which is not made under tcell's
//     lock, and whose error is not lost.
//   - It is told of a new size only by Clear. Its own resize handler draws half-built frames
//     from another goroutine, and a huge size crashes it.
type screenTty struct {
	size  Size
	frame bytes.Buffer

	feed       *io.PipeWriter
	input      *io.PipeReader
	inputEnded chan struct{}
}

func newScreenTty() *screenTty {
	input, feed := io.Pipe()
	return &screenTty{size: Size{1, 1}, feed: feed, input: input, inputEnded: make(chan struct{})}
}

func (t *screenTty) Read(p []byte) (int, error) {
	n, err := t.input.Read(p)
	if err != nil {
		close(t.inputEnded)
	}
	return n, err
}

// endInput returns once tcell's reading goroutine has handed on all that it read.
func (t *screenTty) endInput() {
	_ = t.feed.Close()
	<-t.inputEnded
}

func (t *screenTty) Write(p []byte) (int, error) { return t.frame.Write(p) }

func (t *screenTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: t.size.Cols, Height: t.size.Rows}, nil
}

// The Terminal does all of this to the real tty.

func (t *screenTty) Start() error        { return nil }
func (t *screenTty) Stop() error         { return nil }
func (t *screenTty) Drain() error        { return nil }
func (t *screenTty) Close() error        { return nil }
func (t *screenTty) NotifyResize(func()) {}

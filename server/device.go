package server

import (
	"errors"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/crypto/ssh"
)

// resizeEvery bounds the work that dragging a window's corner can cause.
const resizeEvery = 100 * time.Millisecond

// device is an SSH session as a tcell.Tty.
type device struct {
	ssh.Channel
	charge func(bytes int) // counts input against the connection's limit
	link   *link

	mu        sync.Mutex
	size      tcell.WindowSize
	resized   func()
	resizeDue bool
}

// Start and Stop have nothing to do: the client puts its own terminal in raw mode.
func (d *device) Start() error { return nil }
func (d *device) Stop() error  { return nil }

// Drain cannot interrupt a read: only closing the channel does.
func (d *device) Drain() error { return errors.ErrUnsupported }

func (d *device) Read(p []byte) (int, error) {
	n, err := d.Channel.Read(p)
	d.charge(n)
	d.link.noteInput()
	return n, err
}

func (d *device) Write(p []byte) (int, error) {
	d.link.beginWrite()
	defer d.link.endWrite()
	return d.Channel.Write(p)
}

func (d *device) WindowSize() (tcell.WindowSize, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.size, nil
}

func (d *device) NotifyResize(resized func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.resized = resized
}

// windowSize is as SSH sends it, in cells and then in pixels.
type windowSize struct{ Cols, Rows, Width, Height uint32 }

func (d *device) resize(size windowSize) {
	d.mu.Lock()
	defer d.mu.Unlock()
	cols, rows := int(min(size.Cols, largestCols)), int(min(size.Rows, largestRows))
	// A cell keeps its size in pixels even if only a part of the window is used.
	cellWidth, cellHeight := uint16(size.Width/max(1, size.Cols)), uint16(size.Height/max(1, size.Rows))
	d.size = tcell.WindowSize{Width: cols, Height: rows, PixelWidth: cols * int(cellWidth), PixelHeight: rows * int(cellHeight)}
	if d.resized != nil && !d.resizeDue {
		d.resizeDue = true
		time.AfterFunc(resizeEvery, d.announceResize)
	}
}

func (d *device) announceResize() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.resizeDue = false
	if d.resized != nil {
		d.resized()
	}
}

package server

import (
	"errors"
	"fmt"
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
	connection *connection
	link       *link
	idle       *time.Timer

	mu        sync.Mutex
	size      tcell.WindowSize
	resized   func()
	resizeDue bool
}

func newDevice(c *connection, channel ssh.Channel) *device {
	return &device{Channel: channel, connection: c}
}

// Start begins to count idle time. The client has already put its own terminal in raw mode.
func (d *device) Start() error {
	limit := d.connection.Limits.IdleTime
	d.idle = time.AfterFunc(limit, func() { d.connection.end(fmt.Errorf("%w for %v", errIdle, limit)) })
	return nil
}

func (d *device) Stop() error {
	d.idle.Stop()
	return nil
}

// Drain cannot interrupt a read: only closing the channel does.
func (d *device) Drain() error { return errors.ErrUnsupported }

func (d *device) Read(p []byte) (int, error) {
	n, err := d.Channel.Read(p)
	if d.connection.charge(n); n > 0 && d.idle.Stop() {
		d.idle.Reset(d.connection.Limits.IdleTime)
	}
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

func (d *device) resize(cols, rows uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.size = tcell.WindowSize{Width: int(min(cols, largestCols)), Height: int(min(rows, largestRows))}
	if d.resized == nil || d.resizeDue {
		return
	}
	d.resizeDue = true
	time.AfterFunc(resizeEvery, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.resizeDue = false; d.resized != nil {
			d.resized()
		}
	})
}

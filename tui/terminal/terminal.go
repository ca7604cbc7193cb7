// Package terminal is all that works around tcell and terminals: input decoding,
// modes, size and buffering. One goroutine owns a Terminal and calls all its methods.
package terminal

import (
	"errors"
	"time"

	"github.com/gdamore/tcell/v2"
)

// ErrGone means that the terminal was closed or its link dropped.
var ErrGone = errors.New("the terminal went away")

// Terminal is a screen and its input, on a local tty or an SSH channel.
type Terminal struct {
	Profile
	*Display
	device  tcell.Tty
	largest Size

	reporting   Reporting
	kittyPushed bool
	entered     time.Time // zero while the terminal is the shell's
	asked       int       // times that askIdentity was sent

	decoder   *decoder
	reader    *reader
	lastInput time.Time
	resized   chan struct{}
	timer     *time.Timer
}

// Open takes over a device until Close. A window above the largest size is used only in part.
func Open(device tcell.Tty, profile Profile, largest Size) (*Terminal, error) {
	t := &Terminal{
		Profile: profile, device: device, largest: largest,
		decoder: newDecoder(), resized: make(chan struct{}, 1), timer: time.NewTimer(time.Hour),
	}
	var err error
	if t.Display, err = NewDisplay(device); err != nil {
		return nil, err
	}
	device.NotifyResize(t.Disturb)
	if err := t.enter(); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close gives the terminal back as it was found.
func (t *Terminal) Close() {
	t.leave()
	t.device.NotifyResize(nil)
	t.Display.Close()
}

// Suspend gives the terminal back for as long as away runs.
func (t *Terminal) Suspend(away func()) error {
	t.leave()
	away()
	t.Disturb()
	return t.enter()
}

// Disturb causes a Resize event. It alone may be called from any goroutine.
func (t *Terminal) Disturb() {
	select {
	case t.resized <- struct{}{}:
	default:
	}
}

func (t *Terminal) enter() error {
	if err := t.device.Start(); err != nil {
		return err
	}
	t.entered, t.reader = time.Now(), startReader(t.device)
	t.asked++
	t.wire.out.raw(enterModes + askKitty + askIdentity)
	t.measure()
	return nil
}

// measure adopts the window's size and starts the screen afresh.
func (t *Terminal) measure() {
	size := Size{Cols: 80, Rows: 24} // for a terminal that will not say
	if window, err := t.device.WindowSize(); err == nil && window.Width > 0 && window.Height > 0 {
		size = Size{min(window.Width, t.largest.Cols), min(window.Height, t.largest.Rows)}
	}
	t.Restart(size)
}

// leave ignores errors: they mean that there is no terminal left to restore.
func (t *Terminal) leave() {
	if t.entered.IsZero() {
		return
	}
	t.Report(KeysOnly)
	t.wire.out.resetPen()
	t.wire.out.raw(clearAll + leaveModes + askIdentity)
	t.asked++
	if t.Show() == nil {
		t.swallowInput()
	}
	t.reader.stop(t.device)
	_ = t.device.Stop()
	t.entered = time.Time{}
}

// Package terminal is all that works around tcell and terminals: input, modes, size and
// output. One goroutine owns a Terminal and calls all its methods but RequestRedraw.
package terminal

import (
	"errors"
	"image"
	"time"

	"github.com/gdamore/tcell/v2"
)

// ErrGone means that the terminal was closed or its link dropped.
var ErrGone = errors.New("the terminal went away")

// largestLocal bounds the memory of tcell's screen. A larger window is used only in part.
var largestLocal = Size{Cols: 1000, Rows: 300}

// Terminal is a screen and its input, on a local tty or an SSH channel.
type Terminal struct {
	profile   Profile
	device    tcell.Tty
	newDriver newDriver
	size      Size
	cell      image.Point // in pixels, if the terminal has said
	redraw    chan struct{}
	timer     *time.Timer

	// These are new each time that the game takes the terminal over. The driver is nil while it is the shell's.
	driver      *stage
	input       *input
	enteredAt   time.Time
	inputEnded  bool
	reporting   Reporting
	titlePushed bool

	// These are what the terminal has shown about itself.
	asked, answered int // how often askIdentity was sent, and answered
	blocksSpill     bool
	kitty           kittyKeys
	down            downKeys
	xKeys           xKeys
}

// OpenScreen takes over a local device with a tcell.Screen, until Close. It changes this process's environment.
func OpenScreen(device tcell.Tty, profile Profile) (*Terminal, error) {
	return open(device, profile, newScreenDriver)
}

// OpenDirect takes over a remote device with a Writer, until Close.
func OpenDirect(device tcell.Tty, profile Profile) (*Terminal, error) {
	return open(device, profile, newDirectDriver)
}

func open(device tcell.Tty, profile Profile, newDriver newDriver) (*Terminal, error) {
	t := &Terminal{profile: profile, device: device, newDriver: newDriver, redraw: make(chan struct{}, 1), timer: time.NewTimer(time.Hour)}
	device.NotifyResize(t.RequestRedraw)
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
	t.xKeys.close()
}

// ErrNotResumed means that the terminal was given back for good. Only Close may follow.
var ErrNotResumed = errors.New("the terminal was not taken over again")

// Suspend gives the terminal back for as long as away runs, or for good if that says so.
func (t *Terminal) Suspend(away func() (comeBack bool)) error {
	t.leave()
	if !away() {
		return ErrNotResumed
	}
	t.RequestRedraw()
	return t.enter()
}

// RequestRedraw causes a Redraw event. It may be called from any goroutine.
func (t *Terminal) RequestRedraw() {
	select {
	case t.redraw <- struct{}{}:
	default:
	}
}

// Profile returns what the terminal can show.
func (t *Terminal) Profile() Profile { return t.profile }

// Size returns the window's size as of the last Redraw event.
func (t *Terminal) Size() Size { return t.size }

// Output returns where to draw. It is good until the next Suspend.
func (t *Terminal) Output() Output { return t.driver }

// BlocksSpill reports whether a block character may spill a pixel into the next cell,
// and leave it there until that cell is drawn again.
func (t *Terminal) BlocksSpill() bool { return t.blocksSpill }

func (t *Terminal) enter() error {
	if err := t.device.Start(); err != nil {
		return err
	}
	in := newInput()
	d, err := t.newDriver(t.device, in.parsed)
	if err != nil {
		return errors.Join(err, t.device.Stop())
	}
	go in.read(t.device, d.parse)
	t.input = in
	t.driver = &stage{driver: d}
	t.enteredAt = time.Now()
	t.asked++
	t.kitty.asked++
	t.xKeys.held = nil
	d.Send(enterModes + askKitty + askName + askIdentity)
	t.measure()
	return nil
}

func (t *Terminal) measure() {
	window, err := t.device.WindowSize()
	t.cell = image.Pt(window.CellDimensions())
	if err != nil || window.Width <= 0 || window.Height <= 0 {
		t.size = Size{Cols: 80, Rows: 24}
		return
	}
	t.size = Size{min(window.Width, largestLocal.Cols), min(window.Height, largestLocal.Rows)}
}

// leave ignores errors, which mean that there is no terminal left to restore.
func (t *Terminal) leave() {
	if t.driver == nil {
		return
	}
	_ = t.driver.Show() // Cells of a frame that a panic cut short must not land on the shell's screen.
	t.driver.free()
	t.Report(KeysOnly)
	t.ShowTitle("")
	t.driver.Send(resetStyle + clearAll + leaveModes + askIdentity)
	t.asked++
	if t.driver.Show() == nil {
		t.discardInput()
	}
	t.input.stop(t.device)
	t.driver.close()
	t.driver = nil
	_ = t.device.Stop()
}

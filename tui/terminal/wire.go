package terminal

import (
	"errors"
	"io"
	"os"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
)

// stripLength is the width of tcell's screen, which is one row high: see Display.
const stripLength = 12

// wire is the tty that tcell is given. It keeps tcell away from the real one:
//
//   - tcell reads nothing. Its parser drops key releases, spins on invalid UTF-8
//     and keeps unterminated sequences without bound.
//   - It never sees a resize, which would make it draw from its own goroutine.
//   - Its output is shortened and gathered, so that a frame is one write.
type wire struct {
	cols    int
	origin  point // where on the terminal tcell's screen is
	out     shortener
	stopped chan struct{}
}

func (w *wire) Start() error        { return nil }
func (w *wire) Stop() error         { return nil }
func (w *wire) Close() error        { return nil }
func (w *wire) NotifyResize(func()) {}

func (w *wire) Drain() error {
	close(w.stopped)
	return nil
}

func (w *wire) Read([]byte) (int, error) {
	<-w.stopped
	return 0, io.EOF
}

func (w *wire) Write(p []byte) (int, error) {
	w.out.rewrite(p, w.origin, w.cols)
	return len(p), nil
}

func (w *wire) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: stripLength, Height: 1}, nil
}

// newScreen starts tcell on a terminfo entry of its own, since tcell changes the
// shared ones. The entry has only what draws cells, in the forms that shortener reads.
func newScreen(w *wire) (tcell.Screen, error) {
	if err := hideEnvironment(); err != nil {
		return nil, err
	}
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(w, &terminfo.Terminfo{
		Name:       "pong",
		Colors:     256,
		SetCursor:  "\x1b[%i%p1%d;%p2%dH",
		HideCursor: "$<0>", // already hidden; with no string at all, tcell moves it away twice a frame
		AttrOff:    "\x1b[m",
		Bold:       "\x1b[1m",
		Dim:        "\x1b[2m",
		Reverse:    "\x1b[7m",
		SetFg:      "\x1b[38;5;%p1%dm",
		SetBg:      "\x1b[48;5;%p1%dm",
		SetFgRGB:   "\x1b[38;2;%p1%d;%p2%d;%p3%dm",
		SetBgRGB:   "\x1b[48;2;%p1%d;%p2%d;%p3%dm",
	})
	if err != nil {
		return nil, err
	}
	return screen, screen.Init()
}

// hideEnvironment stops tcell from applying this process's settings to every
// screen, when they may be a server's. Each screen's Profile stands in for them.
func hideEnvironment() error {
	if uniseg.EastAsianAmbiguousWidth != 1 { // RUNEWIDTH_EASTASIAN has made tcell take blocks for two cells wide
		uniseg.EastAsianAmbiguousWidth = 1
	}
	err := os.Setenv("LC_ALL", "C.UTF-8")
	for _, name := range []string{"NO_COLOR", "LINES", "COLUMNS", "TCELL_TRUECOLOR"} {
		err = errors.Join(err, os.Unsetenv(name))
	}
	return err
}

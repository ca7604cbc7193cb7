package terminal

import (
	"errors"
	"io"
	"os"
	"sync"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
)

// screenDriver plays on a full-size tcell.Screen. One goroutine polls its events, and
// the one that owns the Terminal makes every other call.
type screenDriver struct {
	screen  tcell.Screen
	tty     *screenTty
	device  io.Writer
	changed bool // since the last Show; tcell would scan every cell to find out
	polling sync.WaitGroup
}

func newScreenDriver(device io.Writer, parsed func(tcell.Event)) (driver, error) {
	if err := hideEnvironment(); err != nil {
		return nil, err
	}
	tty := newScreenTty()
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(tty, drawingSequences())
	if err != nil {
		return nil, err
	}
	if err := screen.Init(); err != nil {
		return nil, err // Fini would panic now.
	}
	d := &screenDriver{screen: screen, tty: tty, device: device}
	d.polling.Go(func() {
		for event := screen.PollEvent(); event != nil; event = screen.PollEvent() {
			parsed(event)
		}
	})
	return d, nil
}

// drawingSequences is a terminfo entry with only what draws cells. Terminal sets the modes
// itself, and the Profile has already chosen colours that the terminal has.
func drawingSequences() *terminfo.Terminfo {
	return &terminfo.Terminfo{
		Name:       "pong",
		Colors:     256,
		SetCursor:  "\x1b[%i%p1%d;%p2%dH",
		HideCursor: "$<0>", // It is already hidden. With no string at all, tcell moves it away twice a frame.
		AttrOff:    "\x1b[m",
		Bold:       "\x1b[1m",
		Dim:        "\x1b[2m",
		Reverse:    "\x1b[7m",
		SetFg:      "\x1b[%?%p1%{8}%<%t3%p1%d%e%p1%{16}%<%t9%p1%{8}%-%d%e38;5;%p1%d%;m",
		SetBg:      "\x1b[%?%p1%{8}%<%t4%p1%d%e%p1%{16}%<%t10%p1%{8}%-%d%e48;5;%p1%d%;m",
		SetFgRGB:   "\x1b[38;2;%p1%d;%p2%d;%p3%dm",
		SetBgRGB:   "\x1b[48;2;%p1%d;%p2%d;%p3%dm",
	}
}

// hideEnvironment stops tcell from acting on settings that the Profile has already taken
// into account. Under LANG=C it would draw ? for a block, and some locales fail its Init.
func hideEnvironment() error {
	uniseg.EastAsianAmbiguousWidth = 1 // RUNEWIDTH_EASTASIAN makes tcell take a block for two cells.
	err := os.Setenv("LC_ALL", "C.UTF-8")
	for _, name := range []string{"NO_COLOR", "LINES", "COLUMNS", "TCELL_TRUECOLOR"} {
		err = errors.Join(err, os.Unsetenv(name))
	}
	return err
}

// Clear paints the background itself, as tcell is slow at that. It gives tcell new
// cells, which that leaves alone until something is put in them.
func (d *screenDriver) Clear(size Size, background tcell.Color) {
	blank := NewWriter(&d.tty.frame)
	blank.Clear(size, background)
	_ = blank.Show() // A buffer takes any write.
	d.resize(Size{})
	d.resize(size)
	d.screen.LockRegion(0, 0, size.Cols, size.Rows, true) // Each Show then passes over them sooner.
}

// resize may leave tcell's parser with the size before. That does no harm, as the mouse's place comes from its note.
func (d *screenDriver) resize(size Size) {
	d.tty.size = size
	d.screen.SetSize(size.Cols, size.Rows)
}

func (d *screenDriver) Put(x, y int, text string, width int, style Style) {
	tcellStyle := tcell.StyleDefault.Foreground(style.Fg).Background(style.Bg).Bold(style.Bold).Dim(style.Dim).Reverse(style.Reverse)
	d.changed = true
	d.screen.LockRegion(x, y, width, 1, false) // Unlocking also marks a cell to be drawn.
	// tcell measures text for itself, and for a few characters it disagrees with us.
	switch _, tcellWidth := d.screen.Put(x, y, text, tcellStyle); {
	case tcellWidth < width: // It must not draw the next cell over the right half.
		d.screen.LockRegion(x+1, y, 1, 1, true)
	case tcellWidth > width: // It would hide the next cell, so leave off whatever widens the character.
		_, size := utf8.DecodeRuneInString(text)
		_, tcellWidth = d.screen.Put(x, y, text[:size], tcellStyle)
		if tcellWidth > width {
			d.screen.Put(x, y, "?", tcellStyle)
		}
	}
}

func (d *screenDriver) Send(sequences string) { d.tty.frame.WriteString(sequences) }

func (d *screenDriver) Show() error {
	if d.changed {
		d.screen.Show()
		d.changed = false
	}
	defer d.tty.frame.Reset()
	return writeFrame(d.device, d.tty.frame.Bytes())
}

func (d *screenDriver) parse(input []byte) { _, _ = d.tty.feed.Write(input) }

// close takes tcell down in the one order that cannot hang. Its two goroutines block when
// their queues are full, and Fini stops PollEvent before it waits for them.
func (d *screenDriver) close() {
	d.tty.endInput()
	_ = d.screen.Suspend() // This waits for them while events are still being polled.
	d.screen.Fini()
	d.polling.Wait()
}

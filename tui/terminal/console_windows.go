package terminal

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"unsafe"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/windows"
)

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

// console is the Windows console as a tcell.Tty. tcell's own takes a key's release for
// a second press, and holds input back until there have been 10 ms of silence.
type console struct {
	*os.File // the output
	in, out  windows.Handle
	cancel   windows.Handle // an event that ends a Read

	inMode, outMode uint32 // as they were before Start
	resized         atomic.Pointer[func()]
	decoder         recordDecoder
	unread          []byte
}

func openDevice() (tcell.Tty, error) {
	in, inErr := windows.Open("CONIN$", windows.O_RDWR|windows.O_CLOEXEC, 0)
	out, outErr := windows.Open("CONOUT$", windows.O_RDWR|windows.O_CLOEXEC, 0)
	const resetByHand = 1
	cancel, err := windows.CreateEvent(nil, resetByHand, 0, nil)
	if err := errors.Join(inErr, outErr, err); err != nil {
		return nil, err
	}
	return &console{File: os.NewFile(uintptr(out), "CONOUT$"), in: in, out: out, cancel: cancel}, nil
}

func (c *console) Start() error {
	const inMode = windows.ENABLE_VIRTUAL_TERMINAL_INPUT | windows.ENABLE_WINDOW_INPUT | windows.ENABLE_EXTENDED_FLAGS
	const outMode = windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING | windows.ENABLE_PROCESSED_OUTPUT | windows.DISABLE_NEWLINE_AUTO_RETURN
	return errors.Join(
		windows.GetConsoleMode(c.in, &c.inMode), windows.GetConsoleMode(c.out, &c.outMode), windows.ResetEvent(c.cancel),
		windows.SetConsoleMode(c.in, inMode), windows.SetConsoleMode(c.out, outMode),
	)
}

func (c *console) Stop() error {
	return errors.Join(windows.SetConsoleMode(c.in, c.inMode), windows.SetConsoleMode(c.out, c.outMode))
}

func (c *console) Drain() error { return windows.SetEvent(c.cancel) }

func (c *console) NotifyResize(resized func()) { c.resized.Store(&resized) }

// WindowSize is that of the window. The buffer behind it may be thousands of lines long.
func (c *console) WindowSize() (tcell.WindowSize, error) {
	var info windows.ConsoleScreenBufferInfo
	err := windows.GetConsoleScreenBufferInfo(c.out, &info)
	return tcell.WindowSize{Width: int(info.Window.Right-info.Window.Left) + 1, Height: int(info.Window.Bottom-info.Window.Top) + 1}, err
}

func (c *console) Read(p []byte) (int, error) {
	for len(c.unread) == 0 {
		records, err := c.readRecords()
		if err != nil {
			return 0, err
		}
		for _, record := range records {
			if resized := c.resized.Load(); record.kind == windows.WINDOW_BUFFER_SIZE_EVENT && resized != nil && *resized != nil {
				(*resized)()
			}
		}
		c.unread = c.decoder.decode(records)
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *console) readRecords() ([]inputRecord, error) {
	ready, err := windows.WaitForMultipleObjects([]windows.Handle{c.cancel, c.in}, false, windows.INFINITE)
	if err != nil || ready == windows.WAIT_OBJECT_0 {
		return nil, errors.Join(io.EOF, err)
	}
	records := make([]inputRecord, 256)
	var count uint32
	ok, _, err := readConsoleInput.Call(uintptr(c.in), uintptr(unsafe.Pointer(&records[0])), uintptr(len(records)), uintptr(unsafe.Pointer(&count)))
	if ok == 0 {
		return nil, err
	}
	return records[:count], nil
}

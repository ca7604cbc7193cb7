//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
)

// winchTty watches SIGWINCH itself. tcell's channel for it has no buffer, so the
// last of a burst of resizes can be lost.
type winchTty struct {
	tcell.Tty
	signals chan os.Signal
}

func reliableResize(device tcell.Tty) tcell.Tty {
	return winchTty{device, make(chan os.Signal, 1)}
}

func (w winchTty) NotifyResize(resized func()) {
	if resized == nil {
		signal.Stop(w.signals)
		close(w.signals)
		return
	}
	// After SIGSTOP and SIGCONT, too, the screen may hold anything.
	signal.Notify(w.signals, syscall.SIGWINCH, syscall.SIGCONT)
	go func() {
		for range w.signals {
			resized()
		}
	}()
}

// StopJob does what Ctrl-Z does outside raw mode, and returns after fg.
func StopJob() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(200 * time.Millisecond): // with no shell to return to, the kernel ignores the signal
	}
}

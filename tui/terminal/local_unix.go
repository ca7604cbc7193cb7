//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/unix"
)

// localTty is tcell's /dev/tty, with one change.
type localTty struct {
	tcell.Tty
	signals chan os.Signal
}

func openDevice() (tcell.Tty, error) {
	device, err := tcell.NewDevTty()
	return localTty{device, make(chan os.Signal, 1)}, err
}

// NotifyResize watches SIGWINCH itself. tcell's channel for it has no buffer, so the
// last of a burst of resizes can be lost.
func (t localTty) NotifyResize(resized func()) {
	if resized == nil {
		signal.Stop(t.signals)
		close(t.signals)
		return
	}
	// After SIGSTOP and SIGCONT, too, the screen may hold anything.
	signal.Notify(t.signals, syscall.SIGWINCH, syscall.SIGCONT)
	go func() {
		for range t.signals {
			resized()
		}
	}()
}

// InForeground reports whether the terminal is ours to take, as it is not after "&" or "bg".
func InForeground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	group, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
	return err == nil && group == syscall.Getpgrp()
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
	case <-time.After(200 * time.Millisecond): // With no shell to return to, the kernel ignores the signal.
	}
}

// IgnoreStops makes Ctrl-Z do nothing from now on.
func IgnoreStops() { signal.Ignore(syscall.SIGTSTP) }

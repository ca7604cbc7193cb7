//go:build unix

package job

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"pong/internal/termios"
)

// control does for the command what a shell does for a background job. The command
// has a process group of its own, so the kernel stops it the moment that it touches
// the terminal, to ask for a password, say. That is the cue to put the game away.
type control struct {
	tty      *os.File
	group    int
	modes    unix.Termios // as they were before the game
	attached chan struct{}

	mu         sync.Mutex
	mended     bool
	foreground bool // the terminal has been handed to the command
}

// Exec becomes the command, for when there is no terminal to play in. It returns only if that fails.
func Exec(argv []string) (code int, err error) {
	path, err := exec.LookPath(argv[0])
	if err == nil {
		err = syscall.Exec(path, argv, os.Environ())
	}
	return StartFailure(err), err
}

// InForeground reports whether the terminal is ours to take, as it is not after "&".
func InForeground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	return !(&control{tty: tty}).inBackground()
}

func (c *control) start(cmd *exec.Cmd) (err error) {
	c.tty, err = os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	c.modes, err = termios.Get(c.tty)
	if err != nil {
		return err
	}
	// TOSTOP makes a write stop it too, so that a prompt is not lost on the game's screen.
	stopping := c.modes
	stopping.Lflag |= unix.TOSTOP
	if err := termios.Set(c.tty, stopping); err != nil {
		return err
	}
	cmd.Stdin = os.Stdin
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		c.restore()
		return err
	}
	c.group = cmd.Process.Pid
	c.attached = make(chan struct{})
	return nil
}

func (c *control) wait(wantsTerminal func()) (code int) {
	var mending sync.Once
	for {
		var status syscall.WaitStatus
		switch _, err := syscall.Wait4(c.group, &status, syscall.WUNTRACED, nil); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return 1
		case status.Exited():
			return status.ExitStatus()
		case status.Signaled():
			return 128 + int(status.Signal())
		case status.StopSignal() == syscall.SIGTTIN, status.StopSignal() == syscall.SIGTTOU:
			wantsTerminal()
			<-c.attached
			c.handOver(true)
			mending.Do(func() { go c.keepMending() })
			c.signal(syscall.SIGCONT)
		case status.StopSignal() == syscall.SIGTSTP: // Ctrl-Z: stop with it, and go on with it
			<-c.attached
			c.handOver(false)
			stopOwnGroup()
			c.signal(syscall.SIGCONT)
		}
	}
}

func stopOwnGroup() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGSTOP) == nil {
		<-continued
	}
}

// attach returns a function to call once the kept output has been shown.
func (c *control) attach() (release func()) {
	c.restore()
	signal.Ignore(syscall.SIGTTOU, syscall.SIGPIPE)
	suspended := make(chan os.Signal, 1)
	signal.Notify(suspended, syscall.SIGTSTP)
	go func() {
		for range suspended {
			_ = syscall.Kill(-c.group, syscall.SIGTSTP)
		}
	}()
	return func() { close(c.attached) }
}

func (c *control) restore() { _ = termios.Set(c.tty, c.modes) }

func (c *control) finish() {
	c.mend(true)
	// A command that was quick enough has copied TOSTOP, and may have put it back.
	if now, err := termios.Get(c.tty); err == nil && now.Lflag&^c.modes.Lflag&unix.TOSTOP != 0 {
		now.Lflag &^= unix.TOSTOP
		_ = termios.Set(c.tty, now)
	}
	c.handOver(false)
}

// keepMending runs until the program ends.
func (c *control) keepMending() {
	for range time.Tick(20 * time.Millisecond) {
		c.mend(false)
	}
}

// mend undoes a mix-up that the kernel allows: a command in the background may read the
// terminal's modes, and is stopped only when it sets them. So a password prompt sets
// the game's raw modes, meaning the usual ones less echo, and later "restores" them.
func (c *control) mend(last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now, err := termios.Get(c.tty); err != nil || !c.foreground || !termios.AreGames(now) {
		return
	}
	modes := c.modes
	if !c.mended && !last {
		modes.Lflag &^= unix.ECHO
	}
	c.mended = true
	_ = termios.Set(c.tty, modes)
}

func (c *control) handOver(toCommand bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	group := syscall.Getpgrp()
	if toCommand {
		group = c.group
		// After bg, the terminal is not ours to give: wait for fg, as the command would have.
		for c.inBackground() {
			stopOwnGroup()
		}
	}
	if toCommand || c.foreground {
		_ = unix.IoctlSetPointerInt(int(c.tty.Fd()), unix.TIOCSPGRP, group)
	}
	c.foreground = toCommand
}

func (c *control) inBackground() bool {
	owner, err := unix.IoctlGetInt(int(c.tty.Fd()), unix.TIOCGPGRP)
	return err == nil && owner != syscall.Getpgrp() && owner != c.group
}

func (c *control) pause() (resume func()) {
	_ = syscall.Kill(-c.group, syscall.SIGSTOP)
	return func() { c.signal(syscall.SIGCONT) }
}

// signal follows with SIGCONT, or a stopped command would never hear it.
func (c *control) signal(s os.Signal) {
	if number, ok := s.(syscall.Signal); ok {
		_ = syscall.Kill(-c.group, number)
		_ = syscall.Kill(-c.group, syscall.SIGCONT)
	}
}

//go:build unix

package job

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"pong/internal/termios"
	"pong/tui/terminal"
)

// ptyCommand is a command on a pseudo-terminal of its own, so that it never shares the game's.
type ptyCommand struct {
	job    *Job
	master *os.File
	probe  *os.File // the command's end, for looking at
	group  int

	supervisor *os.File // Closing it leaves the supervisor to look after whatever still runs.
	firstModes unix.Termios
	pumping    sync.WaitGroup
}

func (c Command) argv() []string {
	if c.Line != "" {
		return []string{cmp.Or(os.Getenv("SHELL"), "/bin/sh"), "-c", c.Line}
	}
	return c.Argv
}

// Exec becomes the command, for when there is no terminal to play in. It returns only if that fails.
func Exec(command Command) (code int, err error) {
	argv := command.argv()
	path, err := lookPath(argv[0])
	if err == nil {
		err = runAsShellWould(path, argv, func(path string, argv []string) error { return syscall.Exec(path, argv, os.Environ()) })
	}
	return StartFailure(err), err
}

// runAsShellWould gives a script with no #! line to sh.
func runAsShellWould(path string, argv []string, run func(path string, argv []string) error) error {
	err := run(path, argv)
	if errors.Is(err, syscall.ENOEXEC) {
		err = run("/bin/sh", append([]string{"sh", path}, argv[1:]...))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", argv[0], err)
	}
	return nil
}

// Start runs a command. Those of our streams that are the terminal become its pseudo-terminal,
// and it writes to the others itself.
func Start(command Command, options Options) (*Job, error) {
	argv := command.argv()
	path, err := lookPath(argv[0])
	if err != nil {
		return nil, err
	}
	j := newJob(command.String(), options)
	c := &ptyCommand{job: j}
	j.process = c
	j.view.takesInput = true
	if err := j.view.open(); err != nil {
		return nil, err
	}
	slave, err := c.openPty()
	if err != nil {
		return nil, fmt.Errorf("cannot make a terminal for the command: %w", err)
	}
	defer slave.Close()
	c.supervisor, err = startSupervisor(path, argv, options.SpoolDir, slave, c.master, j.view.tty)
	if err != nil {
		return nil, err
	}

	reports := json.NewDecoder(c.supervisor)
	var first report
	if err := reports.Decode(&first); err != nil {
		return nil, fmt.Errorf("cannot start the command: %w", err)
	}
	if first.Errno != 0 {
		return nil, fmt.Errorf("%s: %w", argv[0], first.Errno)
	}
	c.group = first.Started
	c.startPump()
	go c.follow(reports)
	go c.followResizes()
	return j, nil
}

// openPty makes a terminal that has the real one's modes and size, and returns the command's end.
func (c *ptyCommand) openPty() (slave *os.File, err error) {
	master, slave, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer master.Close()
	// The library leaves its end blocking, which a deadline could not interrupt.
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, err
	}
	c.master = os.NewFile(uintptr(fd), master.Name())
	c.probe, err = os.OpenFile(slave.Name(), os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	c.firstModes, err = termios.Get(c.job.view.tty)
	if err != nil {
		return nil, err
	}
	c.copySize(0)
	return slave, termios.Set(slave, c.firstModes)
}

func (c *ptyCommand) startPump() {
	_ = c.master.SetReadDeadline(time.Time{})
	c.pumping.Go(func() { _, _ = io.CopyBuffer(c.job.output, struct{ io.Reader }{c.master}, make([]byte, chunkSize)) })
}

func (c *ptyCommand) follow(reports *json.Decoder) {
	for {
		var r report
		switch err := reports.Decode(&r); {
		case err != nil:
			c.job.end(Exit{Known: true, Code: 1}, errors.New("lost track of the command"))
			return
		case r.Exit != nil:
			c.drain() // The banner tells of its last line, which may not have been read yet.
			c.startPump()
			c.job.end(*r.Exit, nil)
			return
		}
		c.job.noteStopped()
		c.job.output.wake()
	}
}

func (c *ptyCommand) followResizes() {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH, syscall.SIGCONT)
	for range resized {
		c.copySize(0)
	}
}

// copySize gives the command's terminal the real one's size, less some columns.
func (c *ptyCommand) copySize(narrower uint16) {
	if size, err := pty.GetsizeFull(c.job.view.tty); err == nil {
		size.Cols -= narrower
		_ = termios.Control(c.probe, func(fd int) error {
			return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: size.Rows, Col: size.Cols, Xpixel: size.X, Ypixel: size.Y})
		})
	}
}

// setValve opens or closes the supervisor's valve, if the job has one. Once the job has been shown to its end, it stays open.
func (j *Job) setValve(order byte) {
	if command, ok := j.process.(*ptyCommand); ok && !j.drained {
		_, _ = command.supervisor.Write([]byte{order})
	}
}

// redraw makes a full-screen program draw its screen again. Some do so only if the size has really changed.
func (c *ptyCommand) redraw() {
	c.copySize(1)
	time.AfterFunc(50*time.Millisecond, func() { c.copySize(0) })
}

func (c *ptyCommand) Write(keys []byte) (int, error) {
	modes, err := termios.Get(c.probe)
	if err == nil && modes.Lflag&unix.ISIG != 0 && bytes.IndexByte(keys, modes.Cc[unix.VINTR]) >= 0 {
		c.job.noteInterrupted()
	}
	return c.master.Write(keys)
}

func (c *ptyCommand) isListening() (listening bool) {
	modes, err := termios.Get(c.probe)
	if err != nil {
		return false
	}
	if c.firstModes.Lflag&^modes.Lflag&(unix.ECHO|unix.ICANON) != 0 {
		return true
	}
	_ = termios.Control(c.probe, func(fd int) error {
		listening = hasBlockedReader(fd)
		return nil
	})
	return listening
}

// signal follows with SIGCONT, or a stopped command would never hear it.
func (c *ptyCommand) signal(s syscall.Signal) {
	_ = syscall.Kill(-c.group, s)
	_ = syscall.Kill(-c.group, syscall.SIGCONT)
}

// drain reads only what is there, as something that the command left running may go on writing for ever.
func (c *ptyCommand) drain() {
	const mostChunks = 16 // far more than a terminal holds
	_ = c.master.SetReadDeadline(time.Now())
	c.pumping.Wait()
	buf := make([]byte, chunkSize)
	for left := mostChunks * chunkSize; left > 0; {
		var n int
		err := termios.Control(c.master, func(fd int) (err error) {
			n, err = unix.Read(fd, buf)
			return err
		})
		if err != nil || n <= 0 {
			return
		}
		_, _ = c.job.output.Write(buf[:n])
		left -= n
	}
}

// release leaves the real terminal with the modes that the command left its own in, as stty means
// it to. A command that was killed had no chance to put them back, so its modes are not kept.
func (c *ptyCommand) release() {
	modes, err := termios.Get(c.probe)
	if err == nil && modes != c.firstModes && c.job.exit.Signal == 0 && terminal.InForeground() {
		_ = termios.Set(c.job.view.tty, modes)
	}
	_ = c.probe.Close()
	_ = c.supervisor.Close()
}
